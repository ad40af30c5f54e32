// The keyboard shortcuts.

/** @param {Page} page */
function listenToKeys(page) {
  /** @type {Record<string, (how: 'push' | 'replace') => void>} */
  const anywhere = {
    j: (how) => page.stepFinding(1, how),
    k: (how) => page.stepFinding(-1, how),
    n: (how) => page.stepPair(1, how),
    p: (how) => page.stepPair(-1, how),
    t: switchTheme,
    '?': showHelp,
    '/': () => {
      page.go('findings');
      control('search').select();
      control('search').focus();
    },
    Escape: () => {
      page.filters.reset();
      page.focus();
    },
    ...Object.fromEntries(TABS.map((tab, index) => [index + 1, () => page.go(tab)])),
  };
  /** @type {(step: number) => (how: 'push' | 'replace') => void} */
  const stepInList = (step) => (how) => {
    page.stepFinding(step, how);
    page.list.focus();
  };
  /** @type {typeof anywhere} */
  const inList = { ...anywhere, ArrowDown: stepInList(1), ArrowUp: stepInList(-1) };
  /** @type {typeof anywhere} */
  const inSearch = { Escape: anywhere.Escape, Enter: () => page.open(page.list.findings[0]) };

  addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest('select, dialog')) return;
    const action = (target.id === 'search' ? inSearch : target.closest('#list') ? inList : anywhere)[event.key];
    if (!action) return;
    event.preventDefault();
    // A key that is held down adds one entry to the history, and not one for each repeat.
    action(event.repeat ? 'replace' : 'push');
  });
}
