// A function's source, with what its calls covered.

/** @typedef {{side: Side, clone: Clone | undefined, changed: Set<number>}} InPair */

// The number of input colours in page.css.
const INPUT_COLOURS = 5;

/** @param {number} index of a link among the mapping's inputs */
function inputClass(index) {
  return `input-${index % INPUT_COLOURS}`;
}

/**
 * The identifier that stands for each mapped input in the source, with its colour: `name` for `p.name`.
 * @param {Clone | undefined} clone
 * @param {Side} side
 */
function inputClasses(clone, side) {
  const links = clone?.mapping?.inputs ?? [];
  return new Map(links.map((link, index) => [link[side].match(/[\p{L}_][\p{L}\d_]*/gu)?.at(-1), inputClass(index)]));
}

/** @param {string[]} lines */
function dedented(lines) {
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const common = Math.min(...indents);
  return lines.map((line) => line.slice(common));
}

/**
 * Where the rest of a line that wraps begins.
 * @param {string} line
 */
function hangingIndent(line) {
  const columns = line.replaceAll('\t', '    ').search(/\S/);
  return `--hang: ${Math.min(columns, 16) + 4}ch`;
}

/**
 * @param {Fn} fn
 * @param {Exhibit} exhibit
 * @param {InPair} [inPair]
 */
function sourceLines(fn, exhibit, inPair) {
  const clone = inPair?.clone;
  const inputs = inputClasses(clone, inPair?.side ?? 'subject');
  const run = new Set(exhibit.lines_run);
  const branchesOn = groupBy(fn.status === 'analysed' ? exhibit.branches : [], ([line]) => line);
  const part = clone?.part?.inside === fn.id ? clone.part : null;
  /** @param {Token} token */
  const coloured = ({ kind, text }) => {
    const name = kind === 'word' ? inputs.get(text) : kind;
    return name && name !== 'plain' ? h(`span.${name}`, {}, text) : text;
  };
  const lines = dedented(exhibit.lines);
  return tokenize(lines).map((tokens, index) => {
    const line = exhibit.first_line + index;
    const branches = branchesOn.get(line) ?? [];
    const missed = branches.filter(([, taken]) => !taken);
    const isCovered = run.has(line) || missed.length < branches.length;
    const marks = [
      missed.length > 0 ? 'missed' : isCovered && 'covered',
      part && line >= part.first_line && line <= part.last_line && 'part',
      inPair?.changed.has(index) && 'changed',
    ];
    const taken = branchesText({ covered: branches.length - missed.length, total: branches.length });
    return h(
      'div.line',
      { class: marks.filter(Boolean).join(' '), 'data-line': line },
      h('span.gutter', { title: branches.length > 0 && `${taken} taken` }, line),
      h('span.text', { style: hangingIndent(lines[index]) }, tokens.map(coloured)),
      missed.length > 0 && h('span.miss', {}, taken),
    );
  });
}

/**
 * @param {Fn} fn
 * @param {InPair} [inPair]
 */
function sourceView(fn, inPair) {
  const { exhibit } = fn;
  const stale = staleNotes.get(fn.path);
  const hasLines = exhibit && exhibit.lines.length > 0;
  const linesCut = hasLines ? fn.end_line + 1 - exhibit.first_line - exhibit.lines.length : 0;
  const reached = fn.status === 'analysed' && fn.branches.total > 0 && `${branchesText(fn.branches)} reached`;
  const facts = [result.codebases.length > 1 && fn.codebase, `complexity ${fn.complexity}`, reached];
  return h(
    'section.source',
    { 'data-side': inPair?.side },
    h('div.source-head', {}, h('h2', {}, inPair ? sideLabel(inPair.side, functionLink(fn)) : code(fn.name)), h('span.place', {}, placeOf(fn)), faint(facts.filter(Boolean).join(' · '))),
    stale && h('p.note', {}, `${stale}.`, hasLines && ' It is shown as it was indexed.'),
    hasLines ? h('div.lines', {}, sourceLines(fn, exhibit, inPair)) : h('p.unavailable', {}, code(fn.signature)),
    linesCut > 0 && h('p.unavailable', {}, faint(`and ${counted(linesCut, 'more line')}`)),
  );
}

/**
 * @param {Fn[]} functions
 * @param {Children} more
 */
function sourceLegend(functions, ...more) {
  const ran = functions.filter((fn) => fn.status === 'analysed');
  return h(
    'p.legend',
    {},
    ran.length > 0 && h('span.key.covered', {}, 'seen to run (other lines may have run too)'),
    ran.some((fn) => fn.branches.covered < fn.branches.total) && h('span.key.missed', {}, 'has a branch that no call took'),
    more,
  );
}

/**
 * The two sources side by side.
 * @param {BySide} pair
 * @param {Clone} [clone]
 */
function sourcesView(pair, clone) {
  const functions = SIDES.map((side) => functionOf(pair[side]));
  const changed = changedLines(functions[0].exhibit?.lines ?? [], functions[1].exhibit?.lines ?? []);
  return [
    h('div.halves', {}, SIDES.map((side, index) => sourceView(functions[index], { side, clone, changed: changed[side] }))),
    sourceLegend(
      functions,
      SIDES.some((side) => changed[side].size > 0) && h('span', {}, h('mark', {}, 'marked lines'), ' are not in both functions'),
      clone?.part && h('span.key.part', {}, 'works like the other function'),
      !!clone?.mapping?.inputs.length && h('span', {}, h('span.input-0', {}, 'inputs'), ' of one colour stand for each other'),
    ),
  ];
}
