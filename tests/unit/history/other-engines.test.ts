// Replays that another revision of the engine recorded. A changed command stands in for that engine's other behaviour.
import { createSimulation, ReplayError } from "fourstroke";
import { startTest } from "fourstroke/testing";
import { beforeEach, describe, expect, type MockInstance, onTestFinished, test, vi } from "vitest";
import { ENGINE_REVISION } from "../../../src/history/engine-revision.ts";
import { readFile, writeFile } from "../../../src/saves/file-format.ts";
import { make } from "../make.ts";
import { mintWorld } from "./fixtures/mint.ts";

let warn: MockInstance;
beforeEach(() => {
  warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  return () => warn.mockRestore();
});

function altered(bytes, alter) {
  const file = readFile("replay", bytes);
  alter(file);
  return writeFile("replay", file);
}

/** Played, it strikes coins at half the rate: the sack's id is then a coin's, and the last coin is not there. */
function strayingReplay(engine = 0) {
  const sim = createSimulation(mintWorld, { history: 10 });
  sim.setInput({ go: 1 });
  sim.step(100);
  sim.send("open", { every: 0.05 });
  sim.step(90);
  const sack = sim.spawn("sack");
  sim.step(120);
  sim.set(sack, { load: 3 });
  for (const id of [2, sim.world.all("coin").at(-1).id, 3]) sim.send("polish", { id });
  sim.step(90);
  sim.send("polish", { id: 4 });
  return altered(sim.exportReplay(), (file) => {
    file.engine = engine;
    file.entries[1].change.payload.every = 0.1;
  });
}

function playing(bytes, options) {
  const sim = createSimulation(mintWorld, options);
  sim.playReplay(bytes);
  return sim;
}

function hashAtEnd(bytes) {
  const sim = playing(bytes);
  sim.update(60);
  return sim.hash();
}

test("a replay of this engine that diverges is an error", () => {
  const sim = playing(strayingReplay(ENGINE_REVISION));
  expect(() => sim.update(60)).toThrow(expect.objectContaining({ constructor: ReplayError, step: 103 }));
  expect(warn).not.toHaveBeenCalled();
});

describe("a replay of another engine", () => {
  test.each([0, ENGINE_REVISION + 1])("says once at which step it leaves its path, and why (revision %i)", (engine) => {
    const sim = playing(strayingReplay(engine));
    sim.step(102);
    expect(sim.timeline.divergence).toBeUndefined();
    expect([sim.update(60), sim.paused]).toEqual([298, true]);
    sim.seek(0);
    sim.update(60);
    const message = expect.stringMatching(`at step 103.*revision ${engine} of the engine`);
    expect(sim.timeline).toEqual({ first: 0, last: 400, replaying: true, divergence: { step: 103, message } });
    expect(warn.mock.calls).toEqual([[message]]);
    sim.load(sim.save());
    expect(sim.timeline.divergence).toBeUndefined();
  });

  test("passes over the changes that no longer fit, which leave no trace, and carries out the rest", () => {
    const sim = playing(strayingReplay());
    const heard = [];
    sim.on("polishing", ({ id }) => heard.push(id));
    sim.update(60);
    expect([heard, { ...sim.world.state }]).toEqual([[2, 3, 4], { struck: 50, polished: 3 }]);
  });

  test.each([0, 1e8])("gives one world for each step, however it is reached (%i bytes)", (historyBytes) => {
    const straight = playing(strayingReplay());
    const hashes = [straight.hash(), ...Array.from({ length: 400 }, () => straight.step() ?? straight.hash())];
    const sim = playing(strayingReplay(), { historyBytes });
    for (const step of [50, 320, 102, 400, 311, 310, 0, 181, 103, 399, 400]) {
      sim.seek(step);
      expect(sim.hash(), `step ${step}`).toBe(hashes[step]);
    }
  });

  test("is exported as it came until it has been played through, and then as a replay of this engine", () => {
    const bytes = strayingReplay();
    const sim = playing(bytes);
    sim.step(200);
    expect(sim.exportReplay()).toEqual(bytes);
    sim.step(200);
    const converted = sim.exportReplay();
    expect(readFile("replay", converted).engine).toBe(ENGINE_REVISION);
    expect([hashAtEnd(converted), warn.mock.calls.length]).toEqual([sim.hash(), 1]);
  });

  test.each([0, 50, 200, 350, 400])("can be taken over at step %i, and is then a replay of this engine", (step) => {
    const sim = playing(strayingReplay(), { history: 10 });
    sim.seek(400);
    sim.seek(step);
    sim.spawn("sack");
    sim.step(150);
    const bytes = sim.exportReplay();
    expect(readFile("replay", bytes).engine).toBe(ENGINE_REVISION);
    expect(hashAtEnd(bytes)).toBe(sim.hash());
    const loaded = createSimulation(mintWorld);
    loaded.load(sim.save());
    expect(loaded.hash()).toBe(sim.hash());
  });

  test("plays in a game with no error, and shows in its timeline", async () => {
    const bytes = strayingReplay();
    const errors = [];
    const { game, advance } = await startTest(mintWorld, { speed: 10, onError: (error) => errors.push(error) });
    onTestFinished(() => game.stop());
    await game.playReplay(bytes);
    await advance(2);
    expect([game.stepCount, game.paused, game.timeline.divergence.step]).toEqual([400, true, 103]);
    await game.seek(20);
    await game.seek(400);
    expect([errors, warn.mock.calls.length]).toEqual([[], 1]);
    expect(await game.hash()).toBe(hashAtEnd(bytes));
  });

  /** Records with one set of rules, and plays with another. */
  function playedWith(recordedRules, rules) {
    const definition = { kinds: {}, state: { n: 0, note: "" } };
    const { sim: recorded } = make(definition, recordedRules, { history: 10 });
    try {
      recorded.step(200);
    } catch {
      // The replay then ends with that step.
    }
    const { sim } = make(definition, rules);
    sim.playReplay(altered(recorded.exportReplay(), (file) => delete file.engine));
    return sim;
  }

  test("may differ from its start", () => {
    const sim = playedWith({}, { start: (world) => world.state.n++ });
    expect([sim.timeline.divergence.step, sim.update(60)]).toEqual([0, 200]);
  });

  test("may differ in what only a full hash sees", () => {
    const sim = playedWith(
      {},
      {
        update(world) {
          if (world.stepCount === 100) world.state.note = "a";
        },
      },
    );
    expect(sim.update(60)).toBe(200);
    expect(sim.timeline.divergence.message).toContain("at step 180 or before: it agreed at step 90");
  });

  test("that ended with a throw throws the same, or says that it does not", () => {
    const throwing = {
      update(world) {
        if (world.stepCount === 30) throw new Error("fell");
      },
    };
    expect(() => playedWith(throwing, throwing).update(60)).toThrow("step 31: fell");
    const sim = playedWith(throwing, {});
    expect([sim.update(60), sim.timeline.divergence.step, sim.timeline.last]).toEqual([31, 31, 31]);
  });

  test("is still held to what this engine gave the first time", () => {
    let outside = 0;
    const sim = playedWith({}, { update: (world) => (world.state.n = ++outside) });
    sim.step(50);
    expect(() => sim.seek(10)).toThrow(ReplayError);
  });
});
