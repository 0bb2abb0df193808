// Wording that several parts of the page share.
import { isPath } from "./graph.js";

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export function numeral(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count, noun) {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function placeOf({ file, line }) {
  return file && line ? `${file}:${line}` : file;
}

// labelOf returns what leads a node's card, and what follows. Work leads with its
// title, and code with its name.
export function labelOf(node) {
  if (isPath(node) && node.file) {
    const id = node.id.replace(/\/$/, "");
    const cut = id.lastIndexOf(node.kind === "symbol" ? ":" : "/");
    if (node.kind === "folder") return { name: id === "." ? "(top folder)" : `${id}/`, caption: node.title ?? "" };
    return { name: id.slice(cut + 1), caption: id.slice(0, Math.max(cut, 0)) };
  }
  if (isPath(node) || node.kind === "external") return { name: node.id.replace(/^external:/, ""), caption: node.title ?? "" };
  return node.title && node.title !== node.id ? { name: withoutMarkup(node.title), caption: node.id } : { name: node.id, caption: "" };
}

function withoutMarkup(title) {
  return title.replace(/`|\*\*/g, "");
}

// ownId is a task's id without that of its spec, which many tasks share.
export function ownId({ id, owner }) {
  return owner && id.startsWith(`${owner.id}/`) ? id.slice(owner.id.length + 1) : id;
}

export function progressWords({ done, total }) {
  return `${numeral(done)} of ${numeral(total)} done`;
}
