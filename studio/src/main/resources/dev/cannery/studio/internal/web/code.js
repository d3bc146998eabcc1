// The views of text: the generated Java, the pipeline's YAML, and the list of problems.

const JAVA_TOKEN = new RegExp([
  /(\/\/.*|\/\*[^]*?\*\/)/,
  /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')/,
  /(@\w+|\b(?:boolean|break|case|catch|class|continue|default|double|else|extends|false|final|for|if|implements|import|int|long|new|null|package|private|protected|public|return|static|switch|this|throw|true|try|var|void|while)\b)/,
].map(part => part.source).join('|'));

function createJava() {
  const element = h('div.panel.java');
  let shown;

  // Splitting gives the text between tokens, followed by the three groups.
  const coloured = code => code.split(JAVA_TOKEN).map((part, index) =>
      part && index % 4 ? h(`span.${['comment', 'string', 'keyword'][index % 4 - 1]}`, {}, part) : part);

  /** A stage's fields and constructor are folded away, so that its work comes first. */
  function listing(code) {
    const [, head, setUp, work] = /^(private static final class .*\n)([^]*?\n {4}}\n)\n([^]*)$/.exec(code) ?? [];
    return h('pre', {}, head
        ? [coloured(head), h('details', {}, h('summary', {}, 'fields and constructor'), coloured(setUp)), coloured(work)]
        : coloured(code));
  }

  return {
    element,
    show(java, node) {
      const code = java && (node ? java.nodes[node.name] : java.whole);
      const fused = node?.stages.find(stage => stage.length > 1);
      if (code !== shown) {
        shown = code;
        fill(element, code
            ? [fused && h('h3', {}, 'One fused stage', h('span.muted', {}, fused.join(' → '))), listing(code)]
            : h('p.empty', {}, java ? 'This node needs no code of its own.' : 'The Java appears once the pipeline compiles.'));
      }
    },
  };
}

/** A text area has no BOM and no CR, so those of the text that it was given are put back. */
function createSource(onChange) {
  const area = h('textarea', {spellcheck: false, wrap: 'off', ariaLabel: 'The pipeline’s YAML', oninput: changed});
  const gutter = h('div.gutter', {ariaHidden: true});
  const element = h('div.panel.source', {}, gutter, area);
  let original = '';

  function changed() {
    const bom = original.startsWith('\uFEFF') ? '\uFEFF' : '';
    number([]);
    onChange(bom + (original.includes('\r\n') ? area.value.replaceAll('\n', '\r\n') : area.value));
  }

  function number(problems) {
    area.rows = area.value.split('\n').length;
    fill(gutter, area.value.split('\n').map((line, index) =>
        h(problems.some(problem => problem.line === index + 1) ? 'div.faulty' : 'div', {}, index + 1)));
  }

  return {
    element,
    mark: number,
    show(text, problems) {
      original = text;
      area.value = text.replace(/^\uFEFF/, '');
      number(problems);
    },
    reveal(line) {
      const offset = area.value.split('\n').slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      area.setSelectionRange(offset, offset);
      element.scrollTop += (gutter.children[line - 1]?.getBoundingClientRect().top ?? 0) - element.getBoundingClientRect().top - 40;
    },
    focus: () => area.focus({preventScroll: true}),
  };
}

function createProblems(onChoose) {
  const element = h('div.problems');
  return {
    element,
    show: problems => fill(element, problems.map(problem =>
        h('button.plain', {onclick: () => onChoose(problem)}, h('span.line-number', {}, `line ${problem.line}`), problemNote(problem)))),
  };
}
