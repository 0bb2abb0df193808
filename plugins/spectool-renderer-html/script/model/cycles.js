// The groups of nodes that lie on cycles, and the loops within them.
import { reach } from "./graph.js";

// cycleGroups returns {nodes, edges, cuts} for each group, the largest first.
export function cycleGroups(graph) {
  const onCycles = (edges) => edges.filter((edge) => edge.inCycle);
  const groups = [];
  const seen = new Set();
  for (const { from } of onCycles(graph.edges)) {
    if (seen.has(from)) continue;
    const neighbours = (node) => [...onCycles(node.outgoing), ...onCycles(node.incoming)].flatMap((edge) => [edge.from, edge.to]);
    const nodes = [from, ...reach(from, neighbours)].sort((a, b) => a.index - b.index);
    const edges = nodes.flatMap((node) => onCycles(node.outgoing));
    for (const node of nodes) seen.add(node);
    groups.push({ nodes, edges, cuts: edges.filter((edge) => edge.cut) });
  }
  return groups.sort((a, b) => b.nodes.length - a.nodes.length);
}

// loopOf returns the edges of the shortest loop that an edge closes, that edge first. It
// avoids other cuts if it can, so that the loop shows why this one is needed.
export function loopOf(first) {
  for (const follows of [(edge) => edge.inCycle && !edge.cut, (edge) => edge.inCycle]) {
    const arrivals = new Map([[first.to, first]]);
    for (const node of arrivals.keys()) {
      if (node === first.from) {
        const loop = [arrivals.get(node)];
        while (loop.at(-1) !== first) loop.push(arrivals.get(loop.at(-1).from));
        return loop.reverse();
      }
      for (const edge of node.outgoing) if (follows(edge) && !arrivals.has(edge.to)) arrivals.set(edge.to, edge);
    }
  }
  return [first];
}

// sampleOf returns the edges of as many whole loops of a group as have at most so many nodes.
export function sampleOf(group, maxNodes) {
  const edges = new Set();
  let nodes = new Set();
  for (const first of (group.cuts.length > 0 ? group.cuts : group.edges).slice(0, maxNodes)) {
    const loop = loopOf(first);
    const grown = new Set([...nodes, ...loop.map((edge) => edge.to)]);
    if (edges.size > 0 && grown.size > maxNodes) break;
    nodes = grown;
    for (const edge of loop) edges.add(edge);
  }
  return [...edges];
}
