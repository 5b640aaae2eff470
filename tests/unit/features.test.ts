import fc from "fast-check";
import { createSimulation, defineWorld } from "fourstroke";
import { describe, expect, test } from "vitest";
import { FrameWriter } from "../../src/frame/writer.ts";
import { Session } from "../../src/history/session.ts";
import { readFile, writeFile } from "../../src/saves/file-format.ts";
import { runs } from "./make.ts";
import { defineWithTide } from "./tide.ts";

const liveOf = (session, name) => session.world.features.find(({ feature }) => feature.name === name).live;

describe("a feature that is added to the list", () => {
  const HARBOUR = { size: [100, 100], kinds: { boat: { radius: 1, y: 95 } }, commands: { flood: { speed: 0 } } };
  const RULES = {
    start: (world) => world.spawn("boat", { vx: 1 }),
    commands: { flood: ({ speed }, world) => world.tide.rise(speed) },
  };
  const harbour = (more = {}) => defineWithTide({ ...HARBOUR, ...more }).rules(RULES);

  function flooded(steps, options = {}) {
    const sim = createSimulation(harbour(), options);
    sim.world.all("boat")[0].buoyancy = 6;
    sim.send("flood", { speed: 60 });
    sim.step(steps);
    return sim;
  }

  test("has its key in the definition, and checks it", () => {
    expect(() => harbour({ tideZ: "top" })).toThrow("tideZ must be a finite number");
    expect(() => defineWorld({ ...HARBOUR, tideZ: 1 })).toThrow('Unknown key in the definition: "tideZ"');
  });

  test("gives objects a field, with a default by kind and a range", () => {
    const { world } = createSimulation(harbour({ kinds: { boat: {}, cork: { buoyancy: 9 } } }));
    expect(
      [world.spawn("boat"), world.spawn("cork"), world.spawn("cork", { buoyancy: 2 })].map((o) => o.buoyancy),
    ).toEqual([0, 9, 2]);
    expect(() => world.spawn("boat", { buoyancy: -1 })).toThrow("boat.buoyancy must be a finite number of 0 or more");
  });

  test("yields its field's name to a game's own field", () => {
    const { world } = createSimulation(harbour({ kinds: { boat: { fields: { buoyancy: "good" } } } }));
    expect(world.spawn("boat").buoyancy).toBe("good");
  });

  test("does its part at the end of its stage: after updates, and before the same step's motion", () => {
    const sim = flooded(5);
    const [boat] = sim.world.all("boat");
    expect([sim.world.tide.depth(), boat.y]).toEqual([5, 95]);
    sim.step();
    expect(boat.y).toBeCloseTo(94.9);
  });

  test("leaves no trace in a hash or a save, and is never called in a step, while it is unused", () => {
    const [session, without] = [harbour(), defineWorld(HARBOUR).rules(RULES)].map((world) => new Session(world));
    for (let i = 0; i < 10; i++) for (const each of [session, without]) each.step();
    expect(session.hash()).toBe(without.hash());
    expect(session.save()).toEqual(without.save());
    expect(liveOf(session, "tide").calls).toBe(0);
  });

  test("has its state and its field hashed", () => {
    const changes = [() => {}, (world) => world.tide.rise(1), (world) => (world.all("boat")[0].buoyancy = 1)];
    const hashes = changes.map((change) => {
      const sim = createSimulation(harbour());
      change(sim.world);
      return sim.hash();
    });
    expect(new Set(hashes).size).toBe(3);
  });

  test("goes on from a save as if it had not stopped", () => {
    const loaded = createSimulation(harbour());
    loaded.load(flooded(3).save());
    loaded.step(17);
    expect(loaded.world.tide.depth()).toBe(20);
    expect(loaded.hash()).toBe(flooded(20).hash());
  });

  test("returns to its default with a save from before it existed", () => {
    const sim = flooded(3);
    const old = createSimulation(defineWorld(HARBOUR).rules(RULES));
    sim.load(old.save());
    expect([sim.world.tide.depth(), sim.hash()]).toEqual([0, old.hash()]);
  });

  test("is rewound, and replayed", () => {
    const sim = flooded(200, { history: 10 });
    const replayed = createSimulation(harbour());
    replayed.playReplay(sim.exportReplay());
    replayed.step(200);
    expect(replayed.hash()).toBe(sim.hash());
    sim.seek(100);
    expect([sim.world.tide.depth(), sim.hash()]).toEqual([100, flooded(100).hash()]);
  });

  test("migrates its state to another step rate", () => {
    const sim = createSimulation(harbour({ stepRate: 120 }));
    sim.load(flooded(10).save());
    sim.step(20);
    expect(sim.world.tide.depth()).toBe(20);
  });

  test("refuses a file whose state makes no sense", () => {
    const sim = flooded(1);
    const content = readFile("save", sim.save());
    content.world.tide.depth = "deep";
    expect(() => sim.load(writeFile("save", content, 1024))).toThrow("something is wrong with its tide");
  });

  test("puts what it draws in a frame, at its z among the objects", () => {
    const session = new Session(harbour({ tideZ: 1 }));
    const writer = new FrameWriter(session.world);
    const inserts = () => writer.write(new ArrayBuffer(writer.bytesNeeded())).inserts;
    expect(inserts()).toEqual([]);
    session.apply({ type: "spawn", kind: "boat", values: { z: 2 } });
    session.apply({ type: "command", name: "flood", payload: { speed: 600 } });
    session.step();
    expect(inserts()).toEqual([{ feature: "tide", z: 1, parallax: 1, surface: 90, record: 1 }]);
  });
});

