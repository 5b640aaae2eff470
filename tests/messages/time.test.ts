import { createSimulation } from "fourstroke";
import { describe, expect, test } from "vitest";
import { hear, play } from "./setup.ts";
import world from "./world.ts";

describe.each([true, false])("with shared memory %s", (sharedMemory) => {
  test.each([0, 0.05, 0.25, 1, 2, 16, 1000])("speed %s runs that many times 60 steps in a second", async (speed) => {
    const { game, advance } = await play({ speed, sharedMemory });
    await advance(1);
    expect(game.stepCount).toBe(60 * speed);
    expect(game.stats).toMatchObject({ steps: 60 * speed, droppedSeconds: 0, sharedMemory });
    expect(game.stats.achievedSpeed).toBeCloseTo(speed, 5);
    const simulation = createSimulation(world);
    simulation.step(60 * speed);
    expect(await game.hash()).toBe(simulation.hash());
  });

  test("a message delayed by 3 s arrives in step 180, after 1.5 s of real time at 2x", async () => {
    const { game, advance } = await play({ speed: 2, sharedMemory });
    const rang = hear(game, "rang");
    game.send("alarm", { seconds: 3 });
    await advance(1.499);
    expect(rang).toEqual([]);
    await advance(0.001);
    expect(rang).toEqual([{ step: 180 }]);
  });

  test.each([60, 8 * 3600])("after a sleep of %s s, half a second is caught up and the rest dropped", async (slept) => {
    const { game, advance, sleep, errors } = await play({ sharedMemory });
    await advance(1);
    await sleep(slept);
    expect(game.stepCount).toBe(90);
    expect(game.stats.droppedSeconds).toBeCloseTo(slept - 0.5);
    await advance(1);
    expect([game.stepCount, errors]).toEqual([150, []]);
  });

  test.each(["tick", "movement", "render", "main"])("a hitch of 0.45 s in %s loses nothing", async (task) => {
    const { game, advance, stall } = await play({ sharedMemory, speed: 2 });
    await advance(1);
    stall(task, 0.45);
    await advance(1);
    expect(game.stats).toMatchObject({ steps: 240, droppedSeconds: 0 });
  });

  test("after a breakpoint in movement, no more than half a second is caught up", async () => {
    const { game, advance, stall, messages } = await play({ sharedMemory });
    await advance(1);
    const before = messages("tickToMovement", "due").length;
    stall("movement", 3);
    await advance(2.9);
    expect(messages("tickToMovement", "due").length - before).toBe(1);
    await advance(0.1);
    expect(game.stepCount - 60).toBeLessThanOrEqual(31);
    expect(game.time + game.stats.droppedSeconds).toBeCloseTo(4);
  });

  test("at a speed beyond the machine, frames go on, the rate is reported, and pause answers at once", async () => {
    const { game, advance, setStepCost, frames } = await play({ sharedMemory });
    setStepCost(0.002);
    game.speed = 2000;
    await advance(2);
    const sustained = (0.9 * (1 / 60)) / 0.002;
    expect(game.stats.achievedSpeed).toBeCloseTo(sustained, 0);
    expect(game.speed).toBe(2000);
    expect(frames.length).toBeGreaterThan(115);
    let stopped = false;
    game.pause().then(() => (stopped = true));
    await advance(0.01);
    expect(stopped).toBe(true);
    const before = game.stepCount;
    await advance(1);
    expect([game.stepCount, game.stats.achievedSpeed]).toEqual([before, 0]);
  });

  test("slowing down does not drain the backlog first", async () => {
    const { game, advance, setStepCost } = await play({ sharedMemory, speed: 100_000, paused: true });
    setStepCost(0.001);
    game.resume();
    await advance(0.3);
    game.speed = 1;
    await advance(0.02);
    const before = game.stepCount;
    await advance(1);
    expect(Math.abs(game.stepCount - before - 60)).toBeLessThanOrEqual(1);
  });
});

test("one step that takes 0.45 s is a hitch, and is caught up in full", async () => {
  const { game, advance, setStepCost } = await play();
  setStepCost(0.001);
  await advance(1.01);
  setStepCost(0.45);
  await advance(0.01);
  setStepCost(0.001);
  await advance(1.99);
  expect(game.stats).toMatchObject({ steps: 180, droppedSeconds: 0 });
});

test("a game whose steps become cheap again returns to the speed asked", async () => {
  const { game, advance, setStepCost } = await play();
  setStepCost(0.05);
  await advance(4);
  expect(game.stats.achievedSpeed).toBeCloseTo(0.3, 1);
  setStepCost(0.001);
  await advance(2);
  expect(game.stats.achievedSpeed).toBeCloseTo(1);
});

describe("ramps", () => {
  test("change the speed evenly, and resolve at their end", async () => {
    const { game, advance } = await play();
    let ended = false;
    game.rampSpeed(5, 2).then(() => (ended = true));
    await advance(1);
    expect([game.speed, game.stepCount, ended]).toEqual([3, 120, false]);
    await advance(1);
    expect([game.speed, game.stepCount, ended]).toEqual([5, 360, true]);
  });

  test("leave a standstill, and give way to a new speed", async () => {
    const { game, advance } = await play({ speed: 0 });
    const ramp = game.rampSpeed(4, 2);
    await advance(1);
    game.speed = 1;
    await ramp;
    await advance(1);
    expect(game.stepCount).toBe(120);
  });
});

