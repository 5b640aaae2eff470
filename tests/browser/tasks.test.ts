import { createSimulation } from "fourstroke";
import { describe, expect, test } from "vitest";
import world from "../messages/world.ts";
import { browsers } from "./harness.ts";
import { ballOn, openGame, SPACE } from "./playing.ts";

describe.each(browsers)("%s", (browser) => {
  test.each([true, false])("with isolation %s, the game draws, and has Node's hash at step 600", async (isolated) => {
    const tab = await openGame({ paused: true, seed: 3 }, { browser, isolated });
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 50, y: 150 });
    const result = await tab.page.evaluate(async () => {
      game.send("crowd", { count: 200 });
      game.setInput({ turn: 1 });
      await game.step(600);
      return [game.stats.sharedMemory, await game.hash()];
    });
    const simulation = createSimulation(world, { seed: 3 });
    simulation.send("crowd", { count: 200 });
    simulation.setInput({ turn: 1 });
    simulation.step(600);
    expect(result).toEqual([isolated, simulation.hash()]);
    const [ball] = simulation.world.all("ball");
    await expect.poll(async () => Math.abs((await ballOn(tab)).x - ball.x / 2)).toBeLessThan(1);
    expect(tab.errors).toEqual([]);
  });

  test.each([true, false])("with isolation %s, game time is real time times the speed", async (isolated) => {
    const tab = await openGame({ paused: true }, { browser, isolated });
    for (const speed of [1, 2]) {
      // The clock ran for at least the time between the two answers, and at most that between the two calls.
      const { least, most, stepped, dropped } = await tab.page.evaluate(async (speed) => {
        game.speed = speed;
        const [before, asked] = [game.stats, performance.now()];
        await game.resume();
        const running = performance.now();
        await sleep(1500);
        const least = performance.now() - running;
        const reached = game.time + (least / 1000) * speed - (game.stats.steps - before.steps) / 60;
        while (game.time + game.stats.droppedSeconds - before.droppedSeconds < reached - 1 / 60) await sleep(1);
        await game.pause();
        const { steps, droppedSeconds } = game.stats;
        const most = performance.now() - asked;
        return { least, most, stepped: steps - before.steps, dropped: droppedSeconds - before.droppedSeconds };
      }, speed);
      expect(stepped + dropped * 60).toBeGreaterThan((least * 60 * speed) / 1000 - 2);
      expect(stepped).toBeLessThan((most * 60 * speed) / 1000 + 2);
    }
  });

  test.each([true, false])("with isolation %s, steps and frames go on while the page is blocked", async (isolated) => {
    const tab = await openGame({}, { browser, isolated });
    await tab.page.waitForFunction(() => game.stats.frames > 5);
    const { steps, frames } = await tab.page.evaluate(async () => {
      await game.hash();
      const before = game.stats;
      for (const end = performance.now() + 2000; performance.now() < end; );
      // Sent as the block ends, so whatever it finds was done during the block.
      await game.pause();
      return { steps: game.stats.steps - before.steps, frames: game.stats.frames - before.frames };
    });
    expect(steps).toBeGreaterThan(60);
    expect(frames).toBeGreaterThan(10);
  });

  test("with shared memory, the clock starts and steps go on while no message crosses between workers", async () => {
    const tab = await openGame({ paused: true, fault: "held-ports" }, { browser });
    const tell = (word) => tab.page.evaluate((word) => Object.values(workers).map((w) => w.postMessage(word)), word);
    await tell("hold");
    await tab.page.evaluate(() => game.step(5).then(game.resume));
    await tab.page.waitForFunction(() => game.stepCount > 60);
    const frames = await tab.page.evaluate(() => game.stats.frames);
    await tell("release");
    await tab.page.waitForFunction((frames) => game.stats.frames > frames + 5, {}, frames);
    expect(await tab.page.evaluate(() => errors)).toEqual([]);
  });

  test("at speed 2,000 on a heavy scene, frames go on, the achieved speed is reported and pause answers", async () => {
    const tab = await openGame({ speed: 2000 }, { browser });
    await tab.page.evaluate(() => game.send("crowd", { count: 3000 }));
    await tab.page.waitForFunction(() => game.stats.frames > 60 && game.stats.achievedSpeed < 500);
    expect(await tab.page.evaluate(() => game.stats.achievedSpeed)).toBeGreaterThan(0);
    const counts = await tab.page.evaluate(async () => {
      await game.pause();
      const stopped = game.stepCount;
      await sleep(100);
      return [stopped, await game.ask("step")];
    });
    expect(counts[0]).toBe(counts[1]);
    expect(await tab.page.evaluate(() => errors)).toEqual([]);
  });

  test("a game recorded with real keys and changes of speed replays in Node to the same hash", async () => {
    const tab = await openGame({ history: 5, seed: 9 }, { browser });
    const { page } = tab;
    await page.evaluate(() => game.send("crowd", { count: 50 }));
    for (const [speed, key] of [
      [1, "ArrowLeft"],
      [8, "ArrowRight"],
      [0.3, SPACE],
      [40, "ArrowLeft"],
    ] as const) {
      await page.evaluate((speed) => game.rampSpeed(speed, 0.05), speed);
      await page.keyboard.press(key, { delay: 100 });
      await page.keyboard.press(SPACE);
    }
    const { bytes, hash, steps, presses } = await page.evaluate(async () => {
      await game.step(10);
      const bytes = [...(await game.exportReplay())];
      return { bytes, hash: await game.hash(), steps: game.stepCount, presses: game.state.presses };
    });
    const simulation = createSimulation(world);
    simulation.playReplay(Uint8Array.from(bytes));
    simulation.step(steps);
    expect([presses, simulation.hash()]).toEqual([5, hash]);
  });

  test("a paused canvas that grows at pixel ratio 2 is redrawn at its new size", async () => {
    const tab = await openGame({ paused: true }, { browser, pixelRatio: 2 });
    await expect.poll(async () => (await ballOn(tab))?.x).toBe(100);
    await tab.page.setViewport({ width: 800, height: 600, deviceScaleFactor: 2 });
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 200, y: 600, width: 80 });
    // A picture that was stretched would have a soft edge.
    const picture = await tab.screenshot();
    expect([picture.width, picture.height, picture.at(162, 600), picture.at(158, 600)]).toEqual([
      1600, 1200, 0xff0000, 0x10131a,
    ]);
    expect([tab.errors, await tab.page.evaluate(() => errors)]).toEqual([[], []]);
  });
});
