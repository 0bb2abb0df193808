// Everything that the filters leave, in one drawing.
import { countOf } from "../draw/cards.js";
import { html } from "../draw/dom.js";
import { blank, heading } from "../draw/parts.js";
import { arcsOf, drawSheet, layoutOptions, ranksFor, thinned } from "../draw/sheet.js";
import { arrange } from "../layout/arrange.js";
import { arrangeGroups, arrangeSteps } from "../layout/frames.js";
import { assignLayers } from "../layout/layers.js";
import { total } from "../layout/lists.js";
import { foldUmbrellas, liftEdges, umbrellasOf } from "../model/umbrellas.js";
import { numeral } from "../model/words.js";

// A map with more nodes than this starts with its umbrellas closed, and does not try to fit the window's width.
const MAX_SMALL_MAP = 40;

export function mapView(page) {
  const { graph, shown } = page;
  const toggled = toggledOf(page.state);
  const startsOpen = opensUmbrellas(graph);
  const isOpen = (node) => startsOpen !== toggled.has(node.id);
  if (shown.length === 0) return { content: blank("The filters hide everything.") };
  const cards = foldUmbrellas(shown, isOpen);
  if (cards.length > graph.maxSize) return tooLarge(page);
  const all = liftEdges(cards, graph.edges);
  if (cards.length + all.length > graph.maxSize) return tooLarge(page);
  const ranks = ranksFor(cards, arcsOf(cards, all));
  const { drawn: edges, toggle } = thinned(page, cards, all, ranks);
  const arcs = arcsOf(cards, edges);
  const layers = assignLayers(ranks, arcs, Infinity);
  const size = cards.length + total(arcs, ({ from, to }) => Math.max(Math.abs(layers[from] - layers[to]), 1));
  if (size > graph.maxSize) return tooLarge(page);

  for (const card of cards.filter(({ parts }) => parts > 0)) {
    const others = [...toggled].filter((id) => id !== card.node.id);
    card.fold = {
      isOpen: isOpen(card.node),
      href: page.here({ toggled: joinIds(toggled.has(card.node.id) ? others : [...others, card.node.id]) }),
    };
  }
  for (const edge of edges) edge.isCrowded = edges.length > 30;
  const options = layoutOptions(
    page,
    cards,
    graph.direction ?? (cards.length > MAX_SMALL_MAP && edges.length > MAX_SMALL_MAP ? "RL" : undefined),
  );
  const groups = cards.map(({ node }) => node.group ?? 0);
  const placed = !groups.some(Boolean)
    ? arrange(ranks, arcs, options)
    : (graph.staged ? arrangeSteps : arrangeGroups)(groups, ranks, arcs, options);
  for (const frame of placed.frames ?? []) {
    const { title, alert } = graph.groups[frame.group - 1];
    Object.assign(frame, { title, look: alert ? "alert" : "" });
  }
  const folded = cards.length < shown.length ? `; ${numeral(shown.length - cards.length)} are inside closed cards` : "";
  return {
    zooms: true,
    marks: "chains",
    content: [
      heading(page.isFiltered ? "What the filters leave" : "The whole map", countOf(shown) + folded, toggle),
      html("div", { class: "centered" }, drawSheet(page, cards, edges, placed)),
    ],
  };
}

function opensUmbrellas(graph) {
  return graph.nodes.length <= MAX_SMALL_MAP || Boolean(graph.staged);
}

// An address lists the umbrellas that are not as they start.
function toggledOf(state) {
  return new Set(state.toggled?.split(",").map((id) => id.replaceAll("~c", ",").replaceAll("~t", "~")));
}

function joinIds(ids) {
  return ids.map((id) => id.replaceAll("~", "~t").replaceAll(",", "~c")).join(",");
}

// mapShowing returns the state of a map in which the umbrellas above a node are open.
export function mapShowing(page, node) {
  const parents = umbrellasOf(node && !opensUmbrellas(page.graph) ? page.shown : []);
  const above = [];
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) above.push(parent.id);
  return { toggled: joinIds(above) };
}

function tooLarge(page) {
  return {
    content: [
      heading("The whole map is too large to read"),
      blank(
        "Narrow it with the filters, or pick something from ",
        html("a", { href: page.link({ view: "list" }) }, "the list"),
        " to see what is around it.",
      ),
    ],
  };
}
