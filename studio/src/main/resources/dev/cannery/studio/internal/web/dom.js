// Builds elements. Text only ever becomes a text node, so nothing that a user wrote can become markup.

const pageData = JSON.parse(document.getElementById('data').textContent);

/** `h('button.primary', {onclick}, 'Save')`. Children may be nested in arrays; false and null are left out. */
function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(Object.assign(element, properties), children);
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child || child === 0));
  return element;
}

/** Documentation, whose `backticks` mark code. */
function prose(text) {
  return text.split('`').map((part, index) => index % 2 ? h('code', {}, part) : part);
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** A strip of tabs over their panels, which are given by name. */
function tabs(panels, note) {
  const names = Object.keys(panels);
  const buttons = names.map(name => h('button', {role: 'tab', name, onclick: () => show(name)}, name));
  const strip = h('div.tabs', {role: 'tablist', onkeydown: move}, buttons, h('span.muted', {}, note));

  function show(chosen) {
    names.forEach((name, index) => {
      panels[name].hidden = name !== chosen;
      buttons[index].ariaSelected = name === chosen;
      buttons[index].tabIndex = name === chosen ? 0 : -1;
    });
  }

  function move(event) {
    const next = buttons[buttons.indexOf(event.target) + {ArrowLeft: -1, ArrowRight: 1}[event.key]];
    next?.click();
    next?.focus();
  }

  Object.values(panels).forEach(panel => panel.role = 'tabpanel');
  show(names[0]);
  return {element: h('section.details', {}, strip, Object.values(panels)), show};
}
