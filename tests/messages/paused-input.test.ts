import { createSimulation } from "fourstroke";
import { describe, expect, test } from "vitest";
import { play } from "./setup.ts";
import world from "./world.ts";

function tenTimes(action) {
  for (let i = 0; i < 10; i++) action();
}

describe("taps during a pause", () => {
  test.each(["a key", "setInput"])("by %s come to nothing, and what is still held counts", async (source) => {
    const { game, tap, press, advance } = await play();
    await game.pause();
    tenTimes(() => (source === "a key" ? tap("Space") : [true, false].map((fire) => game.setInput({ fire }))));
    press("ArrowLeft");
    await game.resume();
    await advance(1);
    expect(game.state).toMatchObject({ presses: 0, releases: 0, turn: -1 });
  });

  test("are one press if the last is held, and one release if the key was held before", async () => {
    const { game, tap, press, advance } = await play({ paused: true });
    tenTimes(() => tap("Space"));
    press("Space");
    await game.resume();
    await advance(1);
    expect(game.state).toMatchObject({ presses: 1, releases: 0, held: true });
    await game.pause();
    tenTimes(() => tap("Space"));
    await game.resume();
    await advance(1);
    expect(game.state).toMatchObject({ presses: 1, releases: 1, held: false });
  });

  test("are seen by a single step, and a replay agrees on which were", async () => {
    const { game, tap, advance, errors } = await play({ paused: true, history: 10 });
    tenTimes(() => tap("Space"));
    await game.step();
    expect(game.state).toMatchObject({ presses: 1, held: true });
    await game.resume();
    await advance(1);
    await game.pause();
    expect(game.state).toMatchObject({ presses: 1, held: false });
    const copy = createSimulation(world);
    copy.playReplay(await game.exportReplay());
    copy.step(copy.timeline.last);
    expect([copy.hash(), errors]).toEqual([await game.hash(), []]);
  });

  test("do not take with them a tap from before the pause", async () => {
    const { game, tap, advance } = await play();
    tap("Space");
    await game.pause();
    tenTimes(() => tap("Space"));
    await game.resume();
    await advance(1);
    expect(game.state.presses).toBe(1);
  });

  test.each([
    ["the world paused itself", (game) => game.send("menu")],
    ["a rewind", (game) => game.pause().then(() => game.rewind(0.5))],
    ["a load", (game) => game.pause().then(async () => game.load(await game.save()))],
  ])("come to nothing after %s", async (_, stop) => {
    const { game, tap, advance } = await play({ history: 10 });
    await advance(1);
    await stop(game);
    await advance(0.5);
    expect(game.paused).toBe(true);
    tenTimes(() => tap("Space"));
    await game.resume();
    await advance(1);
    expect(game.state.presses).toBe(0);
  });

  test("come to nothing in a simulation too", () => {
    const sim = createSimulation(world);
    sim.paused = true;
    tenTimes(() => [true, false].map((fire) => sim.setInput({ fire })));
    sim.step();
    sim.resume();
    sim.update(1);
    expect(sim.world.state).toMatchObject({ presses: 1, held: false });
  });
});

describe("setInput on a bound control", () => {
  test("leaves a held key counting, also after a load", async () => {
    const { game, press, release } = await play({ paused: true });
    const saved = await game.save();
    press("Space");
    press("ArrowRight");
    game.setInput({ fire: true, turn: -1 });
    game.setInput({ fire: false, turn: 0 });
    await game.step(5);
    expect(game.state).toMatchObject({ presses: 1, releases: 0, held: true, turn: 1 });
    game.setInput({ turn: 0.5 });
    release("ArrowRight");
    await game.load(saved);
    await game.step();
    expect(game.state).toMatchObject({ held: true, turn: 0.5 });
  });

  test("is not heard by onControl, and hides no device from it", async () => {
    const { game, tap } = await play({ paused: true });
    const heard = [];
    game.onControl("fire", (down) => heard.push(down));
    game.setInput({ fire: true });
    tap("Space");
    expect(heard).toEqual([true, false]);
  });
});
