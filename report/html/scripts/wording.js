// Formats numbers, functions and verdicts, in the same way as the text report.

const COMMAS = new Intl.NumberFormat('en');

/** @type {Record<string, [tone: string, meaning: string]>} */
const BADGES = {
  duplicate: ['accent', 'The functions behave the same, always or under a stated condition.'],
  'near twin': ['bad', 'The functions agree on almost all inputs, so one may have a bug.'],
  'likely fix': ['doubtful', 'The difference looks like a fix that only one copy got.'],
  pasted: ['violet', 'The code is the same, or nearly the same.'],
  'in a library': ['accent', 'A library function does the same.'],
  equivalent: ['good', 'No input was found on which they differ. This is evidence and not proof, unless the pair says "Proved".'],
  compatible: ['doubtful', 'The same, except for things such as a crash or a leak in only one of them.'],
  differs: ['bad', 'There is an input on which both finish with different outputs.'],
  inconclusive: ['plain', 'No difference was seen, but some evidence is missing.'],
  'not run': ['plain', 'The two functions were not run side by side.'],
  skipped: ['doubtful', 'saber did not run the function.'],
  'too simple': ['plain', 'The function does too little to be compared, as a getter does.'],
  fixes: ['good', 'The failing tests pass with the outputs of this clone.'],
  'differs there': ['doubtful', "The clone gives other outputs on the faulty tests' inputs."],
  'same fault': ['plain', "The clone gives the same outputs on the faulty tests' inputs."],
  new: ['accent', 'The finding is not in the file that was given with --baseline.'],
};

/** @param {string} word a key of BADGES */
function badge(word) {
  const [tone, meaning] = BADGES[word];
  return h(`span.badge.${tone}`, { title: meaning }, word);
}

/**
 * For the debug use case, what it did on the faulty tests' inputs; otherwise its verdict.
 * @param {Clone} clone
 */
function outcomeOf(clone) {
  return { fixes: 'fixes', differs: 'differs there', same: 'same fault' }[clone.on_faulty ?? ''] ?? clone.verdict;
}

/**
 * @param {number} count
 * @param {string} singular
 */
function counted(count, singular, plural = `${singular}s`) {
  return `${COMMAS.format(count)} ${count === 1 ? singular : plural}`;
}

/**
 * Keeps a share that is nearly 1 from being rounded up to 1.
 * @param {number} share
 * @param {number} step
 */
function shortOfWhole(share, step) {
  return share >= 1 - 1e-9 ? 1 : Math.min(share, 1 - step);
}

/** @param {?number | undefined} score */
function scoreText(score) {
  return typeof score === 'number' ? shortOfWhole(score, 0.01).toFixed(2) : '–';
}

/** @param {?number} share */
function percentage(share) {
  return `${Number((100 * shortOfWhole(share ?? 0, 0.001)).toPrecision(3))}%`;
}

/** @param {Coverage} coverage */
function branchesText({ covered, total }) {
  return total === 0 ? 'no branches' : `${covered} of ${counted(total, 'branch', 'branches')}`;
}

/** @param {Fn} fn */
function placeOf(fn) {
  return `${fn.path}:${fn.line}`;
}

/** @param {string} path */
function fileName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/**
 * Backquotes mark code.
 * @param {string} text
 */
function prose(text) {
  return text.split('`').map((part, index) => (index % 2 === 1 ? code(part) : part));
}

/**
 * Adds the letter A or B, which tells the two functions apart even if they have the same name.
 * @param {Side} side
 * @param {Children} children
 */
function sideLabel(side, ...children) {
  return h('span.side', {}, h(`span.letter.${side}`, {}, side === 'subject' ? 'A' : 'B'), children);
}

/**
 * @param {BySide} pair
 * @param {Side} side
 */
function nameOn(pair, side) {
  return sideLabel(side, code(functionOf(pair[side]).name));
}
