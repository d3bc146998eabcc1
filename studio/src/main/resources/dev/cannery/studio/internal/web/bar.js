// The studio's header, and its notices.

const TOAST_TIME = 6000;

/** `actions` has showPipeline() and add(). */
function createBar(draft, actions) {
  const chooser = h('select.file', {ariaLabel: 'Pipeline', onchange: choose});
  const description = h('span.description');
  const status = h('span.status', {role: 'status'});
  const undo = h('button', {name: 'undo', onclick: draft.undo}, 'Undo');
  const save = h('button.primary', {name: 'save', onclick: draft.save, title: 'Ctrl+S'});
  const add = h('button', {name: 'add', onclick: actions.add, title: 'A'}, 'Add a node');
  const banner = h('div.banner', {role: 'alert'});
  const toast = h('div.toast', {role: 'status'});
  let outage = null;
  let notice;
  let timer;

  function choose() {
    if (!draft.isDirty() || confirm(`Drop the unsaved changes to ${draft.file}?`)) {
      draft.open(chooser.value);
    } else {
      chooser.value = draft.file;
    }
  }

  function showNotice() {
    const text = outage ?? {
      conflict: `${draft.file} was changed on disk, on lines that you changed here too. It will not be overwritten.`,
      gone: draft.file ? `${draft.file} is no longer there.` : 'No pipeline is open.',
    }[draft.obstacle];
    if (text !== notice) {
      notice = text;
      fill(banner, text && h('span', {}, text), text && !outage && draft.obstacle === 'conflict'
          && h('button', {name: 'reload', onclick: () => draft.open(draft.file)}, 'Drop my changes and load the file'));
    }
  }

  const setText = (element, text) => element.textContent === text || fill(element, text);

  return {
    elements: [
      h('header', {}, h('h1', {}, 'Cannery'), chooser, description, status,
          h('button', {name: 'pipeline', onclick: actions.showPipeline}, 'Params'), add, undo, save),
      banner,
      toast,
    ],

    showFiles(files) {
      outage = null;
      if (files.join('\n') !== [...chooser.options].map(option => option.value).join('\n') || chooser.value !== draft.file) {
        fill(chooser, files.map(file => h('option', {value: file}, file))).value = draft.file;
      }
    },

    showOutage: text => outage = text,

    update() {
      const problems = draft.check?.problems ?? [];
      const errors = problems.filter(problem => problem.error).length;
      setText(status, errors ? count(errors, 'error') : problems.length ? count(problems.length, 'warning') : 'Compiles');
      setText(description, draft.check?.picture.description ?? '');
      setText(save, draft.isDirty() ? 'Save' : 'Saved');
      status.classList.toggle('faulty', errors > 0);
      status.hidden = !draft.check;
      add.disabled = !draft.check?.parses;
      undo.disabled = !draft.canUndo();
      save.disabled = !draft.isDirty() || draft.obstacle !== null;
      document.title = `${draft.isDirty() ? '• ' : ''}${draft.file} · Cannery studio`;
      showNotice();
    },

    say(text) {
      fill(toast, text);
      clearTimeout(timer);
      timer = setTimeout(() => fill(toast), TOAST_TIME);
    },
  };
}
