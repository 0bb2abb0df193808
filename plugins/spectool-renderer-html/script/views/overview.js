// Where the project stands: the lists of spectool status, the work that waits, and the critical path.
import { drawCard, drawGrid } from "../draw/cards.js";
import { html, icon } from "../draw/dom.js";
import { blank, heading } from "../draw/parts.js";
import { drawGraph } from "../draw/sheet.js";
import { grouped } from "../layout/lists.js";
import { hidingAllBut } from "../model/filters.js";
import { edgesAmong, findWork, isFinished, isWork, LOOKS } from "../model/graph.js";
import { cardsOf, liftEdges } from "../model/umbrellas.js";
import { numeral, plural } from "../model/words.js";
import { byRank } from "../model/work.js";

const MAX_SMALL_GRAPH = 20;
const FIRST_CARDS = 5;
const MAX_LANE_CARDS = 500;

// The look of each of status's lists, for its heading.
const LIST_LOOKS = {
  active: "active",
  next: "ready",
  bottlenecks: "blocked",
  closable: "close",
  stuck: "deadlocked",
  built: "verify",
  stalled: "stalled",
  set_aside: "aside",
  in_flight: "taken",
};

export function overviewView(page) {
  const work = page.shown.filter(isWork);
  if (work.length === 0) return { content: blank("The filters hide all of the work.") };
  const lanes = lanesOf(page, work);
  const back = html("a", { class: "end", href: page.link({ view: "overview" }), "data-up": true }, "Back");
  if (page.state.only === "path") return { content: pathSection(page, MAX_LANE_CARDS, back) };
  const chosen = lanes.find((lane) => lane.name === page.state.only);
  if (chosen) return { content: laneSection(page, chosen, MAX_LANE_CARDS, back) };

  const isSmall = page.shown.length <= MAX_SMALL_GRAPH && !page.isNarrow;
  const cards = cardsOf(isSmall ? page.shown : []);
  const edges = liftEdges(cards, edgesAmong(cards.map((card) => card.node)));
  const columns = page.isNarrow ? 1 : Math.max(Math.floor(page.room.width / 300), 1);
  const most = page.isNarrow ? 3 : FIRST_CARDS * Math.max(Math.floor(columns / lanes.length), 1);
  return {
    content: html(
      "div",
      { class: "overview" },
      summarySection(page, work),
      html(
        "div",
        { class: "board" },
        lanes.map((lane) => laneSection(page, lane, most)),
      ),
      pathSection(page, page.isNarrow ? 4 : 2 * columns),
      edges.length > 0 && [heading("How it fits together"), drawGraph(page, cards, edges)],
    ),
  };
}

// lanesOf returns {name, title, look, cards} for each list that has something to show.
function lanesOf(page, work) {
  const { graph } = page;
  const cardOf = ({ id, title, remark = "" }, isBranch) => {
    const node = !isBranch && findWork(graph, id);
    if (!node) return { name: id, caption: title, remark, look: "taken" };
    return page.isShown(node) && { node, nodes: [node], remark };
  };
  const lanes = graph.lists
    .filter(({ name }) => name !== "critical_path")
    .map(({ name, title, rows }) => ({
      name,
      title,
      look: LIST_LOOKS[name] ?? "open",
      cards: rows.map((row) => cardOf(row, name === "in_flight")).filter(Boolean),
    }));
  const listed = new Set(
    lanes
      .filter(({ name }) => name !== "bottlenecks")
      .flatMap(({ cards }) => cards.flatMap(({ node }) => [node, node?.kind === "task" && node.owner])),
  );
  // Status lists tasks in place of some specs, and no work that waits. Such work still needs a place.
  const specs = work.filter((node) => node.kind === "spec" || !node.owner);
  const lane = (name, title, nodes) => ({ name, title, look: name, cards: cardsOf(nodes.sort(byRank)) });
  const unlisted = (...looks) => specs.filter((node) => looks.includes(node.look) && !listed.has(node));
  const afterReady = lanes.findIndex(({ name }) => name === "next") + 1;
  lanes.splice(afterReady, 0, lane("blocked", "Waiting", unlisted("blocked", "held", "deadlocked")));
  lanes.push(lane("open", "Other open work", unlisted("active", "ready", "open", "taken", "verify", "close", "stalled", "aside")));
  const filled = lanes.filter(({ cards }) => cards.length > 0);
  const finished = specs.filter(isFinished).reverse();
  return filled.length < 3 && finished.length > 0 ? [...filled, lane("done", "Finished", finished)] : filled;
}

function summarySection(page, work) {
  const specs = work.filter((node) => node.kind === "spec");
  if (specs.length === 0) return null;
  const byLook = grouped(specs, (node) => node.look);
  const looks = Object.keys(LOOKS).filter((look) => byLook.has(look));
  const segment = (look) => {
    const count = byLook.get(look).length;
    const href = page.link({ view: "list", hide: hidingAllBut(page.graph, [look]) });
    const element = html("a", { "data-look": look, href, tabindex: -1, title: `${LOOKS[look]}: ${numeral(count)}` });
    element.style.flexGrow = count;
    return element;
  };
  const finished = specs.filter(isFinished).length;
  const title =
    finished > 0 ? `${numeral(finished)} of ${plural(specs.length, "spec")} finished` : `${plural(specs.length, "unfinished spec")}`;
  return html(
    "section",
    { class: "standing" },
    html("h2", {}, title),
    html("div", { class: "shares", "aria-hidden": true }, looks.map(segment)),
    !page.isFiltered && html("p", { class: "muted" }, page.graph.summary.join(" ")),
  );
}

function laneSection(page, { name, look, title, cards }, most, back) {
  const all = html("a", { class: "end", href: page.link({ view: "overview", only: name }), "data-key": `lane ${name}` }, "Show all");
  const head = heading(title, numeral(cards.length), back ?? (cards.length > most && all));
  head.prepend(icon(`mark-${look}`));
  head.dataset.look = look;
  const shown = cards.slice(0, most);
  if (back && cards.length > most) {
    const looks = cards.map(({ node }) => (node?.owner ?? node)?.look);
    shown.push({
      name: `${numeral(cards.length - most)} more in the list`,
      href: page.link({ view: "list", hide: hidingAllBut(page.graph, looks) }),
    });
  }
  return html("section", { "data-lane": name }, head, drawGrid(page, shown));
}

// pathSection gives at most so many steps, the first to do first.
function pathSection(page, most, back) {
  const { path } = page.graph;
  const steps = path.filter(page.isShown);
  if (steps.length === 0) return null;
  const all = html("a", { class: "end", href: page.link({ view: "overview", only: "path" }), "data-key": "lane path" }, "Show all");
  const hidden = steps.length < path.length ? `, ${numeral(path.length - steps.length)} hidden by filters` : "";
  const step = (node) => html("li", {}, drawCard(page, { node, nodes: [node], tag: String(node.step) }));
  return html(
    "section",
    { class: "path" },
    heading("Critical path", `${plural(path.length, "step")}, in the order to do them${hidden}`, back ?? (steps.length > most && all)),
    html("ol", { class: "grid steps", "data-roving": true }, steps.slice(0, most).map(step)),
  );
}
