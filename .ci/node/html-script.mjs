// Tests the layout and the model of the html renderer's page, on seeded random graphs.
import assert from "node:assert/strict";
import { test } from "node:test";

const load = (path) => import(`../../plugins/spectool-renderer-html/script/${path}.js`);
const { arrange } = await load("layout/arrange");
const { arrangeGroups, arrangeSteps } = await load("layout/frames");
const { impliedArcs } = await load("layout/implied");
const { range } = await load("layout/lists");
const { ranksOf } = await load("layout/order");
const { readAddress, writeAddress } = await load("model/address");
const { cycleGroups, loopOf } = await load("model/cycles");
const { contentsOf, folderTree, nodesIn } = await load("model/folders");
const { linkGraph, reach } = await load("model/graph");
const { resolveRef } = await load("model/refs");
const { foldUmbrellas } = await load("model/umbrellas");
const { checklistOf, numberSteps, waitOf } = await load("model/work");

// eachGraph gives graphs with self-edges, repeated edges and loose vertices, and cycles unless told otherwise.
function eachGraph(check, { acyclic = false } = {}) {
  for (let seed = 1; seed <= 80; seed++) {
    let state = seed * 7919;
    const random = (bound) => (state = (state * 48271) % 2147483647) % bound;
    const count = 1 + random(40);
    const arcs = range(random(2 * count + 3)).map(() => ({
      from: random(count),
      to: random(count),
      weight: random(4),
      style: String(random(2)),
    }));
    check(count, acyclic ? arcs.filter(({ from, to }) => from > to).map((arc) => ({ ...arc, weight: 1 })) : arcs, random, `seed ${seed}`);
  }
}

function graphOf(nodes, edges = [], more = {}) {
  return linkGraph({ nodes: nodes.map((node) => ({ kind: "spec", look: "open", state: "open", ...node })), edges, ...more });
}

const optionsOf = (random, direction) => ({
  card: { minWidth: 150, maxWidth: 220, height: 46 },
  room: { width: [336, 900, 1240][random(3)], height: 600 },
  direction,
  upright: "BT",
});

test("cards do not overlap, and each edge runs between its cards", () =>
  eachGraph((count, arcs, random, seed) => {
    const ranks = ranksOf(count, arcs);
    const groups = range(count).map(() => random(4));
    const options = optionsOf(random, [undefined, "LR", "RL", "TB", "BT"][random(5)]);
    const layouts = [
      arrange(ranks, arcs, options),
      arrangeGroups(groups, ranks, arcs, options),
      arrangeSteps(groups, ranks, arcs, options),
    ];
    for (const { corners, routes, card, width, height } of layouts) {
      corners.forEach(([x, y], i) => {
        assert.ok(x > -1 && y > -1 && x + card.width < width + 1 && y + card.height < height + 1, `${seed}: ${i} is outside`);
        for (const [u, v] of corners.slice(0, i))
          assert.ok(Math.abs(x - u) >= card.width || Math.abs(y - v) >= card.height, `${seed}: overlap`);
      });
      const touches = ([x, y], [left, top]) => x > left - 1 && x < left + card.width + 1 && y > top - 1 && y < top + card.height + 1;
      arcs.forEach(({ from, to }, i) => {
        const { curve } = routes[i];
        assert.ok(curve.length % 3 === 1 && curve.flat().every(Number.isFinite), `${seed}: a broken curve`);
        assert.ok(touches(curve[0], corners[from]) && touches(curve.at(-1), corners[to]), `${seed}: ${from}→${to} is adrift`);
      });
    }
  }));

test("without cycles, every arrow runs the way asked for", () =>
  eachGraph(
    (count, arcs, random, seed) => {
      for (const [direction, axis, sign] of [
        ["RL", 0, -1],
        ["LR", 0, 1],
        ["BT", 1, -1],
        ["TB", 1, 1],
      ]) {
        const { corners } = arrange(ranksOf(count, arcs), arcs, optionsOf(random, direction));
        for (const { from, to } of arcs) assert.equal(Math.sign(corners[to][axis] - corners[from][axis]), sign, seed);
      }
    },
    { acyclic: true },
  ));

test("leaving out implied arcs loses no chain", () =>
  eachGraph((count, arcs, random, seed) => {
    const implied = impliedArcs(ranksOf(count, arcs), arcs);
    const kept = arcs.filter((arc) => !implied.has(arc));
    const step = (vertex) => kept.filter((arc) => arc.from === vertex).map((arc) => arc.to);
    for (const { from, to } of implied) assert.ok(reach(from, step).has(to), seed);
  }));

test("the light edge of a cycle is the one that runs backwards", () => {
  const arcs = [
    { from: 0, to: 1, weight: 40 },
    { from: 1, to: 2, weight: 1 },
    { from: 2, to: 0, weight: 9 },
  ];
  const ranks = ranksOf(3, arcs);
  assert.deepEqual(
    arcs.filter(({ from, to }) => ranks[to] > ranks[from]),
    [arcs[1]],
  );
});