describe("the camera's sleep", () => {
  const MOVES = {
    wait: () => {},
    pan: ({ camera }, n) => (camera.x = n * 50),
    zoom: ({ camera }, n) => (camera.zoom = 2 + n / 2),
    cut: ({ camera }, n) => camera.teleport(n * 300, -n),
    bound: ({ camera }, n) => (camera.bounds = n > 0 ? [0, 0, n * 500, 900] : undefined),
    follow: (world, n) =>
      world.camera.follow(world.spawn("hero", { vx: 99 }), { lag: Math.abs(n) / 9, offset: [n, 0] }),
    stop: ({ camera }) => camera.follow(),
    kill: (world) => world.clear(),
  };
  const world = defineWorld({
    kinds: { hero: {} },
    state: { move: "wait", n: 0 },
    commands: { now: { move: "", n: 0 }, inStep: { move: "", n: 0 } },
  }).rules({
    update(world) {
      MOVES[world.state.move](world, world.state.n);
      world.state.move = "wait";
    },
    commands: {
      now: ({ move, n }, world) => MOVES[move](world, n),
      inStep: (payload, world) => Object.assign(world.state, payload),
    },
  });
  const play = (session, name, move, n, steps) => {
    session.apply({ type: "command", name, payload: { move, n } });
    for (let i = 0; i < steps; i++) session.step();
  };

  test("begins once it rests with nothing to follow, within bounds too", () => {
    const session = new Session(world);
    const asleep = (move) => {
      play(session, "inStep", move, 2, 3);
      return session.world.stages.awake === 0;
    };
    expect(["wait", "bound", "pan", "follow", "kill"].map(asleep)).toEqual([true, true, true, false, true]);
  });

  test("changes no byte of a save", () => {
    const turn = fc.tuple(
      fc.constantFrom("now", "inStep"),
      fc.constantFrom(...Object.keys(MOVES)),
      fc.integer({ min: -2, max: 3 }),
      fc.nat(3),
    );
    fc.assert(
      fc.property(fc.array(turn, { minLength: 12, maxLength: 12 }), (turns) => {
        const [sleepy, wakeful] = [new Session(world), new Session(world)];
        const camera = liveOf(wakeful, "camera");
        camera.setAwake(true);
        camera.setAwake = () => {};
        for (const each of turns) {
          for (const session of [sleepy, wakeful]) play(session, ...each);
          expect(sleepy.save().join()).toBe(wakeful.save().join());
        }
      }),
      runs(60),
    );
  });
});
