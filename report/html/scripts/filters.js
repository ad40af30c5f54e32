// The search, the filters and the order of the list.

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

class Filters {
  /** The only kind of finding to show, or '' for all that are not hidden. */
  #kind = '';
  /** @type {Places | undefined} */
  #places;
  #sections;
  #onChange;

  /**
   * @param {Section[]} sections
   * @param {() => void} onChange is called when the reader changes a filter
   */
  constructor(sections, onChange) {
    this.#sections = sections;
    this.#onChange = onChange;
    for (const id of ['search', 'verdict', 'order', 'only-new']) byId(id).addEventListener('input', onChange);
    byId('only-new-label').hidden = !result.baseline;
  }

  /** The filters as they stand in the address. */
  get query() {
    const order = control('order').value;
    const entries = [
      ['search', control('search').value],
      ['kind', this.#kind],
      ['verdict', control('verdict').value],
      ['order', order === 'rank' ? '' : order],
      ['new', control('only-new').checked ? 'only' : ''],
      ...(this.#places?.names.map((name) => [this.#places?.by ?? '', name]) ?? []),
    ];
    return new URLSearchParams(entries.filter(([, value]) => value));
  }

  /** Ignores what does not fit this report, since the address may come from another. */
  set query(query) {
    control('search').value = query.get('search') ?? '';
    for (const id of ['verdict', 'order']) {
      const select = /** @type {HTMLSelectElement} */ (byId(id));
      select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === query.get(id)));
    }
    control('only-new').checked = !!result.baseline && query.has('new');
    const kind = query.get('kind') ?? '';
    this.#kind = this.#sections.some((section) => section.findings.some((finding) => finding.kind === kind)) ? kind : '';
    const by = query.has('path') ? 'path' : 'codebase';
    const [first, second] = query.getAll(by);
    this.#places = second ? { by, names: [first, second] } : undefined;
  }

  get words() {
    return control('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  }

  /** @param {Places} [places] the only filter to keep */
  reset(places) {
    this.query = new URLSearchParams({ order: control('order').value });
    this.#places = places;
    this.#onChange();
  }

  /**
   * Updates the counts on the filters' buttons.
   * @returns {Section[]} what the list should show
   */
  apply() {
    const { words } = this;
    const verdict = control('verdict').value;
    const order = control('order').value;
    const onlyNew = control('only-new').checked;
    /** @param {Finding} finding */
    const passes = (finding) =>
      (!verdict || finding.verdict === verdict) &&
      (!onlyNew || finding.isNew) &&
      (!this.#places || joins(finding, this.#places)) &&
      findingMatches(finding, words);
    const passing = this.#sections.map((section) => ({ ...section, findings: section.findings.filter(passes) }));
    this.#draw(groupBy(passing.flatMap((section) => section.findings), (finding) => finding.kind));
    const shown = passing.map(({ heading, explanation, isHidden, findings }) => ({
      heading,
      explanation: explanation === RANKING && order !== 'rank' ? undefined : explanation,
      findings: findings.filter((finding) => (this.#kind ? finding.kind === this.#kind : !isHidden)).sort(ORDERS[order]),
    }));
    return [{ heading: 'Functions', findings: matchingFunctions(words).map(functionEntry) }, ...shown].filter(({ findings }) => findings.length > 0);
  }

  /** @param {Map<string, Finding[]>} passingByKind */
  #draw(passingByKind) {
    /** @param {string} kind */
    const chip = (kind) => {
      const click = () => {
        this.#kind = kind === this.#kind ? '' : kind;
        this.#onChange();
        /** @type {HTMLElement} */ (byId('filters').querySelector(`.chip[value="${kind}"]`)).focus();
      };
      const count = COMMAS.format(passingByKind.get(kind)?.length ?? 0);
      return h('button.chip', { value: kind, 'aria-pressed': String(kind === this.#kind), click }, kind, ' ', faint(count));
    };
    const [usual, hidden] = [false, true].map((isHidden) => kindsIn(this.#sections.filter((section) => !!section.isHidden === isHidden)));
    fill(byId('kinds'), usual.map(chip));
    fill(byId('hidden-kinds'), hidden.length > 0 && [faint('Hidden:'), hidden.map(chip)]);
    const names = [...new Set(this.#places?.names)].join(' ↔ ');
    fill(byId('places'), this.#places && h('button.chip', { 'aria-pressed': 'true', click: () => this.reset() }, `${names} ✕`));
  }
}

/** @param {Section[]} sections */
function kindsIn(sections) {
  return [...new Set(sections.flatMap((section) => section.findings.map((finding) => finding.kind)))];
}
