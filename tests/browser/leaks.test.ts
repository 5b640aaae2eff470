import { expect, test } from "vitest";
import { openPage } from "./playing.ts";

/** Keeps the page's pending timers in `timers`. */
function trackTimers() {
  const { setTimeout: set, clearTimeout: clear } = window;
  window.timers = new Set();
  window.setTimeout = (callback, ms) => {
    const id = set(() => timers.delete(id) && callback(), ms);
    timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => timers.delete(id) && clear(id);
}

/** What is still alive after a collection. A GL context lives in a worker, and goes with it. */
async function remains(page) {
  const counts = { threads: page.workers().length };
  for (const type of [
    "Worker",
    "MessagePort",
    "OffscreenCanvas",
    "HTMLCanvasElement",
    "ResizeObserver",
    "AbortSignal",
  ]) {
    const prototype = await page.evaluateHandle((type) => window[type].prototype, type);
    const found = await page.queryObjects(prototype);
    counts[type] = await found.evaluate((objects) => objects.length);
    await Promise.all([found.dispose(), prototype.dispose()]);
  }
  const timers = await page.evaluate(() => window.timers.size);
  return { ...counts, timers, listeners: (await page.metrics()).JSEventListeners };
}

test("200 cycles of start and stop leave the canvas's one worker, and no port, listener or timer", {
  timeout: 600_000,
}, async () => {
  const tab = await openPage({ prepare: (page) => page.evaluateOnNewDocument(trackTimers) });
  const cycle = (count) =>
    tab.page.evaluate(async (count) => {
      const controls = { fire: ["Space", "Touch", "MouseRight", "GamepadA", document.body], aimX: "PointerX" };
      for (let i = 0; i < count; i++) {
        const game = await launch({ controls, fault: i % 4 === 1 ? "overlay" : "" });
        game.watch(() => {});
        await game.step();
        while (i % 20 === 0 && game.stats.frames === 0) await sleep(5);
        game.hash();
        game.stop();
      }
      for (const task in workers) delete workers[task];
    }, count);

  const untouched = await remains(tab.page);
  expect(untouched).toMatchObject({ threads: 0, Worker: 0, MessagePort: 0, AbortSignal: 0, timers: 0 });
  await cycle(2);
  const kept = { ...untouched, threads: 1, Worker: 1 };
  await expect.poll(() => remains(tab.page)).toEqual(kept);
  await cycle(198);
  await expect.poll(() => remains(tab.page)).toEqual(kept);
  expect(tab.errors).toEqual([]);
});

test("canvases that are gone leave no worker, whether they had one game or two", async () => {
  const tab = await openPage({ prepare: (page) => page.evaluateOnNewDocument(trackTimers) });
  const untouched = await remains(tab.page);
  await tab.page.evaluate(async () => {
    for (let i = 0; i < 6; i++) {
      const canvas = document.body.appendChild(document.createElement("canvas"));
      for (let games = 0; games <= i % 2; games++) {
        const game = await launch({ canvas });
        while (game.stats.frames === 0) await sleep(5);
        game.stop();
      }
      canvas.remove();
    }
    for (const task in workers) delete workers[task];
  });
  await expect.poll(() => remains(tab.page)).toEqual(untouched);
});
