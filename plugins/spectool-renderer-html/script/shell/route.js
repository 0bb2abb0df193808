// Which views an answer has, and which one an address means.
import { folderKeyOf, folderTree } from "../model/folders.js";
import { isPath, isWork } from "../model/graph.js";
import { resolveRef } from "../model/refs.js";
import { aroundView } from "../views/around.js";
import { cyclesView } from "../views/cycles.js";
import { foldersView } from "../views/folders.js";
import { listView } from "../views/list.js";
import { mapShowing, mapView } from "../views/map.js";
import { overviewView } from "../views/overview.js";
import { reportView } from "../views/report.js";
import { specView } from "../views/spec.js";

const MAX_OPENING_MAP = 30;

// In a view that selects, a click on a card marks it in place. In the others it opens the node.
// A view that centers is about one node, of those that it accepts.
export function viewsOf(graph) {
  const hasNodes = graph.nodes.length > 0;
  return new Map(
    Object.entries({
      overview: graph.nodes.some(isWork) && { title: "Overview", draw: overviewView },
      folders: graph.nodes.some(isPath) && { title: "Folders", draw: foldersView, selects: true, showing: foldersShowing },
      cycles: graph.cycles.length > 0 && { title: "Cycles", draw: cyclesView, selects: true, showing: cyclesShowing },
      list: hasNodes && { title: "List", draw: listView, selects: true, showing: () => ({}) },
      map: hasNodes && { title: "Map", draw: mapView, selects: true, showing: mapShowing },
      report: (!hasNodes || graph.report.length + graph.diagnostics.length > 0) && {
        title: graph.report.length > 0 ? "Report" : "Problems",
        draw: reportView,
      },
      spec: graph.nodes.some(isWork) && { title: "Spec", draw: specView, centers: isWork },
      around: hasNodes && { title: "Neighbourhood", draw: aroundView, centers: () => true },
    }).filter(([, view]) => view),
  );
}

function foldersShowing(page, node) {
  return isPath(node) && { in: folderKeyOf(node), only: "files" };
}

function cyclesShowing(page, node) {
  const number = page.graph.cycles.findIndex((group) => group.nodes.includes(node)) + 1;
  return number > 0 && { in: String(number) };
}

// openingOf returns the view that answers the question best.
export function openingOf(graph, views) {
  const { opening, nodes } = graph;
  const focus = nodes.filter((node) => node.focus);
  const isSmall = nodes.length <= MAX_OPENING_MAP;
  if (opening === "focus" && focus.length === 1 && isWork(focus[0])) return { view: "spec", in: focus[0].id };
  if (nodes.length === 0 || (!["graph", "cycles"].includes(opening) && graph.report.length > 0)) return { view: "report" };
  if (opening === "cycles" && views.has("cycles")) return { view: "cycles" };
  if (focus.length === 1 && !isSmall) return { view: "around", in: focus[0].id };
  const asksForLayout = graph.direction || (graph.groups.length > 0 && !graph.staged);
  if (opening !== "status" && isSmall && (focus.length > 0 || asksForLayout)) return { view: "map" };
  return { view: ["overview", "folders", "map"].find((name) => views.has(name)) };
}

// resolveState completes what an address says. It returns the state, and a problem, {typed,
// candidates}, if the address names a node that is not there or could be several.
export function resolveState(graph, views, asked) {
  let state = { ...asked };
  let problem;
  const isCentered = () => Boolean(views.get(state.view)?.centers);
  const part = graph.partsById.get(state.node);
  if (part) state = { ...state, node: part.owner.id, task: part.id };
  for (const key of isCentered() ? ["node", "in"] : ["node"]) {
    const typed = state[key];
    const found = typed ? resolveRef(graph, typed) : [];
    state[key] = found.length === 1 ? found[0].id : undefined;
    if (!typed || found.length === 1) continue;
    const folder = found.length === 0 && `${typed.replace(/^(\.\/)+|\/+$/g, "")}/`;
    if (folder && folderTree(graph.nodes).has(folder)) state = { ...state, view: "folders", in: folder };
    else problem = { typed, candidates: found };
  }
  if (state.node && !views.has(state.view)) state.view = "spec";
  if (state.view === "spec") state = { ...state, in: state.node ?? state.in };
  if (state.view === "spec" && state.in && !isWork(graph.byId.get(state.in))) state.view = "around";
  if (isCentered()) state.in ??= state.node;
  if (state.view === "spec") state.node = undefined; // The view has all that the panel would.
  if (!views.has(state.view) || (isCentered() && !state.in)) state = { ...state, in: undefined, ...openingOf(graph, views) };
  state.in ??= { folders: "/", cycles: "1" }[state.view];
  return { state, problem };
}
