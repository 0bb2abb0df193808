// Selecting a node: what lights up, and the URL fragment that names it.

class NodeSelection {
  static PREFIX = "#node=";

  #graph;
  #viewport;
  #filters;
  node = null;

  constructor(graph, viewport, filters) {
    [this.#graph, this.#viewport, this.#filters] = [graph, viewport, filters];
    addEventListener("hashchange", () => this.followFragment());
  }

  static fragment(node) {
    return NodeSelection.PREFIX + encodeURIComponent(node.id);
  }

  followFragment() {
    const written = location.hash.startsWith(NodeSelection.PREFIX) ? location.hash.slice(NodeSelection.PREFIX.length) : "";
    // URLSearchParams survives a malformed escape, but would read "+" as a space.
    const id = new URLSearchParams(`id=${written.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("id");
    const node = this.#graph.byId.get(id) ?? null;
    if (node !== this.node) this.#show(node, true);
  }

  // select takes null for no node. With approach, the view moves to the node.
  select(node, approach = false) {
    if (!node && !this.node) return;
    this.#show(node, approach);
    location.hash = node ? NodeSelection.fragment(node) : "";
  }

  #show(node, approach) {
    const panel = byId("details"), hadFocus = panel.contains(document.activeElement), previous = this.node;
    this.node = node;
    const found = node && surroundings(node);
    lightUp(this.#graph, found);
    panel.hidden = !node;
    panel.replaceChildren(...(node ? details(found, () => this.select(null)) : []));
    panel.scrollTop = 0;
    this.#viewport.refit();
    if (node) {
      this.#filters.admit(node);
      const area = cardsArea(this.#graph, [node]);
      if (approach) this.#viewport.approach(area, cardsArea(this.#graph, [...found.upstream.keys(), ...found.downstream.keys()]));
      else this.#viewport.reveal(area);
    }
    if (hadFocus) (node ? panel.querySelector("button") : previous.element).focus({ preventScroll: true });
  }
}

function lightUp(graph, found) {
  byId("scene").classList.toggle("selecting", Boolean(found));
  for (const badge of document.querySelectorAll(".badge")) badge.remove();
  for (const item of [...graph.nodes, ...graph.edges]) delete item.element.dataset.relation;
  if (!found) return;

  const { node: selected, upstream, downstream } = found;
  const sideOf = (...nodes) => {
    const [up, down] = [upstream, downstream].map((side) => nodes.every((node) => side.has(node)));
    return up && down ? "cycle" : (up && "upstream") || (down && "downstream");
  };
  for (const edge of [...selected.outgoing, ...selected.incoming]) {
    for (const item of [edge, edge.from, edge.to]) item.element.dataset.relation = "neighbour";
  }
  for (const edge of graph.edges) {
    const side = edge.role === "dependency" && sideOf(edge.from, edge.to);
    if (side) edge.element.dataset.relation = side;
    // Edges share arrowheads, so a lit one must lie on top.
    if (edge.element.dataset.relation) edge.element.parentNode.append(edge.element);
  }
  for (const node of graph.nodes) {
    const side = node !== selected && sideOf(node);
    if (!side) continue;
    node.element.dataset.relation = side;
    node.element.append(drawBadge(side, graph.card[0]));
  }
  selected.element.dataset.relation = "selected";
}

// A badge says in words what the outline says in colour.
function drawBadge(text, cardWidth) {
  const width = 14 + 5.6 * text.length, x = cardWidth - width - 10;
  return svg("g", { class: "badge" }, svg("rect", { x, y: -7, width, height: 14, rx: 7 }), svg("text", { x: x + width / 2, y: 3.3 }, text));
}
