// Finding nodes by words.
import { resolveRef } from "./refs.js";
import { labelOf } from "./words.js";

function plainText(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

// matcherOf returns a test of whether a node has every word, whatever its case and accents.
export function matcherOf(query) {
  const words = plainText(query).split(/\s+/).filter(Boolean);
  return (node) => {
    node.searchText ??= plainText([node.id, node.title, node.status, node.area, node.tags, node.names, node.assignees].flat().join(" "));
    return words.every((word) => node.searchText.includes(word));
  };
}

// searchNodes returns first what the query means as a REF, then the nodes whose name has it, then the rest, and last the tasks within specs.
export function searchNodes(graph, query) {
  const phrase = plainText(query.trim());
  if (phrase === "") return [];
  const tiers = [resolveRef(graph, query.trim()), [], [], [], []];
  for (const node of [...graph.nodes, ...graph.partsById.values()].filter(matcherOf(query))) {
    const at = plainText(labelOf(node).name).indexOf(phrase);
    tiers[!graph.byId.has(node.id) ? 4 : at === 0 ? 1 : at > 0 ? 2 : 3].push(node);
  }
  return [...new Set(tiers.flat())];
}
