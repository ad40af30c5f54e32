// Starts the page. The URL's fragment selects what is shown, so links and the browser's history work.

const VIEWS = ['findings', 'overview', 'skipped'];

const kinds = findKinds();
const findings = kinds.flatMap((kind) => kind.findings);
const list = new FindingList(kinds);

/** @type {{finding?: Finding, pair?: BySide}} */
let shown = {};

/**
 * Returns an empty object if the address names what this report lacks.
 * @param {string} address
 * @returns {typeof shown}
 */
function resolve(address) {
  const named = findings.find((finding) => finding.key === address);
  if (named) return { finding: named, pair: named.pairs[0] };
  const [kind, subject, candidate] = address.split('-');
  if (kind !== 'pair' || subject === candidate) return {};
  const pair = { subject, candidate };
  const finding = [shown.finding, ...findings].find((one) => one && holdsPair(one, pair));
  return finding ? { finding, pair } : {};
}

/** @param {string} view */
function showView(view) {
  for (const name of VIEWS) byId(name).hidden = name !== view;
  const left = functionsThatAre('skipped').length + failedFiles().length;
  /** @type {(name: string, title: string, count?: number) => HTMLElement} */
  const tab = (name, title, count) =>
    h('a', { href: `#${name}`, 'aria-current': name === view && 'page' }, title, count !== undefined && [' ', faint(COMMAS.format(count))]);
  fill(byId('tabs'), tab('findings', 'Findings', findings.length), tab('overview', 'Overview'), tab('skipped', 'Skipped', left));
  if (view === 'findings' || byId(view).hasChildNodes()) return;
  fill(byId(view), view === 'skipped' ? skippedView() : overviewView(kinds, showPlaces));
}

/** @param {Places} places */
function showPlaces(places) {
  list.reset(places);
  shown = {};
  location.hash = 'findings';
}

/** @param {boolean} wasAskedFor */
function nothingView(wasAskedFor) {
  const link = h('a', { href: '#skipped' }, 'See what was left out.');
  if (wasAskedFor) return h('p.empty', {}, 'This report does not hold the finding that the link names. ', h('a', { href: '#findings' }, 'See the others.'));
  if (result.error) return h('p.empty', {}, 'Nothing is known about clones. ', link);
  return h('p.empty', {}, findings.length > 0 ? 'Choose a finding.' : ['No clones were found among the functions that were analysed. ', link]);
}

function route() {
  const address = location.hash.slice(1) || (result.error ? 'skipped' : 'findings');
  const isView = VIEWS.includes(address);
  showView(isView ? address : 'findings');
  // A narrow screen has room for the list or for one finding.
  document.body.classList.toggle('reading', !isView);
  if (isView && (address !== 'findings' || shown.finding)) return;

  const before = shown.finding;
  shown = resolve(isView ? list.findings[0]?.key ?? '' : address);
  const { finding, pair } = shown;
  list.select(finding);
  const detail = byId('detail');
  const hadFocus = detail.contains(document.activeElement);
  fill(detail, finding ? detailView(finding, pair) : nothingView(!isView));
  if (finding !== before) detail.scrollTop = 0;
  const choice = /** @type {?HTMLElement} */ (detail.querySelector('.choice[aria-current]'));
  choice?.parentElement?.scrollTo(0, choice.offsetTop - choice.parentElement.clientHeight / 2);
  if (hadFocus) (choice ?? detail).focus({ preventScroll: true });
}

/**
 * Navigates without adding a history entry, since a key may be held down.
 * @param {string | undefined} address
 */
function stepTo(address) {
  if (!address) return;
  history.replaceState(null, '', `#${address}`);
  route();
}

/** @param {number} step */
function stepFinding(step) {
  const all = list.findings;
  const at = shown.finding ? all.indexOf(shown.finding) : -1;
  stepTo(all[at < 0 ? 0 : at + step]?.key);
}

/** @param {number} step */
function stepPair(step) {
  const { finding, pair } = shown;
  if (!finding || !pair) return;
  const next = finding.pairs[finding.pairs.findIndex((own) => unorderedKey(own) === unorderedKey(pair)) + step];
  stepTo(next && pairKey(next));
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
}

function showKeys() {
  /** @type {HTMLDialogElement} */ (byId('keys')).showModal();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  j: () => stepFinding(1),
  k: () => stepFinding(-1),
  n: () => stepPair(1),
  p: () => stepPair(-1),
  t: switchTheme,
  '?': showKeys,
  '/': () => {
    stepTo('findings');
    control('search').select();
    control('search').focus();
  },
  Escape: () => {
    list.reset();
    control('search').blur();
  },
  ...Object.fromEntries(VIEWS.map((view, index) => [index + 1, () => (location.hash = view)])),
};

/** @type {Record<string, () => void>} */
const KEYS_IN_LIST = { ...KEYS, ArrowDown: KEYS.j, ArrowUp: KEYS.k };

/** @type {Record<string, () => void>} */
const KEYS_IN_SEARCH = {
  Escape: KEYS.Escape,
  Enter: () => {
    stepTo(list.findings[0]?.key);
    /** @type {?HTMLElement} */ (byId('list').querySelector('[aria-current]'))?.focus();
  },
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest('select, dialog')) return;
  const action = (target.id === 'search' ? KEYS_IN_SEARCH : target.closest('#list') ? KEYS_IN_LIST : KEYS)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

const projectName = result.codebases.map((codebase) => codebase.name).join(', ');
document.title = `${projectName} · saber`;
fill(byId('project'), projectName, ' ', faint(result.use_case));
fill(
  byId('notices'),
  result.error && h('p.note.error', { role: 'alert' }, result.error[0].toUpperCase(), result.error.slice(1), '.'),
  staleNotes.size > 0 &&
    h('p.note', {}, `${counted(staleNotes.size, 'source file is', 'source files are')} missing or changed, so some findings may be stale. `, h('a', { href: '#skipped' }, 'See which.')),
);
byId('theme').addEventListener('click', switchTheme);
byId('show-keys').addEventListener('click', showKeys);
addEventListener('keydown', onKey);
addEventListener('hashchange', route);
route();
