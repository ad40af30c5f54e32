// Shows all the evidence on one pair of functions.

/**
 * @param {BySide} pair
 * @param {Side} side
 */
function nameOn(pair, side) {
  return sideLabel(side, code(functionOf(pair[side]).name));
}

// Differences between values shorter than this are easy to see, and are not marked.
const LONG_VALUE = 24;

/**
 * Highlights the part of a long value that lies between its common prefix and suffix with `other`.
 * @param {string} value
 * @param {string} other
 */
function withDifferenceMarked(value, other) {
    if (Math.max(value.length, other.length) < LONG_VALUE) return value;
  // The two may be outputs with different names.
  const name = /^[\w.>*-]+ = /;
  const [own, theirs] = [value, other].map((text) => text.replace(name, '').match(/[\w.]+|[^]/gu) ?? []);
  const shorter = Math.min(own.length, theirs.length);
  let [before, after] = [0, 0];
  while (before < shorter && own[before] === theirs[before]) ++before;
  while (before + after < shorter && own.at(-1 - after) === theirs.at(-1 - after)) ++after;
  if (before + after === 0) return value;
  const end = own.length - after;
  return [value.match(name)?.[0], own.slice(0, before).join(''), h('mark', {}, own.slice(before, end).join('')), own.slice(end).join('')];
}

/**
 * @param {Clone} clone
 * @param {Call} call
 */
function callView(clone, call) {
  const differs = call === clone.witness || call === clone.deeper_witness;
  const inputs = { subject: call.input, candidate: call.candidate_input };
  return h(
    'div.call',
    {},
    SIDES.map((side) => [
      sideLabel(side, code(`${functionOf(clone[side]).name}(${inputs[side]})`)),
      faint('→'),
      h('code.output', {}, differs ? withDifferenceMarked(call[side], call[side === 'subject' ? 'candidate' : 'subject']) : call[side]),
    ]),
  );
}

/**
 * @param {string} tone
 * @param {Child} title
 * @param {Children} children
 */
function callout(tone, title, ...children) {
  return h(`section.callout.${tone}`, {}, h('h2', {}, title), children);
}

/** @param {Clone} clone */
function groundsOf(clone) {
  if (clone.through) return ['Not run side by side: this follows from the verdict on ', code(functionOf(clone.through).name), '.'];
  if (clone.verdict === 'inconclusive') return `No difference was seen, but ${clone.reason}.`;
  if (clone.verdict === 'differs') {
    return clone.agreement === 1 ? 'The same on every sampled input, but not on the one below.' : `The same on ${percentage(clone.agreement)} of inputs.`;
  }
  const [first, second] = SIDES.map((side) => clone.sides[side].agreed_branches);
  const branches = { covered: first.covered + second.covered, total: first.total + second.total };
  const coverage = branches.total > 0 ? `, which took ${branchesText(branches)}` : '';
  return `Agreed on ${counted(clone.agreed, 'input')}${coverage}. A directed search found no difference.`;
}

/** @param {Clone} clone */
function differences(clone) {
  const { witness, likeness, deeper_witness: deeper } = clone;
  const caveats = clone.caveats.map((caveat) => callout('doubtful', caveat.note, callView(clone, caveat)));
  const extraInputs = SIDES.flatMap((side) => {
    const call = clone.extra_inputs[side];
    return call ? callout('doubtful', [code(functionOf(clone[side]).name), ' handles inputs that the other does not'], callView(clone, call)) : [];
  });
  const agreeing = likeness === 'truth' ? 'as truth values' : 'in sign';
  return [
    witness &&
      callout(
        'bad',
        'They differ on',
        callView(clone, witness),
        witness.assumed && h('p', {}, witness.note),
        likeness && h('p', {}, `Their results agree ${agreeing}${deeper ? ', but not on:' : '.'}`),
        deeper && callView(clone, deeper),
      ),
    caveats,
    extraInputs,
  ];
}

/** @param {Clone} clone */
function remarksOn(clone) {
  const { part } = clone;
  const other = part?.inside === clone.subject ? 'candidate' : 'subject';
  return [
    part && [nameOn(clone, other), ` works like lines ${part.first_line}–${part.last_line} of the other (${scoreText(part.similarity)}).`],
    ...SIDES.map((side) => functionOf(clone[side]).varies && ['The results of ', nameOn(clone, side), ' vary between identical calls.']),
    result.use_case === 'refactor' && clone.replacement && ['Write ', h('code.replacement', {}, clone.replacement), ' in its place.'],
  ].map((remark) => remark && h('p.remark', {}, remark));
}

