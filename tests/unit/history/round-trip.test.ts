import fc from "fast-check";
import { createSimulation, defineWorld } from "fourstroke";
import { startTest } from "fourstroke/testing";
import { describe, expect, test } from "vitest";
import { make, runs } from "../make.ts";
import { buildData, doubled, nested, recipes, shapeOf } from "../random-data.ts";

/** Each door leads the data to `state.kept`, to the unit's `kept`, or to the control `kept`. */
const DOORS = {
  "assigning to state": (world, data) => (world.state.kept = data),
  "assigning to a field": (world, data) => (world.get(1).kept = data),
  "pushing onto state and a field": (world, data) => [world.state.list, world.get(1).list].map((l) => l.push(data)),
  "a delayed message": (world, data) => world.post("all", "keep", { data }, { delay: 2 }),
  "a repeating message": (world, data) => world.post("all", "keep", { data }, { delay: 2, every: 0.025 }),
};
const OUTER_DOORS = {
  "a command": (sim, data) => sim.send("keep", { data }),
  set: (sim, data) => sim.set(1, { kept: data }),
  spawn: (sim, data) => sim.spawn("unit", { kept: data }),
  input: (sim, data) => sim.setInput({ kept: data }),
  "a change by the holder of the world": (sim, data) => sim.world.state.list.push(data),
};
const EVERY_DOOR = [...Object.keys(DOORS), ...Object.keys(OUTER_DOORS)];

function keeper(door, build) {
  const keep = ({ data }, world) => void world.state.list.push(data);
  return defineWorld({
    state: { kept: null, list: [] },
    input: { kept: null },
    commands: { keep: { data: null } },
    messages: { keep: { data: null } },
    kinds: { unit: { fields: { kept: null, list: [] } } },
  }).rules({
    start: (world) => world.spawn("unit"),
    update: (world) => world.stepCount === 1 && DOORS[door]?.(world, build()),
    commands: { keep },
    on: { keep },
  });
}

function heldBy({ world }) {
  const units = world.all("unit").map(({ kept, list }) => [kept, list]);
  return [world.state.kept, world.state.list, world.input.kept, ...units];
}

/** The world must hold the same at step 122, in whichever way it gets there. */
function checkRoundTrips(door, build) {
  const definition = keeper(door, build);
  const sim = createSimulation(definition, { history: 10 });
  const seen = (each) => [shapeOf(heldBy(each)), each.hash()];
  sim.step(2);
  OUTER_DOORS[door]?.(sim, build());
  const early = sim.save();
  sim.step(120);
  const [late, replay, expected] = [sim.save(), sim.exportReplay(), seen(sim)];
  const places = heldBy(sim);
  const arrived = [places[0], places[1][0], places[2], places[3][0], places[4]?.[0]].find(Boolean);
  expect(shapeOf(arrived, false), "on arriving").toEqual(shapeOf(build(), false));

  const other = createSimulation(definition);
  other.load(late);
  expect(seen(other), "after a load").toEqual(expected);
  other.load(early);
  other.step(120);
  expect(seen(other), "after a load and more steps").toEqual(expected);
  other.playReplay(replay);
  other.step(122);
  expect(seen(other), "in a replay").toEqual(expected);
  for (const step of [100, 50]) {
    sim.seek(step);
    sim.seek(122);
    expect(seen(sim), `after a rewind to step ${step}`).toEqual(expected);
  }
}

