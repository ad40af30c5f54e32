// The tab that lists the functions and files that were not analysed, and why.

/** @param {[?string, Fn[]]} entry */
function reasonView([reason, functions]) {
  const { cure } = functions[0];
  return disclosure([h('b', {}, COMMAS.format(functions.length)), h('span', {}, prose(reason ?? ''))], () => [
    cure && h('p', {}, 'What to do: ', prose(cure), '.'),
    h('ul.functions', {}, functions.map((fn) => h('li', {}, functionLink(fn), h('span.place', {}, placeOf(fn))))),
  ]);
}

function failedFiles() {
  return result.codebases.flatMap((codebase) => codebase.failed_files);
}

/** The number of functions and files that the tab lists. */
function skippedCount() {
  return result.functions.filter((fn) => fn.status !== 'analysed').length + failedFiles().length;
}

function skippedView() {
  /** @type {(title: string, status: string) => Child} */
  const reasons = (title, status) => {
    const functions = result.functions.filter((fn) => fn.status === status);
    const byReason = [...groupBy(functions, (fn) => fn.reason)].sort(([, left], [, right]) => right.length - left.length);
    return functions.length > 0 && card(`${counted(functions.length, 'function')} ${title}`, byReason.map(reasonView));
  };
  const failures = failedFiles().map(({ file, reason }) => {
    const path = file.startsWith(`${result.project}/`) ? file.slice(result.project.length + 1) : file;
    return h('div.failure', {}, code(path), h('pre', {}, reason));
  });
  const cards = [
    reasons('not run', 'skipped'),
    failures.length > 0 && card(`${counted(failures.length, 'file')} that could not be indexed`, failures),
    reasons('too simple to compare', 'trivial'),
  ];
  return [h('h1', {}, 'What was skipped'), cards.some(Boolean) ? cards : h('p.empty', {}, 'Nothing was skipped.')];
}
