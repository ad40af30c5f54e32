// Shows one finding: the advice, its pairs to choose from, and the chosen pair.

/**
 * @param {Finding} finding
 * @param {BySide | undefined} chosen
 * @param {Addresses} addresses
 */
function pairChooser(finding, chosen, addresses) {
  const first = functionOf(finding.pairs[0].subject);
  const sharesSubject = finding.pairs.every((pair) => pair.subject === first.id);
  /** @type {(fn: Fn, name: Child, outcome: Child) => Children} */
  const cells = (fn, name, outcome) => [h('code', {}, name), h('span.place', {}, placeOf(fn)), faint(`complexity ${fn.complexity}`), h('span.outcome', {}, outcome)];
  const rows = finding.pairs.map((pair) => {
    const candidate = functionOf(pair.candidate);
    const clone = cloneOf(pair);
    const name = sharesSubject ? candidate.name : `${functionOf(pair.subject).name} ↔ ${candidate.name}`;
    const outcome = clone ? [badge(outcomeOf(clone)), ' ', faint(`score ${scoreText(clone.score)}`)] : badge('not run');
    return h('a.choice', { href: `#${addresses.pathOf(finding, pair)}`, 'aria-current': pair === chosen && 'true' }, cells(candidate, name, outcome));
  });
  return h('nav.chooser', { 'aria-label': 'Pairs' }, sharesSubject && h('div.choice.base', {}, cells(first, first.name, faint('is shown beside:'))), rows);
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
    return [
      call.test,
      h('code', {}, valueView(call.input)),
      h('code', {}, valueView(call.output, given?.output)),
      given && h(given.differs ? 'code.output' : 'code', {}, valueView(given.output, call.output)),
    ];
  });
  const titles = ['test', 'input', sideLabel('subject', code(subject.name)), clone && nameOn(clone, 'candidate')];
  const isFix = clone?.on_faulty === 'fixes';
  return callout(
    isFix ? 'good' : 'doubtful',
    ['On the inputs of ', code(suspect.faulty_tests.join(', '))],
    rows.length > 0 && table(titles, rows),
    isFix && h('p', {}, 'These tests pass with the outputs of ', nameOn(clone, 'candidate'), ': ', code(trial?.fixed_tests.join(', ') ?? '')),
    trial?.why_no_fix && h('p', {}, `It is no fix: ${trial.why_no_fix}.`),
    suspect.lacked_properties.length > 0 &&
      h('p', {}, 'Its clones follow rules that it breaks (a change of input => the effect on the output): ', code(suspect.lacked_properties.join(', '))),
    h(
      'p.faint',
      {},
      suspect.why_no_clones
        ? `It has no clones: ${suspect.why_no_clones}.`
        : `Clones were found on ${counted(suspect.valid_inputs, 'input')} from ${counted(suspect.valid_tests, 'valid test')}.`,
    ),
  );
}

function copyLinkButton() {
  const click = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      fill(button, 'Link copied');
    } catch {
      // Browsers keep the clipboard from a page that is served without HTTPS.
      fill(button, 'Copy it from the address bar');
    }
  };
  const button = h('button.permalink', { click, 'aria-live': 'polite' }, 'Copy link');
  return button;
}

/**
 * @param {Finding} finding
 * @param {BySide | undefined} pair
 * @param {Addresses} addresses
 */
function detailView(finding, pair, addresses) {
  const [first] = finding.functions;
  const head = [
    h('a.back', { href: '#findings' }, '← All findings'),
    h('div.title', {}, h('h1', {}, finding.title), (finding.ranked || finding.isFunction) && badgesOf(finding), copyLinkButton()),
  ];
  if (finding.isFunction) return [head, functionView(first, addresses)];
  return [
    head,
    finding.advice && h('p.advice', {}, prose(finding.advice)),
    finding.pairs.length > 1 && pairChooser(finding, pair, addresses),
    finding.suspect && suspectView(finding.suspect, pair && cloneOf(pair)),
    pair ? pairView(pair, finding.ranked?.verdict ? null : finding.ranked?.reason) : sourceView(first),
  ];
}
