// Finds the lines in which two copies of one piece of code differ.

/**
 * For each side, the indices of the lines that the other lacks. Spacing does not count. Both sets are empty unless
 * half of the shorter one is in the other, since otherwise nearly every line would be marked.
 * @param {string[]} subject
 * @param {string[]} candidate
 * @returns {Record<Side, Set<number>>}
 */
function changedLines(subject, candidate) {
  const [left, right] = [subject, candidate].map((lines) => lines.map((line) => line.replace(/\s+/g, '')));
  // `common[i][j]` is the length of the longest common subsequence of `left` from i and `right` from j.
  const common = Array.from({ length: left.length + 1 }, () => new Uint16Array(right.length + 1));
  for (let i = left.length - 1; i >= 0; --i) {
    for (let j = right.length - 1; j >= 0; --j) {
      common[i][j] = left[i] === right[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const changed = { subject: new Set(left.keys()), candidate: new Set(right.keys()) };
  const shared = [];
  for (let [i, j] = [0, 0]; i < left.length && j < right.length; ) {
    if (left[i] === right[j]) {
      shared.push(left[i]);
      changed.subject.delete(i++);
      changed.candidate.delete(j++);
    } else if (common[i + 1][j] >= common[i][j + 1]) {
      ++i;
    } else {
      ++j;
    }
  }
  /** @param {string[]} lines */
  const linesWithWords = (lines) => lines.filter((line) => /\w/.test(line)).length;
  const areCopies = shared.length > 0 && 2 * linesWithWords(shared) >= Math.min(linesWithWords(left), linesWithWords(right));
  return areCopies ? changed : { subject: new Set(), candidate: new Set() };
}
