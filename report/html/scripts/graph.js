// Draws a dependency graph with one band for each source line, so that it reads beside the source.

/** @type {Record<string, [label: string, family: string]>} */
const NODE_KINDS = {
  argument: ['arg', 'boundary'],
  return: ['ret', 'boundary'],
  add: ['+ −', 'arithmetic'],
  multiply: ['× ÷', 'arithmetic'],
  bitwise: ['bits', 'arithmetic'],
  compare: ['cmp', 'control'],
  choose: ['? :', 'control'],
  branch: ['br', 'control'],
  merge: ['φ', 'control'],
  address: ['addr', 'memory'],
  load: ['load', 'memory'],
  store: ['store', 'memory'],
  call: ['call', 'calling'],
  callee: ['callee', 'calling'],
  library: ['lib', 'calling'],
  other: ['…', 'boundary'],
};

const GRAPH = { columns: 7, margin: 44, stepX: 62, stepY: 44, width: 42, height: 20 };

/** @typedef {{x: number, y: number}} Point */

/** @param {Graph} graph */
function layOut(graph) {
  /** @type {Point[]} */
  const centres = [];
  const byLine = groupBy(graph.nodes.keys(), (node) => graph.nodes[node][1]);
  let height = 0;
  const bands = [...byLine].sort(([left], [right]) => left - right).map(([line, nodes]) => {
    const top = height;
    nodes.forEach((node, index) => {
      const row = Math.floor(index / GRAPH.columns);
      const inRow = Math.min(GRAPH.columns, nodes.length - row * GRAPH.columns);
      const column = (index % GRAPH.columns) + (GRAPH.columns - inRow) / 2;
      centres[node] = { x: GRAPH.margin + (column + 0.5) * GRAPH.stepX, y: top + (row + 0.5) * GRAPH.stepY };
    });
    height += Math.ceil(nodes.length / GRAPH.columns) * GRAPH.stepY;
    return { line, top, height: height - top };
  });
  return { centres, bands, width: GRAPH.margin + GRAPH.columns * GRAPH.stepX + 10, height };
}

/**
 * Edges between rows leave and enter by the facing sides. Those within a row arch over the nodes between.
 * @param {Point} from
 * @param {Point} to
 */
function edgePath(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (down === 0 && across === GRAPH.stepX) return `M${from.x + GRAPH.width / 2},${from.y} H${to.x - GRAPH.width / 2}`;
  if (down === 0) {
    const y = from.y - (Math.sign(across) * GRAPH.height) / 2;
    const top = y - Math.sign(across) * 14;
    return `M${from.x},${y} C${from.x},${top} ${to.x},${top} ${to.x},${y}`;
  }
  const edge = (Math.sign(down) * GRAPH.height) / 2;
  // A long edge bows sideways, or it would hide behind the nodes of its column.
  const bow = Math.abs(down) > GRAPH.stepY && Math.abs(across) < GRAPH.stepX ? Math.sign(down) * GRAPH.stepX * 0.7 : 0;
  const [start, end] = [from.y + edge, to.y - edge];
  const pull = (end - start) / (bow === 0 ? 2 : 4);
  return `M${from.x},${start} C${from.x - bow},${start + pull} ${to.x - bow},${end - pull} ${to.x},${end}`;
}

/**
 * @param {Graph} graph
 * @param {Side} side
 */
function drawGraph(graph, side) {
  const { centres, bands, width, height } = layOut(graph);
  const edges = graph.edges.map(([from, to, count]) =>
    svg('path', {
      class: graph.nodes[from][0] === 'branch' ? 'edge steering' : 'edge',
      d: edgePath(centres[from], centres[to]),
      'stroke-width': Math.min(3, 1 + Math.log10(count) / 2),
      'marker-end': `url(#arrow-${side})`,
    }),
  );
  /** @type {(node: number, isOn: boolean) => void} */
  const pointAt = (node, isOn) => {
    drawing.classList.toggle('pointing', isOn);
    graph.edges.forEach(([from, to], index) => edges[index].classList.toggle('lit', isOn && (from === node || to === node)));
    document.querySelector(`.source[data-side="${side}"] [data-line="${graph.nodes[node][1]}"]`)?.classList.toggle('lit', isOn);
  };
  const nodes = graph.nodes.map(([kind, line], node) => {
    const [label, family] = NODE_KINDS[kind];
    const isCentroid = node === graph.centroid;
    return svg(
      'g',
      {
        class: `node ${family}${isCentroid ? ' centroid' : ''}`,
        transform: `translate(${centres[node].x},${centres[node].y})`,
        pointerenter: () => pointAt(node, true),
        pointerleave: () => pointAt(node, false),
      },
      svg('title', {}, `${kind}, line ${line}${isCentroid ? '; ranked highest' : ''}`),
      svg('rect', { x: -GRAPH.width / 2, y: -GRAPH.height / 2, width: GRAPH.width, height: GRAPH.height, rx: 6 }),
      svg('text', {}, label),
    );
  });
  const arrow = { viewBox: '0 0 6 6', refX: 5.5, refY: 3, markerWidth: 6, markerHeight: 6, markerUnits: 'userSpaceOnUse', orient: 'auto' };
  const drawing = svg(
    'svg',
    { class: 'graph', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': `${nodes.length} nodes and ${edges.length} dependencies` },
    svg('marker', { id: `arrow-${side}`, ...arrow }, svg('path', { d: 'M0,0 L6,3 L0,6 z' })),
    bands.map((band, index) => [
      index % 2 === 0 && svg('rect', { class: 'band', y: band.top, width, height: band.height, rx: 4 }),
      svg('text', { class: 'band-line', x: 8, y: band.top + GRAPH.stepY / 2 }, band.line),
    ]),
    edges,
    nodes,
  );
  return drawing;
}

/**
 * @param {Fn} fn
 * @param {Side} side
 */
function graphView(fn, side) {
  const graph = fn.exhibit?.graph;
  const size = graph ? counted(graph.instructions, 'instruction') + (graph.cut ? ', cut short' : '') : 'no call was recorded';
  return h('figure', {}, h('figcaption', {}, sideLabel(side, code(fn.name)), ' ', faint(size)), graph && drawGraph(graph, side));
}

/** @param {BySide} pair */
function graphsCard(pair) {
  return card(
    'The steps that they take',
    h('div.halves', {}, SIDES.map((side) => graphView(functionOf(pair[side]), side))),
    h('p.legend', {}, "The instructions that ran in one call of each function, by source line. Arrows are data and memory dependencies, dotted ones control; thicker ones occurred more often. Point at a node to follow it."),
  );
}
