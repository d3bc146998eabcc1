// One pipeline's text as it is being edited, and its file. Its operations run one after another.

const TYPING_PAUSE = 120;

async function call(name, request) {
  const response = await fetch(`/${name}${location.search}`, {method: 'POST', body: JSON.stringify(request)})
      .catch(error => Promise.reject(Object.assign(error, {status: 0})));
  if (!response.ok) {
    throw Object.assign(new Error(await response.text()), {status: response.status});
  }
  return response.json();
}

/** `on` has checked(origin), disk(files), refused(error) and settled(). An origin is 'form', 'text' or 'outside'. */
function createDraft(on) {
  let queue = Promise.resolve();
  let typed = null;
  let timer;
  let history = [];
  /** The text from which the form was built. Its edits all start there, so half-typed values leave no trace. */
  let anchor = '';

  const draft = {
    file: '',
    /** The file's text when it was last read or written. */
    base: '',
    text: '',
    /** What the compiler makes of the text. */
    check: null,
    /** Null, or why the text cannot be saved: 'conflict', 'gone' or 'refused'. */
    obstacle: null,
    isDirty: () => draft.text !== draft.base || typed !== null,
    canUndo: () => history.length > 0,
    anchorForm: () => anchor = draft.text,
    forgetRefusal: () => draft.obstacle = draft.obstacle === 'refused' ? null : draft.obstacle,

    /** Runs an operation, after all that was typed before it. */
    enqueue(operation) {
      queue = queue.then(flush).catch(on.refused).then(operation).catch(on.refused).then(on.settled);
      return queue;
    },

    open: file => draft.enqueue(async () => {
      const {files} = await call('read', {file: ''});
      const found = files.includes(file) ? file : files[0] ?? '';
      const {text} = await call('read', {file: found});
      if (text !== null) {
        await adopt(found, text, text);
      }
      on.disk(files);
    }),

    typeInForm(edit) {
      const text = anchor;
      type(async () => accept((await call('edit', {...edit, text})).text, 'form', {previous: text}));
    },

    typeText: text => type(() => accept(text, 'text', {previous: draft.text})),

    /** Makes an edit of the structure. `before` hears of its result before the page is drawn. */
    edit: (edit, before) => draft.enqueue(async () => {
      const edited = await call('edit', {...edit, text: draft.text});
      await accept(edited.text, 'outside', {previous: draft.text, before: () => before(edited)});
    }),

    undo: () => draft.enqueue(() => history.length && accept(history.pop(), 'outside')),

    save: () => draft.enqueue(async () => {
      await follow();
      if (draft.obstacle === null && draft.text !== draft.base) {
        await call('save', {file: draft.file, base: draft.base, text: draft.text});
        draft.base = draft.text;
      }
    }),

    /** Looks at the file, but not between two keystrokes. */
    watch: () => typed ? queue : draft.enqueue(follow),
  };

  function type(operation) {
    typed = operation;
    clearTimeout(timer);
    timer = setTimeout(() => draft.enqueue(() => {}), TYPING_PAUSE);
    on.settled();
  }

  async function flush() {
    const operation = typed;
    typed = null;
    try {
      await operation?.();
    } catch (error) {
      draft.obstacle ??= 'refused';
      throw error;
    }
  }

  async function accept(text, origin, {previous, before, file = draft.file} = {}) {
    const check = await call('check', {file, text});
    if (previous !== undefined && previous !== text && history.at(-1) !== previous) {
      history.push(previous);
    }
    Object.assign(draft, {file, text, check});
    draft.forgetRefusal();
    // What was typed meanwhile started from the old text, and would undo this change.
    typed = origin === 'outside' ? null : typed;
    before?.();
    on.checked(origin);
  }

  /** Earlier texts are forgotten, since to go back to one would undo what the file has gained. */
  function adopt(file, base, text) {
    const before = () => {
      history = [];
      Object.assign(draft, {base, obstacle: null});
    };
    return accept(text, 'outside', {file, before});
  }

  /** Takes in an edit that was made in the file, and keeps the unsaved changes if they are on other lines. */
  async function follow() {
    const {files, text: disk} = await call('read', {file: draft.file});
    on.disk(files);
    if (disk === null) {
      draft.obstacle = 'gone';
    } else if (disk === draft.base) {
      draft.obstacle = draft.obstacle === 'refused' ? 'refused' : null;
    } else {
      const {text} = await call('merge', {base: draft.base, text: draft.text, disk});
      text === null ? draft.obstacle = 'conflict' : await adopt(draft.file, disk, text);
    }
  }

  return draft;
}
