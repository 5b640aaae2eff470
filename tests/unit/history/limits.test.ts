import { createSimulation, defineWorld } from "fourstroke";
import { expect, test } from "vitest";
import { sessionOf } from "../../../src/history/simulation.ts";
import { make } from "../make.ts";

test.each([
  ["update", 1e9],
  ["update", Number.MAX_VALUE],
  ["step", 1e12],
])("%s(%d) is refused with the limit, and has no effect", (method, amount) => {
  const { sim, world } = make({ kinds: {} });
  expect(() => sim[method](amount)).toThrow("one call may run 10000000");
  expect([world.stepCount, sim.update(1)]).toEqual([0, 60]);
});

test.each(["replay", "history"])("seeking through a %s holds the events of one step at most", (through) => {
  let waiting = 0;
  const noisy = () => {
    const rules = {
      update(world) {
        for (let i = 0; i < 5; i++) world.emit("spark");
        waiting = Math.max(waiting, sessionOf(sim).world.events.length);
      },
    };
    const { sim } = make({ kinds: {}, events: { spark: {} } }, rules, { history: Infinity, historyBytes: 0 });
    return sim;
  };
  const recorded = noisy();
  recorded.step(1000);
  const sim = through === "replay" ? noisy() : recorded;
  if (through === "replay") sim.playReplay(recorded.exportReplay());
  sim.seek(999);
  expect([sim.world.stepCount, waiting]).toEqual([999, 5]);
});

test("a keyframe that is the first to meet what is not plain data names the step", () => {
  const state = { cells: Array.from({ length: 20_000 }, () => ({ held: 0 })) };
  const update = ({ state: { cells }, stepCount }) => stepCount === 88 && Object.assign(cells[5], { held: new Map() });
  const sim = createSimulation(defineWorld({ kinds: {}, state }).rules({ update }), { history: 5 });
  expect(() => sim.step(90)).toThrow(/step 90: state.cells.5.held is a Map/);
});
