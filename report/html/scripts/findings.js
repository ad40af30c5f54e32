// Turns the result into findings: the things that a reviewer decides on, in the order to look at them.

/**
 * @typedef {object} Finding
 * @property {string} key its address in the page
 * @property {string} title
 * @property {string} note one line, for the list
 * @property {string} [advice] with code in backquotes
 * @property {Fn[]} functions
 * @property {BySide[]} pairs
 * @property {string} [verdict]
 * @property {string} [outcome] a badge in place of the verdict's
 * @property {number} score
 * @property {?boolean} [isNew]
 * @property {boolean} [sharesBehaviour] it counts in the overview
 * @property {Group} [group]
 * @property {Suspect} [suspect]
 *
 * @typedef {{name: string, heading: string, findings: Finding[]}} Kind
 */

/** @param {BySide[]} pairs */
function functionsIn(pairs) {
  return [...new Set(pairs.flatMap((pair) => [pair.subject, pair.candidate]))].map(functionOf);
}

/** @param {Finding} finding */
function complexityOf(finding) {
  return finding.functions.reduce((most, fn) => Math.max(most, fn.complexity), 0);
}

/** @param {Group} group */
function implementationsIn(group) {
  const forwarders = new Set(group.forwarders);
  return group.members.filter((id) => !forwarders.has(id));
}

/**
 * @param {Group} group
 * @returns {Finding}
 */
function groupFinding(group) {
  const implementations = implementationsIn(group).map(functionOf);
  implementations.sort((left, right) => left.complexity - right.complexity);
  const functions = [...implementations, ...group.forwarders.map(functionOf)];
  const [simplest, ...others] = functions;
  const [second] = others;
  const most = implementations.at(-1)?.complexity ?? simplest.complexity;
  const advice =
    implementations.length < 2
      ? 'There is one implementation; the rest only call it.'
      : group.caveats.length > 0
        ? 'They do not all handle the same inputs, so check that before you keep only one.'
        : `One could stand for ${others.length > 1 ? 'all' : 'both'}.` +
          (simplest.complexity < implementations[1].complexity ? ' The first is the simplest.' : '');
  return {
    key: `group-${digestOf(group.members.join())}`,
    title: `${simplest.name} ↔ ${second.name}${others.length > 1 ? ` and ${others.length - 1} more` : ''}`,
    note: `complexity ${most}`,
    advice: `${counted(functions.length, 'function')} behave the same. ${advice}`,
    functions,
    pairs: others.map((other) => ({ subject: simplest.id, candidate: other.id })),
    verdict: group.verdict,
    score: cloneOf({ subject: simplest.id, candidate: second.id })?.score ?? 0,
    isNew: group.new,
    sharesBehaviour: implementations.length > 1,
    group,
  };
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
    key: pairKey(clone),
    title: functions.map((fn) => fn.name).join(' ↔ '),
    note: `score ${scoreText(clone.score)}`,
    functions,
    pairs: [clone],
    verdict: clone.verdict,
    score: clone.score,
    isNew: clone.new,
  };
}

/**
 * @param {Clone} clone
 * @returns {Finding}
 */
function twinsFinding(clone) {
  return {
    ...pairFinding(clone),
    note: clone.agreement === 1 ? 'rarely' : `${percentage(clone.agreement)} alike`,
    sharesBehaviour: true,
    advice: 'Near twins: alike almost everywhere, so one may have a bug. Decide which is right on the input below.',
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
    title: functions[0].name,
    note: counted(clones.length, 'clone'),
    functions,
    pairs: clones,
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
    title: fix ? `${subject.name} → ${fixer}` : subject.name,
    note: `suspiciousness ${scoreText(suspect.suspiciousness)}`,
    advice: fix && `With the outputs of \`${fixer}\` in its place, \`${subject.name}\` passes \`${fix.trial?.fixed_tests.join(', ')}\`.`,
    functions: clones.length > 0 ? functionsIn(clones) : [subject],
    pairs: clones,
    verdict: clones[0]?.verdict,
    outcome: clones[0] && outcomeOf(clones[0]),
    score: clones[0]?.score ?? 0,
    suspect,
  };
}

