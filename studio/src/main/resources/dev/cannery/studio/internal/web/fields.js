// The fields of a form. A field is {element, read, locate}: `read` gives its value, or undefined while it has none, and
// `locate` finds the innermost field on a path. Every change is an `input` event that bubbles.

const PLACEHOLDERS = {
  duration: '10s', column: 'column', type: 'type', int: 'whole number', long: 'whole number', double: 'number',
  cel: 'CEL expression', sql: 'SELECT …', javascript: 'JavaScript', java: 'Java', regex: 'regular expression', yaml: 'YAML',
};
const STRUCT = {key: {type: 'string'}, value: {type: 'type'}};

/** Whether a value is short enough to share its line. */
const isWord = shape => Boolean(shape.choices || shape.type && shape.type !== 'any' && !shape.language);

/** The field for a shape. Until it is touched it gives back the very value that it got, however that was written. */
function createField(shape, value, hints) {
  const inner = fieldFor(shape, value, hints);
  const field = {
    element: h('div.field', {}, inner.element),
    read: () => touched ? inner.read() : value,
    locate: path => inner.locate?.(path) ?? field,
    control: inner.control,
  };
  let touched = false;
  field.element.addEventListener('input', () => touched = true);
  return field;
}

/** What does not fit its shape is edited as YAML, so that it can be mended. */
function fieldFor(shape, value, hints) {
  const absent = value === undefined || value === null;
  const mapping = Tree.isMapping(value);
  if (shape.options && (absent || mapping || shape.shorthand || shape.options.length === 0)) {
    return groupField(shape, value, hints);
  } else if (shape.item) {
    return listField(shape.item, absent ? [] : Array.isArray(value) ? value : [value], Array.isArray(value), hints);
  } else if (shape.value && (absent || mapping || (shape.names && [value].flat().every(name => typeof name === 'string')))) {
    return mapField(shape, value, hints);
  } else if (shape.type === 'type' && mapping) {
    return mapField(STRUCT, value, hints);
  } else if (!absent && typeof value !== 'string' || !(shape.type || shape.choices) || shape.type === 'any') {
    const text = textField({language: 'yaml'}, value === undefined ? '' : Tree.flow(value), hints);
    return {element: text.element, read: () => ({yaml: text.read()})};
  }
  const choices = shape.type === 'boolean' ? ['true', 'false'] : shape.choices;
  return choices ? choiceField(choices, value ?? '', hints) : textField(shape, value ?? '', hints);
}

function textField({type, language}, value, hints) {
  const placeholder = hints.fallback || PLACEHOLDERS[language || type] || '';
  const control = h(language || value.includes('\n') ? 'textarea' : 'input',
      {value, placeholder, spellcheck: false, autocomplete: 'off', ariaLabel: hints.label});
  if (control.type === 'textarea') {
    control.rows = value.split('\n').length;
  } else if (hints.suggestions || type === 'column' || type === 'type') {
    control.setAttribute('list', `suggested-${hints.suggestions ?? type}`);
  }
  return {element: control, control, read: () => control.value};
}

function choiceField(choices, value, hints) {
  const element = h('select', {ariaLabel: hints.label},
      [...new Set([...choices, value])].map(choice => h('option', {value: choice, selected: choice === value}, choice)));
  return {element, read: () => element.value};
}

function announce(element) {
  element.dispatchEvent(new Event('input', {bubbles: true}));
}

function focusIn(element) {
  element.querySelector('input, textarea, select, button')?.focus();
}

function iconButton(symbol, title, onclick) {
  return h('button.icon', {title, ariaLabel: title, onclick}, symbol);
}

/** Lines that can be added and removed. `make` gives an object whose `element` is a line's content. */
function createLines(values, make, label) {
  const lines = [];
  const add = h('button.chip', {ariaLabel: `Add to ${label}`, onclick: () => focusIn(append())}, '+ add');
  const element = h('div.lines', {}, add);

  function append(value) {
    const line = make(value);
    const row = h('div.line', {}, line.element, iconButton('×', `Remove from ${label}`, () => {
      lines.splice(lines.indexOf(line), 1);
      row.remove();
      add.focus();
      announce(element);
    }));
    lines.push(line);
    add.before(row);
    return row;
  }

  (values.length ? values : [undefined]).forEach(append);
  return {element, lines};
}

/** One item may be written without its brackets, and stays so. */
function listField(shape, values, bracketed, hints) {
  const {element, lines} = createLines(values, value => createField(shape, value, hints), hints.label);
  element.classList.toggle('words', isWord(shape));
  const filled = () => lines.filter(line => line.read() !== undefined);
  const isBare = () => !bracketed && filled().length === 1 && typeof filled()[0].read() === 'string';
  return {
    element,
    read: () => isBare() ? filled()[0].read() : filled().map(line => line.read()),
    locate: path => typeof path[0] === 'number' ? filled()[path[0]]?.locate(path.slice(1))
        : !bracketed && filled().length === 1 ? filled()[0].locate(path) : undefined,
  };
}

function mapField(shape, value, hints) {
  const listed = shape.names && !Tree.isMapping(value);
  const entries = listed ? [value ?? []].flat().map(name => [name, undefined]) : value?.entries ?? [];
  const {element, lines} = createLines(entries, ([name, member] = []) => {
    const key = textField({type: shape.key.type}, name ?? '', {label: `A key of ${hints.label}`, fallback: 'name'});
    const field = createField(shape.value, member, {label: name ?? hints.label, fallback: shape.names && 'the same name'});
    return {element: h('div.pair', {}, key.element, field.element), key, field};
  }, hints.label);
  const filled = () => lines.filter(line => line.key.read() !== '');

  function read() {
    if (listed && filled().every(({field}) => !field.read())) {
      const names = filled().map(({key}) => key.read());
      return typeof value === 'string' && names.length === 1 ? names[0] : names;
    }
    const valueOf = ({key, field}) => shape.names ? field.read() || key.read()
        : field.read() === undefined ? Tree.blank(shape.value) : field.read();
    return {entries: filled().map(line => [line.key.read(), valueOf(line)])};
  }

  const locate = ([step, ...rest]) => filled().find((line, index) => step === index || step === line.key.read())?.field.locate(rest);
  return {element, read, locate};
}
