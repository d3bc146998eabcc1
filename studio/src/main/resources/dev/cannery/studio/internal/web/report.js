// The report: choose a pipeline, a node or a column, and read.

function startReport(pictures) {
  const lineage = createLineage();
  const graph = createGraph(lineage, select);
  const columns = createColumns(lineage);
  const facts = h('aside.side.facts');
  const description = h('span.description');
  const chooser = h('select.file', {ariaLabel: 'Pipeline', onchange: () => open(pictures[chooser.selectedIndex])},
      pictures.map(picture => h('option', {}, picture.name)));
  let picture;

  function fact(title, lines) {
    return lines.length > 0 && [h('dt', {}, title), lines.map(line => h('dd', {}, line))];
  }

  function select(key) {
    const node = picture.nodes.find(node => keyOf(node) === key);
    const readers = picture.nodes.filter(other => other.inputs.some(input => input.node === node.name));
    graph.mark(key);
    columns.reveal(node);
    fill(facts,
        h('div.title', {}, h('h2', {}, node.name), h('span.muted', {}, `${node.section.slice(0, -1)}, line ${node.line}`)),
        h('dl', {},
            node.kinds.map(kind => fact(h('code', {}, kind.key), [prose(kind.doc)])),
            fact('Reads', node.inputs.map(input => input.output ? `${input.node}.${input.output}` : input.node)),
            fact('Read by', readers.map(reader => reader.name)),
            fact('Fused stage', node.stages.map(stage => stage.join(' → '))),
            fact('Pipeline params', picture.params.map(({name, type, help}) =>
                [h('code', {}, name), ' ', h('span.muted', {}, type), help && h('div', {}, help)]))));
  }

  function open(chosen) {
    picture = chosen;
    document.title = `${picture.name} · Cannery report`;
    fill(description, picture.description);
    graph.draw(picture);
    columns.show(picture.nodes);
    select(keyOf(picture.nodes[0]));
  }

  document.body.classList.add('report');
  document.body.append(
      h('header', {}, h('h1', {}, 'Cannery'), chooser, description, h('span.muted', {}, 'Click a column to trace it')),
      graph.element,
      h('main', {}, facts, h('section.details', {}, columns.element)));
  if (pictures.length) {
    open(pictures[0]);
  } else {
    fill(facts, h('p.empty', {}, 'The project has no pipelines.'));
  }
}

startReport(pageData);
