// The result that the page holds. It is the JSON of result.schema.json, to which html.cpp adds each pair's
// evidence and each function's source lines and trace (`exhibit`).

/**
 * @typedef {{covered: number, total: number}} Coverage
 * @typedef {{input: string, candidate_input: string, subject: string, candidate: string}} Call
 * @typedef {'subject' | 'candidate'} Side
 * @typedef {{subject: string, candidate: string}} BySide
 *
 * @typedef {object} Graph
 * @property {[kind: string, line: number][]} nodes in order of first execution
 * @property {[from: number, to: number, count: number][]} edges
 * @property {number} centroid
 * @property {number} instructions
 * @property {boolean} cut
 *
 * @typedef {object} Exhibit
 * @property {number} first_line
 * @property {string[]} lines
 * @property {number[]} lines_run
 * @property {[line: number, taken: boolean][]} branches
 * @property {Record<string, string>} meanings of its properties
 * @property {?Graph} graph
 *
 * @typedef {object} Fn
 * @property {string} id
 * @property {string} name
 * @property {string} signature
 * @property {string} codebase
 * @property {string} path relative to the project
 * @property {number} line
 * @property {number} end_line
 * @property {number} complexity
 * @property {string} status
 * @property {?string} reason
 * @property {?string} cure
 * @property {Coverage} branches
 * @property {boolean} varies
 * @property {Exhibit} [exhibit]
 * @property {string} [note] only for a library function: its header, standard and precondition
 *
 * @typedef {object} Clone
 * @property {string} subject
 * @property {string} candidate
 * @property {number} score
 * @property {?number} io
 * @property {?number} trace
 * @property {?number} metamorphic
 * @property {Record<string, string>} why_null
 * @property {string} verdict
 * @property {string} domain
 * @property {?string} reason
 * @property {?string} through
 * @property {number} agreed
 * @property {?number} agreement
 * @property {?string} agree_when
 * @property {?{kind: 'identical' | 'exhaustive' | 'solver', bound: ?string}} proof
 * @property {?string} swap
 * @property {?{inputs: BySide[], outputs: BySide[], obvious: boolean}} mapping
 * @property {?string} why_no_mapping
 * @property {?(Call & {assumed: boolean, note: ?string})} witness
 * @property {?Call} deeper_witness
 * @property {?string} likeness
 * @property {(Call & {kind: string, note: string})[]} caveats
 * @property {Record<Side, ?Call>} extra_inputs
 * @property {Call[]} samples
 * @property {string[]} shared_properties
 * @property {Record<Side, {agreed_branches: Coverage, unmatched_inputs: string[], unmatched_outputs: string[],
 *     own_properties: string[]}>} sides
 * @property {?{inside: string, first_line: number, last_line: number, similarity: number}} part
 * @property {?string} replacement
 * @property {?string} on_faulty
 * @property {?{calls: {output: string, differs: boolean}[], fixed_tests: string[], why_no_fix: ?string}} trial
 * @property {?boolean} [new]
 *
 * @typedef {object} Ranked an entry of `findings` or `folded`
 * @property {'duplicate' | 'near_twin' | 'pasted' | 'library'} kind
 * @property {string[]} members
 * @property {number} complexity that removing the copies would save
 * @property {number} lines that removing the copies would save
 * @property {?string} library
 * @property {?string} verdict
 * @property {?string} agree_when
 * @property {?string} reason why they were not run, or why the verdict is inconclusive
 * @property {boolean} likely_fix
 * @property {?number} text_similarity
 * @property {?boolean} new
 * @property {?string} folded
 * @property {?string} [folded_note]
 * @property {Clone[]} pairs that ran side by side, the best to show first
 *
 * @typedef {{subject: string, suspiciousness: number, faulty_tests: string[], valid_tests: number,
 *     valid_inputs: number, calls: {test: string, input: string, output: string}[],
 *     lacked_properties: string[], why_no_clones: ?string}} Suspect
 *
 * @typedef {object} Result
 * @property {string} use_case
 * @property {string} project
 * @property {?string} error
 * @property {?string} baseline
 * @property {Fn[]} functions
 * @property {Fn[]} library_functions the candidates of the library findings' pairs
 * @property {Ranked[]} findings
 * @property {Ranked[]} folded
 * @property {Clone[]} clones
 * @property {Clone[]} near_twins
 * @property {Suspect[]} suspects
 * @property {(BySide & {similarity: number, lcom: number, methods: BySide[]})[]} classes
 * @property {{codebase: string, file: string, score: number, matches: BySide[]}[]} sites
 * @property {{name: string, failed_files: {file: string, reason: string}[]}[]} codebases
 * @property {{file: string, state: string, note: string}[]} stale_files
 * @property {{weights: Record<string, number>}} scoring
 * @property {?{cause: string, functions: number, pairs: number}} undone
 * @property {{executions: number, pairs: number, seconds: number, branches: Coverage}} stats
 */

/** @type {Side[]} */
const SIDES = ['subject', 'candidate'];

/** @type {Result} */
const result = JSON.parse(document.getElementById('data')?.textContent ?? '');

const functionsById = new Map([...result.functions, ...result.library_functions].map((fn) => [fn.id, fn]));
const staleNotes = new Map(result.stale_files.map((stale) => [stale.file, stale.note]));
const clonesByPair = new Map(
  [...result.near_twins, ...result.clones, ...[...result.folded, ...result.findings].flatMap((entry) => entry.pairs)].map((clone) => [pairKey(clone), clone]),
);

/**
 * @param {Side} side
 * @returns {Side}
 */
function otherSide(side) {
  return side === 'subject' ? 'candidate' : 'subject';
}

/** @param {string} id */
function functionOf(id) {
  return /** @type {Fn} */ (functionsById.get(id));
}

/**
 * The key is also the pair's address in the page.
 * @param {BySide} pair
 */
function pairKey(pair) {
  return `pair-${pair.subject}-${pair.candidate}`;
}

/**
 * A key that is the same for a pair and its reverse.
 * @param {BySide} pair
 */
function unorderedKey(pair) {
  return [pair.subject, pair.candidate].sort().join();
}

/**
 * Drops each pair that came before, in either order.
 * @template {BySide} Pair
 * @param {Pair[]} pairs
 */
function eachOnce(pairs) {
  return [...groupBy(pairs, unorderedKey).values()].map(([first]) => first);
}

/**
 * The comparison of a pair, perhaps with its sides swapped. Two members of a finding may have none.
 * @param {BySide | Clone} pair
 */
function cloneOf(pair) {
  if ('verdict' in pair) return pair;
  const reverse = { subject: pair.candidate, candidate: pair.subject };
  return clonesByPair.get(pairKey(pair)) ?? clonesByPair.get(pairKey(reverse));
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * @template Key, Value
 * @param {Map<Key, Value>} cache
 * @param {Key} key
 * @param {() => Value} make
 */
function cached(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make());
  return /** @type {Value} */ (cache.get(key));
}
