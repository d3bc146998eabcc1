// A dialog in which to choose a kind: by category, or by typing.

function createPalette(forms) {
  const search = h('input', {type: 'search', placeholder: 'Search', ariaLabel: 'Search the kinds', oninput: list});
  const results = h('div.results');
  const purpose = h('span.muted');
  const element = h('dialog.palette', {onkeydown: move, onclick: event => event.target === element && element.close()},
      h('div.search', {}, search, purpose), results);
  let request;

  function move(event) {
    const stops = [search, ...results.querySelectorAll('button')];
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === 'Enter' && event.target === search) {
      event.preventDefault();
      (stops.find(stop => stop.value === search.value && stop !== search) ?? stops[1])?.click();
    }
  }

  function choice(section, kind) {
    const choose = () => {
      element.close();
      request.then(kind, section);
    };
    return h(`button.${section}`, {onclick: choose, value: kind.key, title: kind.doc},
        h('code', {}, kind.key), h('span', {}, prose(kind.doc.split(/(?<=\.) /)[0] || kind.title)));
  }

  function list() {
    const wanted = search.value.trim().toLowerCase();
    const groups = new Map();
    request.sections.forEach(section => forms.sections[section].kinds
        .filter(kind => !request.isTaken(kind.key))
        .filter(kind => [kind.key, kind.title, kind.category, kind.doc, section].join(' ').toLowerCase().includes(wanted))
        .sort((one, other) => one.category.localeCompare(other.category))
        .forEach(kind => {
          const heading = section === 'transforms' ? kind.category : section;
          groups.set(heading, [...groups.get(heading) ?? [], choice(section, kind)]);
        }));
    fill(results, [...groups].map(([heading, choices]) => h('section', {}, h('h3', {}, heading), choices)),
        groups.size === 0 && h('p.empty', {}, 'No kind matches.'));
  }

  return {
    element,
    /** Calls `then(kind, section)`, unless the dialog is dismissed. */
    open(text, sections, isTaken, then) {
      request = {sections, isTaken, then};
      search.value = '';
      fill(purpose, text);
      list();
      element.showModal();
    },
  };
}
