// The studio: joins the draft to the picture, the form and the panels.

const WATCH_INTERVAL = 250;

function startStudio(forms) {
  const draft = createDraft({checked, refused, disk: files => bar.showFiles(files), settled: () => bar.update()});
  const bar = createBar(draft, {add, showPipeline: () => select(null)});
  const lineage = createLineage();
  const graph = createGraph(lineage, select);
  const palette = createPalette(forms);
  const form = createForm(forms, {change, remove, chooseKind});
  const rows = createRows(markCards);
  const columns = createColumns(lineage);
  const java = createJava();
  const source = createSource(draft.typeText);
  const problems = createProblems(goTo);
  const panels = tabs({Rows: rows.element, Columns: columns.element, Java: java.element, YAML: source.element},
      'Rows come from a trial on each source’s first rows; no sink is written');
  let picture = {nodes: []};
  let shownFile = null;
  /** The chosen node's key, or null for the pipeline itself. */
  let selected = null;

  const chosen = () => picture.nodes.find(node => keyOf(node) === selected) ?? null;

  function checked(origin) {
    const {check, file, text} = draft;
    const opened = file !== shownFile;
    const name = chosen()?.name;
    // An error costs the nodes below it their columns; while one is being typed, the picture had better keep still.
    const outline = ({nodes}) => JSON.stringify(nodes.map(node => [keyOf(node), node.name, node.inputs]));
    const unwired = check.picture.nodes.every(node => node.kinds.length === 0);
    if (opened || check.java || !(outline(check.picture) === outline(picture) || unwired && origin !== 'outside')) {
      picture = check.picture;
      graph.draw(picture);
    }
    if (opened) {
      shownFile = file;
      location.replace(`#${encodeURIComponent(file)}`);
      rows.forget();
      selected = check.problems.map(nodeKeyOf).find(Boolean) ?? ['transforms/0', 'sources/0']
          .find(key => picture.nodes.some(node => keyOf(node) === key)) ?? null;
    } else if (origin !== 'form') {
      const node = picture.nodes.find(node => node.name === name) ?? chosen();
      selected = node && keyOf(node);
    }
    if (!check.parses) {
      panels.show('YAML');
    }
    origin === 'text' ? source.mark(check.problems) : source.show(text, check.problems);
    problems.show(check.problems);
    rows.refresh(check.java && {file, text});
    showChosen(origin !== 'form');
  }

  function showChosen(rebuild) {
    const {check} = draft;
    const node = chosen();
    if (rebuild) {
      draft.anchorForm();
      check.parses ? form.show(node, check.tree) : form.showNothing('The file is not valid YAML. Mend it in the text.');
    }
    form.suggestFor(node, picture.nodes);
    form.showProblems(check.problems);
    rows.show(node);
    columns.show(node ? [node] : picture.nodes.filter(node => node.section === 'sinks'));
    java.show(check.java, node);
    markCards();
  }

  function markCards() {
    graph.mark(selected, node => ({
      faulty: draft.check.problems.some(problem => problem.error && nodeKeyOf(problem) === keyOf(node)),
      tally: rows.tally(node),
    }));
  }

  function refused(error) {
    if (error.status === undefined) {
      reportError(error);
    } else if (error.status === 0 || error.status === 403) {
      bar.showOutage('The studio does not answer. Start it again, and open the new address.');
    } else if (draft.obstacle === 'refused') {
      form.showRefusal(error.message);
    } else {
      bar.say(error.message);
    }
  }

  function select(key) {
    return draft.enqueue(() => {
      selected = key;
      draft.forgetRefusal();
      showChosen(true);
      source.reveal(chosen()?.line ?? 1);
    });
  }

  async function goTo(problem) {
    await select(nodeKeyOf(problem));
    if (!selected || !source.element.hidden) {
      panels.show('YAML');
      source.reveal(problem.line);
      source.focus();
    }
  }

  function change(node, value) {
    draft.typeInForm(node ? {action: 'update', section: node.section, index: node.index, value} : {action: 'describe', value});
  }

  function chooseKind(section, isTaken, then) {
    palette.open(`for ${chosen().name}`, [section], isTaken, then);
  }

  /** A node that is added while a sink is chosen reads what that sink reads. */
  function add() {
    const node = chosen();
    const after = (node?.section === 'sinks' ? node.inputs.find(input => !input.output)?.node : node?.name) ?? '';
    palette.open(after && `after ${after}`, Object.keys(forms.sections), () => false, async (kind, section) => {
      let key = selected;
      await draft.edit({action: 'add', section, kind: kind.key, value: Tree.blank(kind.shape), after}, ({index, consequences}) => {
        key = keyOf({section, index});
        bar.say(consequences.join('; '));
      });
      await select(key);
      form.focus();
    });
  }

  async function remove() {
    const {section, index, name, inputs} = chosen();
    await draft.edit({action: 'remove', section, index}, ({consequences}) => bar.say([`Removed '${name}'`, ...consequences].join('; ')));
    const above = picture.nodes.find(node => node.name === inputs[0]?.node);
    await select(above ? keyOf(above) : null);
    graph.focus(selected);
  }

  function shortcut(event) {
    const command = event.ctrlKey || event.metaKey;
    const typing = event.target.closest('input, textarea, select, dialog');
    const action = command ? {s: draft.save, z: !typing && draft.undo}[event.key]
        : !typing && draft.check?.parses && {a: add, e: form.focus, Delete: chosen() && event.target.closest('.card') && remove}[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  async function watch() {
    await draft.watch();
    setTimeout(watch, WATCH_INTERVAL);
  }

  panels.element.append(problems.element);
  document.body.append(...bar.elements, graph.element, h('main', {}, form.element, panels.element), palette.element);
  addEventListener('keydown', shortcut);
  addEventListener('beforeunload', event => draft.isDirty() && event.preventDefault());
  draft.open(decodeURIComponent(location.hash.slice(1))).then(watch);
}

startStudio(pageData);
