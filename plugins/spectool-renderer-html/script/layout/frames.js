// Drawing groups of cards, each within a frame. A group is a number; 0 is none.
import { arrange, COLUMN_GAP } from "./arrange.js";
import { layOutLayers } from "./layered.js";
import { withoutGaps } from "./layers.js";
import { grouped, largest, listsOf, range } from "./lists.js";
import { gridBlock, joinBlocks } from "./pack.js";
import { routeBetween } from "./routes.js";

const PADDING = 12;
const HEADING = 34;
const MAX_DETOUR_WORK = 40000;

// arrangeGroups lays out each group by itself, and joins them by direct curves.
export function arrangeGroups(groups, ranks, arcs, options) {
  const card = { width: options.card.maxWidth, height: options.card.height };
  const within = { ...options, card: { ...options.card, minWidth: card.width }, room: { ...options.room } };
  within.room.width -= 2 * PADDING;
  const inner = grouped(
    range(arcs.length).filter((i) => groups[arcs[i].from] === groups[arcs[i].to]),
    (i) => groups[arcs[i].from],
  );
  const parts = linkedTogether(membersOf(groups), groups, arcs).map(([group, vertices]) => {
    const local = new Map(vertices.map((vertex, i) => [vertex, i]));
    const own = inner.get(group) ?? [];
    const links = own.map((i) => ({ ...arcs[i], from: local.get(arcs[i].from), to: local.get(arcs[i].to) }));
    return {
      group,
      vertices,
      arcs: own,
      block: padded(
        arrange(
          vertices.map((vertex) => ranks[vertex]),
          links,
          within,
        ),
      ),
    };
  });
  const whole = joinBlocks(parts, options.room.width, COLUMN_GAP);
  const obstacles = groups.length * arcs.length <= MAX_DETOUR_WORK ? whole.corners : [];
  arcs.forEach(({ from, to }, i) => (whole.routes[i] ??= routeBetween(whole.corners[from], whole.corners[to], card, obstacles)));
  return { ...whole, card, frames: framesOf(parts, whole.offsets).filter((frame) => frame.group > 0) };
}

// arrangeSteps draws the groups as columns, in order. Cards that no arc touches
// would make a column long, so if there are many they are packed below.
export function arrangeSteps(groups, ranks, arcs, { card: { maxWidth, height }, room }) {
  const card = { width: maxWidth, height };
  const touched = new Set(arcs.flatMap(({ from, to }) => [from, to]));
  const packs = groups.length - touched.size > 6;
  const vertices = range(groups.length).filter((vertex) => !packs || touched.has(vertex));
  const parts = [];
  const frames = [];
  if (vertices.length > 0) {
    const local = new Map(vertices.map((vertex, i) => [vertex, i]));
    const steps = stepsOf(groups, ranks, arcs);
    const links = arcs.map((arc) => ({ ...arc, from: local.get(arc.from), to: local.get(arc.to) }));
    const layers = withoutGaps(vertices.map((vertex) => steps[vertex]));
    const block = padded(layOutLayers(layers, links, { card, direction: "RL", gap: COLUMN_GAP + PADDING, room: room.height }));
    parts.push({ vertices, arcs: range(arcs.length), block });
    for (const [group, [first]] of membersOf(vertices.map((vertex) => groups[vertex]))) {
      frames.push({ group, x: block.corners[first][0] - PADDING, y: 0, width: card.width + 2 * PADDING, height: block.height });
    }
  }
  const width = Math.max(room.width, parts[0]?.block.width ?? 0);
  const linked = parts.length;
  for (const [group, members] of packs ? membersOf(groups) : []) {
    const loose = members.filter((vertex) => !touched.has(vertex));
    if (loose.length > 0)
      parts.push({ group, vertices: loose, arcs: [], block: padded(gridBlock(loose.length, card, width - 2 * PADDING)) });
  }
  const whole = joinBlocks(parts, width, 2 * PADDING);
  return { ...whole, card, frames: frames.concat(framesOf(parts, whole.offsets).slice(linked)).filter((frame) => frame.group > 0) };
}

// A vertex in no group stands just after the last thing that it needs.
function stepsOf(groups, ranks, arcs) {
  const steps = [...groups];
  const needs = listsOf(groups.length);
  for (const { from, to } of arcs) needs[from].push(to);
  for (const vertex of range(groups.length).sort((a, b) => ranks[a] - ranks[b])) {
    if (groups[vertex] === 0) steps[vertex] = Math.floor(largest(needs[vertex], (other) => steps[other])) + 0.5;
  }
  return steps;
}

// linkedTogether orders the groups so that each is followed by those that it has arcs with.
function linkedTogether(members, groups, arcs) {
  const ends = arcs.flatMap(({ from, to }) => [
    [groups[from], groups[to]],
    [groups[to], groups[from]],
  ]);
  const linked = grouped(ends, ([group]) => group);
  const order = new Set();
  for (const [first] of members) {
    if (order.has(first)) continue;
    const reached = new Set([first]);
    for (const group of reached) for (const [, other] of linked.get(group) ?? []) reached.add(other);
    for (const group of reached) order.add(group);
  }
  const byGroup = new Map(members);
  return [...order].map((group) => [group, byGroup.get(group)]);
}

function membersOf(groups) {
  return [...grouped(range(groups.length), (vertex) => groups[vertex])].sort(([a], [b]) => (a || Infinity) - (b || Infinity));
}

function framesOf(parts, offsets) {
  return parts.map(({ group, block }, i) => ({ group, x: offsets[i][0], y: offsets[i][1], width: block.width, height: block.height }));
}

function padded({ width, height, corners, routes }) {
  const moved = ([x, y]) => [x + PADDING, y + HEADING];
  return {
    width: width + 2 * PADDING,
    height: height + HEADING + PADDING,
    corners: corners.map(moved),
    routes: routes.map(({ curve, label }) => ({ curve: curve.map(moved), label: moved(label) })),
  };
}
