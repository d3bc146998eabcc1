// The picture: a card for each node, laid out by dagre, over the edges and the lit lineage.

const CARD_WIDTH = 184;
const MOST_CARD_COLUMNS = 8;
const SMALLEST_SCALE = 0.7;

/** A node's place in the file, which tells nodes apart even while their names do not. */
const keyOf = node => `${node.section}/${node.index}`;

function createGraph(lineage, onSelect) {
  const edges = svg('g');
  const threads = svg('g');
  const lines = svg('svg', {'aria-hidden': true}, edges, threads);
  const canvas = h('div.canvas');
  const frame = h('div.frame', {}, canvas);
  const element = h('section.graph', {ariaLabel: 'The graph', onclick: clickOnGround, onkeydown: move}, frame);
  let nodes = [];
  let cards = new Map();
  let rows = new Map();
  let size = {width: 0, height: 0};

  function clickOnGround(event) {
    if (!event.target.closest('.card')) {
      lineage.choose(null);
    }
  }

  /** An arrow key goes to the nearest card that lies that way. */
  function move(event) {
    const way = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
    const from = event.target.closest('.card');
    if (way && from) {
      event.preventDefault();
      const offset = card => [card.offsetLeft - from.offsetLeft, card.offsetTop - from.offsetTop];
      const isThatWay = ([x, y]) => way[0] ? x * way[0] > 0 : x === 0 && y * way[1] > 0;
      const [nearest] = [...cards.values()].filter(card => isThatWay(offset(card)))
          .sort((one, other) => Math.hypot(...offset(one)) - Math.hypot(...offset(other)));
      nearest?.firstChild.focus();
      nearest?.firstChild.click();
    }
  }

  function card(node) {
    const head = h('button.head', {onclick: () => onSelect(keyOf(node)), name: node.name, title: node.name},
        h('span.name', {}, node.name || 'No name'),
        h('span.tally'),
        h('span.kinds', {}, node.kinds.map(kind => kind.key).join(' · ') || '…'));
    node.tables.flatMap(table => table.columns).forEach(column => rows.set(column.id, head));
    const tables = node.tables.filter(table => table.outputs.some(output => output !== 'rejects'));
    const most = Math.max(3, Math.floor(MOST_CARD_COLUMNS / tables.length));
    return h(`div.card.${node.section}`, {}, head, tables.map(table => h('div.sheet', {},
        tables.length > 1 && h('div.table-name', {}, table.name),
        columnRows(node, table.columns, most))));
  }

  /** Of too many columns, the computed ones are the last to be left out. */
  function columnRows(node, columns, most) {
    const ranked = [...columns].sort((one, other) => other.computed - one.computed);
    const hidden = columns.length > most ? ranked.slice(most - 1) : [];
    const more = h('div.row.more', {onclick: () => onSelect(keyOf(node))}, `${hidden.length} more`);
    hidden.forEach(column => rows.set(column.id, more));
    return [columns.filter(column => !hidden.includes(column)).map(columnRow), hidden.length > 0 && more];
  }

  function columnRow(column) {
    const row = h('div.row', {onclick: () => lineage.toggle(column.id), title: `${column.name}: ${column.type}`},
        columnName(column), h('span.type', {}, column.type.replace(/ not null$|[(<].*/, '')));
    rows.set(column.id, row);
    return row;
  }

  function layOut() {
    const layout = new dagre.graphlib.Graph({multigraph: true});
    layout.setGraph({rankdir: 'LR', ranksep: 56, nodesep: 18, edgesep: 14, marginx: 22, marginy: 18});
    cards.forEach((card, key) => layout.setNode(key, {width: CARD_WIDTH, height: card.offsetHeight}));
    nodes.forEach(node => node.inputs.forEach(({node: name, output}) => {
      const label = output ? {output, width: Math.min(6 * output.length, 90) - 16, height: 14, labelpos: 'c'} : {};
      layout.setEdge(keyOf(nodes.find(other => other.name === name)), keyOf(node), label, `to ${output}`);
    }));
    dagre.layout(layout);
    cards.forEach((card, key) => {
      const {x, y, height} = layout.node(key);
      Object.assign(card.style, {left: `${x - CARD_WIDTH / 2}px`, top: `${y - height / 2}px`, width: `${CARD_WIDTH}px`});
    });
    fill(edges, layout.edges().map(edge => arrow(layout.node(edge.v), layout.node(edge.w), layout.edge(edge))));
    size = nodes.length ? layout.graph() : {width: 0, height: 0};
    fit();
  }

  function arrow(from, to, {points, output}) {
    const start = {x: from.x + CARD_WIDTH / 2, y: from.y};
    const end = {x: to.x - CARD_WIDTH / 2 - 6, y: to.y};
    // An edge that passes other cards keeps to the lanes that the layout left for it.
    const lanes = points.slice(1, -1).filter((point, index) => index % 2)
        .flatMap(({x, y}) => [{x: x - CARD_WIDTH / 2, y}, {x: x + CARD_WIDTH / 2, y}]);
    const route = [start, ...lanes, end];
    const last = route.at(-2);
    return svg('g', {class: output === 'rejects' ? 'edge rejects' : 'edge'},
        svg('path', {d: curve(route)}),
        svg('path', {class: 'tip', d: `M${end.x},${end.y - 3.5}l6,3.5l-6,3.5z`}),
        output && svg('text', {x: (last.x + end.x) / 2 + 3, y: (last.y + end.y) / 2}, output));
  }

  function curve([first, ...others]) {
    return `M${first.x},${first.y}` + others.map((point, index) => {
      const before = others[index - 1] ?? first;
      const middle = (before.x + point.x) / 2;
      return `C${middle},${before.y} ${middle},${point.y} ${point.x},${point.y}`;
    }).join('');
  }

  function fit() {
    const room = Math.min(element.offsetWidth / size.width, parseFloat(getComputedStyle(element).maxHeight) / size.height);
    const scale = Math.max(SMALLEST_SCALE, Math.min(1, room - 0.005));
    canvas.style.transform = `scale(${scale})`;
    Object.assign(frame.style, {width: `${size.width * scale}px`, height: `${size.height * scale}px`});
  }

  function light() {
    const side = (id, right) => {
      const row = rows.get(id);
      const card = row.closest('.card');
      return {x: card.offsetLeft + right * CARD_WIDTH, y: card.offsetTop + row.offsetTop + row.offsetHeight / 2 + 1};
    };
    lineage.paint(rows);
    element.classList.toggle('tracing', lineage.lit.size > 0);
    fill(threads, lineage.links.map(([from, to]) => svg('path', {class: 'thread', d: curve([side(from, 1), side(to, 0)])})));
  }

  addEventListener('resize', fit);
  lineage.onChange(light);
  return {
    element,
    focus: key => cards.get(key)?.firstChild.focus(),

    draw(picture) {
      const focused = [...cards].find(([, card]) => card.contains(document.activeElement));
      nodes = picture.nodes;
      rows = new Map();
      cards = new Map(nodes.map(node => [keyOf(node), card(node)]));
      fill(canvas, lines, [...cards.values()]);
      layOut();
      lineage.setPicture(picture);
      cards.get(focused?.[0])?.firstChild.focus();
    },

    /** Shows which node is chosen, and for each whether it is faulty and how many rows it gives. */
    mark(selected, status = () => ({})) {
      nodes.forEach(node => {
        const card = cards.get(keyOf(node));
        const {faulty = false, tally} = status(node);
        card.classList.toggle('selected', keyOf(node) === selected);
        card.classList.toggle('faulty', faulty);
        card.firstChild.ariaPressed = keyOf(node) === selected;
        fill(card.querySelector('.tally'), faulty ? 'error' : tally);
      });
    },
  };
}
