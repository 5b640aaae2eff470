import { expect, test } from "vitest";
import { Race } from "../../../demo/playground/race/machines.ts";
import { seedOr } from "../make.ts";

/** Runs a minute of 144 Hz frames, and gives those in which the slow machine had a frame too. */
function minute(race, slowness) {
  return Array.from({ length: 144 * 60 }, (_, frame) => frame).filter(() => race.advance(1 / 144, slowness));
}

test.each([2, 8, 30])("a slow machine at %i frames a second has that many, and never drifts", (slowFps) => {
  for (let seed = 1; seed <= 12; seed++) {
    const race = new Race(seedOr(seed));
    const steady = minute(race, { slowFps, hitches: false }).length;
    expect(Math.abs(steady - slowFps * 60)).toBeLessThanOrEqual(2);
    expect(minute(race, { slowFps, hitches: true }).length).toBeLessThan(steady - 2);
    // The slow machine may be in a hitch, which takes the race past its second minute.
    let frames = 2 * 144 * 60 + 1;
    while (!race.advance(1 / 144, { slowFps, hitches: false })) frames++;
    const seconds = Math.floor(frames / 144);
    expect([race.compared, race.agreed]).toEqual([seconds, seconds]);
    expect(race.drift(race.slow)).toBe(0);
    expect(race.drift(race.naive)).toBeGreaterThan(10);
  }
});

test("the seed decides when the hitches come", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => minute(new Race(seed), { slowFps: 8, hitches: true }));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
