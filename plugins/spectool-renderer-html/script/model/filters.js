// Which nodes the filters hide, and why.
import { LOOKS } from "./graph.js";
import { matcherOf } from "./search.js";

// Each facet gives the values that a node has. A filter on it keeps the nodes with one value.
export const FACETS = {
  project: (node) => [node.project],
  source: (node) => [node.source],
  group: (node, graph) => [graph.groups[node.group - 1]?.title],
  area: (node) => [node.area?.split("/")[0]],
  tag: (node) => node.tags ?? [],
  assignee: (node) => node.assignees ?? [],
  priority: (node) => [node.priority],
  kind: (node) => [node.kind],
};

// hiddenClasses lists the looks that are hidden, and "tests" if those are.
export function hiddenClasses(state) {
  return state.hide?.split(",") ?? [];
}

// hiderOf returns a function that says why a node is hidden, or returns "" if it is not.
export function hiderOf(graph, state) {
  const hidden = new Set(hiddenClasses(state));
  const facets = Object.keys(FACETS).filter((key) => state[key]);
  const matches = state.text && matcherOf(state.text);
  return (node) => {
    if (hidden.has(node.look)) return `“${LOOKS[node.look]}” is not chosen`;
    if (node.test && hidden.has("tests")) return "“Tests” is switched off";
    const facet = facets.find((key) => !FACETS[key](node, graph).includes(state[key]));
    if (facet) return `its ${facet} is not “${state[facet]}”`;
    return matches && !matches(node) ? `it does not match “${state.text}”` : "";
  };
}

// hidingAllBut returns the state's "hide" that leaves only some looks.
export function hidingAllBut(graph, looks) {
  return [...new Set(graph.nodes.map((node) => node.look))].filter((look) => !looks.includes(look)).join(",");
}
