// Opens one of the games and plays it as a person does, by its keys and buttons.

import { openDemo, type Tab, type TabOptions } from "../harness.ts";

export const PHONE: TabOptions = { viewport: [390, 760], touch: true };

/** Waits for the title, and makes the page's `game` readable by `read` and `until`. */
export async function reachTitle(tab: Tab) {
  await tab.page.evaluate(`import("./main.js").then(({ game }) => { window.game = game; })`);
  await tab.page.waitForSelector("#title", { visible: true });
}

export async function openGame(name: string, options: TabOptions = { viewport: [720, 450] }) {
  const tab = await openDemo(`${name}/`, options);
  await reachTitle(tab);
  const { page } = tab;
  return {
    tab,
    page,
    read: (expression: string) => page.evaluate(expression),
    until: (expression: string) => page.waitForFunction(expression, { polling: 20 }),
    text: (selector: string) => page.$eval(selector, (element) => element.textContent),
    /** Puts a finger on an element, some share of the way across it. */
    async touch(selector: string, across = 0.5) {
      const { x, y, width, height } = await (await page.waitForSelector(selector, { visible: true })).boundingBox();
      return page.touchscreen.touchStart(x + width * across, y + height / 2);
    },
  };
}
