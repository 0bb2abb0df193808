// Drawing frames and cards.

function drawScene(graph) {
  const fitText = textFitter();
  const layer = (items, draw) => svg("g", {}, items.map((item) => (item.element = draw(item))));
  byId("scene").append(
    layer(graph.frames, (frame) => drawFrame(frame, fitText)),
    layer(graph.edges, drawEdge),
    layer(graph.nodes, (node) => drawNode(node, graph.card, fitText)));
}

// textFitter returns a function that makes a text element no wider than its room.
function textFitter() {
  const ruler = document.createElement("canvas").getContext("2d");
  const family = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
  const fonts = { title: `600 13.5px ${family("--sans")}`, id: `11.5px ${family("--mono")}`, name: `12px ${family("--mono")}` };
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
  // The end of a path says more than its start.
  const isPath = node.look === "code";
  const labels = node.title
    ? [fitText(node.title, "title", left, middle - 3, room), fitText(node.id, "id", left, middle + 14, room, isPath)]
    : [fitText(node.id, "name", left, middle + 4, room, isPath)];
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
