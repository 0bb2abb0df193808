// The tree of folders that the ids of code imply.
import { grouped } from "../layout/lists.js";
import { isPath } from "./graph.js";
import { scopeOf } from "./refs.js";

const MAX_CARDS = 24;
const EXTERNAL = "external:/";

// folderTree maps the key of each folder to {key, parent, folders, own, size}, where own are the
// nodes directly in it and size counts those at any depth. A key is a path with a slash at its
// end, and that of the top is "/". A symbol lies in the folder of its file.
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
  for (const node of nodes) {
    if (!isPath(node) && node.kind !== "external") continue;
    const home = folderAt(folderKeyOf(node));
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
  const path = filePathOf(node);
  return path.slice(0, path.lastIndexOf("/") + 1) || "/";
}

function filePathOf(node) {
  const path = pathOf(node);
  const colon = node.kind === "symbol" ? path.indexOf(":", path.indexOf(":/") + 2) : -1;
  return colon >= 0 ? path.slice(0, colon) : path;
}

// fileCards gives each file one card, which stands for its symbols too. The symbols of a file that is no node keep their own.
export function fileCards(nodes) {
  return [...grouped(nodes, filePathOf).values()].flatMap((same) => {
    const file = same.find((node) => node.kind !== "symbol");
    return file ? { node: file, nodes: same } : same.map((node) => ({ node, nodes: [node] }));
  });
}

// folderName is a folder's path, from within another if that is given.
export function folderName({ key }, within) {
  if (key === EXTERNAL) return "Outside packages";
  return key.slice(within?.parent ? within.key.length : 0).replaceAll(":/", ":");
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
  const closed = (folder) => {
    const nodes = nodesIn(folder);
    const files = fileCards(nodes);
    return files.length === 1 ? files[0] : { folder: withoutLoneFolders(folder), nodes };
  };
  const ownFiles = (folder) => (fileCards(folder.own).length > 1 ? [{ folder, nodes: folder.own, isRest: true }] : fileCards(folder.own));
  const all = fileCards(nodesIn(open));
  if (all.length <= MAX_CARDS / 2 || (all.length <= 2 * MAX_CARDS && all.every(({ node }) => node.kind === "folder"))) return all;
  let cards = open.folders.map(closed);
  for (const card of [...cards].sort((a, b) => b.nodes.length - a.nodes.length)) {
    const { folder } = card;
    if (!folder || folder.size < 0.3 * open.size || folder.folders.length < 2) continue;
    const split = cards.flatMap((other) => (other === card ? folder.folders.map(closed).concat(ownFiles(folder)) : other));
    if (split.length <= MAX_CARDS) cards = split;
  }
  const own = fileCards(open.own);
  const isCrowded = cards.length > 0 && own.length > 4 && cards.length + own.length > MAX_CARDS;
  return cards.concat(isCrowded ? ownFiles(open) : own);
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
