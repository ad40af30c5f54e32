// Findings are the things that a reviewer decides on. This file makes those of each use case; ranked.js makes the rest.

/**
 * @typedef {object} Finding
 * @property {string} key its name in an address
 * @property {string} kind the name of its filter
 * @property {string} title
 * @property {string[]} badges
 * @property {string} note one line, for the list
 * @property {string} [advice] with code in backquotes
 * @property {Fn[]} functions
 * @property {BySide[]} pairs
 * @property {?string} [verdict]
 * @property {number} score
 * @property {?boolean} [isNew]
 * @property {boolean} [sharesBehaviour] it counts in the overview
 * @property {boolean} [isFunction] it is a search result that stands for one function
 * @property {Ranked} [ranked]
 * @property {Suspect} [suspect]
 */

/** @param {BySide[]} pairs */
function functionsIn(pairs) {
  return [...new Set(pairs.flatMap((pair) => [pair.subject, pair.candidate]))].map(functionOf);
}

/** @param {Finding} finding */
function complexityOf(finding) {
  return finding.functions.reduce((most, fn) => Math.max(most, fn.complexity), 0);
}

/**
 * @param {Finding} finding
 * @param {string} id
 */
function hasFunction(finding, id) {
  return finding.functions.some((fn) => fn.id === id);
}

/**
 * @param {Finding} finding
 * @param {string} id
 */
function pairWith(finding, id) {
  return finding.pairs.find((pair) => pair.subject === id || pair.candidate === id);
}

/**
 * The finding's pair of the same two functions, in either order.
 * @param {Finding} finding
 * @param {BySide} pair
 */
function ownPair(finding, { subject, candidate }) {
  return finding.pairs.find((own) => (own.subject === subject && own.candidate === candidate) || (own.subject === candidate && own.candidate === subject));
}

/** @param {Finding[]} findings */
function findingsByFunction(findings) {
  /** @type {Map<string, Finding[]>} */
  const byFunction = new Map();
  for (const finding of findings) {
    for (const fn of finding.functions) cached(byFunction, fn.id, () => []).push(finding);
  }
  return byFunction;
}

/**
 * FNV-1a, for addresses that stay the same in the next report.
 * @param {string} text
 */
function digestOf(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; ++index) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16);
}

/**
 * @param {Clone} clone
 * @returns {Finding}
 */
function pairFinding(clone) {
  const functions = functionsIn([clone]);
  return {
    key: `other-${clone.subject}-${clone.candidate}`,
    kind: 'Other pairs',
    title: functions.map((fn) => fn.name).join(' ↔ '),
    badges: [clone.verdict],
    note: `score ${scoreText(clone.score)}`,
    functions,
    pairs: [clone],
    verdict: clone.verdict,
    score: clone.score,
    isNew: clone.new,
  };
}

/**
 * @param {Clone[]} clones of one subject, best first
 * @returns {Finding}
 */
function subjectFinding(clones) {
  const functions = functionsIn(clones);
  return {
    ...pairFinding(clones[0]),
    key: `subject-${functions[0].id}`,
    kind: 'Clones',
    title: functions[0].name,
    note: counted(clones.length, 'clone'),
    functions,
    pairs: clones,
    sharesBehaviour: true,
  };
}

/**
 * @param {Clone[]} clones
 * @returns {Finding}
 */
function replacementFinding(clones) {
  const finding = subjectFinding(clones);
  const [subject, best] = finding.functions;
  return {
    ...finding,
    kind: 'Replacements',
    title: `${subject.name} → ${best.name}`,
    note: `complexity ${subject.complexity} → ${best.complexity}`,
    advice: `${counted(clones.length, 'function')} can replace \`${subject.name}\`.`,
  };
}

/**
 * @param {Suspect} suspect
 * @param {Clone[]} clones
 * @returns {Finding}
 */
function suspectFinding(suspect, clones) {
  const subject = functionOf(suspect.subject);
  const fix = clones.find((clone) => clone.on_faulty === 'fixes');
  const fixer = fix && functionOf(fix.candidate).name;
  return {
    key: `subject-${subject.id}`,
    kind: fix ? 'Fixes' : 'Suspects',
    title: fix ? `${subject.name} → ${fixer}` : subject.name,
    badges: clones.slice(0, 1).map(outcomeOf),
    note: `called by ${COMMAS.format(suspect.faulty_tests.length)} faulty and ${counted(suspect.valid_tests, 'valid test')}`,
    advice: fix && `With the outputs of \`${fixer}\` in its place, \`${subject.name}\` passes \`${fix.trial?.fixed_tests.join(', ')}\`.`,
    functions: clones.length > 0 ? functionsIn(clones) : [subject],
    pairs: clones,
    verdict: clones[0]?.verdict,
    score: clones[0]?.score ?? 0,
    suspect,
  };
}

/**
 * @param {Result['sites'][number]} site
 * @returns {Finding}
 */
function siteFinding({ file, codebase, score, matches }) {
  const pairs = eachOnce(matches);
  return {
    key: `file-${digestOf(`${codebase}:${file}`)}`,
    kind: 'Files',
    title: `${file} in ${codebase}`,
    badges: [],
    note: `${counted(pairs.length, 'pair')}, score ${scoreText(score)}`,
    advice: `This file has ${counted(pairs.length, 'match', 'matches')} for the functions that you asked about. Its score, ${scoreText(score)}, is the mean of each function's best score here.`,
    functions: functionsIn(pairs),
    pairs,
    score,
  };
}

/**
 * @param {Result['classes'][number]} match
 * @returns {Finding}
 */
function classFinding({ subject, candidate, similarity, lcom, methods }) {
  const pairs = eachOnce(methods);
  const note = `${counted(pairs.length, 'pair')} of similar methods`;
  return {
    key: `classes-${digestOf(pairs.map(pairKey).join())}`,
    kind: 'Classes',
    title: `${subject} ↔ ${candidate}`,
    badges: [],
    note,
    advice:
      `The classes have ${note}, which is ${percentage(similarity)} of all pairs of their methods. ` +
      `The fields of \`${candidate}\` are ${percentage(1 - lcom)} alike in which methods use them; the higher that is, the easier the class is to reuse as a whole.`,
    functions: functionsIn(pairs),
    pairs,
    score: similarity,
  };
}
