// Splits C and C++ into tokens, well enough to colour them.

const KEYWORDS = new Set(
  `alignas alignof asm auto break case catch class co_await co_return co_yield const const_cast consteval constexpr
  constinit continue decltype default delete do dynamic_cast else enum explicit extern final for friend goto if inline
  mutable namespace new noexcept operator override private protected public register reinterpret_cast requires restrict
  return sizeof static static_assert static_cast struct switch template this thread_local throw try typedef typename
  union using virtual volatile while`.split(/\s+/),
);
const TYPE = /^(?:bool|_Bool|char|double|float|int|long|short|signed|unsigned|void|\w+_t)$/;
const CONSTANT = /^(?:true|false|nullptr|NULL)$/;

// Each alternative is named after its class in page.css. Comments and literals may run past the excerpt's end.
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>R"(?<delimiter>[^(\s]{0,16})\([^]*?(?:\)\k<delimiter>"|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<directive>#[ \t]*[a-z]+)/,
    /(?<number>\.?\d(?:[eEpP][+-]|[\w.'])*)/,
    /(?<word>[\p{L}_$][\p{L}\d_$]*)/u,
    /(?<plain>\s+|[^])/,
  ]
    .map((part) => part.source)
    .join('|'),
  'gu',
);

/** @typedef {{kind: string, text: string}} Token */

/** @param {string} word */
function kindOfWord(word) {
  if (KEYWORDS.has(word)) return 'keyword';
  if (CONSTANT.test(word)) return 'number';
  return TYPE.test(word) ? 'type' : 'word';
}

/**
 * @param {string[]} lines
 * @returns {Token[][]} for each line
 */
function tokenize(lines) {
  const text = lines.join('\n');
  /** @type {Token[][]} */
  const rows = [[]];
  /** @type {(kind: string, token: string) => void} */
  const add = (kind, token) =>
    token.split('\n').forEach((part, index) => {
      if (index > 0) rows.push([]);
      if (part) rows[rows.length - 1].push({ kind, text: part });
    });

  // An excerpt can begin inside a long comment.
  const close = text.indexOf('*/');
  const start = close >= 0 && !/\/[*/]|[;{]\s*$/m.test(text.slice(0, close)) ? close + 2 : 0;
  add('comment', text.slice(0, start));
  for (const { 0: token, groups = {} } of text.slice(start).matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? 'plain';
    add(kind === 'word' ? kindOfWord(token) : kind, token);
  }
  return rows;
}
