import { describe, expect, test } from "vitest";
import { browsers, openFixture } from "./harness.ts";
import { ballOn, countWorkers, openGame, openPage } from "./playing.ts";

describe.each(browsers)("%s", (browser) => {
  const open = (options = {}) =>
    openPage({
      browser,
      prepare: (page) => page.evaluateOnNewDocument(countWorkers),
      ...options,
    });

  describe("starting", () => {
    test("waits for an entry that awaits before it serves", async () => {
      const tab = await openGame({ fault: "slow" }, { browser });
      await tab.page.waitForFunction(() => game.stats.frames > 0 && game.stepCount > 0);
      expect(tab.errors).toEqual([]);
    });

    test.each([
      ["missing", "movement", /movement task: Its worker script did not load/],
      ["classic", "movement", /movement task: .*Make the Worker with \{ type: "module" \}/],
      ["throws", "tick", /tick task: .*a bad entry/],
      ["rejects", "movement", /movement task: .*a bad await/],
    ])("an entry that is %s in %s rejects start, and leaves no worker", async (fault, faultIn, message) => {
      const tab = await open();
      expect(await tab.call("refusal", { fault, faultIn })).toMatchObject({
        task: faultIn,
        message: expect.stringMatching(message),
      });
      expect(await tab.page.evaluate(() => [alive.size, errors])).toEqual([0, []]);
    });

    test.each([
      ["in workers", "no-webgl", /render task: .*WebGL2 on the page, but not in workers/],
      ["in workers, even by name", "no-webgl-name", /render task: .*WebGL2 on the page, but not in workers/],
      ["anywhere", "no-webgl", /render task: WebGL2 is not available. Turn on hardware acceleration/],
    ])(
      "a browser with no WebGL2 %s is told so, and the canvas can take another game",
      async (where, fault, message) => {
        const tab = await open();
        if (where === "anywhere") await tab.page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
        expect(await tab.call("refusal", { fault })).toMatchObject({
          task: "render",
          message: expect.stringMatching(message),
        });
        expect(await tab.page.evaluate(() => [alive.size, errors])).toEqual([1, []]);
        await tab.call("begin", { paused: true });
        await expect.poll(async () => (await ballOn(tab))?.x).toBe(50);
      },
    );

    test("a browser that cannot hand a canvas to a worker is told so", async () => {
      const tab = await open();
      await tab.page.evaluate(() => delete HTMLCanvasElement.prototype.transferControlToOffscreen);
      expect((await tab.call("refusal", {})).message).toMatch(/cannot hand a canvas to a worker/);
    });

    test("a canvas that already has a context is refused with advice, and leaves no worker", async () => {
      const tab = await open();
      await tab.page.evaluate(() => void document.querySelector("canvas").getContext("2d"));
      expect((await tab.call("refusal", {})).message).toMatch(/canvas is in use already.*getContext/);
      expect(await tab.page.evaluate(() => alive.size)).toBe(0);
    });

    test("an entry that never serves is given up on", async () => {
      const tab = await open();
      expect((await tab.call("refusal", { fault: "silent", startTimeout: 1 })).message).toMatch(
        /(tick|movement|render) task.*not called serve/,
      );
    });

    test("a missing image is named, and loading reports its progress", async () => {
      const tab = await open();
      expect((await tab.call("refusal", { sprites: { hero: "gone.png" } })).message).toMatch(/render task.*gone\.png/);
      const progress = await tab.page.evaluate(async () => {
        const heard = [];
        const image = document.createElement("canvas").toDataURL();
        await launch({ sprites: { a: image, b: `${image}#b` }, onProgress: (progress) => heard.push(progress) });
        return heard;
      });
      expect(progress.at(-1)).toEqual({ loaded: 2, total: 2 });
    });

    test("a canvas that was not found is refused", async () => {
      expect((await (await open()).call("refusal", { canvas: null })).message).toBe(
        "canvas must be a <canvas> element, not null.",
      );
    });

    test("a canvas with no CSS size shows the world's view, and does not grow at pixel ratio 2", async () => {
      const tab = await open({ pixelRatio: 2, viewport: [900, 700] });
      await tab.page.$eval("canvas", (canvas) => canvas.removeAttribute("style"));
      await tab.call("begin");
      await tab.page.waitForFunction(() => game.stats.frames > 5);
      expect(await tab.page.$eval("canvas", (canvas) => [canvas.clientWidth, canvas.clientHeight])).toEqual([800, 600]);
      await tab.page.$eval("canvas", (canvas) => canvas.style.setProperty("width", "400px"));
      expect(await tab.page.$eval("canvas", (canvas) => canvas.clientHeight)).toBe(300);
    });
  });

  describe("one canvas", () => {
    test.each(["then", "signal"])(
      "mounted twice, with a stop by %s before the start is over, has one live game",
      async (how) => {
        const tab = await open();
        await tab.page.evaluate(async (how) => {
          const unmount = new AbortController();
          const first = launch({ signal: unmount.signal });
          if (how === "then") first.then((game) => game.stop());
          else first.catch(() => {}, unmount.abort());
          window.game = await launch({ paused: true });
        }, how);
        await expect.poll(async () => (await ballOn(tab))?.x).toBe(50);
        expect(await tab.page.evaluate(() => [alive.size, document.querySelectorAll("canvas").length])).toEqual([3, 1]);
        expect(tab.errors).toEqual([]);
      },
    );

    test("takes a new game after one has drawn on it, which follows the element and its pointer", async () => {
      const tab = await open();
      await tab.call("begin", { paused: true });
      await expect.poll(async () => (await ballOn(tab))?.x).toBe(50);
      await tab.page.evaluate(() => void Object.assign(window, { old: game }));
      await tab.call("begin", { paused: true, controls: { aimX: "PointerX" } });
      await tab.page.evaluate(() => game.step(100));
      await expect.poll(() => ballOn(tab)).toMatchObject({ x: 150, width: 20 });
      await tab.page.$eval("canvas", (canvas) => {
        canvas.style.cssText += "margin-left: 100px; width: 200px; height: 150px; border: 10px solid blue";
      });
      await expect.poll(() => ballOn(tab)).toMatchObject({ x: 185, y: 85 });
      await tab.page.mouse.move(185, 85);
      expect(await tab.page.evaluate(() => game.step().then(() => game.state.aim[0]))).toBeCloseTo(300, 0);
      expect(await tab.page.evaluate(() => old.hash().catch(String))).toContain("The game was stopped");
      await tab.page.evaluate(() => game.stop());
      expect(await tab.page.evaluate(() => [alive.size, document.querySelectorAll("canvas").length])).toEqual([1, 1]);
    });
  });

  test("several games share a page, each on its own time", async () => {
    const tab = await openGame({ paused: true }, { browser });
    await tab.page.evaluate(async () => {
      const canvas = document.body.appendChild(document.createElement("canvas"));
      canvas.style.cssText = "position: fixed; right: 0; top: 0; width: 100px; height: 75px";
      window.other = await launch({ canvas });
    });
    await tab.page.waitForFunction(() => other.stats.frames > 5 && other.stepCount > 5);
    expect(await tab.page.evaluate(() => game.step(3).then(() => other.stop() ?? game.ask("step")))).toBe(3);
  });

  describe("calls in flight", () => {
    test.each([
      ["stop", /movement task: The game was stopped/, 0],
      ["crash", /movement task: a stray error/, 1],
      ["close", /movement task: Its worker was closed/, 1],
      ["terminate", /movement task: Its worker was closed or terminated/, 1],
    ])("reject at a %s, naming the task and the cause", async (end, message, reported) => {
      const tab = await open();
      await tab.call("begin");
      const { results, ...rest } = await tab.page.evaluate(async (end) => {
        const calls = [game.step(10_000_000), game.hash(), game.save()];
        if (end === "stop") game.stop();
        else if (end === "terminate") workers.movement.terminate();
        else workers.movement.postMessage(end);
        const results = await Promise.all(calls.map((call) => call.catch(plain)));
        results.push(await game.hash().catch(plain));
        return { results, alive: alive.size, reported: errors.length };
      }, end);
      expect(results).toMatchObject(Array(4).fill({ task: "movement", message: expect.stringMatching(message) }));
      // The render worker stays with the canvas.
      expect(rest).toEqual({ alive: 1, reported });
      if (end === "crash") expect(results[0].stack).toContain("sabotage");
    });
  });

  test("a rule's error reaches the console with the game's own stack when nobody listens", async () => {
    const tab = await openFixture("tasks.ts", { browser, devServer: true });
    const logged = await tab.page.evaluate(async () => {
      const logged = new Promise((resolve) => (console.error = resolve));
      await (await launch({ onError: undefined })).spawn("ball", { failAt: 30 });
      return plain(await logged);
    });
    expect(logged).toMatchObject({ task: "movement", kind: "ball", rule: "update", step: 30 });
    expect(logged.stack).toMatch(/steerBall.*world\.ts/);
  });

  test("an endless loop is reported by name, and stop still works", async () => {
    const tab = await open();
    await tab.call("begin");
    await tab.page.evaluate(() => game.send("spin", { ms: 1e9 }));
    await tab.page.waitForFunction(() => game.stats.stalled.includes("movement"));
    const outcome = await tab.page.evaluate(async () => {
      const call = game.hash().catch(String);
      game.stop();
      return [errors[0].message, await call, alive.size];
    });
    expect(outcome).toEqual([expect.stringMatching(/movement task: No answer/), expect.stringContaining("stopped"), 1]);
  });
});

test("a tab that is really hidden stands still, and goes on when it is shown", async () => {
  const tab = await openGame();
  await tab.page.waitForFunction(() => game.stepCount > 5);
  const cover = await tab.page.browser().newPage();
  await cover.bringToFront();
  await tab.page.waitForFunction(() => document.hidden && game.stats.achievedSpeed === 0, { polling: 50 });
  const stood = await tab.page.evaluate(() => game.ask("step"));
  expect(await tab.page.evaluate(() => sleep(500).then(() => game.ask("step")))).toBe(stood);
  await cover.close();
  await tab.page.bringToFront();
  await tab.page.waitForFunction((stood) => game.stepCount > stood, {}, stood);
});
