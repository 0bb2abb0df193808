// One group of nodes that lie on cycles, with the edges to cut.
import { countOf } from "../draw/cards.js";
import { html } from "../draw/dom.js";
import { blank, edgeEntry, entryList, heading, nodeEntry, part } from "../draw/parts.js";
import { arcsOf, drawGraph, ranksFor, thinned } from "../draw/sheet.js";
import { loopOf, sampleOf } from "../model/cycles.js";
import { cardsOf, liftEdges } from "../model/umbrellas.js";
import { labelOf, numeral, plural } from "../model/words.js";

const MAX_WHOLE_GROUP = 30;
const MAX_SAMPLE = 20;

export function cyclesView(page) {
  const groups = page.graph.cycles.map((group, i) => ({ ...group, number: i + 1 })).filter((group) => group.nodes.some(page.isShown));
  if (groups.length === 0) return { content: blank("The filters hide every cycle.") };
  const group = groups.find(({ number }) => String(number) === page.state.in) ?? groups[0];
  const cut = group.cuts[page.state.cut - 1];
  const here = (changes) => page.link({ view: "cycles", in: String(group.number), ...changes });
  const chosen = cut ? loopOf(cut) : group.nodes.length > MAX_WHOLE_GROUP ? sampleOf(group, MAX_SAMPLE) : group.edges;
  const cards = cardsOf([...new Set(chosen.flatMap(({ from, to }) => [from, to]))].filter(page.isShown));
  const edges = liftEdges(cards, chosen);
  const arcs = arcsOf(cards, edges);
  const ranks = ranksFor(cards, arcs);
  // Every edge here is on a cycle, so red is kept for the few that run backwards.
  edges.forEach((edge, i) => (edge.inCycle = ranks[arcs[i].to] >= ranks[arcs[i].from]));
  const { drawn, toggle } = thinned(page, cards, edges, ranks);

  const size = countOf(group.nodes) + (group.cuts.length > 0 ? `, ${plural(group.cuts.length, "cut")}` : "") + harmlessness(group);
  const title = cut
    ? `The loop that ${labelOf(cut.from).name} → ${labelOf(cut.to).name} closes`
    : groups.length > 1
      ? `Group ${group.number} of ${page.graph.cycles.length}`
      : "One group of cycles";
  const note = size + (cards.length < group.nodes.length ? `; ${numeral(cards.length)} of them are drawn` : "");
  const action = cut ? html("a", { class: "end", href: here({}), "data-up": true }, "Show the group") : toggle;
  const groupEntry = (other) =>
    html(
      "a",
      {
        class: "entry",
        href: here({ in: String(other.number) }),
        "aria-current": other === group,
        "data-key": `group ${other.number}`,
      },
      html("b", {}, String(other.number)),
      html("span", {}, countOf(other.nodes) + harmlessness(other)),
      html(
        "span",
        {},
        other.nodes
          .slice(0, 4)
          .map((node) => labelOf(node).name)
          .join(", "),
      ),
    );
  const cutEntry = (edge, i) =>
    edgeEntry(edge, { href: here({ cut: String(i + 1) }), "aria-current": edge === cut, "data-key": `cut ${i}` });
  return {
    zooms: true,
    marks: "neighbours",
    cycleName: "closes a cycle",
    content: [heading(title, note, action), html("div", { class: "centered" }, drawGraph(page, cards, drawn, ranks))],
    aside: [
      group.cuts.length > 0 &&
        part(
          "Cuts",
          numeral(group.cuts.length),
          html("p", {}, "Without these the group has no cycle. The best is first. Choose one to see its loop."),
          entryList(group.cuts, Math.max(10, Number(page.state.cut) || 0), cutEntry),
        ),
      groups.length > 1 && part("Groups", numeral(groups.length), entryList(groups, Math.max(8, groups.indexOf(group) + 1), groupEntry)),
      part(
        "Members",
        numeral(group.nodes.length),
        entryList(group.nodes.filter(page.isShown), 8, (node) => nodeEntry(node, "a", { href: page.select(node) })),
      ),
    ],
  };
}

function harmlessness(group) {
  return group.harmless ? ", harmless at run time" : "";
}