describe.each(EVERY_DOOR)("what a world takes through %s", (door) => {
  test("comes back the same from a save, a rewind and a replay", () => {
    fc.assert(
      fc.property(recipes, (recipe) => checkRoundTrips(door, () => buildData(recipe))),
      runs(20),
    );
  });

  test("may nest as deep as the limit, and no deeper", () => {
    // These put the data inside a list, which is a level too.
    const levels = /pushing|message|command|holder/.test(door) ? 64 : 65;
    checkRoundTrips(door, () => nested(levels));
    expect(() => checkRoundTrips(door, () => nested(levels + 1))).toThrow("nests more than 64 deep");
  });

  test.each([
    ["a key that is no index", () => Object.assign([1], { "-1": 2 }), ".-1 is not an index"],
    ["a key in place of a hole", () => Object.assign(new Array(1), { name: 2 }), ".name is not an index"],
    ["a Map", () => [new Map()], "is a Map"],
    ["a BigInt", () => 1n, "is a BigInt"],
    ["a symbol", () => Symbol("s"), "is Symbol(s)"],
    ["a DataView", () => new DataView(new ArrayBuffer(1)), "is a DataView"],
    ["the key __proto__", () => JSON.parse('{ "__proto__": 1 }'), "is a key that plain data cannot have"],
    ["a huge index", () => Object.assign([], { 4000000000: 1 }), "an array with holes that is longer"],
    ["a cycle", () => ((list) => list.push(list, list) && list)([]), "contains itself"],
    [
      "a shared part that lies too deep only once",
      () => ((part) => [part, nested(30, part)])(nested(40)),
      "nests more",
    ],
  ])("is refused by the next step if it has %s", (_, build, message) => {
    const sim = createSimulation(keeper(door, build));
    expect(() => {
      sim.step(2);
      OUTER_DOORS[door]?.(sim, build());
      if (door.includes("holder")) sim.step();
    }).toThrow(message);
  });
});

describe("a part that has very many places", () => {
  const levelsOf = (part) => {
    const [first, second] = Object.values(part);
    return second === undefined ? 0 : first === second ? 1 + levelsOf(first) : Number.NaN;
  };
  const pairs = { arrays: undefined, objects: (half) => ({ a: half, b: half }) };

  test.each(EVERY_DOOR)("is stored once, when it came through %s", (door) => {
    const definition = keeper(door, () => doubled(50));
    const sim = createSimulation(definition);
    sim.step(2);
    OUTER_DOORS[door]?.(sim, doubled(50));
    expect(sim.save().length).toBeLessThan(2000);
    sim.step(120);
    sim.load(sim.save());
    const [kept, list, input, ...units] = heldBy(sim);
    expect(levelsOf([kept, list[0], input, ...units.map((unit) => unit[0])].find(Boolean))).toBe(50);
  });

  test.each(Object.keys(pairs))("can be made of %s, and be asked for, hashed and replayed", (type) => {
    const tree = (core) => doubled(50, pairs[type], [core]);
    const open = (core) =>
      make(
        { state: { tree: null }, queries: { tree: {} }, kinds: { unit: { fields: { tree: null } } } },
        { start: ({ state }) => (state.tree = tree(core)), queries: { tree: (_, world) => world.state.tree } },
        { history: 1 },
      ).sim;
    const [sim, other] = [open(1), open(1)];
    sim.spawn("unit", { tree: tree(1) });
    other.load(sim.save());
    expect([levelsOf(other.ask("tree")), levelsOf(other.get(1).tree)]).toEqual([50, 50]);
    const [hash, replay] = [other.hash(), other.exportReplay()];
    expect(replay.length).toBeLessThan(6000);
    const changed = open(2);
    changed.spawn("unit", { tree: tree(1) });
    expect([sim.hash() === hash, changed.hash() === hash]).toEqual([true, false]);
  });

  test.each([() => "x".repeat(10_000), () => new Uint8Array(10_000)])("may be long text or bytes", (build) => {
    const { sim, world } = make({ state: { list: [] }, kinds: {} });
    world.state.list.push(...new Array(1000).fill(build()));
    expect(sim.save().length).toBeLessThan(20_000);
  });

  test("is refused as a default, in which each place has a part of its own", () => {
    const grid = new Array(2).fill([0]);
    const { world } = make({ state: { grid }, kinds: { unit: { fields: { grid } } } });
    const grids = [world.state.grid, world.spawn("unit").grid];
    for (const rows of grids) rows[0][0]++;
    expect(grids.map(String)).toEqual(["1,0", "1,0"]);
    expect(() => make({ state: { tree: doubled(50) }, kinds: {} })).toThrow(
      /state has over 1000000 arrays and objects/,
    );
  });

  test("hashes as copies of it do", () => {
    const hashOf = (pair) =>
      make({ state: { tree: null }, kinds: {} }, { start: ({ state }) => (state.tree = doubled(6, pair)) }).sim.hash();
    expect(hashOf(undefined)).toBe(hashOf((half) => [half, structuredClone(half)]));
  });
});

