// Words the result's ranked list, and the entries that were folded out of it.

/** @type {Record<Ranked['kind'], [chip: string, badge: string]>} */
const RANKED_KINDS = {
  duplicate: ['Duplicates', 'duplicate'],
  near_twin: ['Near twins', 'near twin'],
  pasted: ['Pasted', 'pasted'],
  library: ['In a library', 'in a library'],
};

const RANKING =
  'Ranked by what removing the copies would save: complexity (roughly, the number of branches), then lines. ' +
  'Among near twins, those that look like a fix that only one copy got come first.';

/** @param {Ranked} entry */
function libraryAdvice({ library, verdict, pairs }) {
  const exception = verdict === 'equivalent' ? '' : ', except on inputs such as the one below';
  return `This is \`${library}\` (${functionOf(pairs[0].candidate).note})${exception}.`;
}

/** @param {Ranked} entry */
function rankedAdvice(entry) {
  const count = entry.members.length;
  const these = count === 2 ? 'The two functions' : `These ${COMMAS.format(count)} functions`;
  if (entry.folded_note) return `Hidden by default: ${entry.folded_note}.`;
  if (entry.library) return libraryAdvice(entry);
  if (entry.likely_fix) return `${these} are nearly the same, and the difference looks like a fix that only one copy got.`;
  if (entry.kind === 'near_twin') return `${these} agree on almost all inputs, so one may have a bug. Decide which is right on the input below.`;
  if (entry.kind === 'pasted') {
    const share = entry.text_similarity;
    return share === 1 ? `${these} have the same code.` : `${these} have nearly the same code${share ? ` (${percentage(share)} alike)` : ''}.`;
  }
  if (entry.agree_when) return `${these} behave the same when \`${entry.agree_when}\`. If every caller meets that condition, one of them is enough.`;
  const hasExceptions = entry.pairs.some((pair) => pair.caveats.length > 0 || pair.domain !== 'same');
  if (hasExceptions) return `${these} behave the same, except on some inputs. Check those before you keep only one.`;
  return entry.verdict === 'inconclusive' ? `${these} seem to behave the same.` : `${these} behave the same, so one of them is enough.`;
}

/**
 * The comparisons that ran, and then a pair for each member that none of them shows.
 * @param {Ranked} entry
 * @returns {BySide[]}
 */
function rankedPairs({ members, pairs }) {
  const first = pairs[0]?.subject ?? members[0];
  const shown = new Set([first, ...pairs.flatMap((pair) => [pair.subject, pair.candidate])]);
  return [...pairs, ...members.filter((id) => !shown.has(id)).map((candidate) => ({ subject: first, candidate }))];
}

/**
 * @param {Ranked} entry
 * @returns {Finding}
 */
function rankedFinding(entry) {
  const pairs = rankedPairs(entry);
  const functions = pairs.length > 0 ? functionsIn(pairs) : entry.members.map(functionOf);
  const names = functions.slice(0, 2).map((fn) => fn.name).join(' ↔ ');
  const [chip, word] = RANKED_KINDS[entry.kind];
  const saving = `complexity ${entry.complexity} and ${counted(entry.lines, 'line')}`;
  return {
    key: `group-${digestOf(entry.members.join())}`,
    kind: entry.folded ? FOLDED : chip,
    title: functions.length > 2 ? `${names} and ${functions.length - 2} more` : names,
    badges: entry.likely_fix ? [word, 'likely fix'] : [word],
    note: entry.folded_note ?? `saves ${saving}${entry.agree_when ? ` · same when ${entry.agree_when}` : ''}`,
    advice: `${rankedAdvice(entry)} Removing the copies would save ${saving}.`,
    functions,
    pairs,
    verdict: entry.verdict,
    score: entry.pairs[0]?.score ?? 0,
    isNew: entry.new,
    sharesBehaviour: !entry.folded && !entry.library,
    ranked: entry,
  };
}
