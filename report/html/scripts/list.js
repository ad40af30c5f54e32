// Draws the list of findings.

// Rows are created only when they are needed, which keeps filtering quick.
const ROWS_AT_FIRST = 12;
const ROWS_PER_STEP = 100;
// The functions that match a search come first, and should not push the findings off the screen.
const FUNCTIONS_AT_FIRST = 4;

class FindingList {
  /** @type {Section[]} */
  #sections = [];
  /** @type {Map<string, number>} */
  #rowLimits = new Map();
  /** @type {Finding | undefined} */
  #selected;
  #pathOf;
  #emptyView;

  /**
   * @param {(finding: Finding) => string} pathOf where a row leads
   * @param {() => Child} emptyView
   */
  constructor(pathOf, emptyView) {
    this.#pathOf = pathOf;
    this.#emptyView = emptyView;
  }

  /** The findings, in the order shown. */
  get findings() {
    return this.#sections.flatMap((section) => section.findings);
  }

  /** @param {Section[]} sections */
  show(sections) {
    this.#sections = sections;
    this.#rowLimits.clear();
    this.#draw();
    byId('list').scrollTop = 0;
  }

  /** @param {Finding | undefined} finding */
  select(finding) {
    if (finding === this.#selected) return;
    this.#selected = finding;
    this.#draw();
    // The first row keeps the section's explanation in view.
    if (finding === this.#sections[0]?.findings[0]) byId('list').scrollTop = 0;
    else byId('list').querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }

  focus() {
    this.#currentRow?.focus();
  }

  get #currentRow() {
    return /** @type {?HTMLElement} */ (byId('list').querySelector('.row[aria-current]') ?? byId('list').querySelector('.row'));
  }

  #draw() {
    const sections = this.#sections;
    const atFirst = sections.length > 1 ? ROWS_AT_FIRST : ROWS_PER_STEP;
    fill(byId('list'), sections.length > 0 ? sections.map((section) => this.#section(section, atFirst)) : this.#emptyView());
    // Tab stops at one row only, so that the pair is near. The arrow keys reach the others.
    this.#currentRow?.removeAttribute('tabindex');
  }

  /**
   * @param {Section} section
   * @param {number} atFirst
   */
  #section({ heading, explanation, findings }, atFirst) {
    let limit = this.#rowLimits.get(heading) ?? (findings[0].isFunction ? FUNCTIONS_AT_FIRST : atFirst);
    const at = this.#selected ? findings.indexOf(this.#selected) : -1;
    // Stepping past the last row shows more. A link to a far finding adds its row alone.
    if (at === limit) this.#rowLimits.set(heading, (limit += ROWS_PER_STEP));
    const shown = [...findings.slice(0, limit), ...(at > limit ? [findings[at]] : [])];
    const left = findings.length - shown.length;
    const click = () => {
      this.#rowLimits.set(heading, limit + ROWS_PER_STEP);
      this.#draw();
      /** @type {HTMLElement} */ (byId('list').querySelector(`[href="#${this.#pathOf(findings[limit])}"]`)).focus();
    };
    return h(
      'section',
      {},
      h('h2', {}, heading),
      explanation && h('p.explanation', {}, explanation),
      shown.map((finding) => h('a.row', { href: `#${this.#pathOf(finding)}`, tabindex: -1, 'aria-current': finding === this.#selected && 'true' }, findingSummary(finding))),
      left > 0 && h('button.more', { click }, `Show more (${COMMAS.format(left)} left)`),
    );
  }
}

/** @param {Finding} finding */
function findingSummary(finding) {
  const files = [...new Set(finding.functions.map((fn) => fileName(fn.path)))].join(', ');
  return [h('code', {}, finding.title), h('span.facts', {}, badgesOf(finding), faint(prose(finding.note))), h('span.files', {}, files)];
}

/** @param {Finding} finding */
function badgesOf(finding) {
  return [finding.isNew && badge('new'), finding.badges.map(badge)];
}
