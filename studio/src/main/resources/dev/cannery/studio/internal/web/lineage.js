// The chosen column, and all that it comes from and goes into.

function createLineage() {
  const listeners = [];
  let columns = [];
  let chosen = null;

  function reach(neighbours) {
    const found = new Set([chosen]);
    found.forEach(id => neighbours(id).forEach(next => found.add(next)));
    return found;
  }

  const lineage = {
    /** The ids of the lit columns. */
    lit: new Set(),
    /** The pairs of ids, parent first, between which values flow on the way. */
    links: [],
    isChosen: id => id === chosen,
    onChange: listener => listeners.push(listener),

    setPicture(picture) {
      columns = picture.nodes.flatMap(node => node.tables).flatMap(table => table.columns);
      lineage.choose(chosen);
    },

    choose(id) {
      chosen = columns.some(column => column.id === id) ? id : null;
      const links = columns.flatMap(column => column.parents.map(parent => [parent, column.id]));
      const above = reach(id => links.filter(([, child]) => child === id).map(([parent]) => parent));
      const below = reach(id => links.filter(([parent]) => parent === id).map(([, child]) => child));
      lineage.lit = new Set(chosen === null ? [] : [...above, ...below]);
      lineage.links = links.filter(([parent, child]) => above.has(child) || below.has(parent));
      listeners.forEach(listener => listener());
    },

    toggle: id => lineage.choose(id === chosen ? null : id),

    /** Marks the elements that stand for columns, which are given by id. */
    paint(elements) {
      new Set(elements.values()).forEach(element => element.classList.remove('lit', 'chosen'));
      lineage.lit.forEach(id => elements.get(id)?.classList.add('lit'));
      elements.get(chosen)?.classList.add('chosen');
    },
  };
  addEventListener('keydown', event => event.key === 'Escape' && lineage.choose(null));
  return lineage;
}
