// Shows a pair's score and its three parts, each with what it means.

/** @type {[key: 'io' | 'trace' | 'metamorphic', name: string, meaning: string][]} */
const SCORE_PARTS = [
  ['io', 'Same results', 'Do they give the same outputs for the same inputs?'],
  ['trace', 'Same steps', 'Do they run similar instructions, which depend on each other in the same way?'],
  ['metamorphic', 'Same rules', 'Do they react alike when an input is changed, for example doubled or reordered?'],
];

/**
 * @param {Clone} clone
 * @param {string} key of a part that has no score
 */
function whyNoScore(clone, key) {
  if (key === 'trace') return 'one of them ran no instruction of its own';
  return key === 'metamorphic' ? 'no such rule was found for either function' : clone.why_null[key];
}

/** @param {Clone} clone */
function scoresCard(clone) {
  const rows = SCORE_PARTS.map(([key, name, meaning]) => {
    const value = clone[key];
    const detail = value === null ? `Not scored: ${whyNoScore(clone, key)}.` : `Weight ${scoreText(result.scoring.weights[key])}.`;
    return [h('span.score-name', {}, name), bar(value ?? 0), h('b', {}, scoreText(value)), h('p.meaning', {}, prose(`${meaning} ${detail}`))];
  });
  return card(
    `Score ${scoreText(clone.score)}`,
    h('p.meaning', {}, 'How alike the two are, from 0 to 1: the weighted mean of these parts.'),
    h('div.scores', {}, rows),
  );
}
