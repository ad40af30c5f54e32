// The page's addresses: `#PATH?FILTERS`. PATH is a tab, a finding's key, or `pair-ID-ID`. Where several findings hold
// one pair, `pair-ID-ID/KEY` names the pair within any but the first of them.

const TABS = ['findings', 'overview', 'skipped'];

/**
 * What the page shows. The path is that of the finding and the pair, if there are any.
 * @typedef {{path: string, finding?: Finding, pair?: BySide}} View
 */

class Addresses {
  #byKey;
  #byFunction;

  /** @param {Finding[]} findings */
  constructor(findings) {
    this.#byKey = new Map(findings.map((finding) => [finding.key, finding]));
    this.#byFunction = findingsByFunction(findings);
  }

  /** @param {string} id of a function */
  findingsWith(id) {
    return this.#byFunction.get(id) ?? [];
  }

  /** @param {BySide} pair */
  #holdersOf(pair) {
    return this.findingsWith(pair.subject).filter((finding) => hasFunction(finding, pair.candidate));
  }

  /** @param {BySide} pair */
  #firstHolderOf(pair) {
    const holders = this.#holdersOf(pair);
    return holders.find((finding) => ownPair(finding, pair)) ?? holders[0];
  }

  /**
   * @param {Finding} finding
   * @param {BySide | undefined} pair
   */
  pathOf(finding, pair = finding.pairs[0]) {
    if (!pair) return finding.key;
    return this.#firstHolderOf(pair) === finding ? pairKey(pair) : `${pairKey(pair)}/${finding.key}`;
  }

  /**
   * The view has no finding if the path is a tab, or names what this report lacks.
   * @param {string} path
   * @returns {View}
   */
  resolve(path) {
    const [start, within] = path.split('/');
    const [kind, subject, candidate] = start.split('-');
    if (kind === 'function' && functionsById.has(subject)) return { path, finding: functionEntry(functionOf(subject)) };
    if (kind !== 'pair' || subject === candidate) {
      const finding = this.#byKey.get(path);
      return finding ? { path: this.pathOf(finding), finding, pair: finding.pairs[0] } : { path };
    }
    const named = { subject, candidate };
    const finding = this.#holdersOf(named).find((holder) => holder.key === within) ?? this.#firstHolderOf(named);
    if (!finding) return { path };
    const pair = ownPair(finding, named) ?? named;
    return { path: this.pathOf(finding, pair), finding, pair };
  }
}

function readAddress() {
  const [path, query] = location.hash.slice(1).split('?');
  return { path, query: new URLSearchParams(query) };
}

/**
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {'push' | 'replace'} how whether Back should return to the present address
 */
function writeAddress(path, query, how) {
  const address = query.size > 0 ? `#${path}?${query}` : `#${path}`;
  if (address === location.hash) return;
  if (how === 'push') history.pushState(null, '', address);
  else history.replaceState(null, '', address);
}
