// What a view is given to draw from: the graph, the state, what the filters leave, and ways to link.
import { filtersOf, FILTER_KEYS, writeAddress } from "../model/address.js";
import { hiderOf } from "../model/filters.js";

export function pageOf(graph, views, state) {
  const whyHidden = hiderOf(graph, state);
  const shown = graph.nodes.filter((node) => !whyHidden(node));
  const members = new Set(shown);
  const isListed = (node) => graph.byId.has(node.id);
  // A task that is no node of the page opens the work that lists it.
  const open = (node) => page.link(isListed(node) ? { node: node.id } : { node: node.owner.id, task: node.id });
  const page = {
    graph,
    views,
    state,
    shown,
    whyHidden: (node) => whyHidden(isListed(node) ? node : node.owner),
    isShown: (node) => members.has(isListed(node) ? node : node.owner),
    isFiltered: shown.length < graph.nodes.length,
    // A view's cards, as {card, element}, and its edges, as {edge, element}.
    drawn: [],
    lines: [],
    // link leads elsewhere, with the same filters.
    link: (changes) => writeAddress({ ...filtersOf(state), ...changes }),
    // here stays in this view, with nothing selected.
    here: (changes) => writeAddress({ ...state, node: undefined, task: undefined, ...changes }),
    unfiltered: (changes) => page.here({ ...Object.fromEntries(FILTER_KEYS.map((key) => [key, undefined])), ...changes }),
    select: (node) =>
      state.view === "around" && isListed(node)
        ? page.link({ view: "around", node: node.id })
        : views.get(state.view).selects && isListed(node)
          ? page.here({ node: node.id })
          : open(node),
    // reveal selects a node in place if this view has drawn it.
    reveal: (node) => (page.drawn.some(({ card }) => card.node === node) ? page.select(node) : open(node)),
  };
  return page;
}
