// The fixtures stand for what players have stored. They are never written again: a new format adds files of its own.
import { readFileSync } from "node:fs";
import { createSimulation, describeReplay } from "fourstroke";
import { beforeEach, expect, type MockInstance, test, vi } from "vitest";
import { sessionOf } from "../../../src/history/simulation.ts";
import { readFile } from "../../../src/saves/file-format.ts";
import { goldenWorld } from "../golden-scene.ts";
import { mintWorld } from "./fixtures/mint.ts";

const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const HASH_AT_SAVE = "2358fc0a56bf2763";
const HASH_AT_CALM_END = "0cde87222a76d673";

let warn: MockInstance;
beforeEach(() => {
  warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  return () => warn.mockRestore();
});

test("a save of format 1 opens whole, and goes on as it does when saved anew", () => {
  const [sim, resaved] = [createSimulation(goldenWorld), createSimulation(goldenWorld)];
  sim.load(read("format-1.save"));
  expect([sim.world.stepCount, sim.world.input.push, sim.hash()]).toEqual([300, 1, HASH_AT_SAVE]);
  const { hits } = sim.world.state;
  resaved.load(sim.save());
  for (const each of [sim, resaved]) each.step(300);
  expect(sim.world.state.hits).toBeGreaterThan(hits);
  expect(sim.hash()).toBe(resaved.hash());
});

test("a replay of format 1 plays its whole log, and ends as a game does that is played the same way", () => {
  const { origin, entries } = readFile("replay", read("format-1.replay"));
  const live = createSimulation(goldenWorld, { seed: origin });
  for (const { step, change } of entries) {
    live.step(step - live.world.stepCount);
    sessionOf(live).apply(change);
  }
  live.step(600 - live.world.stepCount);
  const sim = createSimulation(goldenWorld);
  sim.playReplay(read("format-1.replay"));
  expect(entries.length).toBeGreaterThan(1);
  expect([sim.update(60), sim.hash()]).toEqual([600, live.hash()]);
});

test("a replay of format 1 that no fix touches ends with the hash that it had, and says nothing", () => {
  const sim = createSimulation(mintWorld);
  sim.playReplay(read("format-1-calm.replay"));
  expect([sim.update(60), sim.hash()]).toEqual([400, HASH_AT_CALM_END]);
  expect([sim.timeline.divergence, warn.mock.calls]).toEqual([undefined, []]);
});

test("a replay of format 1 tells of itself, and a save is not taken for one", () => {
  expect(describeReplay(read("format-1.replay"))).toEqual({ version: 1, stepRate: 60, steps: 600 });
  expect(() => describeReplay(read("format-1.save"))).toThrow("This is a save");
});

test("a replay of format 1 with a timer of 0.04 s says where it leaves its path, and plays on at 25 a second", () => {
  const sim = createSimulation(mintWorld);
  sim.playReplay(read("format-1-timer.replay"));
  expect(sim.update(60)).toBe(400);
  expect([sim.world.state.struck, sim.get(1).x]).toEqual([125, 200]);
  const { step, message } = sim.timeline.divergence;
  // The timer was set after step 100.
  expect(step).toBeGreaterThan(100);
  expect(step).toBeLessThanOrEqual(105);
  expect(message).toMatch(new RegExp(`at step ${step}.*revision 0 of the engine.*timers`));
  expect(warn.mock.calls).toEqual([[`Fourstroke: ${message}`]]);
});
