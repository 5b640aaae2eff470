import { createSimulation, ref } from "fourstroke";
import { describe, expect, test } from "vitest";
import { readFile, writeFile } from "../../../src/saves/file-format.ts";
import { goldenWorld } from "../golden-scene.ts";
import { make } from "../make.ts";

function played(steps = 200) {
  const sim = createSimulation(goldenWorld, { seed: 3 });
  sim.step(steps);
  return sim;
}

describe("a save", () => {
  test("goes on as if the game had never stopped, with held and waiting input", () => {
    const original = played();
    original.setInput({ push: 1, fire: true });
    original.setInput({ fire: false });
    original.send("drop");
    original.destroy(5);
    const loaded = createSimulation(goldenWorld, { seed: 99 });
    loaded.load(original.save());
    expect(loaded.hash()).toBe(original.hash());
    for (const sim of [original, loaded]) sim.step(300);
    expect(loaded.hash()).toBe(original.hash());
  });

  test("remembers contacts, so none begins twice", () => {
    const log = [];
    const { sim, world } = make(
      { kinds: { a: { radius: 3 } } },
      { kinds: { a: { touch: { a: () => log.push("touch") }, leave: { a: () => log.push("leave") } } } },
    );
    const { id } = world.spawn("a");
    world.spawn("a");
    sim.step();
    sim.load(sim.save());
    sim.step();
    sim.set(id, { x: 50 });
    sim.step();
    expect(log).toEqual(["touch", "touch", "leave", "leave"]);
  });

  test("keeps every kind of plain data to the bit", () => {
    const odd = [
      -0,
      Number.NaN,
      -Infinity,
      2 ** 53 + 2,
      1e-320,
      undefined,
      null,
      "",
      "🙂".repeat(99).slice(1),
      { a: undefined },
      new Float32Array([0.1]),
      new Uint8Array([1]),
      new Int16Array(0),
    ];
    const { sim, world } = make({
      state: { odd: [] },
      kinds: { a: { tint: 0xff0000, fields: { odd: [], far: Infinity } } },
    });
    world.state.odd = odd;
    const { id } = world.spawn("a", { odd, vx: -0, tint: 0xffffff });
    const bytes = sim.save();
    world.state.odd = [];
    sim.load(Buffer.concat([Buffer.alloc(3), bytes]).subarray(3));
    expect(world.state.odd).toStrictEqual(odd);
    expect(sim.get(id)).toMatchObject({ odd, vx: -0, far: Infinity, tint: 0xffffff });
  });

  test("names what in the state is not plain data", () => {
    const { sim, world } = make({ state: { seen: [] }, kinds: {} });
    world.state.seen.push({ at: new Date() });
    expect(() => sim.save()).toThrow("state.seen.0.at is a Date");
  });
});

describe("the hash", () => {
  const hashOf = (change) => {
    const { sim, world } = make({
      state: { data: {} },
      tilemaps: { map: { tileSize: 1, rows: ["#"] } },
      messages: { m: {} },
      kinds: { a: { fields: { n: 0 } } },
    });
    change(world, world.spawn("a"), world.spawn("a"));
    return sim.hash();
  };

  test("ignores key order, a NaN's bits and how a column is stored", () => {
    const oddNaN = new Float64Array(new BigUint64Array([0xfff8000000000123n]).buffer);
    const first = hashOf((world) => (world.state.data = { a: 1, b: new Float64Array([Number.NaN]) }));
    const second = hashOf((world, a) => {
      world.state.data = { b: oddNaN, a: 1 };
      Object.assign(a, { n: 5, spin: 1, text: "x" });
      Object.assign(a, { n: 0, spin: 0, text: "" });
    });
    expect(second).toBe(first);
  });

  test("changes with anything else", () => {
    const changes = [
      () => {},
      (_, a) => (a.n = 1),
      (_, _a, b) => (b.n = 1),
      (_, a) => (a.x = 5e-324),
      (_, a) => (a.sprite = "s"),
      (_, a) => a.destroy(),
      (_, a, b) => a.attach(b),
      (world) => world.random(),
      (world) => (world.state.data = { a: 1 }),
      (world) => (world.state.data = { a: "1" }),
      (world) => world.tiles.map.set(0, 0, 2),
      (world) => world.post("all", "m"),
      (world) => (world.camera.zoom = 2),
    ];
    expect(new Set(changes.map(hashOf)).size).toBe(changes.length);
  });
});

