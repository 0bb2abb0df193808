// One folder of code: what it holds, and the imports among those things.
import { cardLabel, countOf, drawGrid } from "../draw/cards.js";
import { html, icon } from "../draw/dom.js";
import { blank, edgeEntry, entryList, growing, heading, part } from "../draw/parts.js";
import { arcsOf, drawGraph, ranksFor, thinned } from "../draw/sheet.js";
import { total } from "../layout/lists.js";
import { contentsOf, edgesBetween, fileCards, folderKeyOf, folderName, folderTree, nodesIn, withoutLoneFolders } from "../model/folders.js";
import { dependentsOf } from "../model/graph.js";
import { labelOf, naturalOrder, numeral, plural } from "../model/words.js";

const MAX_DRAWN_CARDS = 48;
const MAX_LISTED_CARDS = 400;

export function foldersView(page) {
  const tree = folderTree(page.shown);
  const top = withoutLoneFolders(tree.get("/"));
  if (top.size === 0) return { content: blank("The filters hide all of the code.") };
  const asked = tree.get(page.state.in);
  const open = asked?.key.startsWith(top.key) || (asked && !top.parent) ? asked : top;
  const onlyFiles = page.state.only === "files" && open.own.length > 0;
  const cards = onlyFiles ? fileCards(open.own) : contentsOf(open);
  const nodes = onlyFiles ? open.own : nodesIn(open);
  for (const card of cards) nameCard(page, card, open);
  const edges = edgesBetween(cards);
  const arcs = arcsOf(cards, edges);
  const ranks = ranksFor(cards, arcs);
  // The files directly in a folder are no unit, so a loop through their card may be no cycle.
  const isUnit = (arc) => !cards[arc.from].isRest && !cards[arc.to].isRest;
  const unitRanks = ranksFor(cards, arcs.filter(isUnit));
  edges.forEach((edge, i) => (edge.inCycle = isUnit(arcs[i]) && unitRanks[arcs[i].to] > unitRanks[arcs[i].from]));
  const title = html("span", { class: "crumbs" }, crumbsOf(page, open, top, onlyFiles));
  const aside = folderPanel(
    page,
    tree,
    nodes,
    edges.filter((edge) => edge.inCycle),
  );
  const note = countOf(nodes) + (page.isFiltered ? " that the filters leave" : "") + (asked ? "" : `; none is in ${page.state.in}`);

  if (cards.length > MAX_DRAWN_CARDS || edges.length === 0 || (page.isNarrow && cards.length > 6)) {
    const listed = cards.toSorted((a, b) => Boolean(b.folder) - Boolean(a.folder) || naturalOrder(cardLabel(a).name, cardLabel(b).name));
    const more =
      listed.length > MAX_LISTED_CARDS
        ? [{ name: `${numeral(listed.length - MAX_LISTED_CARDS)} more in the list`, href: page.link({ view: "list" }) }]
        : [];
    const why = edges.length > 0 && !page.isNarrow ? ", too many to draw with their edges. Select one to see its own." : "";
    return { aside, content: [heading(title, note + why), drawGrid(page, listed.slice(0, MAX_LISTED_CARDS).concat(more))] };
  }
  const { drawn, toggle } = thinned(page, cards, edges, ranks);
  for (const edge of drawn) {
    edge.isCrowded = drawn.length > 12;
    if (edge.from.node && edge.to.node && edge.count === 1) delete edge.count;
  }
  return {
    aside,
    zooms: true,
    marks: "chains",
    cycleName: "against the main direction",
    content: [heading(title, note, toggle), html("div", { class: "centered" }, drawGraph(page, cards, drawn, ranks))],
  };
}

// A card's name starts from the open folder.
function nameCard(page, card, open) {
  const { folder, isRest, node } = card;
  if (folder) {
    const restName = folder.parent ? `Files in ${folderName(folder, folder.parent)}` : "Top-level files";
    card.name = isRest ? restName : folderName(folder, open);
    card.href = page.link({ view: "folders", in: folder.key, only: isRest ? "files" : "" });
  } else if (node.kind === "file") {
    const within = folderKeyOf(node) === open.key || folderKeyOf(node) === "/" ? "" : folderName({ key: folderKeyOf(node) }, open);
    const dependents = dependentsOf(node).length;
    card.label = { name: within + labelOf(node).name, caption: dependents > 0 ? `needed by ${numeral(dependents)}` : "" };
  }
}

function crumbsOf(page, open, top, onlyFiles) {
  const folders = [open];
  while (folders[0] !== top) folders.unshift(folders[0].parent);
  const crumbs = folders.map((folder, i) => {
    const name = folder.parent ? folderName(folder, folders[i - 1]) : "All code";
    if (folder === open && !onlyFiles) return html("span", {}, name);
    return html("a", { href: page.link({ view: "folders", in: folder.key }), "data-key": `crumb ${folder.key}`, "data-up": true }, name);
  });
  return [crumbs, onlyFiles && html("span", {}, "its own files")];
}

function folderPanel(page, tree, nodes, against) {
  const members = new Set(nodes);
  const countIn = (edge) => edge.count ?? 1;
  const count = total(against, countIn);
  const tally = (sum) => html("span", { class: "tally" }, numeral(sum));
  const wrongWay = (edge) =>
    html(
      "details",
      { open: against.length <= 3 },
      html("summary", {}, tally(countIn(edge)), `${cardLabel(edge.from).name} → ${cardLabel(edge.to).name}`),
      entryList(edge.edges, 5, (each) => edgeEntry(each, { href: page.link({ node: each.from.id }) })),
    );
  const outside = (title, side, end) => {
    const counts = new Map();
    for (const edge of nodes.flatMap((node) => node[side])) {
      const folder = edge.role === "dependency" && !members.has(edge[end]) && page.isShown(edge[end]) && tree.get(folderKeyOf(edge[end]));
      if (folder) counts.set(folder, (counts.get(folder) ?? 0) + (edge.count ?? 1));
    }
    return (
      counts.size > 0 &&
      part(
        title,
        plural(counts.size, "folder"),
        entryList(
          [...counts].sort((a, b) => b[1] - a[1]),
          6,
          ([folder, sum]) =>
            html(
              "a",
              { class: "entry", "data-look": "code", href: page.link({ view: "folders", in: folder.key }) },
              icon("mark-folder"),
              html("span", {}, tally(sum), folder.parent ? folderName(folder) : "(top folder)"),
            ),
        ),
      )
    );
  };
  const needed = nodes.map((node) => [node, dependentsOf(node).filter(page.isShown).length]).filter(([, sum]) => sum > 0);
  return [
    against.length > 0 &&
      part(
        "Against the main direction",
        plural(count, "import"),
        html("p", {}, "Without these, the folders and files drawn here would have no cycle."),
        growing(
          html("div", {}),
          against.toSorted((a, b) => countIn(a) - countIn(b)),
          8,
          wrongWay,
        ),
      ),
    outside("Needs, outside this folder", "outgoing", "to"),
    outside("Needed from outside by", "incoming", "from"),
    needed.length > 0 &&
      part(
        "Most needed",
        "",
        entryList(needed.sort((a, b) => b[1] - a[1]).slice(0, 8), 8, ([node, sum]) =>
          html(
            "a",
            { class: "entry", "data-look": node.look, href: page.link({ node: node.id }) },
            icon("mark-code"),
            html("span", {}, tally(sum), labelOf(node).name),
            html("span", { class: "literal" }, labelOf(node).caption),
          ),
        ),
      ),
  ];
}
