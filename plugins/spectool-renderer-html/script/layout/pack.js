// Putting blocks, or cards with no arcs, side by side.
import { largest, range } from "./lists.js";

// shelve fills rows of a width from left to right, and returns each block's offset.
export function shelve(blocks, width, gap) {
  let x = 0;
  let y = 0;
  let bottom = 0;
  const offsets = blocks.map((block) => {
    if (x > 0 && x + block.width > width) {
      x = 0;
      y = bottom + gap;
    }
    const offset = [x, y];
    x += block.width + gap;
    bottom = Math.max(bottom, y + block.height);
    return offset;
  });
  return { offsets, width: largest(range(blocks.length), (i) => offsets[i][0] + blocks[i].width), height: bottom };
}

export function gridBlock(count, card, width) {
  const { offsets, ...size } = shelve(new Array(count).fill(card), width, 12);
  return { ...size, corners: offsets, routes: [] };
}

// joinBlocks makes one block of parts, each of which is {block, vertices, arcs}:
// a block, and the indexes that its corners and routes have in the whole.
export function joinBlocks(parts, width, gap) {
  const { offsets, ...size } = shelve(
    parts.map((part) => part.block),
    width,
    gap,
  );
  const corners = [];
  const routes = [];
  parts.forEach(({ block, vertices, arcs }, p) => {
    const moved = ([x, y]) => [x + offsets[p][0], y + offsets[p][1]];
    vertices.forEach((vertex, i) => (corners[vertex] = moved(block.corners[i])));
    arcs.forEach((arc, i) => (routes[arc] = { curve: block.routes[i].curve.map(moved), label: moved(block.routes[i].label) }));
  });
  return { ...size, corners, routes, offsets };
}