describe("pausing", () => {
  test("keeps the speed and the part of a step, so that many short runs add up", async () => {
    const { game, advance } = await play({ speed: 2, paused: true });
    for (let i = 0; i < 100; i++) {
      await game.resume();
      await advance(0.005);
      await game.pause();
      await advance(0.05);
    }
    expect([game.stepCount, game.speed, game.paused]).toEqual([60, 2, true]);
  });

  test("step pauses, runs exactly that many steps, and resolves after their events", async () => {
    const { game, advance } = await play({ speed: 50 });
    await advance(0.1);
    const said = hear(game, "said");
    game.send("chatter");
    await game.step(20_000);
    expect([game.stepCount, said.length, game.paused]).toEqual([20_300, 20_000, true]);
    await game.step();
    await advance(1);
    expect(game.stepCount).toBe(20_301);
  });

  test.each(["tick", "movement"])("calls that are not awaited keep their order while %s lags", async (task) => {
    const { game, advance, delay } = await play({ paused: true });
    delay(task, 0.03);
    game.send("note", { text: "a" });
    game.step(3);
    const asked = game.ask("step");
    game.send("note", { text: "b" });
    game.step(2);
    game.send("note", { text: "c" });
    await advance(1);
    expect([game.state.notes, await asked]).toEqual([["a@0", "b@3", "c@5"], 3]);
  });

  test.each([1, 1000])("world.pause() stops the clock on the exact step at speed %s", async (speed) => {
    const { game, advance } = await play({ speed });
    let seen = [];
    game.on("menu", () => (seen = [game.paused, game.stepCount]));
    game.send("menu", { seconds: 0.5 });
    await advance(1);
    expect([seen, game.stepCount]).toEqual([[true, 30], 30]);
    game.speed = 1;
    await game.resume();
    await advance(1);
    expect([game.paused, game.stepCount]).toEqual([false, 90]);
  });

  test("a resume from the listener of a pausing step is not lost, however late tick hears of the pause", async () => {
    const { game, advance, delay } = await play();
    game.on("menu", () => game.resume());
    game.send("menu", { seconds: 0.5 });
    await advance(0.4);
    delay("tick", 0.05);
    await advance(1.6);
    expect(game.paused).toBe(false);
    expect(game.stepCount).toBeGreaterThan(100);
  });

  test("a paused game draws nothing, and only the watchdog speaks", async () => {
    const { game, advance, trace, frames } = await play();
    await advance(1);
    await game.pause();
    await advance(0.1);
    trace.length = frames.length = 0;
    await advance(10);
    expect(frames).toEqual([]);
    expect(new Set(trace.map(({ message }) => message.type))).toEqual(new Set(["ping", "pong"]));
  });
});

describe("a hidden page", () => {
  test("stands still by default, draws nothing, and resumes with no rush", async () => {
    const { game, advance, setHidden, frames } = await play();
    await advance(1);
    setHidden(true);
    await advance(0);
    frames.length = 0;
    await advance(60);
    expect([game.stepCount, frames, game.paused]).toEqual([60, [], false]);
    setHidden(false);
    await advance(1);
    expect(game.stats).toMatchObject({ steps: 120, droppedSeconds: 0 });
  });

  test('runs on with whenHidden: "run", and the first frame back shows the present', async () => {
    const { game, advance, setHidden, frames } = await play({ whenHidden: "run" });
    setHidden(true);
    await advance(60);
    expect([game.stepCount, frames]).toEqual([3600, []]);
    setHidden(false);
    await advance(1 / 60);
    expect(frames[0].time).toBeCloseTo(60, 1);
  });

  test("does not resume a paused game when it is shown", async () => {
    const { game, advance, setHidden } = await play({ paused: true });
    setHidden(true);
    setHidden(false);
    await advance(1);
    expect(game.stepCount).toBe(0);
  });
});

test.each([-1, 100_001, Number.NaN, Infinity, "2"])("the speed %s is refused by name", async (speed) => {
  const message = /speed must be a finite number from 0 to 100000/;
  await expect(play({ speed })).rejects.toThrow(message);
  const { game } = await play();
  expect(() => (game.speed = speed)).toThrow(message);
  await expect(game.rampSpeed(speed, 1)).rejects.toThrow(message);
  expect(game.speed).toBe(1);
});

test("an advance that would seem to hang is refused at once", async () => {
  const { game, advance } = await play();
  await expect(advance(1e9)).rejects.toThrow("from 0 to 86400");
  game.speed = 100_000;
  await expect(advance(60)).rejects.toThrow("over 10000000 steps");
  expect(game.stepCount).toBe(0);
});

test.each([
  [true, 180],
  [false, 61],
])("with shared memory %s, 2 s with no word from tick end at step %s", async (sharedMemory, steps) => {
  const { game, advance, delay } = await play({ sharedMemory });
  await advance(1);
  // Tick says "due" once more, and then waits for an answer that does not arrive.
  delay("tick", 5);
  await advance(2);
  expect(await game.ask("step")).toBe(steps);
});
