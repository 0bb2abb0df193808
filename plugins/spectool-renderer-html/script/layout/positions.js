// Moving the slots along their rows, so that arcs run as straight as they can.
import { clamp, largest, total } from "./lists.js";

const CARD_GAP = 14;
const LANE_GAP = 9;
const ROUNDS = 10;

// placeSlots sets the centre of each slot, and returns the breadth of the whole.
// That is more than room only if one row needs more.
export function placeSlots(rows, cardBreadth, room) {
  const half = (slot) => (slot.isLane ? LANE_GAP : cardBreadth + CARD_GAP) / 2;
  const packed = rows.map((row) => {
    let edge = 0;
    return row.map((slot) => (edge += 2 * half(slot)) - half(slot));
  });
  const lengths = rows.map((row, layer) => packed[layer].at(-1) + half(row.at(-1)));
  const breadth = clamp(room, largest(lengths), 1.5 * largest(lengths));
  rows.forEach((row, layer) => row.forEach((slot, i) => (slot.center = packed[layer][i] + (breadth - lengths[layer]) / 2)));
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < rows.length; step++) {
      const layer = round % 2 === 0 ? step : rows.length - 1 - step;
      settleRow(rows[layer], packed[layer], breadth - lengths[layer]);
    }
  }
  straightenLanes(rows, half, breadth);
  // Settling would take many rounds to straighten a long chain.
  for (const [slot, other] of rows) {
    if (!other && slot.below.length === 1 && slot.above.length <= 1)
      slot.center = clamp(slot.below[0].center, half(slot), breadth - half(slot));
  }
  const start = breadth - largest(rows, (row) => breadth - row[0].center + half(row[0]));
  for (const row of rows) for (const slot of row) slot.center -= start;
  return largest(rows, (row) => row.at(-1).center + half(row.at(-1)));
}

// straightenLanes lines up each run of lanes as far as their neighbours in the rows allow.
function straightenLanes(rows, half, breadth) {
  const seen = new Set();
  for (const first of rows.flat().filter((slot) => slot.isLane)) {
    const run = [];
    let low = -Infinity;
    let high = Infinity;
    for (let lane = first; lane && !seen.has(lane); lane = lane.above.find((slot) => slot.isLane)) {
      const [before, after] = [-1, 1].map((step) => rows[lane.layer][lane.index + step]);
      const from = Math.max(low, (before ? before.center + half(before) : 0) + half(lane));
      const to = Math.min(high, (after ? after.center - half(after) : breadth) - half(lane));
      if (from > to + 0.01) break;
      low = from;
      high = to;
      run.push(lane);
      seen.add(lane);
    }
    const center = clamp(total(run, (lane) => lane.center) / run.length, low, high);
    for (const lane of run) lane.center = center;
  }
}

// settleRow puts each slot as near its neighbours as its order allows. Slots that
// would overlap are pooled, and move as one block.
function settleRow(row, packed, slack) {
  const blocks = [];
  row.forEach((slot, i) => {
    const { center, weight } = wishOf(slot);
    const block = { shift: center - packed[i], weight, size: 1 };
    while (blocks.length > 0 && blocks.at(-1).shift >= block.shift) {
      const before = blocks.pop();
      block.shift = (block.shift * block.weight + before.shift * before.weight) / (block.weight + before.weight);
      block.weight += before.weight;
      block.size += before.size;
    }
    blocks.push(block);
  });
  let i = 0;
  for (const { shift, size } of blocks) for (const end = i + size; i < end; i++) row[i].center = packed[i] + clamp(shift, 0, slack);
}

// Lanes pull hardest on each other, since a bend in a long arc shows most.
function wishOf(slot) {
  let weight = 0.001;
  let sum = weight * slot.center;
  for (const side of [slot.below, slot.above]) {
    for (const other of side) {
      const pull = slot.isLane && other.isLane ? 8 : slot.isLane || other.isLane ? 1 : 2;
      sum += pull * other.center;
      weight += pull;
    }
  }
  return { center: sum / weight, weight };
}
