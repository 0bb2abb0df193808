// Turning tracks into curves. A point is [along, across]: along counts through the layers.
// A curve is its start, and then three points for each cubic piece.
import { grouped, range, total } from "./lists.js";

const PORT_GAP = 15;
const STUB = 7;

// routeTracks returns for each track its curve, from tail to head, and a spot for a label.
export function routeTracks(tracks, { depth, breadth, gap }) {
  const start = (slot) => slot.layer * (depth + gap);
  const ports = spreadPorts(tracks, breadth);
  return tracks.map((track, t) => {
    const { slots, headIsLow, sharesTail } = track;
    const [lowPort, highPort] = ports[t];
    const curve = [[start(slots[0]) + depth, lowPort]];
    const middles = [];
    if (slots[0].layer === slots[1].layer) {
      const [side] = curve[0];
      const reach = side + gap * 0.6;
      curve.push([reach, lowPort], [reach, highPort], [side, highPort]);
      return { curve: curve.reverse(), label: [side + gap * 0.45, (lowPort + highPort) / 2] };
    }
    for (let i = 1; i < slots.length; i++) {
      const isLast = i === slots.length - 1;
      if (i === 1) lineTo(curve, [curve[0][0] + STUB, lowPort]);
      const [along, across] = curve.at(-1);
      const end = [start(slots[i]) - (isLast ? STUB : 0), isLast ? highPort : slots[i].center];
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

// routeBetween joins two cards by the sides that face each other, or by a bow to one side if that
// passes behind fewer of the obstacles, which are the corners of cards. Its points are [x, y].
export function routeBetween(tail, head, card, obstacles) {
  const size = [card.width, card.height];
  const along = Math.abs(head[0] - tail[0]) > card.width ? 0 : 1;
  const sideOf = (corner, axis, sign) => corner.map((at, i) => at + (size[i] * (1 + (i === axis ? sign : 0))) / 2);
  const sign = Math.sign(head[along] - tail[along]) || 1;
  const from = sideOf(tail, along, sign);
  const to = sideOf(head, along, -sign);
  const middle = (from[along] + to[along]) / 2;
  const curves = [[from, from.with(along, middle), to.with(along, middle), to]];
  for (const reach of obstacles.length > 0 ? [36, -36, 72, -72] : []) {
    const [start, end] = [tail, head].map((corner) => sideOf(corner, 1 - along, Math.sign(reach)));
    const out = (reach > 0 ? Math.max : Math.min)(start[1 - along], end[1 - along]) + reach;
    if (out > -20) curves.push([start, start.with(1 - along, out), end.with(1 - along, out), end]);
  }
  const hidden = curves.map((curve) => {
    const points = range(15).map((i) => pointOn(curve, (i + 1) / 16));
    return obstacles.filter(([left, top]) => points.some(([x, y]) => x > left && x < left + card.width && y > top && y < top + card.height))
      .length;
  });
  const curve = curves[hidden.indexOf(Math.min(...hidden))];
  return { curve, label: pointOn(curve, 0.5) };
}

function pointOn([a, b, c, d], t) {
  const s = 1 - t;
  return a.map((_, i) => s ** 3 * a[i] + 3 * s * s * t * b[i] + 3 * s * t * t * c[i] + t ** 3 * d[i]);
}
