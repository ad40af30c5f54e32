// The tab that lists the functions and files that were not analysed, and why.

/**
 * A collapsed list of functions, whose rows are created when it is first opened.
 * @param {[?string, Fn[]]} entry
 */
function reasonView([reason, functions]) {
  const { cure } = functions[0];
  const summary = h('summary', {}, h('b', {}, COMMAS.format(functions.length)), h('span', {}, prose(reason ?? '')));
  const details = h('details', {}, summary, cure && h('p', {}, 'What to do: ', prose(cure), '.'));
  const rows = () => functions.map((fn) => [code(fn.signature), h('span.place', {}, placeOf(fn))]);
  details.addEventListener('toggle', () => details.append(table([], rows())), { once: true });
  return details;
}

/** @param {string} status */
function functionsThatAre(status) {
  return result.functions.filter((fn) => fn.status === status);
}

function failedFiles() {
  return result.codebases.flatMap((codebase) => codebase.failed_files);
}

function skippedView() {
  /** @type {(title: string, status: string) => Child} */
  const reasons = (title, status) => {
    const byReason = [...groupBy(functionsThatAre(status), (fn) => fn.reason)];
    byReason.sort(([, left], [, right]) => right.length - left.length);
    return byReason.length > 0 && card(title, byReason.map(reasonView));
  };
  const failures = failedFiles().map(({ file, reason }) => {
    const path = file.startsWith(`${result.project}/`) ? file.slice(result.project.length + 1) : file;
    return h('div.failure', {}, code(path), h('pre', {}, reason));
  });
  const cards = [
    reasons('Skipped functions', 'skipped'),
    failures.length > 0 && card('Files that could not be indexed', failures),
    staleNotes.size > 0 && card('Stale files', [...staleNotes.values()].map((note) => h('p', {}, `${note}.`))),
    reasons('Functions too simple to compare', 'trivial'),
  ];
  return [h('h1', {}, 'What was left out'), cards.some(Boolean) ? cards : h('p.empty', {}, 'Nothing was left out.')];
}
