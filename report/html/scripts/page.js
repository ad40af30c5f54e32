// Moves between the page's views. After every move, the address names what is shown and the filters that are set.

class Page {
  #sections = makeSections();
  #usualFindings = this.#sections.flatMap((section) => (section.isHidden ? [] : section.findings));
  #addresses = new Addresses(this.#sections.flatMap((section) => section.findings));
  // A narrow screen has room for the list or for one finding. page.css has the same width.
  #narrow = matchMedia('(max-width: 800px)');
  /** @type {View} */
  #shown = { path: '' };
  /** @type {View | undefined} what the findings tab returns to */
  #lastFinding;

  filters = new Filters(this.#sections, () => {
    this.list.show(this.filters.apply());
    writeAddress(this.#shown.path, this.filters.query, 'replace');
  });
  list = new FindingList(
    (finding) => this.#pathToOpen(finding),
    () => this.#emptyListView(),
  );

  start() {
    addEventListener('popstate', () => this.#followAddress());
    addEventListener('click', (event) => this.#followLink(event));
    this.#narrow.addEventListener('change', () => this.#shown.path === 'findings' && this.go('findings', 'replace'));
    this.#followAddress();
  }

  /**
   * @param {string} path
   * @param {'push' | 'replace'} how
   */
  go(path, how = 'push') {
    const before = this.#shown;
    this.#shown = this.#resolve(path);
    if (this.#shown.finding) this.#lastFinding = this.#shown;
    if (this.#shown.path !== before.path) this.#draw(before);
    this.focus();
    writeAddress(this.#shown.path, this.filters.query, how);
  }

  /**
   * @param {Finding | undefined} finding
   * @param {'push' | 'replace'} [how]
   */
  open(finding, how) {
    if (finding) this.go(this.#pathToOpen(finding), how);
  }

  /**
   * @param {number} step
   * @param {'push' | 'replace'} how
   */
  stepFinding(step, how) {
    const all = this.list.findings;
    const at = this.#lastFinding?.finding ? all.indexOf(this.#lastFinding.finding) : -1;
    this.open(all[at < 0 ? 0 : at + step], how);
  }

  /**
   * @param {number} step
   * @param {'push' | 'replace'} how
   */
  stepPair(step, how) {
    const { finding, pair } = this.#shown;
    const next = pair && finding?.pairs[finding.pairs.indexOf(pair) + step];
    if (finding && next) this.go(this.#addresses.pathOf(finding, next), how);
  }

  /** Gives the keyboard to what is shown, so that PageDown scrolls it. */
  focus() {
    const { path } = this.#shown;
    if (path === 'findings') this.list.focus();
    else byId(TABS.includes(path) ? path : 'detail').focus({ preventScroll: true });
  }

  #followAddress() {
    const { path, query } = readAddress();
    if (!this.#shown.path || String(query) !== String(this.filters.query)) {
      this.filters.query = query;
      this.list.show(this.filters.apply());
    }
    this.go(path || (result.error && this.#usualFindings.length === 0 ? 'skipped' : 'findings'), 'replace');
  }

  /**
   * A link holds only a path. Following it here keeps the filters.
   * @param {MouseEvent} event
   */
  #followLink(event) {
    const link = /** @type {Element} */ (event.target).closest('a');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.go(link.hash.slice(1));
  }

  /** @param {Finding} finding */
  #pathToOpen(finding) {
    return this.#addresses.pathOf(finding, pairToOpen(finding, this.filters.words));
  }

  /** @param {string} path */
  #resolve(path) {
    if (path !== 'findings' || this.#narrow.matches) return this.#addresses.resolve(path);
    const [first] = this.list.findings;
    return this.#lastFinding ?? this.#addresses.resolve(first ? this.#pathToOpen(first) : path);
  }

  /** @param {View} before */
  #draw(before) {
    const { path, finding, pair } = this.#shown;
    this.#showTab(TABS.includes(path) ? path : 'findings');
    document.body.classList.toggle('reading', !TABS.includes(path));
    if (path !== 'findings' && TABS.includes(path)) return;

    this.list.select(this.#lastFinding?.finding);
    const detail = byId('detail');
    fill(detail, finding ? detailView(finding, pair, this.#addresses) : this.#nothingView(path));
    if (finding !== before.finding) detail.scrollTop = 0;
    const choice = /** @type {?HTMLElement} */ (detail.querySelector('.choice[aria-current]'));
    choice?.parentElement?.scrollTo(0, choice.offsetTop - choice.parentElement.clientHeight / 2);
  }

  /** @param {string} shown */
  #showTab(shown) {
    for (const name of TABS) byId(name).hidden = name !== shown;
    /** @type {(name: string, title: string, count?: number) => HTMLElement} */
    const tab = (name, title, count) =>
      h('a', { href: `#${name}`, 'aria-current': name === shown && 'page' }, title, count !== undefined && [' ', faint(COMMAS.format(count))]);
    fill(byId('tabs'), tab('findings', 'Findings', this.#usualFindings.length), tab('overview', 'Overview'), tab('skipped', 'Skipped', skippedCount()));
    if (shown === 'findings' || byId(shown).hasChildNodes()) return;
    fill(byId(shown), shown === 'skipped' ? skippedView() : overviewView(this.#usualFindings, (places) => this.#showPlaces(places)));
  }

  /** @param {Places} places */
  #showPlaces(places) {
    this.filters.reset(places);
    this.#lastFinding = undefined;
    this.go('findings');
  }

  #emptyListView() {
    if (this.filters.query.size > 0) return h('p.empty', {}, 'Nothing matches. ', h('button', { click: () => this.filters.reset() }, 'Clear the filters'));
    const summary = result.error ? 'Nothing is known about clones. ' : 'There are no findings among the functions that were analysed. ';
    return h('p.empty', {}, summary, h('a', { href: '#skipped' }, 'See what was skipped.'));
  }

  /** @param {string} path */
  #nothingView(path) {
    return path !== 'findings' && h('p.empty', {}, 'This report does not hold what the link names. ', h('a', { href: '#findings' }, 'See the findings.'));
  }
}
