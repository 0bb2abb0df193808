// Giving each vertex a layer. What is needed lies in a lower one.
import { largest, listsOf, range } from "./lists.js";

// assignLayers follows the ranks, and puts at most capacity vertices in a layer.
export function assignLayers(ranks, arcs, capacity) {
  const below = listsOf(ranks.length);
  const above = listsOf(ranks.length);
  for (const { from, to } of arcs) {
    if (from === to) continue;
    const [low, high] = ranks[to] < ranks[from] ? [to, from] : [from, to];
    below[high].push(low);
    above[low].push(high);
  }
  const order = range(ranks.length).sort((a, b) => ranks[a] - ranks[b]);
  // A vertex with a long chain above it gets the first choice of a layer.
  const height = new Array(ranks.length);
  for (const vertex of order.toReversed()) height[vertex] = largest(above[vertex], (other) => height[other] + 1);
  order.sort((a, b) => height[b] - height[a]);

  const layers = new Array(ranks.length);
  const sizes = new Array(ranks.length).fill(0);
  for (const vertex of order) {
    let layer = largest(below[vertex], (other) => layers[other] + 1);
    while (sizes[layer] >= capacity) layer++;
    layers[vertex] = layer;
    sizes[layer]++;
  }
  // Moving up shortens the arcs of a vertex that has more of them above than below.
  for (const vertex of order.toReversed()) {
    if (above[vertex].length <= below[vertex].length) continue;
    let layer = above[vertex].reduce((least, other) => Math.min(least, layers[other]), Infinity) - 1;
    while (layer > layers[vertex] && sizes[layer] >= capacity) layer--;
    sizes[layers[vertex]]--;
    sizes[layer]++;
    layers[vertex] = layer;
  }
  return withoutGaps(layers);
}

// withoutGaps renumbers any numbers as 0, 1, 2 and so on.
export function withoutGaps(layers) {
  const numbers = new Map([...new Set(layers)].sort((a, b) => a - b).map((layer, number) => [layer, number]));
  return layers.map((layer) => numbers.get(layer));
}
