// The buttons that hide nodes by state, source or project.

class Filters {
  #graph;
  #chips = [];

  constructor(graph) {
    this.#graph = graph;
    for (const field of ["look", "source", "project"]) {
      const counts = new Map(field === "look" ? Object.keys(LOOKS).map((look) => [look, 0]) : []);
      for (const node of graph.nodes) if (node[field]) counts.set(node[field], (counts.get(node[field]) ?? 0) + 1);
      const present = [...counts].filter(([, count]) => count > 0);
      // The states double as the legend, so even one is shown.
      if (field !== "look" && present.length < 2) continue;
      if (this.#chips.length > 0) byId("filters").append(html("hr", {}));
      for (const [value, count] of present) this.#addChip(field, value, count);
    }
    this.#apply();
  }

  // admit lifts the filters that hide a node.
  admit(node) {
    if (node.visible) return;
    for (const chip of this.#chips) if (node[chip.field] === chip.value) chip.on = true;
    this.#apply();
  }

  #addChip(field, value, count) {
    const isState = field === "look";
    const element = html("button", { class: "chip", [`data-${field}`]: value, title: "Click to hide or show; Shift-click for only these" },
      isState && icon(`mark-${value}`), isState ? LOOKS[value] : value, html("span", { class: "muted" }, String(count)));
    const chip = { field, value, element, on: true };
    element.addEventListener("click", (event) => {
      if (event.shiftKey) for (const other of this.#chips) other.on = other.field === field ? other === chip : other.on;
      else chip.on = !chip.on;
      this.#apply();
    });
    this.#chips.push(chip);
    byId("filters").append(element);
  }

  #apply() {
    const { nodes, edges, frames } = this.#graph;
    const off = this.#chips.filter((chip) => !chip.on);
    const show = (item, visible) => {
      item.visible = visible;
      item.element.classList.toggle("filtered", !visible);
    };
    for (const chip of this.#chips) chip.element.setAttribute("aria-pressed", chip.on);
    for (const node of nodes) show(node, !off.some((chip) => node[chip.field] === chip.value));
    for (const edge of edges) show(edge, edge.from.visible && edge.to.visible);
    for (const frame of frames) show(frame, frame.nodes.some((node) => node.visible));
    const count = (items, noun) => (off.length > 0 ? `${items.filter((item) => item.visible).length} of ` : "") + plural(items.length, noun);
    byId("counts").textContent = `${count(nodes, "node")} · ${count(edges, "edge")}`;
    document.dispatchEvent(new Event("filtered"));
  }
}
