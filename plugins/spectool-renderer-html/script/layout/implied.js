// Finding the arcs that a longer chain implies.
import { listsOf, range } from "./lists.js";

// dispensableArcs returns the implied arcs that a crowded drawing is better without. The heaviest few stay.
export function dispensableArcs(count, ranks, arcs) {
  if (arcs.length <= Math.max(1.5 * count, 16)) return new Set();
  const implied = impliedArcs(ranks, arcs);
  const heaviest = arcs.toSorted((a, b) => b.weight - a.weight).slice(0, 3);
  for (const arc of heaviest) if (arc.weight > 1) implied.delete(arc);
  return implied;
}

// impliedArcs considers only the arcs that lead to an earlier rank.
export function impliedArcs(ranks, arcs) {
  const needs = listsOf(ranks.length);
  for (const arc of arcs) if (ranks[arc.to] < ranks[arc.from]) needs[arc.from].push(arc);
  const reached = new Array(ranks.length);
  const implied = new Set();
  for (const vertex of range(ranks.length).sort((a, b) => ranks[a] - ranks[b])) {
    const indirect = needs[vertex].reduce((bits, arc) => bits | reached[arc.to], 0n);
    reached[vertex] = indirect;
    for (const arc of needs[vertex]) {
      const bit = 1n << BigInt(arc.to);
      if (indirect & bit) implied.add(arc);
      reached[vertex] |= bit;
    }
  }
  return implied;
}
