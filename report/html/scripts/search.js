// Matches the words of a search, which are in lower case, against functions and findings.

/** @type {Map<Fn | Finding, string>} */
const searchTexts = new Map();

/** @param {Fn} fn */
function functionText(fn) {
  return cached(searchTexts, fn, () => `${fn.codebase}:${fn.name} ${placeOf(fn)}`.toLowerCase());
}

/**
 * @param {Finding} finding
 * @param {string[]} words
 */
function findingMatches(finding, words) {
  const makeText = () => [finding.title, ...finding.functions.map(functionText), ...(finding.suspect?.faulty_tests ?? [])].join(' ').toLowerCase();
  return words.every((word) => cached(searchTexts, finding, makeText).includes(word));
}

/**
 * 3 if a word is the function's whole name, 2 if one is part of its name, 1 if only its place matches, and otherwise 0.
 * @param {Fn} fn
 * @param {string[]} words
 * @returns {number}
 */
function closeness(fn, words) {
  if (words.length === 0 || !words.every((word) => functionText(fn).includes(word))) return 0;
  const name = `${fn.codebase}:${fn.name}`.toLowerCase();
  if (words.some((word) => word === name || name.endsWith(`:${word}`))) return 3;
  return words.some((word) => fn.name.toLowerCase().includes(word)) ? 2 : 1;
}

/**
 * The closest come first.
 * @param {string[]} words
 */
function matchingFunctions(words) {
  const byCloseness = groupBy(result.functions, (fn) => closeness(fn, words));
  return [3, 2, 1].flatMap((level) => byCloseness.get(level) ?? []);
}

/**
 * The finding's first pair that shows the function searched for, or else its first pair.
 * @param {Finding} finding
 * @param {string[]} words
 */
function pairToOpen(finding, words) {
  const wanted = finding.functions.reduce((best, fn) => (closeness(fn, words) > closeness(best, words) ? fn : best));
  return pairWith(finding, wanted.id) ?? finding.pairs[0];
}
