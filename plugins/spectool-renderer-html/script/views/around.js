// A node's neighbourhood: what it needs, what needs it, its parts and its links.
import { cardSize, drawGrid } from "../draw/cards.js";
import { html } from "../draw/dom.js";
import { heading } from "../draw/parts.js";
import { arcsOf, drawGraph, drawSheet } from "../draw/sheet.js";
import { COLUMN_GAP } from "../layout/arrange.js";
import { layOutLayers } from "../layout/layered.js";
import { withoutGaps } from "../layout/layers.js";
import { clamp, grouped } from "../layout/lists.js";
import { edgesAmong, linksOf, parentsOf, partsOf } from "../model/graph.js";
import { ringsAround } from "../model/rings.js";
import { cardsOf, liftEdges } from "../model/umbrellas.js";
import { capitalized, labelOf, numeral } from "../model/words.js";

const MAX_NEIGHBOURS = 200;
const MAX_DRAWN_PARTS = 40;
const RING_HEADING = 28;

export function aroundView(page) {
  const center = page.graph.byId.get(page.state.in);
  const isAll = page.state.only === "all";
  const moreHref = isAll ? page.link({ view: "list" }) : page.here({ only: "all", node: center.id });
  const hidden = new Set(
    [...center.outgoing, ...center.incoming].flatMap(({ from, to }) => [from, to]).filter((node) => node !== center && !page.isShown(node)),
  ).size;
  const related = (title, all) => {
    const nodes = all.filter(page.isShown);
    const most = isAll ? MAX_NEIGHBOURS : 24;
    const cards = cardsOf(nodes.slice(0, most));
    if (nodes.length > most) cards.push({ name: `${numeral(nodes.length - most)} more`, href: moreHref });
    return nodes.length > 0 && html("section", {}, heading(title, numeral(nodes.length)), drawGrid(page, cards));
  };
  const parts = partsOf(center).filter(page.isShown);
  const partCards = cardsOf(parts.length <= MAX_DRAWN_PARTS ? parts : []);
  const partEdges = liftEdges(partCards, edgesAmong(partCards.map((card) => card.node)));
  return {
    reflows: true,
    content: [
      heading(`Around ${labelOf(center).name}`, hidden > 0 && `The filters hide ${numeral(hidden)} of its neighbours.`),
      ringsSection(page, center, isAll, moreHref),
      related("Part of", parentsOf(center)),
      partEdges.length > 0 ? [heading("Parts", numeral(parts.length)), drawGraph(page, partCards, partEdges)] : related("Parts", parts),
      [...linksOf(center)].map(([name, nodes]) => related(capitalized(name), [...nodes])),
    ],
  };
}

function ringsSection(page, center, isAll, moreHref) {
  const maxRings = Math.floor((page.room.width + COLUMN_GAP) / (180 + COLUMN_GAP));
  const isStacked = maxRings < 3;
  const maxInRing = isAll ? MAX_NEIGHBOURS : clamp(Math.floor((page.room.height - 40) / 68), 6, 12);
  const { distances, omitted } = ringsAround(center, page.isShown, { maxRings: isStacked ? 3 : maxRings, maxInRing });
  const cards = cardsOf([...distances.keys()]);
  const distanceOf = (card) => card.distance ?? distances.get(card.node);
  // Only the chains through the centre are drawn, and the edges that turn one into a cycle.
  const isOnChain = ({ role, from, to, inCycle }) =>
    role === "dependency" && (distances.get(from) === distances.get(to) + 1 || (inCycle && (from === center || to === center)));
  const edges = liftEdges(cards, edgesAmong([...distances.keys()]).filter(isOnChain));
  for (const [distance, count] of omitted) {
    if (count > 0) cards.push({ name: `${numeral(count)} more`, href: moreHref, distance });
  }
  const rings = [...grouped(cards, distanceOf)].sort(([a], [b]) => a - b);
  if (cards.length === 1)
    return [drawGrid(page, cards), html("p", { class: "muted" }, "It needs nothing here, and nothing here needs it.")];
  if (isStacked) {
    return rings.map(([distance, ring]) => html("section", {}, heading(ringTitle(distance) || "This one"), drawGrid(page, ring)));
  }
  const { minWidth, maxWidth, height } = cardSize(cards);
  const widthWith = (gap) => (page.room.width + gap) / rings.length - gap;
  const size = { width: Math.floor(Math.min(clamp(widthWith(72), minWidth, maxWidth + 30), widthWith(COLUMN_GAP))), height };
  const gap = Math.min((page.room.width - rings.length * size.width) / Math.max(rings.length - 1, 1), 110);
  const block = layOutLayers(withoutGaps(cards.map(distanceOf)), arcsOf(cards, edges), {
    card: size,
    direction: "RL",
    gap,
    room: page.room.height - 2 * RING_HEADING,
  });
  const lowered = ([x, y]) => [x, y + RING_HEADING];
  const frames = rings.map(([distance, [first]]) => ({
    title: ringTitle(distance),
    look: "plain",
    relation: distance < 0 ? "upstream" : "downstream",
    x: block.corners[cards.indexOf(first)][0],
    y: 0,
    width: size.width,
    height: RING_HEADING,
  }));
  return html(
    "div",
    { class: "centered" },
    drawSheet(page, cards, edges, {
      card: size,
      frames,
      width: block.width,
      height: block.height + RING_HEADING,
      corners: block.corners.map(lowered),
      routes: block.routes.map(({ curve, label }) => ({ curve: curve.map(lowered), label: lowered(label) })),
    }),
  );
}

function ringTitle(distance) {
  if (distance === 0) return "";
  return distance === -1 ? "It needs" : distance === 1 ? "Needed by" : distance < 0 ? "Those need" : "Those are needed by";
}
