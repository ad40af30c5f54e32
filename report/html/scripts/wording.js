// Formats numbers, functions and verdicts, in the same way as the text report.

const COMMAS = new Intl.NumberFormat('en');

/** @type {Record<string, [tone: string, meaning: string]>} */
const BADGES = {
  equivalent: ['good', 'They agreed on every input, and a directed search found no difference. Evidence, not proof.'],
  compatible: ['doubtful', 'The same, except for caveats such as a fault or a leak.'],
  differs: ['bad', 'There is an input on which both complete with different outputs.'],
  inconclusive: ['plain', 'No difference was seen, but the evidence is thin.'],
  fixes: ['good', 'The failing tests pass with its outputs.'],
  'differs there': ['doubtful', "It gives other outputs on the faulty tests' inputs."],
  'same fault': ['plain', "It gives the subject's outputs on the faulty tests' inputs."],
  new: ['accent', 'The baseline does not hold it.'],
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
