// The order of work, and why some of it waits. The facts come from spectool: the page only words them.
import { findWork, isFinished } from "./graph.js";

// numberSteps returns the work on the critical path, and gives each its step. A spec gets the steps of its own tasks.
export function numberSteps(graph) {
  const rows = graph.lists.find((list) => list.name === "critical_path")?.rows ?? [];
  const path = rows.map((row) => findWork(graph, row.id)).filter(Boolean);
  path.forEach((node, i) => {
    node.step = i + 1;
    if (node.kind === "task" && node.owner) (node.owner.taskSteps ??= []).push(node);
    for (const edge of node.outgoing) edge.highlighted ||= edge.role === "dependency" && edge.to === path[i - 1];
  });
  return path;
}

// urgencyOf sorts work with no priority last.
export function urgencyOf(node) {
  return node.urgency ?? Number.MAX_SAFE_INTEGER;
}

// byRank puts the most pressing work first, and finished work last.
export function byRank(a, b) {
  return (a.rank ?? Number.MAX_SAFE_INTEGER) - (b.rank ?? Number.MAX_SAFE_INTEGER);
}

// waitOf says in a few words why work cannot start, or returns "".
export function waitOf(node) {
  if (isFinished(node)) return "";
  const [first, ...others] = node.blockers ?? [];
  const waits = first && `waits for ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`;
  return [waits, node.hold && `on hold: ${node.hold}`].filter(Boolean).join("; ");
}

const CHECKLIST_ORDER = ["active", "ready", "deadlocked"];

// checklistOf returns some work's parts: first those that can be worked on, and last the finished ones.
export function checklistOf(node) {
  const place = (part) => (isFinished(part) ? 9 : CHECKLIST_ORDER.includes(part.look) ? CHECKLIST_ORDER.indexOf(part.look) : 5);
  return (node.parts ?? []).toSorted((a, b) => place(a) - place(b));
}
