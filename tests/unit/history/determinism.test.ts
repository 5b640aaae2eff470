import { defineWorld } from "fourstroke";
import { expect, test } from "vitest";
import { checkDeterminism } from "../../../src/testing/determinism.ts";
import { goldenWorld } from "../golden-scene.ts";
import { seedOr } from "../make.ts";

function check(fault) {
  const world = defineWorld({
    state: { score: 0, a: [], b: [] },
    kinds: { rock: {}, ship: { fields: { heat: 0 } } },
  }).rules({
    start: (w) => w.spawn("rock") && w.spawn("ship"),
    kinds: { ship: { update: (ship, w) => w.stepCount >= 41 && fault(ship, w) } },
  });
  return () => checkDeterminism(world, { steps: 90 });
}

const fault = (details) => expect.objectContaining({ name: "DeterminismError", step: 42, ...details });
const saying = (text) => expect.stringContaining(text);

test("a sound game passes, played or not", () => {
  const play = (sim, step) => (step % 20 ? sim.setInput({ fire: step % 9 === 0 }) : sim.send("drop"));
  expect(() => checkDeterminism(goldenWorld, { steps: 200, seed: seedOr(5), play })).not.toThrow();
});

test("a module variable is caught, by step, kind and field", () => {
  let calls = 0;
  expect(check((ship) => (ship.heat = ++calls))).toThrow(
    fault({ kind: "ship", field: "heat", message: saying("was 1, then 50") }),
  );
});

test.each([
  ["Math.random", (ship) => (ship.vx = Math.random()), "vx"],
  ["Date.now", (ship) => (ship.heat = Date.now()), "heat"],
  ["Math.sin", (ship) => (ship.angle = Math.sin(1)), "angle"],
  ["Math.hypot", (_, world) => (world.state.score = Math.hypot(1, 2)), "state.score"],
  ["new Date", () => new Date().getDay() > 9, undefined],
  ["setTimeout", () => setTimeout(() => {}), undefined],
  ["Math.cbrt", () => Math.cbrt(2) > 9, undefined],
])("%s is caught and named", (name, rule, field) => {
  const originals = [Math.sin, Math.random, Date.now, performance.now];
  expect(check(rule)).toThrow(fault({ field, message: saying(`update of kind "ship" calls ${name}.`) }));
  expect([Math.sin, Math.random, Date.now, performance.now]).toEqual(originals);
});

test("a module's array that is put into the world and changed there is caught", () => {
  const kept = [];
  const lend = (_, { state, stepCount }) => (stepCount === 41 ? state.a.push(kept) : state.a[0]?.push(1));
  expect(check(lend)).toThrow(fault({ step: 42, field: "state.a.0.length" }));
});

test("a module's constant in several places of the world is no fault", () => {
  const constant = { cost: 1 };
  expect(check((_, { state, stepCount }) => stepCount % 10 === 0 && state.a.push(constant))).not.toThrow();
});

test.each([
  ["counts from start", () => 0, (kept) => kept + 1],
  ["is drawn at start", (world) => world.random(), (kept) => kept],
])("a module variable that %s is caught", (_, begin, advance) => {
  let kept = 0;
  const world = defineWorld({ state: { gold: 0 }, kinds: {} }).rules({
    start(w) {
      kept = begin(w);
    },
    update(w) {
      kept = advance(kept);
      w.state.gold = kept;
    },
  });
  expect(() => checkDeterminism(world)).toThrow(fault({ step: 1, field: "state.gold" }));
});