describe("bad bytes are refused, and the running world is untouched", () => {
  const good = played(50).save();
  const changed = (at, value) => good.map((byte, i) => (i === at ? value ^ byte : byte));
  const rewritten = (change) => {
    const content = readFile("save", good);
    change(content.world);
    return writeFile("save", content);
  };
  test.each([
    ["empty", () => new Uint8Array(), "is empty"],
    ["cut in the header", () => good.slice(0, 9), "truncated"],
    ["cut short", () => good.slice(0, -1), "truncated"],
    ["one bit flipped", () => changed(300, 4), "checksum"],
    ["stored as text", () => new TextEncoder().encode(new TextDecoder().decode(good)), /corrupt|truncated/],
    ["a later format", () => changed(4, 1), "format 3"],
    ["a picture", () => new Uint8Array([0x89, 0x50, 0x4e, 0x47, ...good]), "not a Fourstroke save"],
    ["a replay", () => createSimulation(goldenWorld, { history: 1 }).exportReplay(), "a replay, not a save"],
    ["another game's", () => make({ kinds: { pawn: {} } }).sim.save(), "another game: its kinds are pawn"],
    ["a later version's", () => make({ version: 2, kinds: { ball: {} } }).sim.save(), "version 2 of the game"],
    ["oversized", () => new Uint8Array(512 * 1024 * 1024 + 1), "the limit is"],
    ["a string", () => "4STS", "must be a Uint8Array"],
    ["a wrong count", () => rewritten((world) => (world.objects.ball.count = 1e6)), "corrupt"],
    ["a NaN position", () => rewritten((world) => world.objects.ball.builtIn.x.fill(Number.NaN)), "ball.x"],
    ["no camera", () => rewritten((world) => (world.camera = null)), "corrupt"],
  ])("%s", (_, bytes, message) => {
    const sim = played(20);
    const [hash, ball] = [sim.hash(), sim.world.all("ball")[0]];
    expect(() => sim.load(bytes())).toThrow(message);
    expect([sim.hash(), ball.alive]).toEqual([hash, true]);
  });
});

describe("a save outlives an update of the game", () => {
  function oldSave() {
    const { sim, world } = make({
      state: { gold: 0 },
      messages: { ring: {} },
      kinds: {
        hero: { radius: 2, vx: 60, fields: { hp: 3, pet: ref("dog"), awake: true } },
        dog: { radius: 2, report: ["hero"] },
      },
    });
    world.state.gold = 70;
    world.spawn("hero", { hp: 2, pet: world.spawn("dog", { x: 60 }) });
    world.post("all", "ring", {}, { delay: 2 });
    sim.step(60);
    return sim.save();
  }

  test("with new fields, kinds in another order and another step rate", () => {
    const log = [];
    const { sim, world } = make(
      {
        stepRate: 30,
        state: { level: 1, gold: 0 },
        messages: { ring: { loud: true } },
        kinds: {
          cat: {},
          dog: { radius: 2, report: ["hero"] },
          hero: { sprite: "new", fields: { mana: 5, pet: ref("dog"), hp: 9 } },
        },
      },
      { on: { ring: (payload, w) => log.push([payload, w.stepCount + 1]) } },
    );
    sim.on("collision", () => log.push("touched again"));
    sim.load(oldSave());
    expect({ ...world.state }).toEqual({ level: 1, gold: 70 });
    expect(sim.get(2)).toMatchObject({ x: 60, age: 1, hp: 2, mana: 5, pet: 1, sprite: "new" });
    sim.step(60);
    expect(log).toEqual([[{ loud: true }, 60]]);
  });

  test("with new keys inside state and fields, and without those that the game has deleted", () => {
    const define = (extra) =>
      make({
        state: { stats: { kills: 0, gone: 1, ...extra } },
        kinds: { hero: { fields: { bag: { gold: 0, ...extra } } } },
      });
    const [before, after] = [define({}), define({ leaks: 5 })];
    before.world.state.stats = { kills: 3 };
    before.world.spawn("hero", { bag: { gold: 9 } });
    after.sim.load(before.sim.save());
    expect([after.world.state.stats, after.sim.get(1).bag]).toEqual([
      { kills: 3, leaks: 5 },
      { gold: 9, leaks: 5 },
    ]);
  });

  test("but not a change of type in the state, unless its version is raised", () => {
    const define = (version, gold) => make({ version, state: { gold }, kinds: {} }).sim;
    expect(() => define(1, { n: 0 }).load(define(1, [1]).save())).toThrow("state.gold as another type");
    const later = define(2, "none");
    later.load(define(1, 5).save());
    expect(later.world.state.gold).toBe("none");
  });

  const renamed = { state: { coins: 0 }, kinds: { hero: { fields: { hp: "full" } }, wolf: {} } };

  test("through migrate, where names and types have changed", () => {
    const migrate = (w, old) => {
      w.state.coins = old.state.gold * old.version;
      for (const { x } of old.all("dog")) w.spawn("wolf", { x });
      for (const { id, hp, awake } of old.all("hero")) w.get(id).hp = `${hp} of 3, ${awake}`;
    };
    const { sim, world } = make({ ...renamed, version: 2 }, { migrate });
    sim.load(oldSave());
    expect([world.state.coins, world.all("wolf")[0].x, world.all("hero")[0].hp]).toEqual([70, 60, "2 of 3, true"]);
  });

  test("and is refused where objects would be lost unasked, or migrate throws", () => {
    expect(() => make(renamed).sim.load(oldSave())).toThrow("raise `version`");
    const dogless = make({ state: { gold: 0 }, kinds: { hero: {} } }).sim;
    expect(() => dogless.load(oldSave())).toThrow('objects of kind "dog"');
    const { sim } = make({ ...renamed, version: 2 }, { migrate: (w) => w.spawn("dragon") });
    expect(() => sim.load(oldSave())).toThrow("In migrate");
    sim.step();
    expect(sim.world.count()).toBe(0);
  });
});
