// The only way that the page makes content. Strings become text nodes, so no source or value can become markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {Child[]} Children
 * @typedef {Record<string, string | number | false | undefined | ((event: Event) => void)>} Attributes
 */

/**
 * @param {Element} parent
 * @param {Child} child
 */
function append(parent, child) {
  if (Array.isArray(child)) {
    for (const item of child) append(parent, item);
  } else if (child || child === 0) {
    parent.append(child instanceof Node ? child : String(child));
  }
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
function fill(parent, ...children) {
  parent.replaceChildren();
  append(parent, children);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes a function listens to the event of that name
 * @param {Children} children
 */
function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

/**
 * @param {string} selector a tag and its classes: 'span.badge.good'
 * @param {Attributes} attributes
 * @param {Children} children
 */
function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = withContent(document.createElement(tag), attributes, children);
  if (classes.length > 0) element.classList.add(...classes);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
function svg(tag, attributes, ...children) {
  return withContent(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} text */
function code(text) {
  return h('code', {}, text);
}

/** @param {Children} children */
function faint(...children) {
  return h('span.faint', {}, children);
}

/**
 * @param {string} title
 * @param {Children} children
 */
function card(title, ...children) {
  return h('section.card', {}, h('h2', {}, title), children);
}

/**
 * @param {string} tone
 * @param {Child} title
 * @param {Children} children
 */
function callout(tone, title, ...children) {
  return h(`section.callout.${tone}`, {}, h('h2', {}, title), children);
}

/**
 * A collapsed part, whose content is made when it is first opened.
 * @param {Child} summary
 * @param {() => Child} makeContent
 */
function disclosure(summary, makeContent) {
  const details = h('details', {}, h('summary', {}, summary));
  details.addEventListener('toggle', () => append(details, makeContent()), { once: true });
  return details;
}

/**
 * @param {Children} titles
 * @param {Children[]} rows
 */
function table(titles, rows) {
  /** @type {(tag: string, cells: Children) => HTMLElement} */
  const row = (tag, cells) => h('tr', {}, cells.map((cell) => h(tag, {}, cell)));
  const head = titles.length > 0 && h('thead', {}, row('th', titles));
  return h('div.scrolls', {}, h('table', {}, head, h('tbody', {}, rows.map((cells) => row('td', cells)))));
}

/** @param {number} share from 0 to 1 */
function bar(share) {
  return h('span.bar', {}, h('span', { style: `width: ${100 * share}%` }));
}
