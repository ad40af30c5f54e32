// Shows an input or an output. A long one is cut down to the part that differs from the other function's.

// Differences between values shorter than this are easy to see, and are not marked.
const SHORT_VALUE = 24;
// About two lines. A longer value is cut.
const LONG_VALUE = 160;
// What a cut keeps at each end of a stretch of text.
const VALUE_CONTEXT = 24;

/**
 * Splits a value into what comes before its difference from `other`, the difference, and what follows.
 * @param {string} value
 * @param {string} other
 * @returns {[string, string, string] | undefined} nothing if the two have no start or end in common, or are equal
 */
function splitAtDifference(value, other) {
  // The two may be outputs with different names.
  const name = /^[\w.>*-]+ = /;
  // A number or a word differs as a whole, but a very long one is compared in pieces.
  const [own, theirs] = [value, other].map((text) => text.replace(name, '').match(/[\w.]{1,24}|[^]/gu) ?? []);
  const shorter = Math.min(own.length, theirs.length);
  let [before, after] = [0, 0];
  while (before < shorter && own[before] === theirs[before]) ++before;
  while (before + after < shorter && own.at(-1 - after) === theirs.at(-1 - after)) ++after;
  if (before + after === 0 || before === Math.max(own.length, theirs.length)) return undefined;
  const end = own.length - after;
  return [(value.match(name)?.[0] ?? '') + own.slice(0, before).join(''), own.slice(before, end).join(''), own.slice(end).join('')];
}

/**
 * @param {string} text
 * @param {number} kept characters at each end
 */
function withoutMiddle(text, kept) {
  const characters = [...text];
  if (characters.length <= 3 * kept) return text;
  return [characters.slice(0, kept).join(''), h('span.gap', {}, ' … '), characters.slice(-kept).join('')];
}

/**
 * @param {string} value
 * @param {string} [other] the value to mark the difference from
 */
function valueView(value, other) {
  const parts = other !== undefined && Math.max(value.length, other.length) >= SHORT_VALUE && splitAtDifference(value, other);
  /** @type {(shorten: (text: string, kept: number) => Child) => Child} */
  const content = (shorten) => {
    if (!parts) return shorten(value, 2 * VALUE_CONTEXT);
    const [before, difference, after] = parts.map((part) => shorten(part, VALUE_CONTEXT));
    return [before, h('mark', {}, difference), after];
  };
  const whole = () => content((text) => text);
  if (value.length <= LONG_VALUE) return whole();

  const text = h('span.value');
  const button = h('button.expand', { click: () => show(button.ariaExpanded === 'false') });
  /** @param {boolean} isWhole */
  const show = (isWhole) => {
    button.ariaExpanded = String(isWhole);
    fill(button, isWhole ? 'Show less' : `Show all ${counted([...value].length, 'character')}`);
    fill(text, isWhole ? whole() : content(withoutMiddle));
  };
  show(false);
  return [text, button];
}
