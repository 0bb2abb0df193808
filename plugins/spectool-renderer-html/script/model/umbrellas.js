// Folding the parts of closed umbrellas into them.
import { isWork, parentsOf } from "./graph.js";

// foldUmbrellas returns a card, {node, nodes, parts}, for each node that no closed umbrella
// hides. Its nodes are those that it stands for, and parts counts its direct parts.
export function foldUmbrellas(nodes, isOpen) {
  const parents = umbrellasOf(nodes);
  const cards = new Map(nodes.map((node) => [node, { node, nodes: [], parts: 0 }]));
  for (const node of nodes) {
    let home = node;
    for (let above = parents.get(node); above; above = parents.get(above)) if (!isOpen(above)) home = above;
    cards.get(home).nodes.push(node);
    if (parents.has(node)) cards.get(parents.get(node)).parts++;
  }
  return [...cards.values()].filter((card) => card.nodes.length > 0);
}

// umbrellasOf gives a node its first parent among the nodes, unless that would close a ring.
export function umbrellasOf(nodes) {
  const members = new Set(nodes);
  const parents = new Map();
  for (const node of nodes) {
    const parent = parentsOf(node).find((other) => members.has(other) && (isWork(other) || other.kind === "file"));
    let above = parent;
    while (above && above !== node) above = parents.get(above);
    if (parent && !above) parents.set(node, parent);
  }
  return parents;
}

// liftEdges returns the edges as they run between cards. Those of hidden parts become their umbrella's.
export function liftEdges(cards, edges) {
  const cardOf = new Map(cards.flatMap((card) => card.nodes.map((node) => [node, card])));
  const lifted = new Map();
  for (const edge of edges) {
    const from = cardOf.get(edge.from);
    const to = cardOf.get(edge.to);
    if (!from || !to || (from === to && (edge.from !== edge.to || edge.from !== from.node))) continue;
    const ends = [from.node.index, to.node.index];
    const key = `${edge.kind === "related" ? ends.sort() : ends} ${edge.kind} ${edge.weak} ${edge.change}`;
    const known = lifted.get(key);
    if (!known || edge.cut || (edge.highlighted && !known.cut)) lifted.set(key, { ...edge, from, to });
  }
  return [...lifted.values()];
}

export function cardsOf(nodes) {
  return nodes.map((node) => ({ node, nodes: [node] }));
}
