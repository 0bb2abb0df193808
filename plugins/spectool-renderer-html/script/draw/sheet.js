// A sheet is a drawing: cards in their places, over their edges. An edge here joins two cards.
import { arrange } from "../layout/arrange.js";
import { dispensableArcs } from "../layout/implied.js";
import { ranksOf } from "../layout/order.js";
import { isWork } from "../model/graph.js";
import { plural } from "../model/words.js";
import { cardSize, drawCard } from "./cards.js";
import { classes, html, sized, svg } from "./dom.js";
import { drawEdge, styleOf } from "./edges.js";

// arcsOf gives the layout its view of the edges.
export function arcsOf(cards, edges) {
  const place = new Map(cards.map((card, i) => [card, i]));
  return edges.map((edge) => ({
    from: place.get(edge.from),
    to: place.get(edge.to),
    style: `${styleOf(edge)} ${edge.change}`,
    weight: edge.role !== "dependency" ? 0 : (edge.count ?? 1),
    isCut: edge.cut,
  }));
}

// ranksFor leaves out the cuts, so that they are what runs backwards.
export function ranksFor(cards, arcs) {
  return ranksOf(
    cards.length,
    arcs.filter((arc) => !arc.isCut),
  );
}

// thinned returns the edges to draw, without the implied ones of a crowded drawing, and the link that shows or hides those.
export function thinned(page, cards, edges, ranks) {
  const arcs = arcsOf(cards, edges);
  const dispensable = dispensableArcs(
    cards.length,
    ranks,
    arcs.filter((arc, i) => arc.weight > 0 && edges[i].change !== "removed"),
  );
  const kept = edges.filter((edge, i) => edge.cut || edge.highlighted || edge.change || !dispensable.has(arcs[i]));
  const showsAll = page.state.edges === "all";
  const toggle =
    kept.length < edges.length &&
    html(
      "a",
      { class: "end", href: page.here({ edges: showsAll ? "" : "all" }), "data-key": "edges" },
      `${showsAll ? "Hide" : "Show"} ${plural(edges.length - kept.length, "implied edge")}`,
    );
  return { drawn: showsAll ? edges : kept, toggle };
}

// layoutOptions puts what is needed on top for work, which reads as an order, and below for code, which reads as layers.
export function layoutOptions(page, cards, direction = page.graph.direction) {
  const upright = cards.some(({ node }) => node && isWork(node)) ? "BT" : "TB";
  return { card: cardSize(cards), room: page.room, direction, upright };
}

export function drawGraph(page, cards, edges, ranks) {
  const arcs = arcsOf(cards, edges);
  return drawSheet(page, cards, edges, arrange(ranks ?? ranksFor(cards, arcs), arcs, layoutOptions(page, cards)));
}

// A count that would lie on another shows only while its edge is pointed at.
function hideCoveredCounts(edges, routes) {
  const taken = [];
  edges.forEach((edge, i) => {
    if (!edge.count || edge.isCrowded) return;
    const [x, y] = routes[i].label;
    edge.isCrowded = taken.some(([u, v]) => Math.abs(x - u) < 22 && Math.abs(y - v) < 12);
    if (!edge.isCrowded) taken.push([x, y]);
  });
}

// drawSheet notes the edges in page.lines, for the legend and for a selection to mark.
export function drawSheet(page, cards, edges, { width, height, card: size, corners, routes, frames = [] }) {
  hideCoveredCounts(edges, routes);
  const lines = edges.map((edge, i) => ({ edge, element: drawEdge(edge, routes[i]) }));
  const isStressed = ({ edge }) => Number(Boolean(edge.cut || edge.inCycle || edge.highlighted || edge.change));
  const inReadingOrder = cards.map((card, i) => [card, ...corners[i]]).sort((a, b) => a[2] - b[2] || a[1] - b[1]);
  const sheet = html(
    "div",
    { class: classes({ sheet: true, low: size.height < 60 }), "data-roving": true },
    frames.map(({ x, y, title, look, relation, ...frame }) =>
      sized(html("div", { class: `frame ${look ?? ""}`, "data-relation": relation }, title), {
        left: x,
        top: y,
        width: frame.width,
        height: frame.height,
      }),
    ),
    svg(
      "svg",
      { width, height, "aria-hidden": true },
      lines.toSorted((a, b) => isStressed(a) - isStressed(b)).map((line) => line.element),
    ),
    inReadingOrder.map(([card, left, top]) => sized(drawCard(page, card), { left, top })),
  );
  for (const line of lines) page.lines.push(line);
  sized(sheet, { width, height, "--card-width": size.width, "--card-height": size.height });
  return sized(html("div", { class: "holder" }, sheet), { width, height });
}
