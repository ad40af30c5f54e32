// Shows one function: whether it ran, the findings that it is in, and its source.

/** @type {Map<Fn, Finding>} */
const functionEntries = new Map();

/**
 * Lets a function stand in the list like a finding.
 * @param {Fn} fn
 * @returns {Finding}
 */
function functionEntry(fn) {
  return cached(functionEntries, fn, () => ({
    key: functionKey(fn),
    kind: 'Functions',
    title: fn.name,
    badges: fn.status === 'analysed' ? [] : [fn.status === 'skipped' ? 'skipped' : 'too simple'],
    note: `line ${fn.line}, complexity ${fn.complexity}`,
    functions: [fn],
    pairs: [],
    score: 0,
    isFunction: true,
  }));
}

/** @param {Fn} fn */
function functionKey(fn) {
  return `function-${fn.id}`;
}

/** @param {Fn} fn */
function functionLink(fn) {
  return h('a', { href: `#${functionKey(fn)}` }, code(fn.name));
}

/** @param {Fn} fn */
function statusView(fn) {
  if (fn.status === 'analysed') {
    return h('p.advice', {}, `saber ran this function${fn.branches.total > 0 ? `, and reached ${branchesText(fn.branches)}` : ''}.`);
  }
  return callout(
    'doubtful',
    fn.status === 'skipped' ? 'This function was skipped' : 'This function is too simple to compare',
    fn.reason && h('p', {}, 'Reason: ', prose(fn.reason), '.'),
    fn.cure && h('p', {}, 'What to do: ', prose(fn.cure), '.'),
  );
}

/**
 * @param {Fn} fn
 * @param {Addresses} addresses
 */
function functionView(fn, addresses) {
  const rows = addresses
    .findingsWith(fn.id)
    .map((finding) => h('a.mention', { href: `#${addresses.pathOf(finding, pairWith(finding, fn.id))}` }, findingSummary(finding)));
  return [
    statusView(fn),
    sourceView(fn),
    fn.exhibit?.lines.length ? sourceLegend([fn]) : h('p.legend', {}, 'This report does not hold the source of this function.'),
    rows.length > 0 ? card('Findings and pairs with this function', h('div', {}, rows)) : h('p', {}, 'No finding includes this function.'),
  ];
}
