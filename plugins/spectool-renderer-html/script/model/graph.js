// The graph that the page holds, and walks over it.

// The name of each look, in the order of the filters.
export const LOOKS = {
  active: "In progress",
  ready: "Ready",
  taken: "On a branch",
  open: "Open",
  blocked: "Blocked",
  held: "On hold",
  deadlocked: "Deadlocked",
  verify: "Looks built",
  close: "To close",
  stalled: "Stalled",
  aside: "Set aside",
  missing: "Missing",
  done: "Done",
  archived: "Archived",
  stage: "Stage",
  code: "Code",
  external: "External",
};

export const CHANGES = {
  added: "Added",
  removed: "Removed",
  finished: "Finished",
  reopened: "Reopened",
  started: "Started",
  changed: "Changed",
};

// linkGraph turns the indexes in the page's data into objects, and gives each node its edges.
export function linkGraph(data) {
  const graph = { groups: [], notes: [], report: [], diagnostics: [], summary: [], lists: [], cuts: [], ...data };
  graph.nodes.forEach((node, index) => {
    node.index = index;
    node.outgoing = [];
    node.incoming = [];
  });
  for (const edge of graph.edges) {
    edge.role ??= "dependency";
    edge.from = graph.nodes[edge.from];
    edge.to = graph.nodes[edge.to];
    edge.file ??= edge.from.file;
    edge.from.outgoing.push(edge);
    edge.to.incoming.push(edge);
  }
  graph.byId = new Map(graph.nodes.map((node) => [node.id, node]));
  graph.partsById = linkParts(graph);
  return graph;
}

// linkParts turns each part that is no node of the page into one with no edges, whose owner lists it.
function linkParts(graph) {
  const unlisted = new Map();
  for (const owner of graph.nodes) {
    owner.parts &&= owner.parts.map((part) => {
      const known = graph.byId.get(part.id) ?? unlisted.get(part.id);
      const node = known ?? { ...part, kind: "task", state: part.look, outgoing: [], incoming: [] };
      if (!known) unlisted.set(part.id, node);
      if (!node.owner || owner.kind === "spec") node.owner = owner;
      node.optional = part.optional;
      return node;
    });
  }
  return unlisted;
}

// findWork returns a node of the page, or a part of one.
export function findWork(graph, id) {
  return graph.byId.get(id) ?? graph.partsById.get(id);
}

export function isWork(node) {
  return node.kind === "spec" || node.kind === "task";
}

export function isPath(node) {
  return node.kind === "file" || node.kind === "folder" || node.kind === "symbol";
}

export function isFinished(node) {
  return node.state === "done" || node.state === "archived";
}

export function isUnfinished(node) {
  return isWork(node) && !isFinished(node);
}

function endsOf(edges, role, end) {
  return [...new Set(edges.filter((edge) => edge.role === role && edge.from !== edge.to).map((edge) => edge[end]))];
}

export function needsOf(node) {
  return endsOf(node.outgoing, "dependency", "to");
}

export function dependentsOf(node) {
  return endsOf(node.incoming, "dependency", "from");
}

export function partsOf(node) {
  return endsOf(node.incoming, "hierarchy", "from");
}

export function parentsOf(node) {
  return endsOf(node.outgoing, "hierarchy", "to");
}

// reach returns all that steps lead to from a node, nearest first, without the node.
export function reach(start, step) {
  const reached = new Set([start]);
  for (const node of reached) for (const other of step(node)) reached.add(other);
  reached.delete(start);
  return reached;
}

export function edgesAmong(nodes) {
  const members = new Set(nodes);
  return nodes.flatMap((node) => node.outgoing.filter((edge) => members.has(edge.to)));
}

// linksOf maps the name of each relation that neither blocks nor contains to its nodes.
export function linksOf(node) {
  const links = new Map();
  const add = (name, other) => links.set(name, (links.get(name) ?? new Set()).add(other));
  for (const edge of node.outgoing) if (edge.role === "association") add(kindName(edge), edge.to);
  for (const edge of node.incoming) {
    if (edge.role !== "association") continue;
    add({ related: "related", mentions: "mentioned by" }[edge.kind] ?? `${kindName(edge)} (incoming)`, edge.from);
  }
  return links;
}

export function kindName(edge) {
  return edge.kind.replaceAll("_", " ");
}
