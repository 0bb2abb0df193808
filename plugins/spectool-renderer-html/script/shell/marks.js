// Marking the selected card, what is related to it, and the edges of the card that is pointed at.
import { byId } from "../draw/dom.js";
import { grouped } from "../layout/lists.js";
import { reach } from "../model/graph.js";

// markSelection marks whole chains, only neighbours or only the card itself, as the view asks.
export function markSelection(page, node, extent) {
  const selected = page.drawn.find(({ card }) => node && card.node === node)?.card;
  const relations = new Map();
  const spreads = Boolean(selected) && (extent === "chains" || extent === "neighbours");
  if (spreads) {
    const edges = page.lines.map((line) => line.edge);
    for (const [relation, near, far] of [
      ["upstream", "from", "to"],
      ["downstream", "to", "from"],
    ]) {
      const leaving = grouped(
        edges.filter((edge) => edge.role === "dependency"),
        (edge) => edge[near],
      );
      const follows = (card) => (extent === "chains" || card === selected ? (leaving.get(card) ?? []) : []);
      for (const card of [selected, ...reach(selected, (each) => follows(each).map((edge) => edge[far]))]) {
        for (const item of [card, ...follows(card)]) relations.set(item, relations.has(item) ? "cycle" : relation);
      }
    }
    for (const edge of edges.filter(({ from, to }) => from === selected || to === selected)) {
      for (const item of [edge, edge.from, edge.to]) if (!relations.has(item)) relations.set(item, "neighbour");
    }
  }
  for (const { card, edge, element } of [...page.drawn, ...page.lines]) {
    const relation = node && card?.node === node ? "selected" : relations.get(card ?? edge);
    if (relation) element.dataset.relation = relation;
    else delete element.dataset.relation;
  }
  byId("stage").classList.toggle("selecting", spreads);
}

export function markPointed(page, target) {
  const element = target?.closest(".sheet .card");
  const card = element && page.drawn.find((each) => each.element === element)?.card;
  if (card === page.pointed) return;
  page.pointed = card;
  for (const line of page.lines) line.element.classList.toggle("lit", line.edge.from === card || line.edge.to === card);
  for (const sheet of byId("stage").querySelectorAll(".sheet"))
    sheet.classList.toggle("pointing", Boolean(card) && sheet.contains(element));
}
