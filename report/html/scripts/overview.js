// The overview tab: statistics of the run, and which files and code bases share behaviour.

// As many as fit on a screen.
const PLACES_IN_MATRIX = 24;
const LINKS_LISTED = 15;

/** @typedef {{names: [string, string], count: number}} Link */

/**
 * For each two places, the findings that have a function in both; most first.
 * @param {Finding[]} findings
 * @param {Places['by']} by
 */
function linksBetween(findings, by) {
  /** @type {Map<string, Link>} */
  const links = new Map();
  for (const finding of findings) {
    const functionsAt = groupBy(finding.functions, (fn) => fn[by]);
    const names = [...functionsAt.keys()].sort();
    names.forEach((first, index) => {
      for (const second of names.slice(functionsAt.get(first)?.length === 1 ? index + 1 : index)) {
        const link = links.get(`${first}\0${second}`) ?? { names: [first, second], count: 0 };
        links.set(`${first}\0${second}`, link);
        ++link.count;
      }
    });
  }
  return [...links.values()].sort((left, right) => right.count - left.count);
}

/**
 * @param {Link[]} links
 * @param {(names: [string, string]) => void} open
 */
function linkMatrix(links, open) {
  const all = [...new Set(links.flatMap((link) => link.names))];
  const names = all.slice(0, PLACES_IN_MATRIX).sort();
  const byNames = new Map(links.map((link) => [link.names.join('\0'), link]));
  /** @type {(first: string, second: string) => HTMLElement} */
  const cell = (first, second) => {
    const link = byNames.get([first, second].sort().join('\0'));
    if (!link) return h('td');
    const heat = `--heat: ${Math.round(15 + 45 * Math.sqrt(link.count / links[0].count))}%`;
    const title = `${first} ↔ ${second}: ${counted(link.count, 'finding')}`;
    return h('td', {}, h('button', { style: heat, title, 'aria-label': title, click: () => open(link.names) }, link.count));
  };
  const head = h('tr', {}, h('th'), names.map((name, index) => h('th', { title: name }, index + 1)));
  const rows = names.map((first, index) =>
    h('tr', {}, h('th', { scope: 'row' }, code(first), ' ', h('span.ordinal', {}, index + 1)), names.map((second) => cell(first, second))),
  );
  return [
    h('div.scrolls', {}, h('table.matrix', {}, head, rows)),
    all.length > names.length && h('p.legend', {}, `The ${names.length} that share most, of ${COMMAS.format(all.length)}.`),
  ];
}

/**
 * @param {Link[]} links
 * @param {(names: [string, string]) => void} open
 */
function linkRanking(links, open) {
  const rows = links.slice(0, LINKS_LISTED).map(({ names, count }) => [
    h('button.link', { click: () => open(names) }, names[0] === names[1] ? `within ${names[0]}` : names.join(' ↔ ')),
    bar(count / links[0].count),
    h('b', {}, count),
  ]);
  return h('div.ranking', {}, rows);
}

/**
 * @param {Finding[]} findings those that are not hidden
 * @param {(places: Places) => void} showFindings
 */
function overviewView(findings, showFindings) {
  const analysed = result.functions.filter((fn) => fn.status === 'analysed');
  /** @type {(figure: number | string, label: string) => HTMLElement} */
  const tile = (figure, label) => h('div.tile', {}, h('b', {}, typeof figure === 'number' ? COMMAS.format(figure) : figure), faint(label));
  /** @type {(title: string, by: Places['by']) => Child} */
  const sharing = (title, by) => {
    const links = linksBetween(findings.filter((finding) => finding.sharesBehaviour), by);
    /** @param {[string, string]} names */
    const open = (names) => showFindings({ by, names });
    const legend = h('p.legend', {}, 'Findings with a function in both. Choose a number to see them.');
    return links.length > 0 && card(title, h('div.sharing', {}, h('div', {}, linkMatrix(links, open)), linkRanking(links, open)), legend);
  };
  const { executions, pairs, seconds, branches } = result.stats;
  return [
    h('h1', {}, 'Overview'),
    h(
      'div.tiles',
      {},
      tile(analysed.length, `of ${counted(result.functions.length, 'function')} analysed`),
      branches.total > 0 && tile(percentage(branches.covered / branches.total), 'of all branches reached'),
      tile(pairs, 'pairs compared'),
      result.undone && tile(result.undone.functions + result.undone.pairs, 'functions and pairs left undone'),
      tile(executions, `calls in ${seconds.toFixed(1)} s`),
      [...groupBy(findings, (finding) => finding.kind)].map(([kind, { length }]) => tile(length, kind.toLowerCase())),
    ),
    result.codebases.length > 1 && sharing('Code bases that share behaviour', 'codebase'),
    sharing('Files that share behaviour', 'path'),
  ];
}
