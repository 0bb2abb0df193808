// Small pieces that several views and panels are made of.
import { labelOf, numeral, placeOf } from "../model/words.js";
import { button, html, icon } from "./dom.js";

export function heading(title, note, ...actions) {
  return html("div", { class: "heading" }, html("h2", {}, title), note && html("span", {}, note), actions);
}

export function blank(...words) {
  return html("p", { class: "blank" }, words);
}

// part is a titled part of a side panel.
export function part(title, note, ...children) {
  return html("section", { class: "part" }, html("h3", {}, title, note && html("span", {}, note)), children);
}

export function markOf(node) {
  return icon(`mark-${node.kind === "folder" ? "folder" : node.test ? "tests" : node.look}`);
}

export function meter({ done, total }) {
  const bar = html("span", {});
  bar.style.width = `${(100 * done) / total}%`;
  return html("span", { class: "meter", "aria-hidden": true }, bar);
}

// nodeEntry is a node as a row of a panel's list. A remark says, for one, why it is hidden.
export function nodeEntry(node, tag, attributes, remark) {
  const { name, caption } = labelOf(node);
  return html(
    tag,
    { class: "entry", "data-look": node.look, ...attributes },
    markOf(node),
    html("span", {}, name),
    caption && html("span", { class: "literal" }, caption),
    remark && html("span", { class: "warning" }, remark),
  );
}

// edgeEntry is an edge, and every line that states it.
export function edgeEntry(edge, attributes) {
  const places = edge.advice?.places ?? [placeOf(edge)].filter(Boolean);
  return html(
    "a",
    { class: "entry link", ...attributes },
    icon(edge.cut ? "icon-close" : "mark-code"),
    html("span", {}, `${labelOf(edge.from).name} → ${labelOf(edge.to).name}`),
    places.map((place) => html("span", { class: "literal" }, place + (edge.weak ? ` (${edge.weak})` : ""))),
    edge.advice?.harmless && html("span", {}, `Harmless at run time: ${edge.advice.harmless}`),
  );
}

// growing fills a container with the rows of the first items, and returns it with a button
// that adds more. So a list of any length costs little until it is asked for.
export function growing(container, items, first, rowOf) {
  let count = 0;
  const add = (most) => {
    const rows = items.slice(count, count + most).map((item, i) => rowOf(item, count + i));
    container.append(...rows);
    count += rows.length;
    more.textContent = `Show more (${numeral(items.length - count)} left)`;
    more.hidden = count === items.length;
    return rows;
  };
  const more = button({ class: "chip" }, () => {
    const [row] = add(200);
    const target = row.matches("a") ? row : row.querySelector("a");
    if (!target) row.tabIndex = -1;
    (target ?? row).focus();
  });
  add(items.length > first + 2 ? first : items.length);
  return [container, more];
}

export function entryList(items, first, entryOf) {
  return growing(html("ul", {}), items, first, (item, i) => html("li", {}, entryOf(item, i)));
}
