// Fitting a graph to a window. Its cards keep their size, so a large graph grows downwards.
// An arc is {from, to, weight, style}. One of weight 0 is drawn, but puts nothing in order.
import { isHorizontal, layOutLayers } from "./layered.js";
import { assignLayers } from "./layers.js";
import { clamp, grouped, largest, listsOf, range } from "./lists.js";
import { gridBlock, joinBlocks } from "./pack.js";

export const COLUMN_GAP = 46;
const ROW_GAP = 40;
const PART_GAP = 26;

// arrange returns a block and the size of its cards. The card's width lies between
// minWidth and maxWidth. With no direction given, arrows run leftwards if the layers
// then fit the room, and otherwise in the direction upright, which comes first if it is downwards.
export function arrange(ranks, arcs, { card: { minWidth, maxWidth, height }, room, direction, upright }) {
  const { parts, loose } = connectedParts(ranks, arcs);
  const columns = largest(parts, (part) => largest(layersOf(part, Infinity)) + 1);
  const attempt = (way, width) => {
    const card = { width: Math.floor(clamp(width, minWidth, maxWidth)), height };
    const laid = parts.map((part) => ({ ...part, block: layOutPart(part, card, way, room) }));
    const across = Math.max(
      room.width,
      largest(laid, (part) => part.block.width),
    );
    if (loose.length > 0) laid.push({ vertices: loose, arcs: [], block: gridBlock(loose.length, card, across) });
    return { ...joinBlocks(laid, across, PART_GAP), card };
  };
  const sideways = () => attempt(direction || "RL", (room.width + COLUMN_GAP) / Math.max(columns, 1) - COLUMN_GAP);
  if (isHorizontal(direction)) return sideways();
  const level = !direction && columns * (minWidth + COLUMN_GAP) - COLUMN_GAP <= room.width && sideways();
  const fits = (block) => block && block.height <= room.height && block.width <= room.width;
  if (fits(level) && upright !== "TB") return level;
  const standing = attempt(direction || upright, room.width < 3 * minWidth ? minWidth : (minWidth + maxWidth) / 2);
  if (fits(standing)) return standing;
  return level && level.width <= room.width && level.height <= 1.3 * standing.height ? level : standing;
}

function layersOf({ ranks, links }, capacity) {
  const ordering = links.filter((arc) => arc.weight > 0);
  const held = new Set(ordering.flatMap((arc) => [arc.from, arc.to]));
  return assignLayers(
    ranks,
    links.filter((arc) => arc.weight > 0 || !held.has(arc.from) || !held.has(arc.to)),
    capacity,
  );
}

function layOutPart(part, card, direction, room) {
  if (isHorizontal(direction)) {
    const layers = layersOf(part, Infinity);
    const gap = spaciousGap(layers, card.width, room.width, COLUMN_GAP);
    return layOutLayers(layers, part.links, { card, direction, gap, room: room.height });
  }
  // Lanes take room too, so fewer cards may fit in a row than it seems.
  const most = Math.max(Math.floor(room.width / (card.width + 14)), 1);
  let narrowest;
  for (let capacity = most; capacity >= Math.max(most - 2, 1); capacity--) {
    const layers = layersOf(part, capacity);
    const gap = spaciousGap(layers, card.height, room.height, ROW_GAP);
    const block = layOutLayers(layers, part.links, { card, direction, gap, room: room.width });
    if (!narrowest || block.width < narrowest.width) narrowest = block;
    if (block.width <= room.width) break;
  }
  return narrowest;
}

// spaciousGap widens the gap between layers where there is room to spare, since gentle curves are easier to follow.
function spaciousGap(layers, depth, room, least) {
  const count = largest(layers) + 1;
  return Math.floor(clamp((room - count * depth) / Math.max(count - 1, 1), least, count > 2 ? 1.7 * least : 1.3 * least));
}

// connectedParts returns the parts, largest first, and the vertices that no arc touches.
// A part's ranks and links count its own vertices from 0.
function connectedParts(ranks, arcs) {
  const neighbours = listsOf(ranks.length);
  const first = new Array(ranks.length);
  const local = new Array(ranks.length);
  for (const { from, to } of arcs) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const [loose, linked] = [true, false].map((alone) => range(ranks.length).filter((vertex) => (neighbours[vertex].length === 0) === alone));
  for (const start of linked) {
    if (first[start] !== undefined) continue;
    const reached = new Set([start]);
    for (const vertex of reached) {
      first[vertex] = start;
      for (const other of neighbours[vertex]) reached.add(other);
    }
  }
  const arcsOf = grouped(range(arcs.length), (i) => first[arcs[i].from]);
  const parts = [...grouped(linked, (vertex) => first[vertex])].map(([start, vertices]) => {
    vertices.forEach((vertex, i) => (local[vertex] = i));
    const links = arcsOf.get(start).map((i) => ({ ...arcs[i], from: local[arcs[i].from], to: local[arcs[i].to] }));
    return { vertices, arcs: arcsOf.get(start), ranks: vertices.map((vertex) => ranks[vertex]), links };
  });
  return { parts: parts.sort((a, b) => b.vertices.length - a.vertices.length), loose };
}
