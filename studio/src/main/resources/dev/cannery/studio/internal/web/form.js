// The form of the chosen node, or of the pipeline itself, with each problem at its field.

const TYPES = ['string', 'boolean', 'int', 'bigint', 'double', 'decimal(12,2)', 'date', 'time', 'timestamp', 'timestamp_tz',
  'bytes', 'json', 'array<string>', 'map<string,string>'];
const EXCERPT_REACH = 24;

/** `actions` has change(node, value), remove() and chooseKind(section, isTaken, then). */
function createForm(forms, actions) {
  const body = h('div.form');
  const suggested = name => h('datalist', {id: `suggested-${name}`});
  const lists = {column: suggested('column'), input: suggested('input'), type: suggested('type')};
  const help = h('div.help');
  const element = h('aside.side.settings', {ariaLabel: 'Settings'}, body, help, Object.values(lists));
  const suggest = (name, values) => fill(lists[name], [...new Set(values)].map(value => h('option', {value})));
  let notes = h('div');
  let options = null;
  let path = [];

  function explain(event) {
    const {key, doc} = event.target.closest('[data-doc]')?.dataset ?? {};
    if (doc) {
      fill(help, h('code', {}, key), ' ', prose(doc));
    }
  }

  function optionsOf(section) {
    const {common, kinds} = forms.sections[section];
    return [
      ...common.map(option => ({
        ...option,
        hidden: option.key.startsWith('plugin_'),
        suggestions: option.key.endsWith('input') ? 'input' : undefined,
      })),
      ...kinds.map(kind => ({...kind, kind: true})),
    ];
  }

  function build(title, offered, entries, node) {
    const built = createOptions(offered, entries);
    built.element.addEventListener('input', () => actions.change(node, built.read()));
    options = built;
    notes = h('div');
    fill(body, h('div.title', {}, title), notes, built.element);
    fill(help, 'Each change is checked as you type, and stays here until you save it.');
  }

  function showNode(node, value) {
    const offered = optionsOf(node.section);
    const takesSeveral = node.section === 'transforms';
    const addKind = () => actions.chooseKind(node.section, options.has, kind => {
      if (!takesSeveral) {
        options.removeKinds();
      }
      options.add(offered.find(option => option.kind && option.key === kind.key));
    });
    build([
      h('h2', {}, node.section.slice(0, -1)),
      h('button', {onclick: addKind, name: 'add-kind'}, takesSeveral ? 'Add a step' : 'Change the kind'),
      h('button', {onclick: actions.remove, name: 'remove'}, 'Remove'),
    ], offered, value?.entries ?? [], node);
  }

  function showPipeline(tree) {
    const offered = [
      {key: 'description', doc: 'A line for the jar’s `--help`.', shape: {type: 'string'}},
      {key: 'params', doc: 'Values that are given when the jar runs.', shape: forms.params},
    ];
    const entries = (tree?.entries ?? []).filter(([key]) => offered.some(option => option.key === key));
    build(h('h2', {}, 'pipeline'), offered, entries, null);
  }

  /** The line of a value around a place in it, with the word there marked. */
  function excerpt(text, at) {
    const before = text.slice(0, at).split('\n').at(-1).slice(-EXCERPT_REACH);
    const [, word, after] = /^(\w+|.?)(.*)/.exec(text.slice(at));
    return before + after !== '' && h('pre', {}, before, h('mark', {}, word || ' '), after.slice(0, EXCERPT_REACH));
  }

  function note(field, problem) {
    const text = problem.at >= 0 && field?.control?.value;
    field?.control?.setAttribute('aria-invalid', problem.error);
    (field?.element ?? notes).append(problemNote(problem, text && excerpt(text, problem.at)));
  }

  suggest('type', TYPES);
  ['focusin', 'mouseover'].forEach(type => body.addEventListener(type, explain));
  return {
    element,
    focus: () => focusIn(body.querySelector('.kind > .field') ?? body),

    show(node, tree) {
      path = node ? [node.section, node.index] : [];
      node ? showNode(node, Tree.at(tree, path)) : showPipeline(tree);
    },

    showNothing(reason) {
      options = null;
      notes = h('div');
      fill(body, h('p.empty', {}, reason), notes);
      fill(help);
    },

    suggestFor(node, nodes) {
      const inputs = nodes.filter(other => node?.inputs.some(input => input.node === other.name));
      suggest('column', [...inputs, node ?? []].flat().flatMap(other => other.tables)
          .flatMap(table => table.columns).map(column => column.name));
      suggest('input', nodes.filter(other => other !== node).flatMap(other => other.tables.flatMap(table => table.outputs)
          .filter(output => output || other.section !== 'sinks').map(output => output ? `${other.name}.${output}` : other.name)));
    },

    showProblems(problems) {
      body.querySelectorAll('.problem').forEach(problem => problem.remove());
      body.querySelectorAll('[aria-invalid]').forEach(control => control.removeAttribute('aria-invalid'));
      problems.filter(problem => path.every((step, index) => problem.path[index] === step))
          .filter(problem => path.length > 0 || nodeKeyOf(problem) === null)
          .forEach(problem => note(options?.locate(problem.path.slice(path.length)), problem));
    },

    /** A change that could not even be written belongs to the field that is being typed in. */
    showRefusal(message) {
      body.querySelectorAll('.refusal').forEach(problem => problem.remove());
      const problem = problemNote({error: true, message});
      problem.classList.add('refusal');
      (document.activeElement.closest('.field') ?? notes).append(problem);
    },
  };
}

function problemNote({error, message, hint}, excerpt) {
  return h(error ? 'div.problem' : 'div.problem.warning', {role: 'alert'},
      h('span.message', {}, message), excerpt, hint && h('span.hint', {}, hint));
}

/** The key of the node that a problem is in, or null. */
function nodeKeyOf({path: [section, index]}) {
  return section in pageData.sections && typeof index === 'number' ? keyOf({section, index}) : null;
}
