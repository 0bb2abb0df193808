// The controls of the filters. They are made once, so that they keep the focus.
import { button, byId, fill, html, icon } from "../draw/dom.js";
import { grouped } from "../layout/lists.js";
import { FACETS, hiddenClasses } from "../model/filters.js";
import { LOOKS } from "../model/graph.js";
import { capitalized, naturalOrder, numeral, plural } from "../model/words.js";

// setUpFilters returns the function that shows a page's filters. change(changes, replaces) puts new ones in the address.
export function setUpFilters(graph, change) {
  const byLook = grouped(graph.nodes, (node) => node.look);
  const tests = graph.nodes.filter((node) => node.test);
  const looks = Object.keys(LOOKS).filter((look) => byLook.has(look));
  let hidden = [];
  const chips = [...looks, ...(tests.length > 0 ? ["tests"] : [])].map((look) =>
    button(
      { class: "chip", "data-look": look, title: "Click to hide or show; Shift-click for only these" },
      (event) => {
        const toggled = hidden.includes(look) ? hidden.filter((other) => other !== look) : [...hidden, look];
        change({ hide: (event.shiftKey && look !== "tests" ? looks.filter((other) => other !== look) : toggled).join(",") });
      },
      icon(`mark-${look}`),
      LOOKS[look] ?? "Tests",
      html("span", { class: "muted" }, numeral((byLook.get(look) ?? tests).length)),
    ),
  );
  const chosen = html("span", { class: "chosen-filters" });
  fill(byId("chips"), chosen, chips);

  const text = html("input", { name: "text", type: "search", placeholder: "Containing the words", "aria-label": "Containing the words" });
  text.addEventListener("input", () => change({ text: text.value.trim() }, true));
  const controls = [
    text,
    ...Object.keys(FACETS)
      .map((key) => facetSelect(graph, key, change))
      .filter(Boolean),
  ];
  fill(byId("facets"), controls);
  byId("facets-toggle").addEventListener("click", ({ currentTarget }) => {
    byId("facets").hidden = !byId("facets").hidden;
    currentTarget.setAttribute("aria-expanded", !byId("facets").hidden);
  });

  return ({ state, shown, isFiltered }) => {
    hidden = hiddenClasses(state);
    for (const chip of chips) chip.setAttribute("aria-pressed", !hidden.includes(chip.dataset.look));
    for (const control of controls) if (control.value.trim() !== (state[control.name] ?? "")) control.value = state[control.name] ?? "";
    fill(
      chosen,
      ["text", ...Object.keys(FACETS)]
        .filter((key) => state[key])
        .map((key) =>
          button(
            { class: "chip chosen", title: "Remove this filter" },
            () => change({ [key]: "" }),
            `${key}: ${state[key]}`,
            icon("icon-close"),
          ),
        ),
    );
    byId("counts").textContent = isFiltered
      ? `${numeral(shown.length)} of ${numeral(graph.nodes.length)}`
      : `${plural(shown.length, "node")} · ${plural(graph.edges.length, "edge")}`;
    byId("counts").classList.toggle("narrowed", isFiltered);
  };
}

// A facet is offered only if choosing a value would narrow the page.
function facetSelect(graph, key, change) {
  const counts = new Map();
  for (const node of graph.nodes) for (const value of FACETS[key](node, graph)) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  if (![...counts.values()].some((count) => count < graph.nodes.length)) return null;
  const select = html(
    "select",
    { name: key, "aria-label": capitalized(key) },
    new Option(`Any ${key}`, ""),
    [...counts.keys()].sort(naturalOrder).map((value) => new Option(`${value} (${numeral(counts.get(value))})`, value)),
  );
  select.addEventListener("change", () => change({ [key]: select.value }));
  return select;
}
