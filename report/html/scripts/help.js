// The dialog that explains the page's words. Its list of keys is in page.html.

/** @type {[word: string, meaning: string][]} */
const TERMS = [
  ['clone', 'A function that behaves like another, however it is written.'],
  ['complexity', 'One plus the number of decisions in a function: each `if`, loop, `case`, `&&`, `||` and `?:`.'],
  ['score', 'How alike two functions are, from 0 to 1. Its parts are the same results, steps and rules. The JSON calls them `io`, `trace` and `metamorphic`.'],
];

function showHelp() {
  /** @type {(term: Child, meaning: string) => Children} */
  const entry = (term, meaning) => [h('dt', {}, term), h('dd', {}, prose(meaning))];
  fill(
    byId('words'),
    TERMS.map(([word, meaning]) => entry(word, meaning)),
    Object.entries(BADGES).map(([word, [, meaning]]) => entry(badge(word), meaning)),
  );
  /** @type {HTMLDialogElement} */ (byId('help')).showModal();
}
