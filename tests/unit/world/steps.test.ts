import { createSimulation, math } from "fourstroke";
import { describe, expect, test } from "vitest";
import { Random } from "../../../src/math/random.ts";
import { goldenHash, goldenWorld, runGoldenScene } from "../golden-scene.ts";
import { make, seedOr } from "../make.ts";

describe("time", () => {
  test("ten seconds are 600 steps and one hash, however they are sliced", () => {
    const random = new Random(seedOr(7));
    const cuts = [0, ...Array.from({ length: 999 }, () => random.next() * 10).sort((a, b) => a - b), 10];
    const slicings = [30, 60, 144, 240].map((rate) => new Array(10 * rate).fill(1 / rate));
    slicings.push(cuts.slice(1).map((cut, i) => cut - cuts[i]));
    const results = slicings.map((slices) => {
      const sim = createSimulation(goldenWorld);
      for (const slice of slices) sim.update(slice);
      return `${sim.world.stepCount} ${sim.hash()}`;
    });
    expect(new Set(results).size).toBe(1);
    expect(results[0]).toMatch(/^600 /);
  });

  test.each([0.25, 1, 4, 16])("a jump reaches 95 units when time comes at %sx", (speed) => {
    const { sim, world } = make(
      { gravity: [0, 1800], state: { apex: 0 }, kinds: { hero: { vy: -600 } } },
      { kinds: { hero: { lateUpdate: (hero, { state }) => (state.apex = Math.max(state.apex, -hero.y)) } } },
    );
    world.spawn("hero");
    while (world.time < 1) sim.update(speed / 60);
    expect(world.state.apex).toBeCloseTo(95, 9);
  });

  test("stepCount and time count finished steps", () => {
    const seen = [];
    const { sim, world } = make({ stepRate: 10, kinds: {} }, { update: (w) => seen.push([w.stepCount, w.time, w.dt]) });
    expect(sim.update(0.25)).toBe(2);
    expect(seen).toEqual([
      [0, 0, 0.1],
      [1, 0.1, 0.1],
    ]);
    expect([world.stepCount, world.time]).toEqual([2, 0.2]);
  });

  test("world.pause stops the clock at the end of its step, and no backlog follows", () => {
    const { sim, world } = make({ kinds: {} }, { update: (w) => w.stepCount === 4 && w.pause() });
    sim.update(1);
    sim.update(1);
    expect([world.stepCount, sim.paused]).toEqual([5, true]);
    sim.resume();
    expect(sim.update(1 / 60)).toBe(1);
  });

  test("a half-second lifetime is 30 steps, and an object may have its own", () => {
    const { sim, world } = make({ kinds: { spark: { lifetime: 0.5 } } });
    const [usual, brief] = [world.spawn("spark"), world.spawn("spark", { lifetime: 0.1 })];
    sim.step(5);
    expect(brief.alive).toBe(true);
    sim.step(24);
    expect([usual.alive, brief.alive]).toEqual([true, false]);
    sim.step();
    expect(usual.alive).toBe(false);
  });

  test("timeScale sets dt, motion, gravity, spin, age and lifetime", () => {
    const { sim, world } = make({ gravity: [0, 60], kinds: { mote: { vx: 60, spin: 2, lifetime: 1 } } });
    const [slow, frozen] = [0.1, 0].map((timeScale) => world.spawn("mote", { timeScale }));
    sim.step(300);
    expect(slow.dt).toBeCloseTo(1 / 600, 12);
    expect([slow.x, slow.vy, slow.angle, slow.age].map((n) => +n.toFixed(6))).toEqual([30, 30, 1, 0.5]);
    expect([frozen.x, frozen.vy, frozen.age]).toEqual([0, 0, 0]);
    sim.step(299);
    expect(slow.alive).toBe(true);
    sim.step();
    expect([slow.alive, frozen.alive]).toEqual([false, true]);
  });

  test("the golden scene gives the golden hash", () => {
    expect(runGoldenScene()).toBe(goldenHash);
  });

  test("math agrees with Math to within rounding", () => {
    for (const name of ["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "pow", "hypot"]) {
      expect(math[name](0.3, 1.7), name).toBeCloseTo(Math[name](0.3, 1.7), 14);
    }
    expect([math.clamp(5, 0, 2), math.lerp(2, 4, 0.25), math.TAU]).toEqual([2, 2.5, 2 * Math.PI]);
  });

  test("random numbers follow the seed and fill their range", () => {
    const draw = (seed) => {
      const { world } = make({ kinds: {} }, {}, { seed });
      return Array.from({ length: 2000 }, () => world.random(-5, 5));
    };
    expect(draw(1)).toEqual(draw(1));
    expect(new Set([0, 0.5, 1, 2 ** 40].map((seed) => draw(seed)[0])).size).toBe(4);
    expect(new Set(draw(1).map(Math.floor))).toEqual(new Set([-5, -4, -3, -2, -1, 0, 1, 2, 3, 4]));
  });
});

describe("the order of a step", () => {
  test("is input, updates, motion, response, contacts, messages, late updates, removal", () => {
    const log = [];
    const { sim, world } = make(
      {
        input: { go: false },
        messages: { ping: {} },
        gravity: [3600, 0],
        kinds: { ball: { radius: 5, solid: ["wall"] }, wall: { x: 10.5, width: 10, height: 50, static: true } },
      },
      {
        update: (w) => log.push(`world ${w.pressed("go")}`),
        kinds: {
          wall: { update: () => log.push("wall") },
          ball: {
            updateAll: (_, count) => log.push(`all ${count}`),
            update: (ball, w) => log.push(`ball ${ball.x}`) && w.post(ball, "ping"),
            touch: { wall: (ball, _wall, _w, { depth }) => log.push(`touch ${ball.x} ${ball.vx} ${depth}`) },
            on: { ping: () => log.push("ping") },
            lateUpdate: (ball) => log.push("late") && ball.destroy(),
            leave: { wall: (ball) => log.push(`leave ${ball.x}`) },
          },
        },
      },
    );
    world.spawn("wall");
    world.spawn("ball");
    sim.setInput({ go: true });
    sim.step();
    expect(log).toEqual(["world true", "all 1", "ball 0", "wall", "touch 0.5 0 0.5", "ping", "late", "leave 0.5"]);
  });

  test("a spawned object is usable at once, and is first updated, moved and collided in the next step", () => {
    const log = [];
    const { sim, world } = make(
      { kinds: { a: { radius: 9 }, b: { radius: 9, vx: 60 } } },
      {
        update(w) {
          if (w.stepCount > 0) return;
          const b = w.spawn("b");
          log.push(w.get(b.id) === b, w.all("b")[0] === b, w.count("b"), w.get(b.id, "a"));
        },
        kinds: { b: { update: () => log.push("update"), touch: { a: () => log.push("touch") } } },
      },
    );
    world.spawn("a");
    sim.step();
    expect([...log.splice(0), world.all("b")[0].x]).toEqual([true, true, 1, undefined, 0]);
    sim.step();
    expect(log).toEqual(["update", "touch"]);
  });

  test("previous is where the step began, also for what has teleported, wrapped or been taken along since", () => {
    const { sim, world } = make(
      { size: [100, 100], kinds: { jumper: {}, wrapper: { edges: "wrap", vx: 120 }, rider: {} } },
      { kinds: { jumper: { update: (jumper, w) => w.stepCount === 0 && [70, 80].map((x) => jumper.teleport(x, 5)) } } },
    );
    const objects = [
      world.spawn("jumper", { x: 10 }),
      world.spawn("wrapper", { x: 99 }),
      world.spawn("rider", { x: 15 }),
    ];
    objects[2].attach(objects[0]);
    sim.step();
    expect(objects.map(({ x, previous }) => [previous.x, x])).toEqual([
      [10, 80],
      [99, 1],
      [15, 85],
    ]);
    sim.step();
    expect(objects.map(({ previous }) => previous.x)).toEqual([80, 1, 85]);
  });

  test("previous is the same for readers before and after an object's update, and updatedAt tells them apart", () => {
    const seen = [];
    const look = (_, w) => {
      const [mover] = w.all("mover");
      seen.push([mover.previous.x, mover.previous.vx, mover.updatedAt === w.stepCount, w.all("idle")[0].updatedAt]);
    };
    const { sim, world } = make(
      { kinds: { early: {}, mover: { vx: 60 }, idle: {}, late: {} } },
      {
        kinds: {
          early: { update: look },
          mover: {
            update(mover) {
              mover.vx += 60;
              mover.teleport(mover.x + 100, 0);
            },
          },
          late: { update: look, lateUpdate: look },
        },
      },
    );
    for (const kind of ["late", "idle", "mover", "early"]) world.spawn(kind);
    sim.step(2);
    expect(seen).toEqual([
      [0, 60, false, -1],
      [0, 60, true, 0],
      [0, 60, true, 0],
      [102, 120, false, 0],
      [102, 120, true, 1],
      [102, 120, true, 1],
    ]);
  });

  test("commands apply at once and in order, with payloads filled from their defaults", () => {
    const { sim, world } = make(
      {
        kinds: {},
        state: { log: [] },
        commands: { note: { text: "none", list: [1] } },
        events: { noted: { n: 0, of: 9 } },
      },
      { commands: { note: (payload, w) => w.emit("noted", { n: w.state.log.push(payload) }) } },
    );
    const heard = [];
    sim.on("noted", (event) => heard.push(event));
    sim.send("note");
    sim.send("note", { text: "b" });
    expect(world.state.log).toEqual([
      { text: "none", list: [1] },
      { text: "b", list: [1] },
    ]);
    expect(world.state.log[0].list).not.toBe(world.state.log[1].list);
    expect(heard).toEqual([
      { n: 1, of: 9 },
      { n: 2, of: 9 },
    ]);
  });

  test("a listener that throws does not keep an event from the others", () => {
    const { sim } = make({ kinds: {}, events: { tick: {} } }, { update: (w) => w.emit("tick") });
    let heard = 0;
    const stop = sim.on("tick", () => {
      throw new Error("mine");
    });
    sim.on("tick", () => heard++);
    expect(() => sim.step()).toThrow("mine");
    stop();
    sim.step();
    expect(heard).toBe(2);
  });
});

describe("input", () => {
  function presses() {
    const log = [];
    const { sim } = make(
      { kinds: {}, input: { fire: false, turn: 0 } },
      {
        update: (w) =>
          log.push(["fire", "turn"].map((c) => (w.released(c) ? "r" : "") + (w.pressed(c) ? "p" : "")).join("/")),
      },
    );
    return { sim, log };
  }

  test("one step sees each tap that came between two steps", () => {
    const { sim, log } = presses();
    for (const fire of [true, false, true, false]) sim.setInput({ fire });
    sim.step(4);
    expect(log).toEqual(["p/", "rp/", "r/", "/"]);
  });

  test("a press before a batch of steps is seen by the first alone, however often it is repeated", () => {
    const { sim, log } = presses();
    sim.setInput({ fire: true });
    sim.setInput({ fire: true });
    sim.update(4 / 60);
    expect([log, sim.world.input.fire]).toEqual([["p/", "/", "/", "/"], true]);
  });

  test("each click is seen where it was made, however the pointer has moved since", () => {
    const clicks = [];
    const { sim, world } = make(
      { kinds: {}, input: { x: 0, down: false } },
      { update: (w) => w.pressed("down") && clicks.push(w.input.x) },
    );
    for (const x of [100, 200, 300]) {
      for (const values of [{ x: x - 50 }, { x }, { down: true }, { x: x + 5 }, { down: false }]) sim.setInput(values);
    }
    sim.setInput({ x: 700 });
    sim.step(4);
    expect([clicks, world.input.x]).toEqual([[100, 200, 300], 700]);
  });

  test("two controls pressed between two steps are seen by one step", () => {
    const { sim, log } = presses();
    sim.setInput({ fire: true });
    sim.setInput({ turn: 1 });
    sim.step();
    expect(log).toEqual(["p/p"]);
  });

  test("an axis shows its latest value, and is pressed again when it flips", () => {
    const { sim, log } = presses();
    for (const turn of [0.1, 0.5, 0.9]) sim.setInput({ turn });
    sim.step();
    expect(sim.world.input.turn).toBe(0.9);
    sim.setInput({ turn: -1 });
    sim.step();
    expect(log).toEqual(["/p", "/rp"]);
  });
});
