import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "../unit/make.ts";
import { hear, play } from "./setup.ts";

/** A paused game with a ball that throws in step 5, and a save from before that ball. */
async function doomed(options?) {
  const kit = await play({ paused: true, history: 10, ...options });
  const saved = await kit.game.save();
  await kit.game.spawn("ball", { failAt: 5 });
  return { ...kit, saved };
}

const statuses = async (calls) => (await Promise.allSettled(calls)).map(({ status }) => status);

describe("after a rule has thrown", () => {
  test("the calls that follow a load succeed, though none was awaited", async () => {
    const { game, saved, errors } = await doomed();
    const calls = [game.step(10), game.load(saved), game.spawn("wall"), game.step(3)];
    expect(await statuses(calls)).toEqual(["rejected", "fulfilled", "fulfilled", "fulfilled"]);
    expect([game.stepCount, errors.length]).toEqual([3, 1]);
  });

  test("a command and a resume may follow a load at once", async () => {
    const { game, saved, advance } = await doomed();
    await expect(game.step(10)).rejects.toThrow("a bad ball");
    const calls = [game.load(saved), game.send("note", { text: "a" }), game.resume()];
    await advance(1);
    await Promise.all(calls);
    expect([game.stepCount, game.state.notes, game.paused]).toEqual([60, ["a@0"], false]);
  });

  test("the listener of the error can begin again", async () => {
    const { game, saved, advance } = await doomed();
    game.onError(() => [game.load(saved), game.setInput({ turn: 1 }), game.resume()]);
    game.resume();
    await advance(1);
    expect([game.paused, game.state.turn, game.stepCount > 50]).toEqual([false, 1, true]);
  });

  test("a resume that is refused does not start the world that a later load brings", async () => {
    const { game, saved, advance } = await doomed();
    const calls = [game.step(10), game.resume(), game.load(saved)];
    expect(await statuses(calls)).toEqual(["rejected", "rejected", "fulfilled"]);
    await advance(1);
    expect([game.stepCount, game.paused]).toEqual([0, true]);
  });
});

const CALLS = {
  step: (game, n) => game.step(n),
  pause: (game) => game.pause(),
  resume: (game) => game.resume(),
  spawn: (game, n) => game.spawn("ball", { failAt: n }),
  spawnWrong: (game) => game.spawn("ball", { x: "left" }),
  set: (game, n) => game.set(n, { x: 7 }),
  setWrong: (game, n) => game.set(n, { x: 7, nope: 1 }),
  destroy: (game, n) => game.destroy(n),
  get: (game, n) => game.get(n),
  ask: (game) => game.ask("step"),
  hash: (game) => game.hash(),
  load: (game, _, saved) => game.load(saved),
  loadWrong: (game, n, saved) => game.load(saved.subarray(n + 1)),
  seek: (game, n) => game.seek(n),
  rewind: (game, n) => game.rewind(n / 60),
  exportReplay: (game) => game.exportReplay().then(({ length }) => length > 0),
  send: (game, n) => game.send("note", { text: `${n}` }),
  sendFatal: (game) => game.send("fail"),
  setInput: (game, n) => game.setInput({ turn: n }),
};

/** Makes the calls at speed 0, and gives each one's outcome and how the game ends up. */
async function outcomesOf(calls, awaited, { lagging, sharedMemory }) {
  const { game, saved, advance, delay, errors } = await doomed({ speed: 0, sharedMemory });
  if (lagging && !awaited) delay(lagging, 0.01);
  const [outcomes, threw] = [[], []];
  for (const [name, n] of calls) {
    const known = errors.length;
    const outcome = (async () => CALLS[name](game, n, saved))().then(
      (value) => ({ value }),
      ({ message, fatal }) => ({ message, fatal }),
    );
    // These have no promise, and throw only for a failure that main has heard of.
    outcomes.push(/^(send|setInput)/.test(name) ? undefined : outcome);
    if (awaited) await advance(0);
    threw.push(errors.length > known);
  }
  await advance(1);
  const { paused, stepCount, state, timeline } = game;
  const end = { paused, stepCount, state, timeline, errors: errors.map(String) };
  game.speed = 1;
  await advance(0.1);
  expect(game.stepCount > stepCount || errors.length > end.errors.length).toBe(!paused);
  game.stop();
  return { outcomes: await Promise.all(outcomes), end, threw };
}

