// Shows all the evidence on one pair of functions.

/** @param {Clone} clone */
function remarksOn(clone) {
  const { part } = clone;
  const whole = part?.inside === clone.subject ? 'subject' : 'candidate';
  return [
    part && [nameOn(clone, otherSide(whole)), ` works like lines ${part.first_line}–${part.last_line} of `, nameOn(clone, whole), ` (${percentage(part.similarity)} alike).`],
    ...SIDES.map((side) => functionOf(clone[side]).varies && ['The results of ', nameOn(clone, side), ' vary between identical calls.']),
    result.use_case === 'refactor' && clone.replacement && ['Write ', h('code.replacement', {}, clone.replacement), ' in place of a call of ', nameOn(clone, 'subject'), '.'],
  ].map((remark) => remark && h('p.remark', {}, remark));
}

/** @param {Clone} clone */
function mappingCard(clone) {
  const { mapping } = clone;
  const title = 'How their inputs and outputs match';
  if (!mapping) return card(title, h('p.faint', {}, prose(clone.why_no_mapping ? `They do not: ${clone.why_no_mapping}.` : 'They were not run side by side.')));
  /** @type {(kind: string, key: 'unmatched_inputs' | 'unmatched_outputs') => Children[]} */
  const unmatched = (kind, key) =>
    SIDES.flatMap((own) =>
      clone.sides[own][key].map((name) => [faint(kind), ...SIDES.map((side) => (side === own ? code(name) : h('span.warned', {}, 'no partner')))]),
    );
  const links = table(
    ['', ...SIDES.map((side) => nameOn(clone, side))],
    [
      ...mapping.inputs.map((link, index) => [faint('input'), ...SIDES.map((side) => h(`code.${inputClass(index)}`, {}, link[side]))]),
      ...unmatched('input', 'unmatched_inputs'),
      ...mapping.outputs.map((link) => [faint('output'), ...SIDES.map((side) => code(link[side]))]),
      ...unmatched('output', 'unmatched_outputs'),
    ],
  );
  return mapping.obvious ? card(title, links) : callout('accent', 'Their inputs and outputs do not match in the obvious way. They were compared like this:', links);
}

/** @param {Clone} clone */
function propertiesCard(clone) {
  /** @type {(relation: string, owners: Side[]) => Children} */
  const row = (relation, owners) => [
    prose(functionOf(clone[owners[0]]).exhibit?.meanings[relation] ?? relation),
    ...SIDES.map((side) => (owners.includes(side) ? h('span.holds', {}, '✓') : faint('–'))),
  ];
  const rows = [
    ...SIDES.flatMap((side) => clone.sides[side].own_properties.map((relation) => row(relation, [side]))),
    ...clone.shared_properties.map((relation) => row(relation, SIDES)),
  ];
  const shared = clone.shared_properties.length;
  return (
    rows.length > 0 &&
    card(`Rules that they follow: ${shared} of ${rows.length} shared`, table(['', ...SIDES.map((side) => nameOn(clone, side))], rows))
  );
}

/**
 * @param {BySide} pair
 * @param {?string} [whyNotRun]
 */
function pairView(pair, whyNotRun) {
  const clone = cloneOf(pair);
  const shown = clone ?? pair;
  const isMappingOdd = !!clone?.mapping && !clone.mapping.obvious;
  const bothRan = SIDES.every((side) => functionOf(shown[side]).status === 'analysed');
  return h(
    'div.pair',
    {},
    verdictView(clone, whyNotRun),
    clone && [differencesView(clone), isMappingOdd && mappingCard(clone), remarksOn(clone)],
    sourcesView(shown, clone),
    clone && [
      h('div.halves', {}, scoresCard(clone), !isMappingOdd && mappingCard(clone)),
      clone.samples.length > 0 && card('Some calls on which they agree', clone.samples.map((call) => callView(clone, call, false))),
      disclosure('The steps and the rules behind the score', () => h('div.pair', {}, graphsCard(shown), propertiesCard(clone))),
    ],
    bothRan && !functionOf(shown.candidate).note && h('p.legend', {}, h('span', {}, 'For a longer search, run ', h('code.command', {}, `saber compare ${shown.subject} ${shown.candidate}`))),
  );
}
