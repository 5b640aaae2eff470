import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Backlog } from "../../src/time/backlog.ts";
import { GameClock } from "../../src/time/game-clock.ts";
import { Overload } from "../../src/time/overload.ts";
import { PresentationClock } from "../../src/time/presentation.ts";
import { TickCounter } from "../../src/time/tick-counter.ts";
import { TICKS_PER_SECOND, ticksPerStep } from "../../src/time/ticks.ts";
import { runs } from "./make.ts";

const STEP = ticksPerStep(60);
const seconds = (clock) => Number(clock.reading.ticks) / TICKS_PER_SECOND;
const readingAt = (steps, atMs, rate = 1) => ({ ticks: BigInt(Math.round(steps * STEP)), atMs, rate, orders: 0 });

describe("the game clock", () => {
  test("counts the same ticks however real time is sliced", () => {
    const speeds = fc.constantFrom(0.001, 0.25, 1 / 3, 1, 2, 16, 1000);
    fc.assert(
      fc.property(speeds, fc.array(fc.double({ min: 0, max: 400, noNaN: true })), (speed, cuts) => {
        const clock = new GameClock(STEP, speed, 0);
        for (const ms of [...cuts.sort((a, b) => a - b), 400]) clock.advance(ms);
        expect(clock.reading.ticks).toBe(BigInt(Math.round(0.4 * speed * TICKS_PER_SECOND)));
      }),
      runs(500),
    );
  });

  test("has not drifted by a tick after an hour of uneven wakes on today's clock", () => {
    const startMs = 1.8e12;
    const clock = new GameClock(STEP, 1, startMs);
    for (let ms = 0; ms < 3_600_000; ms += 4.1 + (ms % 13)) clock.advance(startMs + ms);
    clock.advance(startMs + 3_600_000);
    expect(clock.reading.ticks).toBe(3600n * BigInt(TICKS_PER_SECOND));
  });

  test("counts the area under a ramp, also across its end", () => {
    const clock = new GameClock(STEP, 1, 0);
    clock.speed.ramp(5, 0, 300);
    for (const ms of [70, 150]) clock.advance(ms);
    expect(clock.reading.rate).toBe(3);
    clock.advance(400);
    expect(seconds(clock)).toBeCloseTo(3 * 0.3 + 5 * 0.1, 8);
  });

  test("starts a new ramp from where the last had got to", () => {
    const clock = new GameClock(STEP, 0, 0);
    clock.speed.ramp(10, 0, 1000);
    clock.speed.ramp(0, 400, 1000);
    expect([400, 900, 2000].map((ms) => clock.speed.at(ms))).toEqual([4, 2, 0]);
  });

  test("stands still until every hold is lifted, and sleeps meanwhile", () => {
    const clock = new GameClock(STEP, 1, 0);
    clock.hold("paused", true);
    clock.hold("hidden", true);
    clock.hold("paused", false);
    clock.advance(100_000);
    expect([clock.reading.ticks, clock.droppedSeconds, clock.sleepMs]).toEqual([0n, 0, Infinity]);
  });

  test("sleeps until just after the next step falls due", () => {
    const clock = new GameClock(STEP, 1, 0);
    expect(clock.sleepMs).toBe(17);
    clock.advance(34);
    expect(clock.sleepMs).toBe(16);
  });
});

describe("the tick counter", () => {
  test("gives readers the writer's reading in place of an older carried one", () => {
    const memory = TickCounter.allocate();
    const reading = { ticks: 123_456_789_012_345_678n, atMs: 1.8e12 + 0.25, rate: 1 / 3, orders: 7 };
    new TickCounter(memory).write(reading);
    expect(new TickCounter(memory).read(readingAt(0, 0))).toEqual(reading);
  });

  test.each([63n, 64n, 70n])("does not wrap at 2 to the %s", (bits) => {
    const counter = new TickCounter(TickCounter.allocate());
    counter.write({ ...readingAt(0, 0), ticks: 2n ** bits + 5n });
    expect(counter.read({ ...readingAt(0, 0), ticks: 2n ** bits - 9n }).ticks).toBe(2n ** bits + 5n);
  });

  test("falls back on the carried reading when the writer is suspended half way", () => {
    const memory = TickCounter.allocate();
    new BigInt64Array(memory).set([1n, 999n]);
    expect(new TickCounter(memory).read(readingAt(2, 5))).toEqual(readingAt(2, 5));
  });
});

describe("overload", () => {
  const record = (overload, count, busyMs, speed) => {
    for (let i = 0; i < count; i++) overload.record({ steps: 1, busyMs, behind: true }, speed);
  };

  test("limits the rate only after half a second behind, and lifts the limit when steps get cheap", () => {
    const overload = new Overload(1000 / 60);
    record(overload, 10, 50, 1);
    expect(overload.limit).toBe(Infinity);
    record(overload, 1, 50, 1);
    expect(overload.limit).toBeCloseTo(0.3);
    record(overload, 10, 1, 1);
    expect(overload.limit).toBe(Infinity);
  });

  test("does not take one very long step for overload", () => {
    const overload = new Overload(1000 / 60);
    record(overload, 3, 1, 1);
    record(overload, 1, 5000, 1);
    expect(overload.limit).toBe(Infinity);
  });
});

describe("the backlog", () => {
  test.each([
    [1, 30],
    [4, 120],
    [0.01, 1],
  ])("at speed %s keeps half a second of real time, which is %s steps", (rate, kept) => {
    const backlog = new Backlog(60);
    backlog.follow(readingAt(600.5, 10_000, rate), false);
    expect([backlog.due, backlog.slot]).toEqual([kept, 600 - kept]);
    expect(backlog.droppedSeconds).toBeCloseTo((600 - kept) / 60);
  });

  test("keeps the part of a step when it drops whole ones", () => {
    const backlog = new Backlog(60);
    backlog.skip(readingAt(5.75, 0));
    backlog.keep(0);
    backlog.follow(readingAt(6, 1), false);
    expect(backlog.due).toBe(1);
  });
});

describe("the presentation clock", () => {
  test("keeps back by the worst lateness, which it takes up and forgets by 5% of the time elapsed", () => {
    const clock = new PresentationClock(STEP);
    const reading = readingAt(0, 0);
    const marginAt = (ms) => ms - ((clock.show(reading, ms, Infinity) + 1) * 1000) / 60;
    expect(marginAt(1000)).toBeCloseTo(1);
    clock.arrived(60, reading, 1009);
    expect(marginAt(1100)).toBeCloseTo(6);
    expect(marginAt(1500)).toBeCloseTo(10);
    marginAt(2100);
    clock.arrived(126, reading, 2102);
    expect(marginAt(2120)).toBeCloseTo(9);
    expect(marginAt(2500)).toBeCloseTo(3);
  });

  test("never goes back, and never passes the newest frame", () => {
    const clock = new PresentationClock(STEP);
    expect(clock.show(readingAt(100, 0), 0, 50)).toBe(50);
    expect(clock.show(readingAt(100, 0, 100_000), 0, 100)).toBe(50);
  });
});

test.each([60, 8 * 3600])("of a jump of %i s the clock counts half a second, and reports the rest", (seconds) => {
  const clock = new GameClock(TICKS_PER_SECOND / 60, 2, 0);
  clock.advance(seconds * 1000);
  expect([clock.reading.ticks, clock.droppedSeconds]).toEqual([BigInt(TICKS_PER_SECOND), 2 * seconds - 1]);
});
