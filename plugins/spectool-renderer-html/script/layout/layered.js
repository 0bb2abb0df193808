// Drawing vertices that have their layers.
import { untangle } from "./crossings.js";
import { placeSlots } from "./positions.js";
import { routeTracks } from "./routes.js";
import { makeSlots } from "./slots.js";

export function isHorizontal(direction) {
  return direction === "RL" || direction === "LR";
}

// layOutLayers returns a block: its width and height, the top left corner of each
// card, and the route of each arc. The direction is the way that arrows run, and
// room is the space across it.
export function layOutLayers(layers, arcs, { card, direction, gap, room }) {
  const horizontal = isHorizontal(direction);
  const mirrored = direction === "LR" || direction === "TB";
  const [depth, breadth] = horizontal ? [card.width, card.height] : [card.height, card.width];
  const { rows, cards, tracks } = makeSlots(layers, arcs);
  untangle(rows);
  const across = placeSlots(rows, breadth, room);
  const bulges = arcs.some(({ from, to }) => layers[from] === rows.length - 1 && layers[to] === layers[from]);
  const along = rows.length * (depth + gap) - (bulges ? gap / 2 : gap);
  const turned = ([a, b]) => (horizontal ? [a, b] : [b, a]);
  const pointOf = ([a, b]) => turned([mirrored ? along - a : a, b]);
  const [width, height] = turned([along, across]);
  return {
    width,
    height,
    corners: cards.map((slot) => pointOf([slot.layer * (depth + gap) + (mirrored ? depth : 0), slot.center - breadth / 2])),
    routes: routeTracks(tracks, { depth, breadth, gap }).map(({ curve, label }) => ({ curve: curve.map(pointOf), label: pointOf(label) })),
  };
}
