// Sorts the findings into the sections of the list, in the order to look at them.

/**
 * @typedef {object} Section
 * @property {string} heading
 * @property {string} [explanation]
 * @property {boolean} [isHidden] until the reader chooses its kind
 * @property {Finding[]} findings
 */

const FOLDED = 'Alike on purpose';

/**
 * The comparisons that none of the findings holds, each once and best first.
 * @param {Finding[]} findings
 */
function otherPairs(findings) {
  const byFunction = findingsByFunction(findings);
  /** @param {Clone} clone */
  const isHeld = (clone) => byFunction.get(clone.subject)?.some((finding) => hasFunction(finding, clone.candidate));
  return eachOnce([...result.near_twins, ...result.clones].filter((clone) => !isHeld(clone))).sort((left, right) => right.score - left.score);
}

/** @returns {Section[]} those that have findings */
function makeSections() {
  const useCase = result.use_case;
  const bySubject = groupBy(result.clones, (clone) => clone.subject);
  const rankings = [...bySubject.values()];
  const suspects = result.suspects.map((suspect) => suspectFinding(suspect, bySubject.get(suspect.subject) ?? []));
  /** @type {Section[]} */
  const ofFunctions = [
    { heading: 'A clone fixes the failing tests', findings: suspects.filter((finding) => finding.kind === 'Fixes') },
    { heading: 'Called by faulty tests', explanation: 'A test is faulty if it fails, or was named with --faulty.', findings: suspects.filter((finding) => finding.kind !== 'Fixes') },
    { heading: 'Replacements, the greatest gain first', findings: useCase === 'refactor' ? rankings.map(replacementFinding) : [] },
    { heading: 'Where this has been built before', findings: result.sites.map(siteFinding) },
    { heading: 'Clones of each function', findings: useCase === 'feature' ? rankings.map(subjectFinding) : [] },
    { heading: 'Findings', explanation: RANKING, findings: result.findings.map(rankedFinding) },
    {
      heading: FOLDED,
      explanation: 'Overloads, wrappers and the like, and functions that are too small to matter or alike by chance.',
      isHidden: true,
      findings: result.folded.map(rankedFinding),
    },
  ];
  const others = otherPairs(ofFunctions.flatMap((section) => section.findings)).map(pairFinding);
  // This is what `saber compare` writes.
  const isOnePair = result.clones.length === 1 && result.findings.length === 0;
  return [
    ...ofFunctions,
    { heading: 'Similar classes', isHidden: useCase !== 'feature', findings: result.classes.map(classFinding) },
    { heading: 'Pairs that were compared', isHidden: !isOnePair, findings: others },
  ].filter((section) => section.findings.length > 0);
}
