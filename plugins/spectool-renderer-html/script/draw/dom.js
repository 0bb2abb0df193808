// Building elements. Strings only ever become text nodes and attribute values.

export function byId(id) {
  return document.getElementById(id);
}

// An attribute or a child that is false, empty or undefined is left out.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value || value === 0) element.setAttribute(name, value);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("symbols").namespaceURI, tag), attributes, children);
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));
}

export function button(attributes, action, ...children) {
  const element = html("button", attributes, children);
  element.addEventListener("click", action);
  return element;
}

export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

// The page's policy forbids style attributes, but allows this.
export function sized(element, lengths) {
  for (const [name, value] of Object.entries(lengths)) element.style.setProperty(name, `${value}px`);
  return element;
}
