// What the page concludes about work: its critical path, what comes first, and why some of it waits.
import { listsOf } from "../layout/lists.js";
import { ranksOf } from "../layout/order.js";
import { isFinished, isPath, isUnfinished, isWork, parentsOf, partsOf } from "./graph.js";

// surveyWork gives each node its depth, the longest chain of unfinished work that
// ends in it, and its height, the longest that starts in it. It returns the critical
// path. If spectool has marked none, the longest chain in the page stands in.
export function surveyWork(graph) {
  const isPending = (node) => isUnfinished(node) || (node.kind === "stage" && !isFinished(node));
  const pending = graph.nodes.filter(isPending);
  const place = new Map(pending.map((node, i) => [node, i]));
  const arcs = graph.edges
    .filter((edge) => edge.role === "dependency" && !edge.waived && edge.from !== edge.to && place.has(edge.from) && place.has(edge.to))
    .map((edge) => ({ from: place.get(edge.from), to: place.get(edge.to), weight: 1 }));
  const ranks = ranksOf(pending.length, arcs);
  const needs = listsOf(pending.length);
  const order = [];
  for (const { from, to } of arcs) if (ranks[to] < ranks[from]) needs[from].push(pending[to]);
  pending.forEach((node, i) => (order[ranks[i]] = node));

  const length = (node) => (isWork(node) && node.look !== "deadlocked" ? 1 : 0);
  const before = new Map();
  for (const node of order) {
    before.set(
      node,
      maxBy(needs[place.get(node)], (other) => other.depth),
    );
    node.depth = (before.get(node)?.depth ?? 0) + length(node);
    node.height = length(node);
  }
  for (const node of order.toReversed()) {
    for (const other of needs[place.get(node)]) other.height = Math.max(other.height, node.height + length(other));
  }

  if (graph.highlight === "critical path") {
    const step = (node) => (graph.staged ? (node.group ?? 0) : 0);
    const marked = order.filter((node) => node.highlighted && isWork(node));
    return { name: "critical path", nodes: marked.sort((a, b) => step(a) - step(b)) };
  }
  const chain = [];
  for (let node = maxBy(pending.filter(length), (each) => each.depth); node; node = before.get(node)) if (length(node)) chain.push(node);
  return { name: "longest chain", nodes: chain.length > 1 ? chain.reverse() : [] };
}

// markPath numbers the steps, and highlights the edges between those of the critical path.
export function markPath({ name, nodes }) {
  nodes.forEach((node, i) => {
    node.step = i + 1;
    for (const edge of node.outgoing)
      edge.highlighted ||= name === "critical path" && edge.role === "dependency" && edge.to === nodes[i - 1];
  });
}

function maxBy(items, valueOf) {
  return items.reduce((best, item) => (valueOf(item) > valueOf(best) ? item : best), items[0]);
}

// urgencyOf sorts work with no priority last.
export function urgencyOf(node) {
  return node.urgency ?? Number.MAX_SAFE_INTEGER;
}

// byImportance puts first what is on the critical path, then what most work waits on, then the most urgent.
export function byImportance(a, b) {
  return Boolean(b.step) - Boolean(a.step) || (b.height ?? 0) - (a.height ?? 0) || urgencyOf(a) - urgencyOf(b);
}

// blockersOf returns the ids of a node's unmet dependencies. Some may not be in the page.
export function blockersOf(node) {
  if (!isUnfinished(node) || node.look === "ready") return [];
  const isUnmet = ({ role, waived, to }) => role === "dependency" && !waived && !isFinished(to) && !isPath(to);
  return node.blockers ?? [...new Set(node.outgoing.filter(isUnmet).map((edge) => edge.to.id))];
}

// reasonOf says in a few words why work cannot start, or returns "".
export function reasonOf(node) {
  const blockers = blockersOf(node);
  if (node.hold && !isFinished(node)) return node.hold;
  if (blockers.length > 0) return `waits for ${blockers[0]}${blockers.length > 1 ? ` and ${blockers.length - 1} more` : ""}`;
  if (node.look !== "blocked" && node.look !== "deadlocked") return "";
  const parent = parentsOf(node).find((other) => ["blocked", "deadlocked", "held"].includes(other.look));
  return parent ? `is part of ${parent.id}, which cannot start` : "waits for something that is not in this page";
}

// progressOf returns {done, total}: as the work's own text counts, or else by its parts in the page.
export function progressOf(node) {
  const parts = node.progress ? [] : partsOf(node).filter(isWork);
  return parts.length > 0 ? { done: parts.filter(isFinished).length, total: parts.length, isOfPage: true } : node.progress;
}
