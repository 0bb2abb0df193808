// Ordering the slots of each row so that few arcs cross.
import { total } from "./lists.js";

const SWEEPS = 12;

// untangle sorts each row by the mean place of its neighbours, up and down in
// turn, and keeps the best order that it saw.
export function untangle(rows) {
  let best = rows.map((row) => [...row]);
  let fewest = countCrossings(rows);
  for (let sweep = 0; sweep < SWEEPS && fewest > 0; sweep++) {
    const [side, sequence] = sweep % 2 === 0 ? ["below", rows] : ["above", rows.toReversed()];
    for (const row of sequence) sortRow(row, side);
    for (const row of sequence) swapNeighbours(row);
    const crossings = countCrossings(rows);
    if (crossings < fewest) {
      best = rows.map((row) => [...row]);
      fewest = crossings;
    }
  }
  best.forEach((row, layer) => numberSlots((rows[layer] = row)));
}

function numberSlots(row) {
  row.forEach((slot, index) => (slot.index = index));
}

// A slot with no neighbour on that side keeps its place.
function sortRow(row, side) {
  const movable = row.filter((slot) => slot[side].length > 0);
  const sorted = movable.map((slot) => [total(slot[side], (other) => other.index) / slot[side].length, slot]).sort(([a], [b]) => a - b);
  movable.forEach((slot, i) => (row[slot.index] = sorted[i][1]));
  numberSlots(row);
}

function swapNeighbours(row) {
  for (let i = 1; i < row.length; i++) {
    let gain = 0;
    for (const side of ["below", "above"]) {
      for (const a of row[i - 1][side]) for (const b of row[i][side]) gain += Math.sign(a.index - b.index);
    }
    if (gain > 0) [row[i - 1], row[i]] = [row[i], row[i - 1]];
  }
  numberSlots(row);
}

// countCrossings counts the inversions between each two rows, with a Fenwick tree.
export function countCrossings(rows) {
  let crossings = 0;
  for (let layer = 1; layer < rows.length; layer++) {
    const size = rows[layer - 1].length;
    const tree = new Uint32Array(size + 1);
    for (const { below } of rows[layer]) {
      for (const { index } of below) for (let i = size - index - 1; i > 0; i -= i & -i) crossings += tree[i];
      for (const { index } of below) for (let i = size - index; i <= size; i += i & -i) tree[i]++;
    }
  }
  return crossings;
}
