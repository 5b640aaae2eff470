import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { ballOn, countWorkers, openGame } from "./playing.ts";
import { image } from "./stage.ts";

const [GREEN, BLUE, BACKGROUND] = [0x00ff00, 0x0000ff, 0x10131a];
/** How the first game's worker is named, and how many workers the second game then takes. */
const SCRIPTS = [
  ["the same", "", 3],
  ["another", "other", 4],
];
const prepare = (page) => page.evaluateOnNewDocument(countWorkers);

describe.each(browsers)("in %s, a later game on a canvas", (browser) => {
  /** A page on which one game has drawn and stopped. */
  async function used(first = {}) {
    const tab = await openGame({ paused: true, ...first }, { browser, prepare });
    await tab.page.waitForFunction(() => game.stats.frames > 0);
    await tab.page.evaluate(() => game.stop());
    return tab;
  }

  /** Starts a game whose ball is where the first game's never was. */
  async function again(tab, options = {}) {
    await tab.call("begin", { paused: true, ...options });
    await tab.page.evaluate(() => game.set(1, { x: 400, y: 100 }));
  }

  test.each(SCRIPTS)("from %s script fades, turns and goes full screen with the element", async (_, fault) => {
    const tab = await used({ fault });
    await again(tab);
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 200, y: 50, width: 20 });
    await tab.page.$eval("canvas", (canvas) => (canvas.style.rotate = "180deg"));
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 200, y: 250 });
    await tab.page.$eval("canvas", (canvas) => Object.assign(canvas.style, { rotate: "", opacity: 0 }) && 0);
    await expect.poll(() => ballOn(tab)).toBeUndefined();
    await tab.page.$eval("canvas", (canvas) => {
      canvas.style.cssText += "opacity: 1; width: 100px; height: 75px";
      canvas.onclick = () => canvas.requestFullscreen();
    });
    await tab.page.mouse.click(5, 5);
    await tab.page.waitForFunction(() => document.fullscreenElement);
    await expect.poll(async () => (await ballOn(tab))?.width).toBeGreaterThanOrEqual(20);
    expect([tab.errors, await tab.page.evaluate(() => [errors, document.body.children.length])]).toEqual([[], [[], 1]]);
  });

  test.each(SCRIPTS)("from %s script shows once the element is attached", async (_, fault, workers) => {
    const tab = await used({ fault });
    await tab.page.evaluate(
      () => void Object.assign(window, { canvas: document.querySelector("canvas") }).canvas.remove(),
    );
    await again(tab);
    expect(await tab.page.evaluate(() => alive.size)).toBe(workers);
    await tab.page.evaluate(() => void document.body.append(canvas));
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 200, y: 50, width: 20 });
  });

  test.each(["", "paint"])("draws with its own script's display, after a first with the display %j", async (first) => {
    const tab = await used({ fault: first });
    for (const [fault, corner, ball] of [
      ["overlay", BLUE, 0xff0000],
      ["paint", GREEN, BACKGROUND],
      ["other", BACKGROUND, 0xff0000],
      ["", BACKGROUND, 0xff0000],
    ]) {
      await again(tab, { fault });
      const look = async (picture) => [picture.at(20, 10), picture.at(200, 50)];
      await expect.poll(() => tab.screenshot().then(look)).toEqual([corner, ball]);
    }
    expect([tab.errors, await tab.page.evaluate(() => [errors, alive.size])]).toEqual([[], [[], first ? 4 : 3]]);
  });

  test("of the same script draws its own art and background", async () => {
    const tab = await used({ sprites: { a: image([[GREEN]], 40) } });
    await again(tab, { sprites: { b: image([[GREEN]], 8), a: image([[BLUE]], 40) }, background: 0x222222 });
    await tab.page.evaluate(() => game.set(1, { sprite: "a", tint: 0xffffff }));
    const look = (picture) => [picture.at(20, 10), picture.at(200, 50)];
    await expect.poll(() => tab.screenshot().then(look)).toEqual([0x222222, BLUE]);
    expect([tab.errors, await tab.page.evaluate(() => [errors, alive.size])]).toEqual([[], [[], 3]]);
  });

  test("draws after a first that was stopped while its art loaded", async () => {
    const tab = await openGame({ canvas: undefined }, { browser });
    await tab.page.evaluate(async () => {
      const abort = new AbortController();
      const sprites = { a: document.createElement("canvas").toDataURL() };
      await launch({ sprites, signal: abort.signal, onProgress: () => abort.abort() }).catch(() => {});
    });
    await again(tab);
    await expect.poll(() => ballOn(tab)).toMatchObject({ x: 200, y: 50, width: 20 });
  });

  test("is refused with advice if the first game's render worker hangs, which is then ended", async () => {
    const tab = await openGame({}, { browser, prepare });
    await tab.page.evaluate(() => workers.render.postMessage({ blockMs: 1e9 }));
    expect((await tab.call("refusal", {})).message).toMatch(/no longer answers. Use a new <canvas>/);
    expect(await tab.page.evaluate(() => alive.size)).toBe(0);
  });
});
