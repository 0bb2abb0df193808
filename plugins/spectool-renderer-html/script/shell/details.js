// What is known of one node: the panel beside a drawing, and the pieces that a spec's own page shares with it.
import { html, icon } from "../draw/dom.js";
import { edgeEntry, entryList, markOf, meter, nodeEntry, part } from "../draw/parts.js";
import { folderKeyOf } from "../model/folders.js";
import {
  CHANGES,
  dependentsOf,
  findWork,
  isFinished,
  isPath,
  isWork,
  linksOf,
  LOOKS,
  needsOf,
  parentsOf,
  partsOf,
  reach,
} from "../model/graph.js";
import { capitalized, labelOf, numeral, placeOf, plural, progressWords } from "../model/words.js";

// These looks come from what the repository shows, so their reason is the evidence.
const EXPLAINED_LOOKS = ["verify", "taken", "stalled", "aside"];
// These attributes only repeat the status.
const REPEATED_ATTRIBUTES = ["written_status"];

export function detailsOf(page, node) {
  const { name } = labelOf(node);
  const action = (href, mark, words) => [html("a", { class: "button", href }, icon(mark), words), " "];
  const close = html(
    "a",
    { class: "button square", id: "close", href: page.here({}), "aria-label": "Close the details", title: "Close (Esc)" },
    icon("icon-close"),
  );
  return [
    stateOf(node, close),
    html("h2", { tabindex: -1 }, name),
    name !== node.id && html("p", { class: "literal muted" }, node.id),
    calloutsOf(page, node),
    (node.summary || (isPath(node) && node.title)) && html("p", { class: "summary" }, node.summary ?? node.title),
    node.progress && [html("p", { class: "muted" }, progressWords(node.progress)), meter(node.progress)],
    isWork(node) && action(page.link({ node: node.id }), "icon-text", "Read it"),
    page.state.view !== "around" && action(page.link({ view: "around", node: node.id }), "icon-around", "Around it"),
    page.state.view !== "folders" &&
      isPath(node) &&
      action(page.link({ view: "folders", in: folderKeyOf(node), only: "files", node: node.id }), "mark-folder", "Its folder"),
    relationsOf(page, node),
    nodeList(page, "Parts", partsOf(node)),
    factsOf(page.graph, node),
    problemsOf(page.graph, node),
  ];
}

export function stateOf(node, ...more) {
  return html(
    "div",
    { class: "state", "data-look": node.look },
    markOf(node),
    isPath(node) ? capitalized(node.kind) : LOOKS[node.look],
    more,
  );
}

function linkedEntry(page, node) {
  return nodeEntry(node, "a", { href: page.reveal(node) }, !page.isShown(node) && "hidden by a filter");
}

// nodeList counts what step reaches beyond the nodes, if it is given.
function nodeList(page, title, nodes, step, node) {
  const further = step ? reach(node, step).size - nodes.length : 0;
  const note = numeral(nodes.length) + (further > 0 ? `, and ${numeral(further)} indirectly` : "");
  return (
    nodes.length > 0 &&
    part(
      title,
      note,
      entryList(nodes, 6, (other) => linkedEntry(page, other)),
    )
  );
}

export function relationsOf(page, node) {
  const cuts = [...new Set([...node.outgoing, ...node.incoming])].filter((edge) => edge.cut);
  const cutEntry = (edge) => edgeEntry(edge, { href: page.reveal(edge.from === node ? edge.to : edge.from) });
  return [
    cuts.length > 0 && part("Cut to break a cycle", "", entryList(cuts, 6, cutEntry)),
    html("div", { "data-relation": "upstream" }, nodeList(page, "Needs", needsOf(node), needsOf, node)),
    html("div", { "data-relation": "downstream" }, nodeList(page, "Needed by", dependentsOf(node), dependentsOf, node)),
    nodeList(page, "Part of", parentsOf(node)),
    [...linksOf(node)].map(([title, nodes]) => nodeList(page, capitalized(title), [...nodes])),
  ];
}

function callout(look, ...children) {
  return html("div", { class: "why", "data-look": look }, children);
}

// calloutsOf says what a reader should know first.
export function calloutsOf(page, node) {
  const clear = html("a", { href: page.unfiltered({ node: node.id }), "data-key": "unfilter" }, "Clear the filters");
  return [
    !page.isShown(node) && callout("active", html("p", {}, `Hidden in other views: ${page.whyHidden(node)}. `, clear)),
    node.kind === "missing" && callout(node.look, html("p", {}, "Something names this, and it was not found.")),
    EXPLAINED_LOOKS.includes(node.look) && callout(node.look, html("p", {}, capitalized(node.reason ?? ""))),
    whyItWaits(page, node),
    placeOnPath(page, node),
  ];
}

function whyItWaits(page, node) {
  const { blockers = [], hold } = node;
  if (isFinished(node) || (blockers.length === 0 && !hold)) return null;
  const blocker = (id) => {
    const known = findWork(page.graph, id);
    return known ? linkedEntry(page, known) : html("span", { class: "entry" }, icon("mark-open"), html("span", { class: "literal" }, id));
  };
  return callout(
    node.look === "deadlocked" ? node.look : hold ? "held" : "blocked",
    hold && html("p", {}, html("b", {}, "On hold: "), hold),
    blockers.length > 0 && [
      html("p", {}, html("b", {}, node.look === "deadlocked" ? "Can never start. It waits for" : "Waits for")),
      entryList(blockers, 4, blocker),
    ],
  );
}

function placeOnPath(page, node) {
  const { path } = page.graph;
  const steps = node.step ? [node] : (node.taskSteps ?? []);
  if (steps.length === 0) return null;
  const words = node.step
    ? [html("b", {}, `Step ${node.step} of ${path.length}`), " on the critical path"]
    : ["Its tasks are ", html("b", {}, `${steps.length} of the ${plural(path.length, "step")}`), " on the critical path"];
  const neighbour = (other, name) => other && html("a", { href: page.reveal(other), "data-key": name }, name);
  const links = html(
    "span",
    { class: "steps" },
    neighbour(path[steps[0].step - 2], "Previous"),
    neighbour(path[steps.at(-1).step], "Next"),
  );
  return html("div", { class: "why path" }, html("p", {}, html("span", {}, words), links));
}

export function problemsOf(graph, node) {
  const problems = graph.diagnostics.filter((found) => found.node === node.id);
  return (
    problems.length > 0 &&
    part(
      "Problems",
      numeral(problems.length),
      entryList(problems, 2, ({ message }) => html("p", { class: "problem" }, message)),
    )
  );
}

export function factsOf(graph, node) {
  const attributes = (node.attributes ?? []).filter(([name]) => !REPEATED_ATTRIBUTES.includes(name));
  const facts = [
    ["Change", CHANGES[node.change]],
    ["Status", node.status],
    ["Priority", node.priority],
    ["Assignees", node.assignees?.join(", ")],
    [graph.staged ? "Phase" : "Group", graph.groups[node.group - 1]?.title],
    ["Area", node.area],
    ["Tags", node.tags?.join(", ")],
    ...attributes.map(([name, value]) => [capitalized(name.replaceAll("_", " ")), value]),
    ["Project", node.id.startsWith(`${node.project}:`) && node.project],
    ["Format", isWork(node) && node.source],
    ["File", node.file !== node.id && (node.line > 1 ? placeOf(node) : node.file)],
  ].filter(([, value]) => value);
  return html(
    "dl",
    {},
    facts.map(([name, value]) => [html("dt", {}, name), html("dd", { class: name === "File" && "literal" }, value)]),
  );
}