test("a game takes holes and shared parts from its page, and shows them there after a load", async () => {
  const data = { slots: Object.assign([], { 3: 1 }), tree: doubled(50), text: `\ufeff${"a".repeat(300)}` };
  const { game, advance } = await startTest(keeper("none"));
  await game.send("keep", { data });
  const bytes = await game.save();
  await game.send("keep", { data: 1 });
  await game.load(bytes);
  await advance(0.2);
  const [{ slots, tree, text }, ...rest] = game.state.list;
  expect([Object.keys(slots), tree[0] === tree[1], text, rest]).toEqual([["3"], true, data.text, []]);
});

describe("a rule goes on alike after a load", () => {
  test.each([
    ["with a hole", (s) => (s.slots[3] = { n: 1 }), (s) => s.slots.map((slot) => (s.sum += slot.n)), 2],
    [
      "with a subarray",
      (s) => ((bytes) => s.slots.push(bytes, bytes.subarray(2)))(new Uint8Array(4)),
      (s) => (s.sum += ++s.slots[1][0] + s.slots[0][2]),
      6,
    ],
    ["with no prototype", (s) => s.slots.push(Object.create(null)), (s) => (s.sum += s.slots[0].toString ? 9 : 1), 2],
  ])("%s", (_, start, update, sum) => {
    const { sim, world } = make(
      { state: { slots: [], sum: 0 }, kinds: {} },
      { start: ({ state }) => start(state), update: ({ state }) => update(state) },
    );
    sim.step();
    sim.load(sim.save());
    sim.step();
    expect(world.state.sum).toBe(sum);
  });
});

test("assigning a subarray keeps no more than its own items", () => {
  const { sim, world } = make({ state: { row: null }, kinds: {} });
  world.state.row = [new Uint8Array(100_000).subarray(4, 8), Buffer.from("a"), Buffer.from("b")];
  expect(world.state.row).toStrictEqual([new Uint8Array(4), Uint8Array.of(97), Uint8Array.of(98)]);
  expect(sim.save().length).toBeLessThan(1000);
});

test.each([
  ["the order of keys", ({ a }) => delete a.first && Object.assign(a, { first: 1 })],
  ["which parts are one", ({ a, b }) => (a.part = b.part)],
  ["a hole", ({ a }) => delete a.part[0]],
])("a rewind keeps a direct change to nothing but %s", (_, change) => {
  const state = { a: { first: 1, part: [undefined] }, b: { part: [undefined] } };
  const { sim, world } = make({ state, kinds: {} }, {}, { history: 1 });
  sim.step(2);
  change(world.state);
  const expected = shapeOf({ ...world.state });
  sim.step(2);
  sim.seek(0);
  sim.seek(4);
  expect(shapeOf({ ...world.state })).toEqual(expected);
});

describe("a payload or a control in a save", () => {
  function open(loot, version = 1) {
    const heard = [];
    const made = make(
      { version, input: { loot }, messages: { drop: { loot } }, kinds: {} },
      { on: { drop: (payload) => heard.push(payload.loot) } },
    );
    return { ...made, heard };
  }

  function saved(value) {
    const { sim, world } = open({ gold: 5 });
    world.post("all", "drop", { loot: value }, { delay: 0.05 });
    sim.setInput({ loot: value });
    const waiting = sim.save();
    sim.step();
    return [waiting, sim.save()];
  }

  test.each([{ gem: 1 }, { $ref: "gem" }, Uint8Array.of(1), null])("is as if never saved: %o", (value) => {
    for (const bytes of saved(value)) {
      const { sim, world, heard } = open({ gold: 5 });
      sim.load(bytes);
      sim.step(3);
      expect([heard, world.input.loot]).toEqual([[value], value]);
    }
  });

  test("gains just the keys that its default has gained", () => {
    for (const bytes of saved({ gem: 1 })) {
      const { sim, world, heard } = open({ gold: 5, cursed: false });
      sim.load(bytes);
      sim.step(3);
      expect([heard[0], world.input.loot]).toEqual([0, 1].map(() => ({ gem: 1, cursed: false })));
    }
  });
});