/**
 * @param {string} title
 * @param {string} note
 * @param {number} score
 * @param {BySide[]} pairs
 * @returns {Finding}
 */
function summaryFinding(title, note, score, pairs) {
  const key = `matches-${digestOf(title + pairs.map(pairKey).join())}`;
  return { key, title, note, advice: `${counted(pairs.length, 'pair')} of clones; ${note}.`, functions: functionsIn(pairs), pairs, score };
}

/** The similar pairs that no group and no near twins show, each once and best first. */
function otherSimilarPairs() {
  const memberships = result.groups.flatMap((group) => group.members.map((id) => ({ id, group })));
  const groupsOf = groupBy(memberships, (membership) => membership.id);
  const shown = new Set(result.near_twins.map(unorderedKey));
  return [...result.clones]
    .sort((left, right) => right.score - left.score)
    .filter((clone) => {
      const theirs = groupsOf.get(clone.candidate) ?? [];
      if (groupsOf.get(clone.subject)?.some((own) => theirs.some((other) => other.group === own.group))) return false;
      return !shown.has(unorderedKey(clone)) && shown.add(unorderedKey(clone));
    });
}

/** @returns {Kind[]} those that have findings */
function findKinds() {
  /** @type {(name: string, heading: string, findings: Finding[]) => Kind} */
  const kind = (name, heading, findings) => ({ name, heading, findings });
  const bySubject = groupBy(result.clones, (clone) => clone.subject);
  const rankings = [...bySubject.values()];
  const suspects = result.suspects.map((suspect) => suspectFinding(suspect, bySubject.get(suspect.subject) ?? []));
  /** @type {(isReal: boolean) => Finding[]} */
  const groups = (isReal) =>
    result.groups
      .filter((group) => implementationsIn(group).length >= 2 === isReal)
      .map(groupFinding)
      .sort((left, right) => complexityOf(right) - complexityOf(left));
  const sites = result.sites.map((site) =>
    summaryFinding(`${site.file} in ${site.codebase}`, `score ${scoreText(site.score)}`, site.score, site.matches),
  );
  const classes = result.classes.map(({ subject, candidate, similarity, lcom, methods }) =>
    summaryFinding(`${subject} ↔ ${candidate}`, `similarity ${scoreText(similarity)}, LCOM ${scoreText(lcom)}`, similarity, methods),
  );
  const useCase = result.use_case;
  return [
    kind('Fixes', 'A clone fixes the failing tests', suspects.filter((finding) => finding.outcome === 'fixes')),
    kind('Suspects', 'Called by faulty tests', suspects.filter((finding) => finding.outcome !== 'fixes')),
    kind('Replacements', 'Replacements, the greatest gain first', useCase === 'refactor' ? rankings.map(replacementFinding) : []),
    kind('Files', 'Where this has been built before', sites),
    kind('Subjects', 'Clones of each subject', useCase === 'feature' ? rankings.map(subjectFinding) : []),
    kind('Groups', 'The same behaviour', groups(true)),
    kind('Near twins', 'Near twins: one may have a bug', result.near_twins.map(twinsFinding)),
    kind('Classes', 'Similar classes', classes),
    kind('Similar', 'Similar functions', useCase === 'baseline' ? otherSimilarPairs().map(pairFinding) : []),
    kind('Wrappers', 'Functions that only call another', groups(false)),
  ].filter(({ findings }) => findings.length > 0);
}

/**
 * Whether the finding includes the pair. A group includes any two of its members.
 * @param {Finding} finding
 * @param {BySide} pair
 */
function holdsPair(finding, pair) {
  if (finding.group) return SIDES.every((side) => finding.group?.members.includes(pair[side]));
  return finding.pairs.some((own) => own.subject === pair.subject && own.candidate === pair.candidate) ||
    (finding.pairs.length === 1 && unorderedKey(finding.pairs[0]) === unorderedKey(pair));
}
