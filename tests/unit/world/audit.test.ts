import { createSimulation, defineWorld } from "fourstroke";
import { describe, expect, test } from "vitest";
import { make } from "../make.ts";

/** The error of the first step that throws. */
function failureOf(sim, steps) {
  try {
    sim.step(steps);
  } catch (error) {
    return error;
  }
  throw new Error(`Nothing was thrown in ${steps} steps.`);
}

const records = (count) => Array.from({ length: count }, (_, id) => ({ id }));

describe("what a rule puts inside plain data", () => {
  class Stack extends Array {}

  test.each([
    ["a Map", () => new Map(), "state.list.0 is a Map"],
    ["a function", () => ({ run() {} }), "state.list.0.run is a function"],
    ["a getter", () => Object.defineProperty({}, "sum", { get: () => 1, enumerable: true }), "sum is a getter"],
    ["a symbol as a key", () => ({ [Symbol("s")]: 1 }), "has a key that is a symbol"],
    ["a hidden key", () => Object.defineProperty({}, "secret", { value: 1 }), "is not enumerable"],
    ["an inherited key", () => Object.create(Object.assign(Object.create(null), { a: 1 })), "is inherited"],
    ["a subclass of Array", () => new Stack(), "is a Stack"],
    ["a Buffer", () => Buffer.from("a"), "is a Buffer"],
    ["a typed array with a key", () => Object.assign(new Uint8Array(4), { width: 2 }), ".width is not an index"],
    ["a buffer that can grow", () => new Uint8Array(new ArrayBuffer(1, { maxByteLength: 2 })), "can be resized"],
    ["a game object", (world) => world.spawn("unit"), "is a game object"],
  ])("is refused in that very step if it is %s", (_, build, message) => {
    const update = (world) => world.stepCount === 6 && world.state.list.push(build(world));
    const { sim } = make({ state: { list: [] }, kinds: { unit: {} } }, { update });
    expect(failureOf(sim, 10)).toMatchObject({ name: "RuleError", step: 7, message: expect.stringContaining(message) });
  });

  test("so too in a field, also of an object that has just been spawned", () => {
    for (const find of [(world) => world.get(1), (world) => world.spawn("unit")]) {
      const { sim } = make(
        { kinds: { unit: { fields: { bag: { items: [] } } } } },
        {
          start: (world) => world.spawn("unit"),
          update(world) {
            if (world.stepCount === 6) find(world).bag.items[-1] = 1;
          },
        },
      );
      expect(failureOf(sim, 10).message).toMatch(/step 7: unit.bag.items.-1 is not an index/);
    }
  });

  test("so too in start and in a command", () => {
    const spoil = (world) => void world.state.list.push(new Set());
    const definition = { state: { list: [] }, commands: { spoil: {} }, kinds: {} };
    expect(() => make(definition, { start: spoil })).toThrow("state.list.0 is a Set");
    const { sim } = make(definition, { commands: { spoil: (_, world) => spoil(world) } });
    expect(() => sim.send("spoil")).toThrow("state.list.0 is a Set");
  });

  test.each([
    ["at the end of a long list", ({ large }) => large.push(new Map(), 1)],
    ["at the end of a long queue", ({ large }) => large.push(new Map()) && large.shift()],
    ["in a small key beside a large one", ({ small }) => small.push(new Map())],
    ["at the end of a list within a large key", ({ town }) => town.shop.stock.push(new Map())],
  ])("so too %s", (_, spoil) => {
    const update = ({ state, stepCount }) =>
      stepCount === 300 ? spoil(state) : state.large[0].id++ + state.town.people[0].id++;
    const { sim } = make(
      { state: { large: records(5000), small: [], town: { people: records(5000), shop: { stock: [] } } }, kinds: {} },
      { update },
    );
    expect(failureOf(sim, 310).step).toBe(301);
  });

  test("is no fault in a list that has been taken out of the world", () => {
    const update = ({ state, stepCount }) => stepCount === 9 && state.large.shift().push(new Map());
    const { sim, world } = make(
      { state: { large: [[], ...records(5000)] }, kinds: {} },
      { start: (w) => w.state.large, update },
    );
    sim.step(200);
    expect(world.state.large).toHaveLength(5000);
  });

  test("deep in large data, is refused a little later, and at the same step in a replay", () => {
    const definition = defineWorld({ state: { large: records(5000) }, kinds: {} }).rules({
      update({ state, stepCount }) {
        if (stepCount <= 370) state.large[9].id = stepCount < 370 ? 0 : new Map();
      },
    });
    const [sim, player] = [createSimulation(definition, { history: 9 }), createSimulation(definition)];
    const { step, message } = failureOf(sim, 370 + 128);
    expect(message).toContain("state.large.9.id is a Map");
    player.playReplay(sim.exportReplay());
    expect(failureOf(player, step).message).toBe(message);
  });

  test("in a crowd, is refused a little later", () => {
    const { sim } = make(
      { kinds: { unit: { fields: { orders: [] } } } },
      {
        start: (world) => records(2000).map(() => world.spawn("unit")),
        update: (world) => world.stepCount <= 70 && world.get(9).orders.push(world.stepCount < 70 ? 1 : new Map()),
      },
    );
    expect(failureOf(sim, 70 + 32).message).toContain("unit.orders.70 is a Map");
  });

  test("is looked at seldom where there is much of it, and not at all while no rule reads it", () => {
    let looks = 0;
    const ownKeys = () => {
      looks++;
      return [];
    };
    const watched = () => new Proxy({}, { ownKeys });
    const { sim } = make(
      { state: { large: records(5000), idle: [] }, kinds: {} },
      {
        start: ({ state }) => [state.large, state.idle].map((list) => list.unshift(watched())),
        update: ({ state }) => state.large[1].id++,
      },
    );
    const looksInOneCheck = looks / 2;
    sim.step(1024);
    expect(looks / looksInOneCheck - 2).toBe(8);
  });
});

