// The first rows that go into and come out of the chosen node.

const MOST_BAD_ROWS = 3;

/** `onArrival` hears of each new sample. */
function createRows(onArrival) {
  const element = h('div.panel.rows');
  let sample = null;
  let node = null;
  let wanted = null;
  let latest = null;
  let running = false;

  const rowsOf = node => sample?.nodes.find(rows => rows.name === node?.name);

  /** One run at a time; of the texts that come meanwhile, only the last is run. */
  async function run(request) {
    wanted = latest = request;
    element.classList.add('stale');
    while (wanted && !running) {
      const started = wanted;
      [wanted, running] = [null, true];
      const result = await call('rows', started).catch(error => ({nodes: [], models: [], failure: error.message}));
      running = false;
      if (started === latest) {
        sample = {...result, calledModels: started.models};
        element.classList.remove('stale');
        draw();
        onArrival();
      }
    }
  }

  function cell(value, column, made) {
    const className = [column.number && 'number', (value ?? '') === '' && 'null', made && 'made'].filter(Boolean).join(' ');
    return h('td', {className, title: value ?? ''}, value === null ? 'null' : value.slice(0, 400).replaceAll('\n', '↵') || 'empty');
  }

  function grid(direction, {table, output, columns, rows, kinds, withheld}) {
    const sheet = direction === 'out' && node.tables.find(sheet => sheet.name === table && sheet.outputs.includes(output));
    const isMade = column => sheet && sheet.columns.some(other => other.name === column.name && other.computed);
    const heading = column => h(column.number ? 'th.number' : 'th', {title: column.type},
        h(isMade(column) ? 'span.computed' : 'span', {}, column.name));
    return h(`section.${direction}`, {},
        h('h3', {}, h('span.direction', {}, direction), tableTitle(table, [output]),
            h('span.muted', {}, withheld ?? count(rows.length, 'row'))),
        h('div.scroll', {tabIndex: 0}, h('table', {},
            h('thead', {}, h('tr', {}, kinds.length > 0 && h('th', {}, 'Change'), columns.map(heading), h('th'))),
            h('tbody', {}, rows.map((row, index) => h('tr', {},
                kinds.length > 0 && h('td.null', {}, kinds[index]),
                row.map((value, at) => cell(value, columns[at], isMade(columns[at]))),
                h('td')))))));
  }

  /** A node that has never run can still show what its inputs gave. */
  function expected() {
    const inputs = (node?.inputs ?? []).flatMap(input =>
        rowsOf({name: input.node})?.outputs.filter(table => table.output === input.output) ?? []);
    return inputs.length ? {inputs, outputs: [], bad: [], remarks: []} : undefined;
  }

  function draw() {
    const rows = rowsOf(node) ?? expected();
    const callModels = () => latest && run({...latest, models: true});
    fill(element,
        sample?.failure && problemNote({error: true, message: sample.failure}),
        sample?.models.length > 0 && !sample.calledModels && h('div.offer', {},
            h('button', {onclick: callModels, name: 'models'}, 'Call the model'), `${sample.models.join(', ')} will run only when you ask.`),
        rows?.bad.length > 0 && problemNote({message: count(rows.bad.length, 'bad row'), hint: rows.bad.slice(0, MOST_BAD_ROWS).join('\n')}),
        rows?.remarks.length > 0 && h('div.offer', {}, rows.remarks.join('; ')),
        rows ? [rows.inputs.map(table => grid('in', table)), rows.outputs.map(table => grid('out', table))]
            : !sample?.failure && h('p.empty', {}, !node ? 'Choose a node to see its rows.'
                : latest ? 'Running…' : 'The rows appear once the pipeline compiles.'));
  }

  return {
    element,

    /** Runs a text; with none, the last rows stay but are marked as old. */
    refresh(request) {
      if (request) {
        run(request);
      } else {
        wanted = latest = null;
        element.classList.add('stale');
      }
    },

    forget: () => sample = null,

    show(chosen) {
      node = chosen;
      draw();
    },

    tally(node) {
      const rows = rowsOf(node);
      const tables = node.section === 'sinks' ? rows?.inputs : rows?.outputs.filter(table => table.output !== 'rejects');
      return latest && tables?.length && !tables.some(table => table.withheld)
          && count(tables.reduce((sum, table) => sum + table.rows.length, 0), 'row') || null;
    },
  };
}
