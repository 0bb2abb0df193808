// Finding nodes by a REF, by the rules of core's Graph.Find.
import { isWork } from "./graph.js";

// resolveRef returns the nodes that a user may mean by an id, a number, a slug, a
// short id or a path. Only the most exact kind of match is returned.
export function resolveRef(graph, typed) {
  if (graph.byId.has(typed)) return [graph.byId.get(typed)];
  const { nodes, name } = cutScope(
    graph.nodes.filter((node) => node.kind !== "missing"),
    typed,
  );
  const folded = foldName(name.replace(/\/+$/, ""));
  const file = name.replace(/^(\.\/)+|\/+$/g, "");
  if (folded === "") return [];
  for (const matches of [
    (id) => id === name,
    (id, node) => [id, ...(node.names ?? [])].some((other) => foldName(other) === folded),
    (id, node) => node.kind !== "symbol" && liesAt(node, file),
    (id, node) => node.kind === "spec" && foldName(lastSegment(id)).startsWith(`${folded}-`),
    // The page is not told which formats ignore leading zeros, so this comes late, and for all.
    (id, node) => isWork(node) && [looseName(id), looseName(id).split("-")[0]].includes(looseName(name)),
    (id, node) => !isWork(node) && (id.endsWith(`/${name}`) || id.endsWith(`:${name}`)),
  ]) {
    const found = nodes.filter((node) => matches(node.id.slice(scopeOf(node).length), node));
    if (found.length > 0) return found;
  }
  return [];
}

// scopeOf returns the "project:" or "source:" that spectool has put before an id, if any.
export function scopeOf({ id, project, source }) {
  let scope = "";
  for (const name of [project, source]) if (name && id.startsWith(`${scope}${name}:`)) scope += `${name}:`;
  return scope;
}

function cutScope(nodes, typed) {
  const [, prefix, name] = /^([^:]+):(.+)$/s.exec(typed) ?? [];
  const within = prefix ? nodes.filter((node) => node.project === prefix || node.source === prefix) : [];
  return within.length > 0 ? { nodes: within, name } : { nodes, name: typed };
}

function foldName(name) {
  return /^\d+$/.test(name) ? looseName(name) : name.normalize("NFC").toLowerCase();
}

function looseName(name) {
  return name
    .normalize("NFC")
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "");
}

function lastSegment(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

// A path means the node whose file it is, or the work whose own folder it is.
function liesAt(node, path) {
  return node.file === path || (isWork(node) && node.file?.startsWith(`${path}/`) && lastSegment(path) === lastSegment(node.id));
}
