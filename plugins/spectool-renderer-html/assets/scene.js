// Drawing frames and cards.

function drawScene(graph) {
  const fitText = textFitter();
  const layer = (id, items, draw) => svg("g", { id }, items.map((item) => (item.element = draw(item))));
  byId("scene").append(
    layer("frames", graph.frames, (frame) => drawFrame(frame, fitText)),
    layer("edges", graph.edges, drawEdge),
    layer("nodes", graph.nodes, (node) => drawNode(node, graph.card, fitText)));
}

// textFitter returns a function that makes a text element no wider than its room.
function textFitter() {
  const ruler = document.createElement("canvas").getContext("2d");
  const family = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
  const fonts = {
    title: `600 13.5px ${family("--sans")}`, summary: `12px ${family("--sans")}`,
    id: `11.5px ${family("--mono")}`, name: `12px ${family("--mono")}`,
  };
  return (text, style, x, y, room, keepEnd = false) => {
    ruler.font = fonts[style];
    const characters = [...(keepEnd ? text.slice(-200) : text.slice(0, 200)).replace(/\s+/g, " ")];
    const cut = (count) => {
      if (count === characters.length) return characters.join("");
      return keepEnd ? `…${characters.slice(characters.length - count).join("")}` : `${characters.slice(0, count).join("").trimEnd()}…`;
    };
    let fits = 0, tooLong = characters.length + 1;
    for (let count = characters.length; tooLong - fits > 1; count = (fits + tooLong) >> 1) {
      if (ruler.measureText(cut(count)).width <= room) fits = count;
      else tooLong = count;
    }
    return svg("text", { class: style, x, y }, cut(fits));
  };
}

function drawFrame(frame, fitText) {
  const [x, y] = frame.min, width = frame.max[0] - x, height = frame.max[1] - y;
  return svg("g", { class: classes({ frame: true, alert: frame.alert }) },
    svg("rect", { x, y, width, height, rx: 14 }),
    fitText(frame.title, "title", x + 17, y + 23, width - 30));
}

function drawNode(node, [width, height], fitText) {
  const left = 36, room = width - left - 9, middle = height / 2;
  // Code is known by its path, whose end says the most; work by its title.
  const isCode = node.look === "code";
  const name = [node.id, "name", isCode];
  let lines = [name];
  if (node.title) lines = isCode ? [name, [node.title, "summary"]] : [[node.title, "title"], [node.id, "id"]];
  const top = middle + (lines.length > 1 ? -3 : 4);
  const labels = lines.map(([text, style, keepEnd], index) => fitText(text, style, left, top + 17 * index, room, keepEnd));
  const description = [node.id, node.title, node.status || LOOKS[node.look]].filter(Boolean).join("\n");
  return svg("g", {
    class: classes({ node: true, focus: node.focus, highlighted: node.highlighted }),
    transform: `translate(${node.center[0] - width / 2} ${node.center[1] - middle})`,
    "data-id": node.id, "data-look": node.look, role: "button", tabindex: -1,
  },
  svg("title", {}, description),
  svg("rect", { class: "ring", x: -5, y: -5, width: width + 10, height: height + 10, rx: 13 }),
  svg("rect", { class: "card", width, height, rx: 9 }),
  svg("use", { href: `#mark-${node.look}`, x: 11, y: middle - 8.5, width: 17, height: 17 }),
  labels);
}

function nodeOf(graph, element) {
  return graph.byId.get(element.closest(".node")?.dataset.id);
}
