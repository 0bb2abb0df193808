// The controls of the filters. They are made once, so that they keep the focus.
import { countOf } from "../draw/cards.js";
import { button, byId, fill, html, icon } from "../draw/dom.js";
import { FACETS, hiddenClasses, hiderOf } from "../model/filters.js";
import { LOOKS } from "../model/graph.js";
import { capitalized, naturalOrder, numeral } from "../model/words.js";

// setUpFilters returns the function that shows a page's filters. change(changes, replaces) puts new ones in the address.
export function setUpFilters(graph, change) {
  const present = new Set(graph.nodes.map((node) => node.look));
  const looks = Object.keys(LOOKS).filter((look) => present.has(look));
  let hidden = [];
  // The first click on a state shows only that state. Later clicks add or remove others.
  const afterClick = (look) => {
    const others = hidden.filter((other) => other !== look);
    if (look === "tests") return hidden.includes(look) ? others : [...hidden, look];
    const tests = hidden.filter((other) => other === "tests");
    const chosen = looks.filter((other) => !hidden.includes(other));
    if (chosen.length === looks.length) return [...looks.filter((other) => other !== look), ...tests];
    if (hidden.includes(look)) return others;
    return chosen.length === 1 ? tests : [...hidden, look];
  };
  const chips = [...looks, ...(graph.nodes.some((node) => node.test) ? ["tests"] : [])].map((look) =>
    button(
      { class: "chip", "data-look": look, title: look === "tests" ? "Hide or show the tests" : "Show these" },
      () => change({ hide: afterClick(look).join(",") }),
      icon(`mark-${look}`),
      LOOKS[look] ?? "Tests",
      html("span", { class: "muted" }),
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
    const whyHidden = hiderOf(graph, { ...state, hide: undefined });
    const counted = graph.nodes.filter((node) => !whyHidden(node));
    for (const chip of chips) {
      const { look } = chip.dataset;
      chip.setAttribute("aria-pressed", !hidden.includes(look));
      chip.lastChild.textContent = numeral(counted.filter((node) => (look === "tests" ? node.test : node.look === look)).length);
    }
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
    byId("counts").textContent = isFiltered ? `${numeral(shown.length)} of ${numeral(graph.nodes.length)}` : countOf(shown);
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
