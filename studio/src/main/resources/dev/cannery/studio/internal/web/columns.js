// A node's tables: each column's type, and the source columns behind it.

function columnName(column) {
  return h(column.computed ? 'span.column.computed' : 'span.column', {},
      column.name,
      column.key && h('span.flag', {title: 'Part of the primary key'}, 'key'),
      column.sensitive && h('span.flag', {}, 'sensitive'));
}

/** `orders`, or `orders → rejects` for a table on named outputs. */
function tableTitle(name, outputs) {
  return outputs.includes('') ? name : `${name} → ${outputs.join(', ')}`;
}

function createColumns(lineage) {
  const element = h('div.panel.columns');
  let rows = new Map();
  let sections = new Map();

  const sourceList = sources => [...new Set(sources.map(({table, column}) => `${table}.${column}`))].join(', ');

  function origin({sources, unknown}) {
    const computed = sources.some(source => source.bearing !== 'identity');
    return [
      computed && h('span.muted', {}, 'computed from '),
      sourceList(sources),
      unknown.length > 0 && h('span.muted', {}, `${sources.length ? '; ' : ''}not told by ${unknown.join(', ')}`),
      sources.length + unknown.length === 0 && h('span.muted', {}, 'no source column'),
    ];
  }

  function row(column) {
    rows.set(column.id, h('tr', {onclick: () => lineage.toggle(column.id)},
        h('td', {}, h('button.plain', {title: 'Trace this column'}, columnName(column))),
        h('td.type', {}, column.type),
        h('td', {}, origin(column))));
    return rows.get(column.id);
  }

  function sheet(node, table) {
    return [
      h('h3', {}, node.name, h('span.muted', {},
          `table ${tableTitle(table.name, table.outputs)} · `,
          count(table.columns.length, 'column'),
          table.changes && ' · a change stream',
          table.decidedBy.length > 0 && ` · rows decided by ${sourceList(table.decidedBy)}`)),
      h('table', {},
          h('thead', {}, h('tr', {}, ['Column', 'Type', 'Comes from'].map(title => h('th', {}, title)))),
          h('tbody', {}, table.columns.map(row))),
    ];
  }

  lineage.onChange(() => lineage.paint(rows));
  return {
    element,
    show(nodes) {
      rows = new Map();
      sections = new Map(nodes.map(node => [node, h('section', {}, node.tables.map(table => sheet(node, table)))]));
      fill(element, rows.size ? [...sections.values()] : h('p.empty', {}, 'No columns are known here yet.'));
      lineage.paint(rows);
    },
    reveal: node => element.scrollTop = sections.get(node).offsetTop,
  };
}
