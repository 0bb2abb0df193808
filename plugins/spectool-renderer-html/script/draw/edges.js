// Edges, and the legend that explains them.
import { CHANGES, kindName } from "../model/graph.js";
import { numeral } from "../model/words.js";
import { classes, html, svg } from "./dom.js";

const ARROW = "M0 0-8-3.6v7.2z";
const DIAMOND = "M0 0-6-3.8-12 0-6 3.8z";

// styleOf names how an edge is drawn. Edges of one style may share a line.
export function styleOf(edge) {
  const isWeak = edge.weak || edge.kind === "follows" || edge.kind === "uses";
  return classes({ edge: true, [edge.role]: true, weak: isWeak, highlighted: edge.highlighted, cycle: edge.inCycle, cut: edge.cut });
}

export function drawEdge(edge, { curve, label: [x, y] }) {
  const text = (point) => point.map((at) => Math.round(at * 10) / 10).join(" ");
  const tip = curve.at(-1);
  const before = curve.findLast((point) => text(point) !== text(tip)) ?? tip;
  const angle = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
  const head = { dependency: ARROW, hierarchy: DIAMOND }[edge.role];
  const element = svg(
    "g",
    { class: styleOf(edge), "data-change": edge.change },
    svg("path", { class: "line", d: `M${text(curve[0])}C${curve.slice(1).map(text).join(" ")}` }),
    head && svg("path", { class: "head", d: head, transform: `translate(${text(tip)}) rotate(${Math.round(angle)})` }),
    edge.cut && [svg("circle", { cx: x, cy: y, r: 7 }), svg("path", { class: "cross", d: `M${x - 3} ${y - 3}l6 6m0-6-6 6` })],
    edge.count > 0 && !edge.cut && svg("text", { class: classes({ minor: edge.isCrowded }), x, y: y + 4 }, numeral(edge.count)),
  );
  if (edge.count > 1) element.style.setProperty("--weight", (1.2 + 0.8 * Math.log10(edge.count)).toFixed(1));
  return element;
}

// legendOf returns a sample of each kind of edge that is drawn.
export function legendOf(edges, { highlight = "highlighted", cycle = "on a cycle" }) {
  const samples = new Map();
  const stressed = new Map();
  const plain = { role: "dependency" };
  for (const { kind, role, weak, ...edge } of edges) {
    if (edge.cut) stressed.set("cut this", { ...plain, cut: true });
    else if (edge.change) stressed.set(CHANGES[edge.change]?.toLowerCase(), { ...plain, change: edge.change });
    else if (edge.highlighted) stressed.set(highlight, { ...plain, highlighted: true });
    else if (edge.inCycle) stressed.set(cycle, { ...plain, inCycle: true });
    else samples.set(weak ?? (kind === "child_of" ? "part of" : kindName({ kind })), { kind, role, weak });
  }
  const route = {
    curve: [
      [1, 9],
      [1, 9],
      [32, 9],
      [32, 9],
    ],
    label: [12, 9],
  };
  return [...samples, ...stressed].map(([name, edge]) =>
    html("span", {}, svg("svg", { "aria-hidden": true }, drawEdge(edge, route)), name),
  );
}
