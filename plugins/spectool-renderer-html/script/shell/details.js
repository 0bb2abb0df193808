// The panel that describes the selected node, and says why it is as it is.
import { html, icon } from "../draw/dom.js";
import { edgeEntry, entryList, markOf, meter, nodeEntry, part } from "../draw/parts.js";
import { folderKeyOf } from "../model/folders.js";
import {
  CHANGES,
  dependentsOf,
  isFinished,
  isPath,
  isUnfinished,
  isWork,
  linksOf,
  LOOKS,
  needsOf,
  parentsOf,
  partsOf,
  reach,
} from "../model/graph.js";
import { capitalized, labelOf, numeral, placeOf, plural } from "../model/words.js";
import { blockersOf, progressOf, reasonOf } from "../model/work.js";

export function detailsOf(page, node) {
  const { name } = labelOf(node);
  const progress = isWork(node) && progressOf(node);
  const entry = (other) => nodeEntry(other, "a", { href: page.reveal(other) }, !page.isShown(other) && "hidden by a filter");
  const list = (title, nodes, step, relation) => {
    const further = step ? reach(node, step).size - nodes.length : 0;
    const note = `${numeral(nodes.length)} in this page${further > 0 ? `, and ${numeral(further)} indirectly` : ""}`;
    return nodes.length > 0 && html("div", { "data-relation": relation }, part(title, note, entryList(nodes, 6, entry)));
  };
  const cuts = [...new Set([...node.outgoing, ...node.incoming])].filter((edge) => edge.cut);
  const close = html(
    "a",
    { class: "button square", id: "close", href: page.here({}), "aria-label": "Close the details", title: "Close (Esc)" },
    icon("icon-close"),
  );
  return [
    html("div", { class: "state", "data-look": node.look }, markOf(node), isPath(node) ? capitalized(node.kind) : LOOKS[node.look], close),
    html("h2", { tabindex: -1 }, name),
    name !== node.id && html("p", { class: "literal muted" }, node.id),
    !page.isShown(node) &&
      html(
        "div",
        { class: "why", "data-look": "active" },
        html(
          "p",
          {},
          `Hidden in other views: ${page.whyHidden(node)}. `,
          html("a", { href: page.unfiltered({ node: node.id }), "data-key": "unfilter" }, "Clear the filters"),
        ),
      ),
    whyItWaits(page, node, entry),
    placeOnPath(page.graph, node),
    (node.summary || (isPath(node) && node.title)) && html("p", { class: "summary" }, node.summary ?? node.title),
    progress && [
      html("p", { class: "muted" }, `${progress.done} of ${progress.total} ${progress.isOfPage ? "parts in this page " : ""}done`),
      meter(progress),
    ],
    page.state.view !== "around" &&
      html("a", { class: "button", href: page.link({ node: node.id }) }, icon("icon-around"), "Show what is around it"),
    page.state.view !== "folders" &&
      isPath(node) && [
        " ",
        html(
          "a",
          {
            class: "button",
            href: page.link({ view: "folders", in: folderKeyOf(node), only: "files", node: node.id }),
          },
          icon("mark-folder"),
          "Its folder",
        ),
      ],
    cuts.length > 0 &&
      part(
        "Cut to break a cycle",
        "",
        entryList(cuts, 6, (edge) => edgeEntry(edge, { href: page.reveal(edge.from === node ? edge.to : edge.from) })),
      ),
    list("Needs", needsOf(node), needsOf, "upstream"),
    list("Needed by", dependentsOf(node), dependentsOf, "downstream"),
    list("Part of", parentsOf(node)),
    list("Parts", partsOf(node)),
    [...linksOf(node)].map(([title, nodes]) => list(capitalized(title), [...nodes])),
    factsOf(page.graph, node),
    page.graph.diagnostics
      .filter((found) => found.node === node.id)
      .slice(0, 5)
      .map((found) => html("p", { class: "warning" }, found.message)),
  ];
}

function whyItWaits(page, node, entry) {
  const blockers = blockersOf(node);
  const hold = !isFinished(node) && node.hold;
  const reason = reasonOf(node);
  if (node.kind === "missing")
    return html("div", { class: "why", "data-look": node.look }, html("p", {}, "Something names this, and it was not found."));
  const blocker = (id) =>
    page.graph.byId.has(id)
      ? entry(page.graph.byId.get(id))
      : html("span", { class: "entry" }, icon("mark-open"), html("span", { class: "literal" }, id), html("span", {}, "not in this page"));
  return (
    reason &&
    html(
      "div",
      { class: "why", "data-look": node.look },
      hold && html("p", {}, html("b", {}, "On hold: "), hold),
      blockers.length > 0 && [
        html("p", {}, html("b", {}, node.look === "deadlocked" ? "Can never start. It waits for" : "Waits for")),
        entryList(blockers, 4, blocker),
      ],
      !hold && blockers.length === 0 && html("p", {}, `It ${reason}.`),
    )
  );
}

function placeOnPath({ path }, node) {
  const name = `the ${path.name}${path.name === "critical path" ? "" : " in this page"}`;
  if (node.step)
    return html("div", { class: "why path" }, html("p", {}, html("b", {}, `Step ${node.step} of ${path.nodes.length}`), ` on ${name}`));
  if (path.nodes.length === 0 || !isUnfinished(node) || node.look === "deadlocked") return null;
  const chain = node.height > 1 ? ` A chain of ${plural(node.height - 1, "step")} in this page waits for it.` : "";
  return html("p", { class: "muted" }, `Not on ${name}.${chain}`);
}

function factsOf(graph, node) {
  const facts = [
    ["Change", CHANGES[node.change]],
    ["Status", node.status],
    ["Priority", node.priority],
    ["Assignees", node.assignees?.join(", ")],
    [graph.staged ? "Phase" : "Group", graph.groups[node.group - 1]?.title],
    ["Area", node.area],
    ["Tags", node.tags?.join(", ")],
    ["Kind", node.kind !== "spec" && !isPath(node) && node.kind],
    ...(node.attributes?.map(([name, value]) => [capitalized(name), value]) ?? []),
    ["Project", node.project],
    ["Source", node.source],
    ["File", node.file !== node.id && (node.line > 1 ? placeOf(node) : node.file)],
  ].filter(([, value]) => value);
  return html(
    "dl",
    {},
    facts.map(([name, value]) => [html("dt", {}, name), html("dd", { class: name === "File" && "literal" }, value)]),
  );
}
