// Filling the layers with slots: one for each card, and a lane wherever an arc passes through.
import { largest, listsOf } from "./lists.js";

// makeSlots returns the rows of slots, the slot of each vertex, and for each arc
// its track: its slots from the lower end to the higher. Long arcs of one style
// that share an end also share their lanes.
export function makeSlots(layers, arcs) {
  const rows = listsOf(largest(layers) + 1);
  const add = (layer, isLane) => {
    const slot = { layer, isLane, below: [], above: [], index: rows[layer].length, center: 0 };
    rows[layer].push(slot);
    return slot;
  };
  const cards = layers.map((layer) => add(layer, false));
  const endsOf = ({ from, to, style }) => [`from ${from} ${style}`, `to ${to} ${style}`];
  const uses = new Map();
  const lanes = new Map();
  for (const arc of arcs) {
    if (Math.abs(layers[arc.from] - layers[arc.to]) > 1) for (const end of endsOf(arc)) uses.set(end, (uses.get(end) ?? 0) + 1);
  }
  const tracks = arcs.map((arc) => {
    const [low, high] = layers[arc.to] <= layers[arc.from] ? [arc.to, arc.from] : [arc.from, arc.to];
    const [tail, head] = endsOf(arc);
    const sharesTail = uses.get(tail) > uses.get(head);
    const slots = [cards[low]];
    for (let layer = layers[low] + 1; layer < layers[high]; layer++) {
      const key = `${sharesTail ? tail : head} ${layer}`;
      if (!lanes.has(key)) lanes.set(key, add(layer, true));
      slots.push(lanes.get(key));
    }
    slots.push(cards[high]);
    for (let i = 1; i < slots.length && layers[low] < layers[high]; i++) {
      if (slots[i].below.includes(slots[i - 1])) continue;
      slots[i].below.push(slots[i - 1]);
      slots[i - 1].above.push(slots[i]);
    }
    return { slots, headIsLow: low === arc.to, sharesTail, style: arc.style };
  });
  return { rows, cards, tracks };
}
