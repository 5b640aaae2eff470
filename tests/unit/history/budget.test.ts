import fc from "fast-check";
import { createSimulation, defineWorld, ref } from "fourstroke";
import { checkDeterminism } from "fourstroke/testing";
import { describe, expect, test } from "vitest";
import { sessionOf } from "../../../src/history/simulation.ts";
import { runs } from "../make.ts";

const COUNT = 600;
const BUDGET = 4e6;
const crowd = defineWorld({
  state: { n: 0, grid: new Float64Array(5000), log: [] },
  commands: { take: { bulk: new Uint8Array() } },
  messages: { ring: {} },
  tilemaps: { map: { tileSize: 8, rows: Array(100).fill(".".repeat(100)) } },
  kinds: { dot: { fields: { hp: 3, bag: [] } } },
}).rules({
  start(world) {
    for (let i = 0; i < COUNT; i++) world.spawn("dot", { x: i, y: -i, vx: 1 + i / 7, vy: 1 });
  },
  commands: { take: ({ bulk }, world) => (world.state.n += bulk[0]) },
});

/** Changes the world before each of 100 steps, and checks the budget after each. */
function played(change) {
  const sim = createSimulation(crowd, { history: Infinity, historyBytes: BUDGET });
  const hashes = [sim.hash()];
  sim.step();
  for (let i = 1; i < 100; i++) {
    hashes.push(sim.hash());
    change(sim.world, i, sim);
    sim.step();
    expect(sessionOf(sim).historyBytes).toBeLessThanOrEqual(BUDGET);
  }
  return { sim, hashes, end: sim.hash() };
}

function expectSound({ sim, hashes, end }) {
  const other = createSimulation(crowd);
  other.playReplay(sim.exportReplay());
  other.seek(100);
  expect(other.hash()).toBe(end);
  for (const step of [99, sim.timeline.first + 1]) {
    sim.seek(step);
    expect(sim.hash(), `step ${step}`).toBe(hashes[step]);
  }
}

describe("the history keeps to its budget", () => {
  test.each([
    ["a number in state", (world) => world.state.n++],
    ["an item of a large array in state", (world, i) => world.state.grid[i]++],
    ["a push onto a list in state", (world, i) => world.state.log.push({ i })],
    ["a field of one object", (world, i) => world.get(i).hp--],
    ["a list of one object", (world, i) => world.get(i).bag.push(i)],
    [
      "a spawn, a teleport and a death",
      (world, i) => [world.spawn("dot"), world.get(i).destroy(), world.get(i + 1).teleport(0, 0)],
    ],
    [
      "a tile and a timer",
      (world, i) => [world.tiles.map.set(i % 100, 5, i), world.post("all", "ring", {}, { delay: 1 })],
    ],
  ])("and reaches every step, with %s changed directly before each", (_, change) => {
    const run = played(change);
    expect(run.sim.timeline.first).toBe(0);
    expect(sessionOf(run.sim).recording.bytes).toBeLessThan(100 * 4000);
    expectSound(run);
  });

  test.each([
    [
      "every object is changed",
      (world) =>
        world
          .all("dot")
          .map((dot) => [
            dot.x++,
            dot.y++,
            dot.vx++,
            dot.vy++,
            dot.angle++,
            Object.assign(dot, { hp: dot.x, z: dot.y, spin: dot.vx }),
          ]),
    ],
    ["a large command is sent", (_, i, sim) => sim.send("take", { bulk: new Uint8Array(60_000).fill(i) })],
  ])("by losing its start, where %s before each step", (_, change) => {
    const run = played(change);
    expect(run.sim.timeline.first).toBeGreaterThan(0);
    expect(run.sim.timeline.first).toBeLessThan(85);
    expectSound(run);
  });

  test("where changes come with no step between them", () => {
    const sim = createSimulation(crowd, { history: 10, historyBytes: BUDGET });
    for (let i = 0; i < 100; i++) sim.send("take", { bulk: new Uint8Array(100_000).fill(1) });
    expect(sessionOf(sim).historyBytes).toBeLessThanOrEqual(BUDGET);
    sim.step(5);
    sim.seek(0);
    expect(sim.world.state.n).toBe(100);
  });
});

test("checkDeterminism follows a log of any size", () => {
  const play = (sim, i) => sim.send("take", { bulk: new Uint8Array(1_000_000).fill(i) });
  expect(() => checkDeterminism(crowd, { steps: 6, play })).not.toThrow();
});

describe("direct changes come back from a rewind and a replay just as they were made", () => {
  /** Its steps write through every place and read the order of keys, so what is one and what comes first both show. */
  const tangle = defineWorld({
    state: { trace: "", list: [], any: undefined as unknown, chief: ref("unit") },
    messages: { note: { about: undefined as unknown } },
    kinds: { unit: { fields: { bag: [] } } },
  }).rules({
    start: (world) => [world.spawn("unit"), world.spawn("unit")],
    on: { note: ({ about }, world) => (world.state.trace = JSON.stringify(about) ?? "") },
    update(world) {
      for (const list of [world.state.list, ...world.all("unit").map((unit) => unit.bag)])
        for (const item of list) Object.assign(item, { n: item.n + 1, keys: Object.keys(item).join() });
    },
  });
  const nested = (depth, leaf) => (depth === 0 ? leaf : { in: nested(depth - 1, leaf) });
  const changes = [
    (list) => list.push({ n: 0, keys: "" }),
    (list, other) => other.length > 0 && list.push(other[0]),
    (list) => list.length > 0 && list[0].n++,
    (list) => list.length > 0 && list.pop().n++,
    (list) => list.length > 0 && list.push({ ...list.pop() }),
    (list) => list.length > 0 && list.push(Object.fromEntries(Object.entries(list.pop()).reverse())),
    (list) => list.reverse(),
    (list, _, world) => world.spawn("unit").bag.push(...list),
    (list, _, world) => Object.assign(world.all("unit")[0], { bag: list }),
    (list, _, world) => Object.assign(world.state, { list, chief: world.all("unit").at(-1) }),
    (list, _, world) => Object.assign(world.state, { any: nested(60, list.length) }),
    (list, _, world) => world.post("all", "note", { about: list[0] }, { delay: 0.05 }),
    (_, __, world) => world.cancel(world.stepCount % 4),
    (_, __, world) => world.count() > 2 && world.all("unit")[1].destroy(),
    (_, __, world) => world.all("unit")[0].x++,
  ];

  test("whatever their parts have in common", () => {
    const check = (steps) => {
      const sim = createSimulation(tangle, { history: 10 });
      const listAt = (place) => sim.world.all("unit")[place]?.bag ?? sim.world.state.list;
      for (const step of steps) {
        for (const [change, place, other] of step) changes[change](listAt(place), listAt(other), sim.world);
        sim.step();
      }
      sim.step(4);
      const [hash, last, other] = [sim.hash(), sim.timeline.last, createSimulation(tangle)];
      other.playReplay(sim.exportReplay());
      for (const each of [sim, other]) {
        for (const step of [0, last]) each.seek(step);
        expect(each.hash()).toBe(hash);
      }
    };
    const change = fc.tuple(fc.nat(changes.length - 1), fc.nat(3), fc.nat(3));
    const steps = fc.array(fc.array(change, { maxLength: 4 }), { minLength: 8, maxLength: 16 });
    fc.assert(fc.property(steps, check), runs(60));
  });
});
