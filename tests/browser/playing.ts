import { openFixture, type TabOptions } from "./harness.ts";

/** The space bar, by the one name that puppeteer takes for it in both browsers. */
export const SPACE = " ";

/** Opens pages/tasks.ts, on which nothing has started yet. */
export function openPage(options: TabOptions = {}) {
  return openFixture("tasks.ts", { viewport: [400, 300], ...options });
}

/** Opens a page on which the message tests' world is running, as `game`. */
export async function openGame(options = {}, tabOptions: TabOptions = {}) {
  const tab = await openPage(tabOptions);
  await tab.call("begin", options);
  return tab;
}

/** For `evaluateOnNewDocument`: keeps the page's workers that are alive in `alive`. */
export function countWorkers() {
  window.alive = new Set();
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      alive.add(this);
    }
    terminate() {
      alive.delete(this);
      super.terminate();
    }
  };
}

/** The box around the world's red ball on the screen. */
export async function ballOn(tab) {
  return (await tab.screenshot()).bounds(0xff0000);
}
