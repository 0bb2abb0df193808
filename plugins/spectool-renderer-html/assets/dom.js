// Building elements. Strings only ever become text nodes and attribute values.

function byId(id) {
  return document.getElementById(id);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("canvas").namespaceURI, tag), attributes, children);
}

function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));
}

function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

// nodeEntry is a node as a row of a list.
function nodeEntry(node, tag, attributes = {}) {
  return html(tag, { class: "entry", "data-look": node.look, ...attributes },
    icon(`mark-${node.look}`),
    node.title && html("span", {}, node.title),
    html("span", { class: "literal" }, node.id));
}

function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
