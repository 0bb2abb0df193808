// Putting the page together. The address is the only state: every control changes it, and each change is drawn.
import { byId, fill } from "../draw/dom.js";
import { readAddress, writeAddress } from "../model/address.js";
import { cycleGroups } from "../model/cycles.js";
import { linkGraph } from "../model/graph.js";
import { numberSteps } from "../model/work.js";
import { setUpChrome, showKey, showProblem, showTabs } from "./chrome.js";
import { detailsOf } from "./details.js";
import { setUpFilters } from "./filterbar.js";
import { focusStage, makeTabStop, setTabStops, setUpKeyboard } from "./keyboard.js";
import { markPointed, markSelection } from "./marks.js";
import { pageOf } from "./page.js";
import { resolveState, viewsOf } from "./route.js";
import { setUpSearch } from "./searchbox.js";
import { Zoom } from "./zoom.js";

export function start() {
  const graph = linkGraph(JSON.parse(byId("data").textContent));
  graph.path = numberSteps(graph);
  graph.cycles = cycleGroups(graph);
  new Explorer(graph).show();
}

class Explorer {
  #stage = byId("stage");
  #zoom = new Zoom();
  // Where each view was left, by its address, for Back to return to.
  #places = new Map();
  #graph;
  #views;
  #showFilters;
  #page;
  #view;
  #node;
  #drawnAddress;

  constructor(graph) {
    this.#graph = graph;
    this.#views = viewsOf(graph);
    this.#showFilters = setUpFilters(graph, (changes, replaces) => {
      location[replaces ? "replace" : "assign"](this.#page.here({ node: this.#node?.id, page: "", ...changes }));
    });
    setUpChrome();
    setUpKeyboard(this.#zoom);
    setUpSearch(
      () => this.#page,
      (node) => {
        location.assign(this.#page.reveal(node));
        this.show();
        focusStage(`node ${node.id}`);
      },
    );
    addEventListener("hashchange", () => this.show());
    let width = innerWidth;
    addEventListener("resize", () => {
      if (innerWidth !== width) this.show(true);
      width = innerWidth;
    });
    this.#stage.addEventListener("click", (event) => this.#click(event));
    for (const type of ["pointerover", "focusin"]) this.#stage.addEventListener(type, ({ target }) => markPointed(this.#page, target));
    for (const type of ["pointerleave", "focusout"]) this.#stage.addEventListener(type, () => markPointed(this.#page, null));
  }

  show(isResized = false) {
    const focused = document.activeElement;
    const before = this.#node;
    const { state, problem } = resolveState(this.#graph, this.#views, readAddress(location.hash));
    const node = this.#graph.byId.get(state.node);
    this.#node = node;
    const address = writeAddress({ ...state, node: undefined });
    byId("details").hidden = !node;
    const redraws = isResized || address !== this.#drawnAddress || (this.#view.reflows && !node !== !before);
    const isRestored = redraws && this.#draw(state, address, isResized);
    const page = this.#page;
    fill(byId("details"), node && detailsOf(page, node)).scrollTo(0, 0);
    showTabs(page, node ?? (this.#views.get(state.view).centers ? this.#graph.byId.get(state.in) : undefined));
    showProblem(page, problem);
    document.body.dataset.view = state.view;
    if (redraws && !isRestored) this.#stage.querySelector(".checklist [aria-current]")?.scrollIntoView({ block: "center" });
    markSelection(page, node, this.#view.marks);
    if (node ? node !== before || redraws : redraws && !isRestored) this.#bringIntoView(node, redraws && !isRestored);
    if (!focused.isConnected || focused.getClientRects().length === 0) {
      focusStage(focused.dataset.key, ...[node, before, this.#graph.byId.get(state.in)].map((each) => each && `node ${each.id}`));
    }
  }

  // #draw reports whether the view is back where it was left.
  #draw(state, address, isResized) {
    const stage = this.#stage;
    const isNarrow = matchMedia("(max-width: 900px)").matches;
    this.#places.set(this.#drawnAddress, { left: stage.scrollLeft, top: stage.scrollTop, scale: this.#zoom.scale });
    const page = pageOf(this.#graph, this.#views, state);
    this.#page = page;
    this.#showFilters(page);
    // The room is measured with an empty stage, and with the side panel that the view will have.
    fill(stage);
    byId("aside").hidden = isNarrow || (state.view !== "folders" && state.view !== "cycles");
    Object.assign(page, {
      isNarrow,
      room: { width: Math.max(stage.clientWidth - (isNarrow ? 24 : 40), 200), height: stage.clientHeight - 84 },
    });
    const view = this.#views.get(state.view).draw(page);
    this.#view = view;
    fill(stage, view.content, isNarrow && view.aside);
    fill(byId("aside"), !isNarrow && view.aside);
    byId("aside").hidden = byId("aside").childElementCount === 0;
    this.#drawnAddress = address;
    this.#zoom.attach(view.zooms);
    showKey(page, view);
    setTabStops();
    const place = !isResized && this.#places.get(address);
    if (place && place.scale !== 1) this.#zoom.scale = place.scale;
    stage.scrollTo(place?.left ?? 0, place?.top ?? 0);
    return Boolean(place);
  }

  // With nothing selected, a drawing that is wider than the stage opens on its most telling card.
  #bringIntoView(node, isFresh) {
    const { drawn } = this.#page;
    const isWide = this.#view.zooms && this.#stage.scrollWidth > this.#stage.clientWidth;
    const having = (test) => drawn.find(({ card }) => card.node && test(card.node));
    const offset = ({ element }) => element.offsetLeft + element.offsetTop;
    const nearest = () => drawn.reduce((best, each) => (offset(each) < offset(best) ? each : best));
    const found = node
      ? having((each) => each === node)
      : isWide && (having((each) => each.focus) ?? having((each) => each.step === 1) ?? nearest());
    if (!found) return;
    const isFar = this.#zoom.scale < 0.6;
    if (isFar) this.#zoom.makeReadable();
    makeTabStop(found.element.querySelector("a"));
    const { top, bottom } = found.element.getBoundingClientRect();
    const view = this.#stage.getBoundingClientRect();
    const isOut = top < view.top || bottom > view.bottom;
    found.element.scrollIntoView({
      block: isFar || (isFresh && isOut) ? "center" : "nearest",
      inline: isFar || isFresh ? "center" : "nearest",
    });
  }

  // A second click on a card opens its node, and one on the background clears the selection.
  // Sorting and paging keep it.
  #click(event) {
    const link = event.target.closest("a");
    const node = this.#node;
    if (node && link?.matches("[data-keeps]")) {
      event.preventDefault();
      location.assign(writeAddress({ ...readAddress(link.hash), node: node.id }));
    }
    if (event.defaultPrevented || !node || !this.#views.get(this.#page.state.view).selects) return;
    if (link?.dataset.id === node.id) {
      event.preventDefault();
      location.assign(this.#page.link({ node: node.id }));
    } else if (!link && (event.target === this.#stage || event.target.closest(".centered"))) {
      location.assign(this.#page.here({}));
    }
  }
}
