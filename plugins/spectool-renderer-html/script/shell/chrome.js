// What stands around a view: the tabs, the notice, the legend and the notes.
import { byId, fill, html, icon } from "../draw/dom.js";
import { legendOf } from "../draw/edges.js";
import { searchNodes } from "../model/search.js";
import { numeral } from "../model/words.js";

const MAX_CANDIDATES = 6;

export function setUpChrome() {
  byId("theme").addEventListener("click", () => {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
  });
  byId("key-toggle").addEventListener("click", ({ currentTarget }) => {
    byId("key").hidden = !byId("key").hidden;
    currentTarget.setAttribute("aria-expanded", !byId("key").hidden);
  });
}

// showTabs carries the node over to each view that can show it.
export function showTabs(page, node) {
  const { graph, state } = page;
  const warnings = graph.diagnostics.length;
  fill(
    byId("tabs"),
    [...page.views].map(([name, view]) => {
      const showing = node && page.isShown(node) && view.showing?.(page, node);
      const carried = view.centers ? {} : name !== state.view && showing;
      const target = { view: name, ...(carried && { ...carried, node: node?.id }) };
      return (
        (!view.centers || (node && view.centers(node))) &&
        html(
          "a",
          { href: page.link(target), "aria-current": name === state.view && "page", "data-key": `tab ${name}` },
          name === "spec" && node.kind === "task" ? "Task" : view.title,
          name === "report" && warnings > 0 && html("span", { class: "count", title: "Problems" }, numeral(warnings)),
        )
      );
    }),
  );
  byId("tabs").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function showProblem(page, problem) {
  byId("notice").hidden = !problem;
  if (!problem) return;
  const { typed, candidates } = problem;
  const offered = candidates.length > 0 ? candidates : searchNodes(page.graph, typed);
  const links = offered
    .slice(0, MAX_CANDIDATES)
    .map((node, i) => [i > 0 && ", ", html("a", { class: "literal", href: page.reveal(node) }, node.id)]);
  const words =
    candidates.length > 0
      ? [`“${typed}” could be any of ${numeral(candidates.length)}: `, links]
      : [`Nothing in this page is called “${typed}”. `, links.length > 0 ? ["Did you mean ", links, "?"] : page.graph.notes.join(" ")];
  fill(
    byId("notice"),
    html("p", {}, words),
    html("a", { class: "button square", href: page.here({}), "aria-label": "Dismiss" }, icon("icon-close")),
  );
}

export function showKey(page, view) {
  const { graph } = page;
  const names = { highlight: graph.highlight ?? "critical path", cycle: view.cycleName };
  const notes = page.state.view === "spec" || (page.state.view === "report" && graph.report.length > 0) ? [] : graph.notes;
  fill(
    byId("key"),
    legendOf(
      page.lines.map((line) => line.edge),
      names,
    ),
    notes.map((note) => html("span", { class: "note" }, note)),
  );
  const isEmpty = byId("key").childElementCount === 0;
  byId("key-toggle").hidden = isEmpty;
  byId("key").parentElement.hidden = isEmpty && !view.zooms;
}
