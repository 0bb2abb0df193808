// Choosing the part of the graph to draw around one node.
import { dependentsOf, isFinished, needsOf } from "./graph.js";

// ringsAround gives each chosen node its distance from the centre: below 0 for what
// the centre needs, and above for what needs it. It takes at most so many rings, the
// centre's among them, and so many nodes in each. Omitted counts what a ring left out.
export function ringsAround(center, isShown, { maxRings, maxInRing }) {
  const distances = new Map([[center, 0]]);
  const omitted = new Map();
  const sides = [
    { sign: -1, step: needsOf, ring: [center] },
    { sign: 1, step: dependentsOf, ring: [center] },
  ];
  for (let distance = 1, rings = 1; rings < maxRings && sides.some((side) => side.ring.length > 0); distance++) {
    for (const side of sides) {
      const found = [...new Set(side.ring.flatMap(side.step))].filter((node) => isShown(node) && !distances.has(node));
      // Beyond the first ring, a small sample of very many would say nothing.
      const fits = rings < maxRings && (distance === 1 || found.length <= 2 * maxInRing);
      side.ring = fits ? found.sort(byRelevance).slice(0, maxInRing) : [];
      if (side.ring.length === 0) continue;
      rings++;
      omitted.set(side.sign * distance, found.length - side.ring.length);
      for (const node of side.ring) distances.set(node, side.sign * distance);
    }
  }
  return { distances, omitted };
}

function byRelevance(a, b) {
  const minor = (node) => Number(isFinished(node) || Boolean(node.test) || node.kind === "external");
  return Boolean(b.highlighted) - Boolean(a.highlighted) || minor(a) - minor(b) || b.incoming.length - a.incoming.length;
}
