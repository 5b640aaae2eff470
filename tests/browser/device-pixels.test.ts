import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { openPage } from "./playing.ts";

const [GREEN, BLUE] = [0x00ff00, 0x0000ff];

const BOXES = [
  "left: 0; top: 0; width: 301px; height: 203px",
  "left: 1.3px; top: 2px; width: 300.5px; height: 150.5px",
  "left: 2px; top: 1px; width: 321px; height: 203px",
  "left: 3px; top: 3px; width: 33.3%; height: 130px; padding: 3px; border: 1px solid; box-sizing: border-box",
];

describe.each(browsers)("in %s at a pixel ratio of 1.25", (browser) => {
  test.each([true, false])(
    "each pixel drawn is one of the screen, where the browser tells the size: %s",
    async (tells) => {
      const tab = await openPage({ browser, screenRatio: 1.25 });
      if (!tells) await tab.page.evaluate(() => delete ResizeObserverEntry.prototype.devicePixelContentBoxSize);
      await tab.call("begin", { paused: true, fault: "stripes", fit: "expand" });
      expect(await tab.page.evaluate(() => devicePixelRatio)).toBe(1.25);
      for (const box of BOXES) {
        await tab.page.$eval("canvas", (canvas, box) => (canvas.style.cssText += `; position: absolute; ${box}`), box);
        const width = await tab.page.$eval("canvas", (canvas) => canvas.clientWidth * 1.25);
        // Stripes one pixel wide that are stretched at all blend into each other, or double somewhere.
        const stripes = async () => {
          const picture = await tab.screenshot();
          const row = Array.from({ length: picture.width }, (_, x) => picture.at(x, 50));
          const ink = row.filter((colour) => colour && colour < 0x10000);
          const flaws = ink.filter((colour, x) => colour !== (x % 2 ? GREEN : BLUE)).length;
          return { flaws, fills: Math.abs(ink.length - width) < 10 };
        };
        await expect.poll(stripes, { message: box, timeout: 15_000 }).toEqual({ flaws: 0, fills: true });
      }
    },
  );
});
