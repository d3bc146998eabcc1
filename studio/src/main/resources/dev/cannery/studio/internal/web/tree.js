// YAML values as the server sends them: text, null, an array, or {entries: [[key, value], …]}.

const Tree = {
  isMapping: value => Array.isArray(value?.entries),

  at(value, path) {
    return path.reduce((parent, step) => Tree.isMapping(parent)
        ? parent.entries.find(([key]) => key === step)?.[1]
        : Array.isArray(parent) ? parent[step] : undefined, value);
  },

  /** A value as one line of YAML. */
  flow(value) {
    if (Tree.isMapping(value)) {
      return `{${value.entries.map(([key, member]) => `${Tree.flow(key)}: ${Tree.flow(member)}`).join(', ')}}`;
    } else if (Array.isArray(value)) {
      return `[${value.map(Tree.flow).join(', ')}]`;
    }
    return /^(?!null$)-?\w([\w./ -]*\w)?$/i.test(value ?? 'null') ? value : JSON.stringify(value);
  },

  /** The least that can be written for an option of this shape. */
  blank(shape) {
    if (shape.options?.length === 0 || shape.type === 'boolean') {
      return 'true';
    } else if (shape.shorthand) {
      return Tree.blank(shape.options.find(option => option.key === shape.shorthand).shape);
    }
    return shape.choices?.[0] ?? (shape.item || shape.names ? [] : shape.type ? '' : {entries: []});
  },
};
