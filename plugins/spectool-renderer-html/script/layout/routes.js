// Turning tracks into curves. A point is [along, across]: along counts through the layers.
// A curve is its start, and then three points for each cubic piece.
import { grouped, total } from "./lists.js";

const PORT_GAP = 15;
const STUB = 7;

// routeTracks returns for each track its curve, from tail to head, and a spot for a label.
export function routeTracks(tracks, { depth, breadth, gap }) {
  const start = (slot) => slot.layer * (depth + gap);
  const ports = spreadPorts(tracks, breadth);
  return tracks.map((track, t) => {
    const { slots, headIsLow, sharesTail } = track,
      [lowPort, highPort] = ports[t];
    const curve = [[start(slots[0]) + depth, lowPort]],
      middles = [];
    if (slots[0].layer === slots[1].layer) {
      const [side] = curve[0],
        reach = side + gap * 0.6;
      curve.push([reach, lowPort], [reach, highPort], [side, highPort]);
      return { curve: curve.reverse(), label: [side + gap * 0.45, (lowPort + highPort) / 2] };
    }
    for (let i = 1; i < slots.length; i++) {
      const isLast = i === slots.length - 1;
      if (i === 1) lineTo(curve, [curve[0][0] + STUB, lowPort]);
      const [along, across] = curve.at(-1),
        end = [start(slots[i]) - (isLast ? STUB : 0), isLast ? highPort : slots[i].center];
      const middle = (along + end[0]) / 2;
      curve.push([middle, across], [middle, end[1]], end);
      middles.push([middle, (across + end[1]) / 2]);
      lineTo(curve, [start(slots[i]) + (isLast ? 0 : depth), end[1]]);
    }
    // A label stands on the piece that no other arc shares.
    return { curve: headIsLow ? curve.reverse() : curve, label: sharesTail === headIsLow ? middles[0] : middles.at(-1) };
  });
}

function lineTo(curve, point) {
  curve.push(curve.at(-1), point, point);
}

// spreadPorts says where each track leaves its two cards. On one side of a card,
// the ports are in the order of the slots that they lead to.
function spreadPorts(tracks, breadth) {
  const ends = tracks.flatMap(({ slots, headIsLow, style }, t) => {
    const isFlat = slots[0].layer === slots[1].layer;
    return [
      { t, end: 0, card: slots[0], faces: "up", next: slots[1], kind: `${style} ${headIsLow}` },
      { t, end: 1, card: slots.at(-1), faces: isFlat ? "up" : "down", next: slots.at(-2), kind: `${style} ${!headIsLow}` },
    ];
  });
  const ports = tracks.map(() => []);
  for (const side of grouped(ends, ({ card, faces }) => `${card.layer} ${card.index} ${faces}`).values()) {
    let bundles = [...grouped(side, ({ next, kind }) => `${next.layer} ${next.index} ${kind}`).values()];
    const span = breadth - 22;
    // Where there is no room for an arrowhead each, arcs of one kind meet in one port.
    if ((bundles.length - 1) * 8 > span) bundles = [...grouped(side, ({ kind }) => kind).values()];
    const aim = (bundle) => total(bundle, ({ next }) => next.center) / bundle.length;
    const step = Math.min(PORT_GAP * Math.max(1, breadth / 100), span / Math.max(bundles.length - 1, 1));
    bundles
      .sort((a, b) => aim(a) - aim(b))
      .forEach((bundle, i) => {
        for (const { t, end, card } of bundle) ports[t][end] = card.center + (i - (bundles.length - 1) / 2) * step;
      });
  }
  return ports;
}

// routeBetween joins two cards directly, by the sides that face each other. Its points are [x, y].
export function routeBetween(tail, head, card) {
  const size = [card.width, card.height],
    axis = Math.abs(head[0] - tail[0]) > card.width ? 0 : 1;
  const sign = Math.sign(head[axis] - tail[axis]) || 1;
  const pointOf = (corner, out) => corner.map((at, i) => at + size[i] / 2 + (i === axis ? out : 0));
  const from = pointOf(tail, (sign * size[axis]) / 2),
    to = pointOf(head, (-sign * size[axis]) / 2);
  const label = from.map((at, i) => (at + to[i]) / 2);
  return { curve: [from, from.with(axis, label[axis]), to.with(axis, label[axis]), to], label };
}
