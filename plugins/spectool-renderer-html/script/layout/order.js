// Putting vertices in an order that as little weight as possible runs against.
// An arc is {from, to, weight}: the vertex from needs the vertex to.
import { grouped, listsOf, range } from "./lists.js";

const MAX_SIFTED = 150;

// ranksOf gives each vertex its place, with what is needed first. Only an arc on
// a cycle can lead to a later place.
export function ranksOf(count, arcs) {
  const group = cyclicGroups(count, arcs);
  const inner = grouped(
    arcs.filter(({ from, to }) => from !== to && group[from] === group[to]),
    (arc) => group[arc.from],
  );
  const ranks = new Array(count);
  let next = 0;
  for (const [number, members] of [...grouped(range(count), (vertex) => group[vertex])].sort(([a], [b]) => b - a)) {
    for (const vertex of members.length > 1 ? orderGroup(members, inner.get(number)) : members) ranks[vertex] = next++;
  }
  return ranks;
}

// cyclicGroups numbers the strongly connected components, dependents first, by Kosaraju's method.
export function cyclicGroups(count, arcs) {
  const needs = listsOf(count);
  const neededBy = listsOf(count);
  for (const { from, to } of arcs) {
    needs[from].push(to);
    neededBy[to].push(from);
  }
  const finished = [];
  const seen = new Uint8Array(count);
  for (let start = 0; start < count; start++) {
    const stack = seen[start] ? [] : [start];
    while (stack.length > 0) {
      const vertex = stack.at(-1);
      const next = needs[vertex].pop();
      seen[vertex] = 1;
      if (next === undefined) finished.push(stack.pop());
      else if (!seen[next]) stack.push(next);
    }
  }
  const group = new Array(count).fill(-1);
  finished.reverse().forEach((start, number) => {
    for (const stack = [start]; stack.length > 0;) {
      const vertex = stack.pop();
      if (group[vertex] >= 0) continue;
      group[vertex] = number;
      for (const other of neededBy[vertex]) stack.push(other);
    }
  });
  return group;
}

function orderGroup(members, arcs) {
  // pull.get(a).get(b) is how much more a needs b than b needs a.
  const pull = new Map(members.map((vertex) => [vertex, new Map()]));
  const add = (a, b, weight) => pull.get(a).set(b, (pull.get(a).get(b) ?? 0) + weight);
  for (const { from, to, weight } of arcs) {
    add(from, to, weight);
    add(to, from, -weight);
  }
  const order = greedyOrder(members, pull);
  for (let round = 0; round < 8 && members.length <= MAX_SIFTED && sift(order, pull); round++);
  return order;
}

// greedyOrder takes first whatever needs nothing, and last whatever nothing needs.
// When there is neither, it takes what is most needed on balance.
function greedyOrder(members, pull) {
  const left = new Map(members.map((vertex) => [vertex, { needs: 0, neededBy: 0, balance: 0 }]));
  const tally = (counts, weight, sign) => {
    counts.balance += sign * weight;
    if (weight !== 0) counts[weight > 0 ? "needs" : "neededBy"] += sign;
  };
  for (const [vertex, counts] of left) for (const weight of pull.get(vertex).values()) tally(counts, weight, 1);
  const first = [];
  const last = [];
  while (left.size > 0) {
    let best;
    let bestCounts;
    for (const [vertex, counts] of left) {
      const isEnd = counts.needs === 0 || counts.neededBy === 0;
      if (isEnd || !bestCounts || counts.balance < bestCounts.balance) {
        best = vertex;
        bestCounts = counts;
      }
      if (isEnd) break;
    }
    (bestCounts.needs > 0 && bestCounts.neededBy === 0 ? last : first).push(best);
    left.delete(best);
    for (const [other, weight] of pull.get(best)) if (left.has(other)) tally(left.get(other), -weight, -1);
  }
  return first.concat(last.reverse());
}

// sift moves each vertex to its cheapest place, and reports whether any moved.
function sift(order, pull) {
  let moved = false;
  for (const vertex of [...order]) {
    const at = order.indexOf(vertex);
    order.splice(at, 1);
    const costs = [0];
    for (const other of order) costs.push(costs.at(-1) - (pull.get(vertex).get(other) ?? 0));
    const cheapest = costs.indexOf(Math.min(...costs));
    const gains = costs[cheapest] < costs[at] - 1e-9;
    order.splice(gains ? cheapest : at, 0, vertex);
    moved ||= gains;
  }
  return moved;
}
