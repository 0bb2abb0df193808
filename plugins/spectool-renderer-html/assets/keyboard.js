// Using the drawing by keyboard. It is one tab stop, and arrow keys move within it.

function setUpKeyboard(graph, viewport, selection) {
  const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const PAN_STEP = 80;
  let stop = null;

  function setStop(node) {
    stop?.element.setAttribute("tabindex", -1);
    stop = node;
    stop?.element.setAttribute("tabindex", 0);
  }

  function resetStop() {
    const visible = graph.nodes.filter((node) => node.visible);
    if (!stop?.visible) setStop(visible.find((node) => node.focus) ?? visible[0]);
  }

  // nearest prefers a node straight ahead, and one that an edge leads to.
  function nearest(from, [dx, dy]) {
    const neighbours = new Set([...from.outgoing, ...from.incoming].flatMap((edge) => [edge.from, edge.to]));
    let best = null, least = Infinity;
    for (const node of graph.nodes) {
      const x = node.center[0] - from.center[0], y = node.center[1] - from.center[1];
      const ahead = x * dx + y * dy, aside = Math.abs(x * dy + y * dx);
      const cost = (ahead + 3 * aside) * (neighbours.has(node) ? 0.5 : 1);
      if (node.visible && ahead > 1 && cost < least) [best, least] = [node, cost];
    }
    return best;
  }

  function actionFor(event) {
    const node = nodeOf(graph, event.target), direction = DIRECTIONS[event.key];
    if (direction && node && !event.shiftKey) return () => nearest(node, direction)?.element.focus({ preventScroll: true });
    if (direction && !event.target.closest("aside")) return () => viewport.pan(-direction[0] * PAN_STEP, -direction[1] * PAN_STEP);
    if (node && (event.key === "Enter" || event.key === " ")) return () => selection.select(node, true);
    const press = (id) => () => byId(id).click();
    return {
      "/": () => byId("search").focus(), Escape: () => selection.select(null),
      "+": press("zoom-in"), "=": press("zoom-in"), "-": press("zoom-out"), 0: press("zoom-fit"),
    }[event.key];
  }

  resetStop();
  document.addEventListener("filtered", resetStop);
  // On the document, since an SVG element that listens for focus becomes a tab stop itself.
  document.addEventListener("focusin", (event) => {
    const node = nodeOf(graph, event.target);
    if (!node) return;
    setStop(node);
    if (event.target.matches(":focus-visible")) viewport.reveal(cardsArea(graph, [node]));
  });
  document.addEventListener("keydown", (event) => {
    const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
