// Says what the comparison of a pair found, and shows the calls on which the two differ.

const PROOFS = {
  identical: 'they compile to the same code',
  exhaustive: 'both were run on every possible input',
  solver: 'a solver showed that no input tells them apart',
};

/**
 * @param {Clone} clone
 * @param {Call} call
 * @param {boolean} differs
 */
function callView(clone, call, differs = true) {
  const inputs = { subject: call.input, candidate: call.candidate_input };
  return h(
    'div.call',
    {},
    SIDES.map((side) => [
      sideLabel(side, h('code', {}, functionOf(clone[side]).name, '(', h('wbr'), valueView(inputs[side]), ')')),
      faint('→'),
      h('code.output', {}, valueView(call[side], differs ? call[otherSide(side)] : undefined)),
    ]),
  );
}

/** @param {Clone} clone */
function groundsOf(clone) {
  const { proof } = clone;
  if (clone.through) return `Not run side by side: this follows from the verdict on \`${functionOf(clone.through).name}\`.`;
  if (clone.verdict === 'inconclusive') return `No difference was seen, but ${clone.reason}.`;
  if (clone.verdict === 'differs') {
    if (clone.agree_when) return `They behave the same when \`${clone.agree_when}\`, but not on the input below.`;
    return clone.agreement === 1 ? 'They differ only on rare inputs, such as the one below.' : `They agree on ${percentage(clone.agreement)} of the inputs that were tried.`;
  }
  if (proof) return `Proved: ${PROOFS[proof.kind]}.${proof.bound ? ` The proof holds only up to a bound: ${proof.bound}.` : ''}`;
  const [first, second] = SIDES.map((side) => clone.sides[side].agreed_branches);
  const branches = { covered: first.covered + second.covered, total: first.total + second.total };
  const coverage = branches.total > 0 ? `, which took ${branchesText(branches)}` : '';
  const search = clone.verdict === 'compatible' ? 'They differ only as shown below' : 'A search for a difference found none';
  return `They agreed on ${counted(clone.agreed, 'input')}${coverage}. ${search}.`;
}

/**
 * @param {Clone | undefined} clone
 * @param {?string} [whyNotRun]
 */
function verdictView(clone, whyNotRun) {
  const grounds = clone ? groundsOf(clone) : `These two were not run side by side${whyNotRun ? `: ${whyNotRun}` : ''}.`;
  return h('p.verdict', {}, badge(clone?.verdict ?? 'not run'), h('span', {}, prose(grounds)));
}

/** @param {Clone} clone */
function differencesView(clone) {
  const { witness, likeness, deeper_witness: deeper } = clone;
  const caveats = clone.caveats.map((caveat) => callout('doubtful', prose(caveat.note), callView(clone, caveat)));
  const extraInputs = SIDES.map((side) => {
    const call = clone.extra_inputs[side];
    return call && callout('doubtful', [nameOn(clone, side), ' handles inputs that ', nameOn(clone, otherSide(side)), ' does not'], callView(clone, call));
  });
  const agreeing = likeness === 'truth' ? 'as truth values' : 'in sign';
  return [
    witness &&
      callout(
        'bad',
        'They differ on',
        callView(clone, witness),
        clone.swap && h('p', {}, prose(clone.swap)),
        witness.assumed && h('p', {}, witness.note),
        likeness && h('p', {}, `Their results agree ${agreeing}${deeper ? ', but not on:' : '.'}`),
        deeper && callView(clone, deeper),
      ),
    caveats,
    extraInputs,
  ];
}
