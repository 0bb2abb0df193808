// Putting the page together.

function start() {
  const onClick = (id, action) => byId(id).addEventListener("click", action);
  onClick("theme", () => {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
  });

  const graph = readGraph();
  if (graph.nodes.length === 0) return;
  drawScene(graph);
  drawLegend(graph);
  const viewport = new Viewport(graph.bounds);
  const selection = new NodeSelection(graph, viewport, new Filters(graph));
  setUpSearch(graph, selection);
  setUpKeyboard(graph, viewport, selection);

  onClick("canvas", (event) => viewport.dragged || selection.select(nodeOf(graph, event.target) ?? null, viewport.isFar));
  onClick("zoom-in", () => viewport.zoom(1.35));
  onClick("zoom-out", () => viewport.zoom(1 / 1.35));
  onClick("zoom-fit", () => {
    const visible = graph.nodes.filter((node) => node.visible);
    viewport.fit(visible.length > 0 && visible.length < graph.nodes.length ? cardsArea(graph, visible) : graph.bounds);
  });
  onClick("report-toggle", () => {
    // The details cover the report, so the button brings it back.
    const show = byId("report").hidden || selection.node !== null;
    selection.select(null);
    byId("report").hidden = !show;
    byId("report-toggle").setAttribute("aria-pressed", show);
  });

  viewport.fit();
  const focus = graph.nodes.find((node) => node.focus);
  if (focus && viewport.isFar) viewport.approach(cardsArea(graph, [focus]));
  selection.followFragment();
}