test("umbrellas hold each node once, even if they contain each other", () =>
  eachGraph((count, arcs, random, seed) => {
    const graph = graphOf(
      range(count).map((i) => ({ id: `${i}` })),
      arcs.map(({ from, to }) => ({ from, to, role: "hierarchy" })),
    );
    const held = foldUmbrellas(graph.nodes, (node) => node.index % 2 === 0).flatMap((card) => card.nodes.map((node) => node.index));
    assert.deepEqual(
      held.sort((a, b) => a - b),
      range(count),
      seed,
    );
  }));

test("a folder's cards hold each of its files once", () =>
  eachGraph((count, arcs, random, seed) => {
    const ids = range(5 * count).map(
      (i) =>
        `${range(random(4))
          .map(() => `d${random(3)}/`)
          .join("")}f${i}.ts`,
    );
    for (const folder of folderTree(graphOf(ids.map((id) => ({ id, kind: "file", file: id }))).nodes).values()) {
      const sorted = (nodes) => nodes.map((node) => node.id).sort();
      assert.deepEqual(sorted(contentsOf(folder).flatMap((card) => card.nodes)), sorted(nodesIn(folder)), seed);
    }
  }));

test("a cut's loop avoids the other cuts", () => {
  const edges = [
    [0, 1, true],
    [1, 0, true],
    [1, 2],
    [2, 0],
  ].map(([from, to, cut]) => ({ from, to, cut, inCycle: true }));
  const [group] = cycleGroups(
    graphOf(
      range(4).map((i) => ({ id: `${i}` })),
      edges,
    ),
  );
  assert.deepEqual([group.nodes.length, loopOf(group.cuts[0]).map((edge) => edge.to.id)], [3, ["1", "2", "0"]]);
});

test("only loops that lie within the page are groups, and their cuts are best first", () => {
  const nodes = range(5).map((i) => ({ id: `${i}` }));
  const edges = [
    [0, 1],
    [1, 0],
    [1, 2],
    [2, 1],
    [3, 4],
  ].map(([from, to]) => ({ from, to, inCycle: true }));
  const cuts = [
    { from: "2", to: "1", harmless: "types only" },
    { from: "0", to: "1", harmless: "types only" },
  ];
  const groups = cycleGroups(graphOf(nodes, edges, { cuts }));
  assert.deepEqual(
    groups.map((group) => [group.nodes.length, group.cuts.map((edge) => edge.from.id), group.harmless]),
    [[3, ["2", "0"], true]],
  );
});

test("a file's symbols are part of its card", () => {
  const nodes = [
    { id: "src/a.ts", kind: "file" },
    { id: "src/a.ts:run", kind: "symbol" },
    { id: "src/b.ts", kind: "file" },
  ];
  const cards = contentsOf(folderTree(graphOf(nodes).nodes).get("src/"));
  assert.deepEqual(
    cards.map((card) => [card.node.id, card.nodes.length]),
    [
      ["src/a.ts", 2],
      ["src/b.ts", 1],
    ],
  );
});

test("a spec lists its ready tasks first, and has their steps on the critical path", () => {
  const parts = [
    { id: "a/1", look: "done" },
    { id: "a/2", look: "blocked" },
    { id: "a/3", look: "ready" },
  ];
  const graph = graphOf([{ id: "a", parts }], [], { lists: [{ name: "critical_path", rows: [{ id: "a/3" }, { id: "a/2" }] }] });
  numberSteps(graph);
  assert.deepEqual(
    checklistOf(graph.nodes[0]).map((part) => part.id),
    ["a/3", "a/2", "a/1"],
  );
  assert.deepEqual(
    graph.nodes[0].taskSteps.map((part) => [part.id, part.step]),
    [
      ["a/3", 1],
      ["a/2", 2],
    ],
  );
});

test("a hold does not hide a blocker", () => {
  assert.equal(waitOf({ state: "open", hold: "deferred", blockers: ["a", "b"] }), "waits for a and 1 more; on hold: deferred");
});

test("a REF is resolved by its most exact kind of match", () => {
  const graph = graphOf([
    { id: "099-tax", file: "specs/099-tax/README.md", names: ["tax"] },
    { id: "100-a" },
    { id: "100-b" },
    { id: "api:007-cart", project: "api" },
    { id: "src/cart/cart.ts", kind: "file", file: "src/cart/cart.ts" },
  ]);
  for (const [typed, ids] of Object.entries({
    "099": ["099-tax"],
    99: ["099-tax"],
    TAX: ["099-tax"],
    "specs/099-tax/": ["099-tax"],
    100: ["100-a", "100-b"],
    "api:7": ["api:007-cart"],
    "cart.ts": ["src/cart/cart.ts"],
    9: [],
  }))
    assert.deepEqual(
      resolveRef(graph, typed).map((node) => node.id),
      ids,
      typed,
    );
});

test("an address gives back its state", () => {
  const state = { view: "list", node: 'a+b&"é"#=%/', hide: "done,archived", text: "two words" };
  assert.deepEqual(readAddress(writeAddress(state)), state);
  assert.deepEqual(readAddress("#node=100%&other=1"), { node: "100%" });
});
