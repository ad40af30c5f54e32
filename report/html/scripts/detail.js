// Shows one finding: the advice, its pairs to choose from, and the chosen pair.

/**
 * @param {Finding} finding
 * @param {BySide} [chosen]
 */
function pairChooser(finding, chosen) {
  const sharesSubject = finding.pairs.every((pair) => pair.subject === finding.pairs[0].subject);
  const forwarders = new Set(finding.group?.forwarders);
  /** @type {(fn: Fn, name: Child, outcome: Child) => Children} */
  const cells = (fn, name, outcome) => [h('code', {}, name), h('span.place', {}, placeOf(fn)), faint(`complexity ${fn.complexity}`), h('span', {}, outcome)];
  const rows = finding.pairs.map((pair) => {
    const candidate = functionOf(pair.candidate);
    const clone = cloneOf(pair);
    const name = sharesSubject ? candidate.name : `${functionOf(pair.subject).name} ↔ ${candidate.name}`;
    const outcome = forwarders.has(candidate.id) ? faint('only calls another') : clone && [badge(outcomeOf(clone)), ' ', faint(scoreText(clone.score))];
    const isChosen = chosen && unorderedKey(pair) === unorderedKey(chosen);
    return h('a.choice', { href: `#${pairKey(pair)}`, 'aria-current': !!isChosen && 'true' }, cells(candidate, name, outcome));
  });
  const [first] = finding.functions;
  return h('nav.chooser', { 'aria-label': 'Pairs' }, sharesSubject && h('div.choice.base', {}, cells(first, first.name, faint('compared with'))), rows);
}

/**
 * @param {Suspect} suspect
 * @param {Clone} [clone]
 */
function suspectView(suspect, clone) {
  const subject = functionOf(suspect.subject);
  const trial = clone?.trial;
  const rows = suspect.calls.map((call, index) => {
    const given = trial?.calls[index];
    return [call.test, code(call.input), code(call.output), given && h(given.differs ? 'code.output' : 'code', {}, given.output)];
  });
  const titles = ['test', 'input', sideLabel('subject', code(subject.name)), clone && nameOn(clone, 'candidate')];
  const isFix = clone?.on_faulty === 'fixes';
  return callout(
    isFix ? 'good' : 'doubtful',
    ['On the inputs of ', code(suspect.faulty_tests.join(', '))],
    rows.length > 0 && table(titles, rows),
    isFix && h('p', {}, "Passing with the clone's outputs: ", code(trial?.fixed_tests.join(', ') ?? '')),
    trial?.why_no_fix && h('p', {}, `It is no fix: ${trial.why_no_fix}.`),
    suspect.lacked_properties.length > 0 && h('p', {}, 'Its clones have properties that it lacks: ', code(suspect.lacked_properties.join(', '))),
    h(
      'p.faint',
      {},
      suspect.why_no_clones
        ? `It has no clones: ${suspect.why_no_clones}.`
        : `Clones were found on ${counted(suspect.valid_inputs, 'input')} from ${counted(suspect.valid_tests, 'valid test')}.`,
    ),
  );
}

/**
 * Links to the group's caveats, except the one that the chosen pair shows itself.
 * @param {Group} group
 * @param {BySide} chosen
 */
function caveatLinks(group, chosen) {
  const links = group.caveats
    .filter((caveat) => unorderedKey(caveat) !== unorderedKey(chosen))
    .map((caveat) => h('a', { href: `#${pairKey(caveat)}` }, pairFinding(caveat).title));
  return links.length > 0 && h('p.remark.links', {}, 'These handle different inputs:', links);
}

/**
 * @param {Finding} finding
 * @param {BySide} [pair]
 */
function detailView(finding, pair) {
  return [
    h('a.back', { href: '#findings' }, '← All findings'),
    h(
      'div.title',
      {},
      h('h1', {}, finding.title),
      finding.isNew && badge('new'),
      h('a.permalink', { href: `#${pair ? pairKey(pair) : finding.key}`, title: 'The address of this pair' }, 'Link'),
    ),
    finding.advice && h('p.advice', {}, prose(finding.advice)),
    finding.pairs.length > 1 && pairChooser(finding, pair),
    finding.group && pair && caveatLinks(finding.group, pair),
    finding.suspect && suspectView(finding.suspect, pair && cloneOf(pair)),
    pair ? pairView(pair, finding.group) : sourceView(finding.functions[0], 'subject'),
  ];
}
