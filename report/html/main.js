// Starts the page.

const projectName = result.codebases.map((codebase) => codebase.name).join(', ');
document.title = `${projectName} · saber`;
fill(byId('project'), projectName, result.use_case !== 'baseline' && [' ', faint(result.use_case)]);
fill(
  byId('notices'),
  result.error && h('p.note.error', { role: 'alert' }, result.error[0].toUpperCase(), result.error.slice(1), '.'),
  staleNotes.size > 0 &&
    h(
      'details.note',
      {},
      h('summary', {}, `${counted(staleNotes.size, 'source file is', 'source files are')} missing or changed, so some findings may be stale.`),
      [...staleNotes.values()].map((note) => h('p', {}, `${note}.`)),
    ),
);
restoreTheme();
byId('theme').addEventListener('click', switchTheme);
byId('show-help').addEventListener('click', showHelp);

const page = new Page();
listenToKeys(page);
page.start();
