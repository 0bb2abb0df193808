// Cards. One stands for a node, {node, nodes}; for a folder, {folder, name, nodes}; or for what is left out, {name}.
// It may also have an href, a tag, a remark, a look of its own, and a fold: the link that opens or closes it.
import { grouped } from "../layout/lists.js";
import { CHANGES, isPath, isUnfinished, isWork, LOOKS } from "../model/graph.js";
import { labelOf, ownId, plural, progressWords } from "../model/words.js";
import { waitOf } from "../model/work.js";
import { classes, html, icon } from "./dom.js";
import { markOf, meter } from "./parts.js";

export function cardLabel(card) {
  const { node } = card;
  // A card clips the end of a long id, so a task leads with its own part of it.
  if (node && ownId(node) !== node.id) return { ...labelOf(node), caption: `${ownId(node)} · ${node.owner.id}` };
  if (node) return card.label ?? labelOf(node);
  return { name: card.name, caption: card.folder ? countOf(card.nodes) : (card.caption ?? "") };
}

// countOf counts nodes by their kinds, if they have only one or two.
export function countOf(nodes) {
  const kinds = [...grouped(nodes, (node) => node.kind)];
  if (kinds.length === 0 || kinds.length > 2 || kinds.some(([kind]) => !kind)) return plural(nodes.length, "item");
  const nouns = { external: "package", missing: "missing target" };
  return kinds.map(([kind, some]) => plural(some.length, nouns[kind] ?? kind)).join(", ");
}

// The end of a long path says more than its start.
function pathEnd(path) {
  const segments = path.split("/");
  while (segments.length > 1 && segments.join("/").length > 24) segments.shift();
  return (segments.join("/") === path ? "" : "…/") + segments.join("/");
}

// drawCard notes the element in page.drawn, so that a selection can mark it.
export function drawCard(page, card, { withReason = false } = {}) {
  const { node, folder, fold } = card;
  const { name, caption } = cardLabel(card);
  const reason = card.remark ?? (node && waitOf(node));
  const progress = node && isUnfinished(node) && node.progress;
  const share = progress && progressWords(progress);
  const tag = card.tag ?? CHANGES[node?.change];
  const href = card.href ?? (node && page.select(node));
  const face = html(
    "a",
    {
      class: "face",
      href,
      draggable: "false",
      tabindex: !href && -1,
      "data-key": node ? `node ${node.id}` : `card ${name}`,
      "data-id": node?.id,
      title: [name, caption, node && !isPath(node) && LOOKS[node.look], reason, share].filter(Boolean).join("\n"),
    },
    node ? markOf(node) : (folder || card.look) && icon(`mark-${card.look ?? "folder"}`),
    html(
      "span",
      { class: "words" },
      html("span", { class: "name" }, name),
      caption &&
        html(
          "span",
          { class: classes({ caption: true, literal: node && isWork(node) }) },
          node && node.kind !== "folder" && isPath(node) ? pathEnd(caption) : caption,
        ),
      withReason && (reason || share) && html("span", { class: "reason" }, reason || share),
    ),
  );
  const element = html(
    "div",
    {
      class: classes({ card: true, more: !node && !folder && !card.look, highlighted: node?.highlighted, focus: node?.focus }),
      "data-look": node?.look ?? card.look ?? "code",
      "data-change": node?.change,
    },
    face,
    progress && progress.done > 0 && progress.done < progress.total && meter(progress),
    tag && html("span", { class: "tag" }, tag),
    fold &&
      html(
        "a",
        { class: "fold", href: fold.href, "aria-expanded": String(fold.isOpen), "data-key": `fold ${node.id}`, tabindex: -1 },
        `${fold.isOpen ? "−" : "+"} ${plural(card.parts, "part")}`,
      ),
  );
  page.drawn.push({ card, element });
  return element;
}

export function drawGrid(page, cards) {
  return html(
    "div",
    { class: "grid", "data-roving": true },
    cards.map((card) => drawCard(page, card, { withReason: true })),
  );
}

// cardSize suits the longest of the labels, so that short names do not get large cards.
export function cardSize(cards) {
  const labels = cards.map(cardLabel);
  const lengths = labels.map(({ name }) => name.length).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.9)] ?? 0;
  const isCode = cards.every(({ node }) => !node || !isWork(node));
  const wanted = Math.max(usual * 7.1, ...labels.slice(0, 50).map(({ caption }) => Math.min(caption.length, 18) * 6.4)) + 46;
  if (wanted <= (isCode ? 250 : 210)) return { minWidth: Math.max(wanted, 112), maxWidth: Math.max(wanted + 16, 150), height: 46 };
  return { minWidth: 190, maxWidth: 270, height: 62 };
}
