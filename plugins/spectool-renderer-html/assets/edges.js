// Drawing edges, and the legend that explains them.

const HEADS = {
  dependency: "M-1 0-9-3.6-9 3.6z",
  hierarchy: "M-1 0-7-4-13 0-7 4z",
  association: "M-8-4-1 0-8 4",
};

function drawEdge(edge) {
  const { curve } = edge, tip = curve.at(-1);
  const before = curve.findLast(([x, y]) => Math.hypot(x - tip[0], y - tip[1]) > 4) ?? curve[0];
  const angle = Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180 / Math.PI;
  const [x, y] = middleOf(curve);
  return svg("g", {
    class: classes({ edge: true, [edge.role]: true, weak: edge.weak, highlighted: edge.highlighted, cycle: edge.inCycle, cut: edge.cut }),
  },
  edge.from && svg("title", {}, `${edge.from.id} ${kindName(edge)} ${edge.to.id}`),
  svg("path", { class: "line", d: `M${curve[0]}C${curve.slice(1).join(" ")}` }),
  edge.kind !== "related" && svg("path", {
    class: "head", d: HEADS[edge.role] ?? HEADS.association, transform: `translate(${tip}) rotate(${angle.toFixed(1)})`,
  }),
  edge.cut && svg("g", { class: "cross", transform: `translate(${x} ${y})` }, svg("circle", { r: 7 }), svg("path", { d: "m-2.6-2.6 5.2 5.2m0-5.2-5.2 5.2" })),
  edge.count > 1 && svg("text", { x, y: y - (edge.cut ? 11 : -4) }, String(edge.count)),
  edge.from && isUncommon(edge) && svg("text", { x, y: y - 6 }, kindName(edge)));
}

// A kind that shares its role's line with the usual kind is named on the edge.
function isUncommon(edge) {
  return !["depends_on", "imports", "child_of", "related", "mentions"].includes(edge.kind) && !(edge.count > 1) && !edge.cut;
}

function middleOf(curve) {
  const segments = Math.floor(curve.length / 3), first = 3 * Math.floor(segments / 2);
  if (segments % 2 === 0) return curve[first];
  const [a, b, c, d] = curve.slice(first, first + 4);
  return [0, 1].map((axis) => (a[axis] + 3 * b[axis] + 3 * c[axis] + d[axis]) / 8);
}

function drawLegend(graph) {
  const samples = new Map();
  const plain = { kind: "depends_on", role: "dependency" };
  for (const { kind, role, weak } of graph.edges) samples.set(weak ?? kindName({ kind }), { kind, role, weak });
  if (graph.edges.some((edge) => edge.highlighted) || graph.nodes.some((node) => node.highlighted)) {
    samples.set(graph.highlight, { ...plain, highlighted: true });
  }
  if (graph.edges.some((edge) => edge.inCycle)) samples.set("in a cycle", { ...plain, inCycle: true });
  if (graph.edges.some((edge) => edge.cut)) samples.set("advised cut", { ...plain, cut: true });
  for (const [name, sample] of samples) {
    const line = drawEdge({ ...sample, curve: [[1, 9], [4, 9], [16, 9], [34, 9]] });
    byId("legend").append(html("span", {}, svg("svg", { "aria-hidden": true }, line), name));
  }
}
