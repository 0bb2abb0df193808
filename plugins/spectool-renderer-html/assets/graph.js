// The graph, and questions about it.

// The name of each look, in the order of the filters.
const LOOKS = {
  ready: "Ready", active: "In progress", open: "Open", blocked: "Blocked", deadlocked: "Deadlocked",
  done: "Done", archived: "Archived", missing: "Missing", code: "Code", external: "External",
};

function readGraph() {
  const graph = JSON.parse(byId("data").textContent);
  for (const node of graph.nodes) Object.assign(node, { outgoing: [], incoming: [], visible: true });
  for (const edge of graph.edges) {
    edge.from = graph.nodes[edge.from];
    edge.to = graph.nodes[edge.to];
    edge.from.outgoing.push(edge);
    edge.to.incoming.push(edge);
  }
  for (const frame of graph.frames) frame.nodes = frame.nodes.map((index) => graph.nodes[index]);
  graph.byId = new Map(graph.nodes.map((node) => [node.id, node]));
  return graph;
}

// reach maps each node that dependencies lead to onto its distance, nearest first.
function reach(start, edgesOf, endOf) {
  const distances = new Map([[start, 0]]);
  for (const [node, distance] of distances) {
    for (const edge of edgesOf(node)) {
      if (edge.role === "dependency" && !distances.has(endOf(edge))) distances.set(endOf(edge), distance + 1);
    }
  }
  return distances;
}

function surroundings(node) {
  return {
    node,
    upstream: reach(node, (each) => each.outgoing, (edge) => edge.to),
    downstream: reach(node, (each) => each.incoming, (edge) => edge.from),
  };
}

function cardsArea(graph, nodes) {
  const min = [Infinity, Infinity], max = [-Infinity, -Infinity];
  for (const node of nodes) {
    for (const axis of [0, 1]) {
      min[axis] = Math.min(min[axis], node.center[axis] - graph.card[axis] / 2);
      max[axis] = Math.max(max[axis], node.center[axis] + graph.card[axis] / 2);
    }
  }
  return { min, max };
}

function kindName(edge) {
  return edge.kind.replaceAll("_", " ");
}
