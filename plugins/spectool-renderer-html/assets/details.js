// The panel that describes the selected node.

function details({ node, upstream, downstream }, close) {
  const closeButton = html("button", { class: "square", "aria-label": "Close the details", title: "Close (Esc)" }, icon("icon-close"));
  closeButton.addEventListener("click", close);
  const facts = Object.entries({
    Status: node.status, Readiness: node.readiness, Priority: node.priority, Group: node.group, Area: node.area,
    Tags: node.tags?.join(", "), Kind: node.kind !== "spec" && node.kind, Project: node.project, Source: node.source,
    File: node.file && (node.line > 1 ? `${node.file}:${node.line}` : node.file),
  }).filter(([, value]) => value);
  return [
    html("div", { class: "state", "data-look": node.look }, icon(`mark-${node.look}`), LOOKS[node.look], closeButton),
    html("h2", {}, node.title || node.id),
    node.title && html("p", { class: "literal muted" }, node.id),
    html("dl", {}, facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", { class: classes({ literal: name === "File" }) }, value)])),
    dependencyList("Needs", "upstream", upstream),
    dependencyList("Needed by", "downstream", downstream),
    ...[...otherRelations(node)].map(([title, nodes]) => html("section", {}, heading(title, nodes.size), nodeList([...nodes]))),
  ].filter(Boolean);
}

function heading(title, count) {
  return html("h3", {}, title, html("span", { class: "count" }, String(count)));
}

function nodeList(nodes) {
  return html("ul", {}, nodes.map((node) => html("li", {}, nodeEntry(node, "a", { href: NodeSelection.fragment(node) }))));
}

function dependencyList(title, relation, distances) {
  const within = (test) => [...distances.keys()].filter((node) => test(distances.get(node)));
  const direct = within((distance) => distance === 1), indirect = within((distance) => distance > 1);
  return direct.length > 0 && html("section", { "data-relation": relation },
    heading(title, direct.length + indirect.length),
    nodeList(direct),
    indirect.length > 0 && html("details", {}, html("summary", {}, `${indirect.length} more, indirectly`), nodeList(indirect)));
}

// otherRelations maps a heading to the nodes that an edge of that kind leads to.
function otherRelations(node) {
  const relations = new Map();
  const add = (title, other) => relations.set(title, (relations.get(title) ?? new Set()).add(other));
  for (const edge of node.outgoing) {
    if (edge.role !== "dependency") add(edge.role === "hierarchy" ? "Part of" : kindName(edge), edge.to);
  }
  for (const edge of node.incoming) {
    if (edge.role === "hierarchy") add("Contains", edge.from);
    else if (edge.role !== "dependency") add(edge.kind === "related" ? "related" : `${kindName(edge)} (incoming)`, edge.from);
  }
  return relations;
}