test("calls come out the same awaited or not, and one that is refused might as well not have been made", async () => {
  const names = fc.oneof(
    fc.constantFrom(...Object.keys(CALLS)),
    fc.constantFrom("step", "step", "sendFatal", "load", "resume"),
  );
  const calls = fc.array(fc.tuple(names, fc.nat(8)), { minLength: 8, maxLength: 16 });
  const machine = fc.record({ lagging: fc.constantFrom("", "tick", "movement", "main"), sharedMemory: fc.boolean() });
  let revived = 0;
  await fc.assert(
    fc.asyncProperty(calls, machine, async (calls, machine) => {
      const awaited = await outcomesOf(calls, true, machine);
      const hasty = await outcomesOf(calls, false, machine);
      expect([hasty.outcomes, hasty.end]).toEqual([awaited.outcomes, awaited.end]);

      // A call in which a rule throws is not refused: it has run up to there.
      const accepted = calls.filter((_, i) => !awaited.outcomes[i]?.message || awaited.threw[i]);
      expect((await outcomesOf(accepted, true, machine)).end).toEqual(awaited.end);
      const threwAt = awaited.threw.indexOf(true);
      const stepsAgain = ([name], i) => name === "step" && i > threwAt && !awaited.outcomes[i].message;
      if (threwAt >= 0 && calls.some(stepsAgain)) revived++;
    }),
    runs(60),
  );
  expect(revived).toBeGreaterThan(3);
});

describe.each([true, false])("with shared memory %s, a long step", (sharedMemory) => {
  test("is cut short by a pause, and resolves after the events of the steps that it ran", async () => {
    const { game, advance, setStepCost } = await play({ sharedMemory });
    setStepCost(0.001);
    const said = hear(game, "said");
    game.send("chatter");
    const calls = [game.step(1e7)];
    await advance(0.1);
    calls.push(game.send("note"), game.step(1e7), game.pause());
    await advance(0.02);
    await Promise.all(calls);
    await advance(1);
    expect(game.stepCount).toSatisfy((steps) => steps >= 100 && steps <= 110);
    expect([said.length, game.state.notes.length]).toEqual([game.stepCount, 1]);
    setStepCost(0);
    const before = game.stepCount;
    await game.step(20_000);
    expect(game.stepCount - before).toBe(20_000);
  });

  test("is cut short by a pause that comes at once, and by one after few slow steps", async () => {
    const { game, advance, setStepCost } = await play({ sharedMemory });
    await Promise.all([game.step(1e7), game.pause()]);
    expect(game.stepCount).toBe(0);
    setStepCost(0.05);
    await Promise.all([game.step(1000), game.pause(), advance(0.4)]);
    expect(game.stepCount).toBe(5);
  });

  test("is ended by stop", async () => {
    const { game, advance, setStepCost, trace } = await play({ sharedMemory });
    setStepCost(0.001);
    const stepping = game.step(1e7);
    await advance(0.1);
    game.stop();
    await expect(stepping).rejects.toThrow("stopped");
    await advance(0.01);
    trace.length = 0;
    await advance(1e4);
    expect(trace).toEqual([]);
  });

  test("is not one of a few quick steps, which all run before the pause", async () => {
    const { game, advance, setStepCost } = await play({ sharedMemory });
    setStepCost(0.002);
    await Promise.all([game.step(100), game.pause(), advance(1)]);
    expect(game.stepCount).toBe(100);
  });
});
