import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sessionOf } from "../../../src/history/simulation.ts";
import { make, runs } from "../make.ts";

function ringing(stepRate = 60, options = {}) {
  const ring = (world) => void world.state.rings++;
  return make(
    { stepRate, state: { rings: 0 }, messages: { ring: {}, unheard: {} }, kinds: { bell: {}, wall: {} } },
    { kinds: { bell: { on: { ring: (_bell, _, world) => ring(world) } } } },
    options,
  );
}

describe("a repeating post keeps its rate", () => {
  test.each([
    [{ every: 0.04 }, 1500],
    [{ every: 0.025 }, 2400],
    [{ every: 0.025, delay: 0.025 }, 2400],
    [{ every: 0.025, delay: 0 }, 2400],
    [{ every: 1 / 7 }, 420],
    [{ every: 0.01 }, 6000],
    [{ every: 0.001 }, 60_000],
  ])("%o rings %i times in a minute", (options, rings) => {
    for (const to of [(bell) => bell, () => "bell", () => "all"]) {
      const { sim, world } = ringing();
      world.post(to(world.spawn("bell")), "ring", {}, options);
      sim.step(3600);
      expect(world.state.rings).toBe(rings);
    }
  });

  test("in every step, at any step rate and timeScale, through loads and rewinds", () => {
    const cases = fc.record({
      ms: fc.integer({ min: 2, max: 200 }),
      rate: fc.constantFrom(20, 60, 144),
      quarters: fc.constantFrom(1, 4, 4, 10),
      jumpAt: fc.integer({ min: 1, max: 119 }),
    });
    const check = ({ ms, rate, quarters, jumpAt }) => {
      const { sim, world } = ringing(rate, { history: 10 });
      world.post(world.spawn("bell", { timeScale: quarters / 4 }), "ring", {}, { every: ms / 1000 });
      for (let step = 1; step <= 120; step++) {
        sim.step();
        if (step === jumpAt) sim.load(sim.save());
        if (step === 100 && jumpAt < 95) for (const target of [95, 100]) sim.seek(target);
        expect(world.state.rings, `step ${step}`).toBe(Math.floor((step * quarters * 250) / (rate * ms)));
      }
    };
    fc.assert(fc.property(cases, check), runs(30));
  });

  test("without drift, where a sum of its intervals would be rounded again and again", () => {
    const { sim, world } = ringing();
    const bell = world.spawn("bell", { timeScale: 2 ** 30 });
    sim.step();
    bell.timeScale = 1;
    world.post(bell, "ring", {}, { every: 0.04 });
    for (let round = 1; round <= 200; round++) {
      sim.step(11);
      expect(world.state.rings).toBe(5 * round - 1);
      if (round % 20 === 0) sim.load(sim.save());
      sim.step();
      expect(world.state.rings).toBe(5 * round);
    }
  });

  test.each([
    [0.04, 25, 1500],
    [0.04, 144, 1500],
    [1 / 60, 30, 3600],
    [0.05, 50, 1200],
  ])("every %d seconds, when its save is loaded at %i steps a second", (every, rate, rings) => {
    const [before, after] = [ringing(), ringing(rate)];
    before.world.post(before.world.spawn("bell"), "ring", {}, { every });
    before.sim.step(60);
    after.sim.load(before.sim.save());
    after.sim.step(59 * rate);
    expect(after.world.state.rings).toBe(rings);
  });

  test("and one of whole steps is stored as such, however its seconds were rounded", () => {
    const hashOf = (every) => {
      const { sim, world } = ringing();
      world.post("all", "ring", {}, { every });
      sim.step(100);
      return sim.hash();
    };
    expect(hashOf(0.1 + 0.2)).toBe(hashOf(0.3));
  });
});

test.each([0, 2 ** 40])("many timers that are due together arrive in the order posted, %i ids apart", (gap) => {
  const heard = [];
  const { sim, world } = make({ messages: { ring: { n: 0 } }, kinds: {} }, { on: { ring: ({ n }) => heard.push(n) } });
  const numbers = Array.from({ length: 40 }, (_, n) => n);
  for (const n of numbers) {
    world.post("all", "ring", { n }, { every: 1 / (1 + ((n * 7) % 40)) });
    sessionOf(sim).world.messages.nextId += gap;
  }
  sim.step(59);
  heard.length = 0;
  sim.step();
  expect(heard).toEqual(numbers);
});

describe("a post that repeats too often for one step stops with an error that says so", () => {
  const tooOften = /More than 2000000 messages, the last of them "\w+"\. It repeats too often/;

  test.each(["ring", "unheard"])("at a huge timeScale: %s", (message) => {
    const { sim, world } = ringing();
    world.post(world.spawn("bell", { timeScale: 1e9 }), message, {}, { every: 0.1 });
    expect(() => sim.step()).toThrow(tooOften);
  });

  test("to a crowd that has no rule for it", () => {
    const { sim, world } = ringing();
    for (let i = 0; i < 1000; i++) world.spawn("wall");
    world.post("wall", "unheard", {}, { every: 1e-6 });
    expect(() => sim.step()).toThrow(tooOften);
  });
});

test.each([{ delay: Number.MAX_VALUE }, { every: Number.MAX_VALUE }, { every: 1e-9 }])("%o is refused", (options) => {
  expect(() => ringing().world.post("all", "ring", {}, options)).toThrow(/post's \w+ must be a finite number from/);
});

test.each([{ delay: 1e300 }, { every: 1e300 }, { delay: 0, every: 1e17 }])("%o is saved and loaded", (options) => {
  const { sim, world } = ringing();
  const posted = world.post("all", "ring", {}, options);
  sim.step();
  const hash = sim.hash();
  sim.load(sim.save());
  expect([sim.hash(), world.cancel(posted)]).toEqual([hash, true]);
});
