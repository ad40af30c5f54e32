// The list of findings, and its search, filters and order.

// Rows are created only when they are needed, which keeps filtering quick.
const ROWS_AT_FIRST = 12;
const ROWS_PER_STEP = 100;

/** @typedef {{by: 'path' | 'codebase', names: [string, string]}} Places */

/** @type {Record<string, (left: Finding, right: Finding) => number>} */
const ORDERS = {
  rank: () => 0,
  complexity: (left, right) => complexityOf(right) - complexityOf(left),
  score: (left, right) => right.score - left.score,
  name: (left, right) => left.title.localeCompare(right.title),
  file: ({ functions: [left] }, { functions: [right] }) => left.path.localeCompare(right.path) || left.line - right.line,
};

/**
 * Whether the overview counts the finding for the two files or code bases.
 * @param {Finding} finding
 * @param {Places} places
 */
function joins(finding, { by, names }) {
  if (!finding.sharesBehaviour) return false;
  const [first, second] = names.map((name) => finding.functions.filter((fn) => fn[by] === name).length);
  return names[0] === names[1] ? first > 1 : first > 0 && second > 0;
}

class FindingList {
  /** @type {Kind | undefined} */
  #onlyKind;
  /** @type {Places | undefined} */
  #places;
  /** @type {Map<string, number>} */
  #rowLimits = new Map();
  /** @type {Map<Finding, string>} */
  #searchTexts = new Map();
  /** @type {Finding | undefined} */
  #selected;
  /** @type {Kind[]} what passes the filters, of every kind */
  #matching = [];
  #kinds;

  /** @param {Kind[]} kinds */
  constructor(kinds) {
    this.#kinds = kinds;
    for (const id of ['search', 'verdict', 'order', 'only-new']) byId(id).addEventListener('input', () => this.#filter());
    byId('only-new-label').hidden = !result.baseline;
    this.#filter();
  }

  /** The findings, in the order shown. */
  get findings() {
    return this.#sections.flatMap((kind) => kind.findings);
  }

  get #sections() {
    return this.#matching.filter((kind) => kind.findings.length > 0 && (this.#onlyKind ?? kind).name === kind.name);
  }

  /** @param {Places} [places] the only filter to keep */
  reset(places) {
    control('search').value = control('verdict').value = '';
    control('only-new').checked = false;
    this.#onlyKind = undefined;
    this.#places = places;
    this.#filter();
  }

  /** @param {Finding | undefined} finding */
  select(finding) {
    if (finding === this.#selected) return;
    this.#selected = finding;
    const hadFocus = byId('list').contains(document.activeElement);
    this.#drawRows();
    const row = /** @type {?HTMLElement} */ (byId('list').querySelector('[aria-current]'));
    row?.scrollIntoView({ block: 'nearest' });
    if (hadFocus) row?.focus();
  }

  /** @param {Finding} finding */
  #searchText(finding) {
    const known = this.#searchTexts.get(finding);
    if (known) return known;
    const words = finding.functions.map((fn) => `${fn.codebase}:${fn.name} ${placeOf(fn)}`);
    const text = [finding.title, ...words, ...(finding.suspect?.faulty_tests ?? [])].join(' ').toLowerCase();
    this.#searchTexts.set(finding, text);
    return text;
  }

  #filter() {
    const words = control('search').value.toLowerCase().split(/\s+/).filter(Boolean);
    const verdict = control('verdict').value;
    const onlyNew = control('only-new').checked;
    /** @param {Finding} finding */
    const passes = (finding) =>
      (!verdict || finding.verdict === verdict) &&
      (!onlyNew || finding.isNew) &&
      (!this.#places || joins(finding, this.#places)) &&
      words.every((word) => this.#searchText(finding).includes(word));
    const order = ORDERS[control('order').value];
    this.#matching = this.#kinds.map((kind) => ({ ...kind, findings: kind.findings.filter(passes).sort(order) }));
    this.#rowLimits.clear();
    this.#drawFilters();
    this.#drawRows();
    byId('list').scrollTop = 0;
  }

  #drawFilters() {
    /** @param {Kind} kind */
    const chip = (kind) => {
      const isOn = kind.name === this.#onlyKind?.name;
      const click = () => {
        this.#onlyKind = isOn ? undefined : kind;
        this.#filter();
        /** @type {HTMLElement} */ (byId('kinds').querySelector(`[value="${kind.name}"]`)).focus();
      };
      return h('button.chip', { value: kind.name, 'aria-pressed': String(isOn), click }, kind.name, ' ', faint(COMMAS.format(kind.findings.length)));
    };
    fill(byId('kinds'), this.#matching.map(chip));
    const names = [...new Set(this.#places?.names)].join(' ↔ ');
    fill(byId('places'), this.#places && h('button.chip', { 'aria-pressed': 'true', click: () => this.reset() }, `${names} ✕`));
  }

  #drawRows() {
    const sections = this.#sections;
    const atFirst = sections.length > 1 ? ROWS_AT_FIRST : ROWS_PER_STEP;
    const nothing = this.#kinds.length > 0 && h('p.empty', {}, 'Nothing matches. ', h('button', { click: () => this.reset() }, 'Clear the filters'));
    fill(byId('list'), sections.length > 0 ? sections.map((kind) => this.#section(kind, this.#rowLimits.get(kind.name) ?? atFirst)) : nothing);
  }

  /**
   * @param {Kind} kind
   * @param {number} limit
   */
  #section({ name, heading, findings }, limit) {
    const at = this.#selected ? findings.indexOf(this.#selected) : -1;
    // Stepping past the last row shows more. A link to a far finding adds its row alone.
    if (at === limit) this.#rowLimits.set(name, (limit += ROWS_PER_STEP));
    const shown = [...findings.slice(0, limit), ...(at > limit ? [findings[at]] : [])];
    const left = findings.length - shown.length;
    const click = () => {
      this.#rowLimits.set(name, limit + ROWS_PER_STEP);
      this.#drawRows();
      /** @type {HTMLElement} */ (byId('list').querySelector(`[href="#${findings[limit].key}"]`)).focus();
    };
    return h(
      'section',
      {},
      h('h2', {}, heading),
      shown.map((finding) => this.#row(finding)),
      left > 0 && h('button.more', { click }, `Show more (${COMMAS.format(left)} left)`),
    );
  }

  /** @param {Finding} finding */
  #row(finding) {
    const outcome = finding.outcome ?? finding.verdict;
    const files = [...new Set(finding.functions.map((fn) => fileName(fn.path)))].join(', ');
    return h(
      'a.row',
      { href: `#${finding.key}`, title: finding.title, 'aria-current': finding === this.#selected && 'true' },
      h('code', {}, finding.title),
      h('span.facts', {}, finding.isNew && badge('new'), outcome && badge(outcome), faint(`${finding.note} · ${files}`)),
    );
  }
}
