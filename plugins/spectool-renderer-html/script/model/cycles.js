// The groups of nodes that lie on cycles, and the loops within them.
import { grouped } from "../layout/lists.js";
import { cyclicGroups } from "../layout/order.js";

// cycleGroups returns {nodes, edges, cuts, harmless} for each group, the largest first, with its best cut first.
// Only edges that form a loop within the page count.
export function cycleGroups(graph) {
  const candidates = graph.edges.filter((edge) => edge.inCycle || (edge.role === "dependency" && edge.from.kind === "folder"));
  const numbers = cyclicGroups(
    graph.nodes.length,
    candidates.map(({ from, to }) => ({ from: from.index, to: to.index })),
  );
  const inner = candidates.filter(({ from, to }) => numbers[from.index] === numbers[to.index]);
  const advice = new Map(graph.cuts.map((cut, rank) => [`${cut.from}\n${cut.to}`, { ...cut, rank }]));
  for (const edge of inner) {
    edge.onLoop = true;
    edge.advice = advice.get(`${edge.from.id}\n${edge.to.id}`);
    edge.cut ||= Boolean(edge.advice);
  }
  return [...grouped(inner, (edge) => numbers[edge.from.index]).values()].map(groupOf).sort((a, b) => b.nodes.length - a.nodes.length);
}

function groupOf(edges) {
  const nodes = [...new Set(edges.map((edge) => edge.from))].sort((a, b) => a.index - b.index);
  const pairs = new Map(edges.filter((edge) => edge.cut).map((edge) => [`${edge.from.index} ${edge.to.index}`, edge]));
  const cuts = [...pairs.values()].sort((a, b) => (a.advice?.rank ?? 0) - (b.advice?.rank ?? 0));
  return { nodes, edges, cuts, harmless: cuts.length > 0 && cuts.every((edge) => edge.advice?.harmless) };
}

// loopOf returns the edges of the shortest loop that an edge closes, that edge first. It
// avoids other cuts if it can, so that the loop shows why this one is needed.
export function loopOf(first) {
  for (const follows of [(edge) => edge.onLoop && !edge.cut, (edge) => edge.onLoop]) {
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
