// The tree of folders that the ids of code imply.
import { isPath } from "./graph.js";
import { scopeOf } from "./refs.js";

const MAX_CARDS = 24;
const EXTERNAL = "external:/";

// folderTree maps the key of each folder to {key, parent, folders, own, size}, where
// own are the nodes directly in it and size counts those at any depth. A key is a
// path with a slash at its end. A file that holds symbols is a folder whose key
// ends in a colon, and the key of the top is "/".
export function folderTree(nodes) {
  const tree = new Map([["/", { key: "/", folders: [], own: [], size: 0 }]]);
  const folderAt = (key) => {
    if (!tree.has(key)) {
      const parent = folderAt(key.slice(0, key.lastIndexOf("/", key.length - 2) + 1) || "/");
      tree.set(key, { key, parent, folders: [], own: [], size: 0 });
      parent.folders.push(tree.get(key));
    }
    return tree.get(key);
  };
  const holders = new Set(nodes.filter((node) => node.kind === "symbol").map(folderKeyOf));
  for (const node of nodes) {
    if (!isPath(node) && node.kind !== "external") continue;
    const home = folderAt(holders.has(`${pathOf(node)}:`) ? `${pathOf(node)}:` : folderKeyOf(node));
    home.own.push(node);
    for (let folder = home; folder; folder = folder.parent) folder.size++;
  }
  return tree;
}

// The name of a project or a source is one more folder.
function pathOf(node) {
  const scope = scopeOf(node);
  return (scope && `${scope}/`) + node.id.slice(scope.length).replace(/^\/+|\/+$/g, "");
}

export function folderKeyOf(node) {
  if (node.kind === "external") return EXTERNAL;
  const path = pathOf(node);
  const slash = path.lastIndexOf("/");
  const start = path.indexOf(":/") + 2;
  const colon = node.kind === "symbol" ? path.indexOf(":", start) : -1;
  return path.slice(0, (colon >= 0 ? colon : slash) + 1) || "/";
}

// folderName is a folder's path, from within another if that is given.
export function folderName({ key }, within) {
  if (key === EXTERNAL) return "Outside packages";
  return key
    .slice(within?.parent ? within.key.length : 0)
    .replace(/:$/, "")
    .replaceAll(":/", ":");
}

// withoutLoneFolders goes down while a folder holds nothing but one other.
export function withoutLoneFolders(folder) {
  while (folder.own.length === 0 && folder.folders.length === 1) [folder] = folder.folders;
  return folder;
}

export function nodesIn(folder) {
  return folder.own.concat(folder.folders.flatMap(nodesIn));
}

// contentsOf returns the cards of an open folder. Each is {node}, or {folder} for one that
// is closed, and has the nodes that it stands for. A folder that holds much of the whole
// is shown as its own folders, and the files directly in it as one card that isRest.
export function contentsOf(open) {
  const single = (node) => ({ node, nodes: [node] });
  const closed = (folder) => {
    const nodes = nodesIn(folder);
    return nodes.length === 1 ? single(nodes[0]) : { folder: withoutLoneFolders(folder), nodes };
  };
  const ownFiles = (folder) => (folder.own.length > 1 ? [{ folder, nodes: folder.own, isRest: true }] : folder.own.map(single));
  const all = nodesIn(open);
  if (all.length <= MAX_CARDS / 2 || (all.length <= 2 * MAX_CARDS && all.every((node) => node.kind === "folder"))) return all.map(single);
  let cards = open.folders.map(closed);
  for (const card of [...cards].sort((a, b) => b.nodes.length - a.nodes.length)) {
    const { folder } = card;
    if (!folder || folder.size < 0.3 * open.size || folder.folders.length < 2 || folder.folders[0].key.endsWith(":")) continue;
    const split = cards.flatMap((other) => (other === card ? folder.folders.map(closed).concat(ownFiles(folder)) : other));
    if (split.length <= MAX_CARDS) cards = split;
  }
  const crowds = cards.length > 0 && open.own.length > 4 && cards.length + open.own.length > (MAX_CARDS * 2) / 3;
  return cards.concat(crowds ? ownFiles(open) : open.own.map(single));
}

// edgesBetween merges the edges between the nodes of different cards. A merged
// edge joins two cards, and keeps the edges that it stands for.
export function edgesBetween(cards) {
  const cardOf = new Map(cards.flatMap((card) => card.nodes.map((node) => [node, card])));
  return cards.flatMap((from) => {
    const merged = new Map();
    for (const node of from.nodes) {
      for (const edge of node.outgoing) {
        const to = cardOf.get(edge.to);
        if (!to || to === from || edge.role !== "dependency") continue;
        if (!merged.has(to)) merged.set(to, { from, to, kind: edge.kind, role: edge.role, weak: edge.weak, count: 0, edges: [] });
        const sum = merged.get(to);
        sum.count += edge.count ?? 1;
        sum.weak &&= edge.weak;
        sum.edges.push(edge);
      }
    }
    return [...merged.values()];
  });
}
