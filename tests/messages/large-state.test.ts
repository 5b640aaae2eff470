import { defineWorld } from "fourstroke";
import { startTest } from "fourstroke/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { diff } from "../../src/protocol/state-patch.ts";
import { hear } from "./setup.ts";

vi.mock("../../src/protocol/state-patch.ts", { spy: true });
const real = await vi.importActual("../../src/protocol/state-patch.ts");

/** A game whose state changes in every step, and takes 20 ms to compare. */
async function playWithLargeState() {
  const ledger = { comparisons: 0 };
  const world = defineWorld({
    state: { steps: 0 },
    kinds: { unused: {} },
    commands: { flood: {} },
    events: { stepped: {}, drop: {} },
  }).rules({
    update(world) {
      world.state.steps++;
      world.emit("stepped");
    },
    commands: {
      flood(_, world) {
        for (let i = 0; i < 100_000; i++) world.emit("drop");
      },
    },
  });
  const kit = await startTest(world);
  onTestFinished(() => kit.game.stop());
  vi.mocked(diff).mockImplementation((...states) => {
    ledger.comparisons++;
    kit.stall("movement", 0.02);
    return real.diff(...states);
  });
  onTestFinished(() => vi.mocked(diff).mockReset());
  return { ...kit, ledger };
}

describe("a state that is slow to compare", () => {
  test("takes a fifth of the movement task's time, and the game keeps its speed", async () => {
    const { game, advance, ledger } = await playWithLargeState();
    await advance(5);
    expect(ledger.comparisons * 0.02).toSatisfy((seconds) => seconds > 0.5 && seconds < 1.1);
    expect(game.time).toBeGreaterThan(4.85);
    expect([game.state.steps, game.stats.droppedSeconds]).toEqual([game.stepCount, 0]);
  });

  test.each([
    ["its speed is 0", ({ game }) => game.rampSpeed(0, 0)],
    ["its page is hidden", ({ setHidden }) => setHidden(true)],
  ])("is told in full, with every event, once %s", async (_, stand) => {
    const kit = await playWithLargeState();
    const heard = hear(kit.game, "stepped");
    for (const seconds of [1, 0.05]) await kit.advance(seconds);
    stand(kit);
    await kit.advance(1);
    const told = [kit.game.state.steps, heard.length];
    // An answer comes after a report that waits for nothing.
    await Promise.all([kit.game.hash(), kit.advance(1)]);
    expect(told).toEqual([kit.game.stepCount, kit.game.stepCount]);
    expect(heard.length).toBeGreaterThan(60);
  });

  test("does not leave the clock waiting after a flood of events", async () => {
    const { game, advance } = await playWithLargeState();
    const heard = hear(game, "drop");
    await advance(1);
    game.send("flood");
    await advance(1);
    expect(heard.length).toBe(100_000);
    expect(game.time).toBeGreaterThan(1.7);
  });
});