describe("a number that overflows", () => {
  test("by bouncing is an error in its step, and every save before that loads", () => {
    const ball = { radius: 5, x: 50, y: 50, restitution: 1.1, edges: "bounce" };
    const { sim, world } = make({ size: [100, 100], kinds: { ball } });
    world.spawn("ball", { vx: 1e305 });
    const loadEach = () => {
      for (let step = 0; step < 200; step++) {
        sim.step();
        sim.load(sim.save());
      }
    };
    expect(loadEach).toThrow(/^In motion of kind "ball", step \d+: The \w+ of ball 1 has overflowed/);
  });

  test.each([
    ["x", { x: 1.79e308, vx: 1e308 }],
    ["y", { gravityScale: 1e308, timeScale: 1e9 }],
    ["angle", { angle: -1.79e308, spin: -1e308 }],
    ["born", { timeScale: 1e308, gravityScale: 0 }],
  ])("in %s is an error", (field, values) => {
    const { sim, world } = make({ gravity: [0, 1], kinds: { dot: {} } });
    world.spawn("dot", values);
    expect(failureOf(sim, 2).message).toContain(`The ${field} of dot 1 has overflowed`);
  });

  test("with no motion is an error soon, and is never saved", () => {
    const { sim, world } = make({ kinds: { dot: {} } });
    const [parent, child] = [world.spawn("dot", { x: -1e308 }), world.spawn("dot", { x: 1e308 })];
    child.attach(parent);
    sim.set(parent.id, { x: 0 });
    expect(() => sim.save()).toThrow("The x of dot 2 has overflowed");
    expect(failureOf(sim, 256).message).toContain("of dot 2 has overflowed");
  });

  test("in the camera does not spoil a save", () => {
    const { sim, world } = make({ kinds: { dot: {} } });
    const dot = world.spawn("dot");
    world.camera.follow(dot, { offset: [1e308, 0] });
    dot.x = 1e308;
    sim.step();
    const hash = sim.hash();
    sim.load(sim.save());
    expect([sim.hash(), Number.isFinite(world.camera.x)]).toEqual([hash, true]);
  });

  test("is not one that is merely huge", () => {
    const { sim, world } = make({ kinds: { dot: {} } });
    const { id } = world.spawn("dot", { x: 1e300, vx: 6e301 });
    sim.step();
    sim.load(sim.save());
    expect(sim.get(id).x).toBe(2e300);
  });
});
