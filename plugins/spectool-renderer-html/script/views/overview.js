// The view that work opens on: the critical path, what is under way, what is ready and what waits.
import { cardSize, countOf, drawGrid } from "../draw/cards.js";
import { html, icon } from "../draw/dom.js";
import { blank, heading } from "../draw/parts.js";
import { drawGraph, drawSheet } from "../draw/sheet.js";
import { layOutChain } from "../layout/chain.js";
import { clamp } from "../layout/lists.js";
import { edgesAmong, isFinished, isWork, needsOf } from "../model/graph.js";
import { cardsOf, liftEdges } from "../model/umbrellas.js";
import { capitalized, numeral, plural } from "../model/words.js";
import { byImportance } from "../model/work.js";

const MAX_GRID_CARDS = 300;
const MAX_SMALL_GRAPH = 20;

const LANES = {
  active: { title: "In progress", looks: ["active"] },
  ready: { title: "Ready to start", looks: ["ready"] },
  open: { title: "Open", looks: ["open"] },
  blocked: { title: "Waiting", looks: ["deadlocked", "held", "blocked"] },
  done: { title: "Finished", looks: ["done", "archived"] },
};

export function overviewView(page) {
  const work = page.shown.filter(isWork);
  const { only } = page.state;
  const back = html("a", { class: "end", href: page.link({ view: "overview" }) }, "Back");
  if (work.length === 0) return { content: blank("The filters hide all of the work.") };
  if (only === "path") return { content: pathSection(page, MAX_GRID_CARDS, back) };
  const lanes = Object.entries(LANES)
    .map(([look, { title, looks }]) => {
      // The path already shows why its own steps wait.
      const place = (node) => (node.step && node.look !== "deadlocked" && look === "blocked" ? looks.length : looks.indexOf(node.look));
      const order = (a, b) => place(a) - place(b) || a.step - b.step || byImportance(a, b) || b.incoming.length - a.incoming.length;
      return { look, title, nodes: work.filter((node) => looks.includes(node.look)).sort(order) };
    })
    .filter((lane) => lane.nodes.length > 0);
  const chosen = lanes.find((lane) => lane.look === only);
  if (chosen) return { content: laneSection(page, chosen, MAX_GRID_CARDS, back, page.link({ view: "list" })) };

  const board = lanes.filter((lane, i) => lane.look !== "done" || i < 3);
  const edges = edgesAmong(page.shown.slice(0, MAX_SMALL_GRAPH));
  const isSmall = page.shown.length <= MAX_SMALL_GRAPH && edges.length > 0;
  const path = pathSection(page);
  const rows = page.isNarrow || isSmall ? 3 : clamp(Math.floor((page.room.height - (path ? 190 : 0)) / 78), 4, 9);
  const most = rows * Math.max(Math.floor(page.room.width / board.length / 260), 1);
  const cards = cardsOf(isSmall ? page.shown : []);
  const sections = board.map((lane) => laneSection(page, lane, most, null, page.link({ view: "overview", only: lane.look })));
  return {
    content: [
      work.every(isFinished) && !page.isFiltered && heading("All of the work in this page is finished", countOf(work)),
      !page.isNarrow && path,
      html("div", { class: "board" }, sections),
      page.isNarrow && path,
      isSmall && !page.isNarrow && [heading("How it fits together"), drawGraph(page, cards, liftEdges(cards, edges))],
    ],
  };
}

function laneSection(page, { look, title, nodes }, most, back, moreHref) {
  const head = heading(
    title,
    numeral(nodes.length),
    back ??
      (nodes.length > most && html("a", { class: "end", href: moreHref, "data-key": `lane ${look}` }, `Show all ${numeral(nodes.length)}`)),
  );
  head.prepend(icon(`mark-${look}`));
  head.dataset.look = look;
  const cards = cardsOf(nodes.slice(0, most));
  if (back && nodes.length > most) cards.push({ name: `${numeral(nodes.length - most)} more in the list`, href: moreHref });
  return html("section", {}, head, drawGrid(page, cards));
}

// pathSection draws at most so many steps, or else two rows of them.
function pathSection(page, most, back) {
  const { name, nodes } = page.graph.path;
  const steps = nodes.filter(page.isShown);
  if (steps.length === 0) return null;
  const { minWidth, height } = cardSize(cardsOf(steps));
  const across = page.room.width + 34;
  const columns = Math.max(Math.floor(across / (minWidth + 34)), 1);
  const limit = most ?? Math.max(2 * columns, 4);
  const width = Math.floor(Math.min(across / Math.min(columns, steps.length) - 34, columns === 1 ? across : 330));
  const cards = cardsOf(steps.slice(0, steps.length > limit ? limit - 1 : limit));
  for (const card of cards) card.tag = String(nodes.indexOf(card.node) + 1);
  if (cards.length < steps.length) {
    const href = page.link(back ? { view: "list", sort: "path" } : { view: "overview", only: "path" });
    cards.push({ name: plural(steps.length - cards.length, "more step"), href });
  }
  const edges = cards.slice(1).map((from, i) => ({
    from,
    to: cards[i],
    kind: "depends_on",
    role: "dependency",
    highlighted: true,
    weak: !from.node || !needsOf(from.node).includes(cards[i].node),
  }));
  const hidden = steps.length < nodes.length ? `, ${numeral(nodes.length - steps.length)} hidden by filters` : "";
  const note = `${plural(nodes.length, "step")}${name === "critical path" ? "" : " in this page"}${hidden}; each waits for the one before`;
  const size = { width, height };
  const placed = { ...layOutChain(cards.length, size, page.room.width), card: size };
  return html("section", { class: "path" }, heading(capitalized(name), note, back), drawSheet(page, cards, edges, placed));
}