/** @param {Clone} clone */
function scoresCard(clone) {
  /** @type {['io' | 'trace' | 'metamorphic', string, string][]} */
  const dimensions = [
    ['io', 'I/O', 'Do they give the same answers?'],
    ['trace', 'Trace', 'Do they work the same way?'],
    ['metamorphic', 'Metamorphic', 'Do they respond to a change of input in the same way?'],
  ];
  const rows = dimensions.map(([key, name, question]) => {
    const value = clone[key];
    const title = `${question} Weight ${scoreText(result.scoring.weights[key])}.`;
    return [h('span', { title }, name), value === null ? faint(clone.why_null[key]) : bar(value), h('b', {}, scoreText(value))];
  });
  return card(`Score ${scoreText(clone.score)}`, h('div.scores', {}, rows));
}

/** @param {Clone} clone */
function mappingCard(clone) {
  const { mapping } = clone;
  if (!mapping) return card('Mapping', h('p.faint', {}, clone.why_no_mapping ? `None: ${clone.why_no_mapping}.` : 'They were not run side by side.'));
  /** @type {(kind: string, key: 'unmatched_inputs' | 'unmatched_outputs') => Children[]} */
  const unmatched = (kind, key) =>
    SIDES.flatMap((own) =>
      clone.sides[own][key].map((name) => [faint(kind), ...SIDES.map((side) => (side === own ? code(name) : h('span.warned', {}, 'no partner')))]),
    );
  return card(
    'Mapping',
    table(
      ['', ...SIDES.map((side) => sideLabel(side))],
      [
        ...mapping.inputs.map((link, index) => [faint('input'), ...SIDES.map((side) => h(`code.${inputClass(index)}`, {}, link[side]))]),
        ...unmatched('input', 'unmatched_inputs'),
        ...mapping.outputs.map((link) => [faint('output'), ...SIDES.map((side) => code(link[side]))]),
        ...unmatched('output', 'unmatched_outputs'),
      ],
    ),
  );
}

/** @param {Clone} clone */
function propertiesCard(clone) {
  /** @type {(relation: string, owners: Side[]) => Children} */
  const row = (relation, owners) => [
    prose(functionOf(clone[owners[0]]).exhibit?.meanings[relation] ?? relation),
    faint(relation),
    ...SIDES.map((side) => (owners.includes(side) ? h('span.holds', {}, '✓') : faint('–'))),
  ];
  const rows = [
    ...SIDES.flatMap((side) => clone.sides[side].own_properties.map((relation) => row(relation, [side]))),
    ...clone.shared_properties.map((relation) => row(relation, SIDES)),
  ];
  const shared = clone.shared_properties.length;
  return (
    rows.length > 0 &&
    card(`Properties: ${shared} of ${rows.length} shared`, table(['', '', ...SIDES.map((side) => sideLabel(side))], rows))
  );
}

/**
 * @param {BySide} pair
 * @param {Group} [group] that the two are in
 */
function pairView(pair, group) {
  const clone = cloneOf(pair);
  const shown = clone ?? pair;
  const verdict = clone
    ? [badge(clone.verdict), h('span', {}, groundsOf(clone))]
    : [group && badge(group.verdict), h('span', {}, 'This report holds no comparison of just these two.')];
  return h(
    'div.pair',
    {},
    h('p.verdict', {}, verdict),
    clone && [differences(clone), remarksOn(clone)],
    h('div.halves', {}, SIDES.map((side) => sourceView(functionOf(shown[side]), side, clone))),
    sourceLegend(clone),
    clone && [
      h('div.halves', {}, scoresCard(clone), mappingCard(clone)),
      clone.samples.length > 0 && card('Some calls on which they agree', clone.samples.map((call) => callView(clone, call))),
          ],
    graphsCard(shown),
    clone && propertiesCard(clone),
    h('p.legend', {}, h('span', {}, 'For a longer search, run ', h('code.command', {}, `saber compare ${shown.subject} ${shown.candidate}`))),
  );
}
