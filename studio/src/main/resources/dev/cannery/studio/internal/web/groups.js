// The field of an options record: the options that are required or written, and a chip for each of the others.

const unknownOption = key => ({key, doc: '', shape: {type: 'any'}});
const isBare = shape => Boolean(shape.shorthand) && shape.options.length === 1;

function groupField(shape, value, hints) {
  if (isBare(shape)) {
    return createField(shape.options[0].shape, value, hints);
  } else if (shape.options.length === 0) {
    return {element: h('p.doc', {}, 'It has no options.'), read: () => 'true'};
  }
  const short = Boolean(shape.shorthand) && !Tree.isMapping(value);
  const options = createOptions(shape.options, short ? [[shape.shorthand, value]] : value?.entries ?? []);
  const isShort = () => {
    const {entries} = options.read();
    return short && entries.length === 1 && entries[0][0] === shape.shorthand && !Tree.isMapping(entries[0][1]);
  };
  return {
    element: options.element,
    read: () => isShort() ? options.read().entries[0][1] : options.read(),
    locate: path => options.locate(isShort() ? [shape.shorthand, ...path] : path),
  };
}

/** An option that is a `kind` has no chip, and can change places with the kind above it. */
function createOptions(options, entries) {
  const shown = [];
  const chips = h('div.chips');
  const element = h('div.options', {}, chips);

  function append(option, value) {
    const {key, doc, shape, required, kind} = option;
    const field = createField(shape, value, {label: key, fallback: option.fallback, suggestions: option.suggestions});
    const entry = {option, field};
    const layout = kind ? 'kind' : isWord(shape.item ?? shape) ? 'inline' : 'stacked';
    entry.element = h(`div.option.${layout}`, {},
        h('div.label', {}, key, kind && h('span.doc', {}, prose(doc))),
        h('div.actions', {},
            kind && iconButton('↑', `Apply ${key} earlier`, () => raise(entry)),
            !required && iconButton('×', `Remove ${key}`, () => remove(entry))),
        field.element,
        option.example && h('pre.example', {}, option.example));
    Object.assign(entry.element.dataset, {key, doc});
    shown.push(entry);
    chips.before(entry.element);
    return entry;
  }

  function add(option) {
    const known = option.kind || option.shape.choices || option.shape.type === 'boolean';
    const {field} = append(option, known ? Tree.blank(option.shape) : undefined);
    changed();
    focusIn(field.element);
  }

  function remove(entry) {
    shown.splice(shown.indexOf(entry), 1);
    entry.element.remove();
    changed();
    focusIn(chips);
  }

  function raise(entry) {
    const index = shown.indexOf(entry);
    const above = shown.findLastIndex((other, at) => at < index && other.option.kind);
    if (above >= 0) {
      shown[above].element.before(entry.element);
      shown.splice(above, 0, ...shown.splice(index, 1));
      changed();
      focusIn(entry.field.element);
    }
  }

  const has = key => shown.some(({option}) => option.key === key);

  function offer() {
    fill(chips, options.filter(option => !option.kind && !option.hidden && !has(option.key)).map(option => {
      const chip = h('button.chip', {name: option.key, onclick: () => add(option)}, `+ ${option.key}`);
      Object.assign(chip.dataset, {key: option.key, doc: option.doc});
      return chip;
    }));
  }

  function changed() {
    offer();
    announce(element);
  }

  entries.forEach(([key, value]) => append(options.find(option => option.key === key) ?? unknownOption(key), value));
  options.filter(option => option.required && !has(option.key)).forEach(option => append(option, undefined));
  offer();
  return {
    element,
    add,
    has,
    removeKinds: () => shown.filter(({option}) => option.kind).forEach(remove),
    read: () => ({
      entries: shown.map(({option, field}) => [option.key, field.read()]).filter(([, value]) => value !== undefined),
    }),
    locate: ([key, ...rest]) => shown.find(({option}) => option.key === key)?.field.locate(rest),
  };
}
