import { afterAll } from "vitest";
import { serveBuilt } from "./built-page.ts";
import { openUrl, type TabOptions } from "./harness.ts";

/** The space bar, by the one name that puppeteer takes for it in both browsers. */
export const SPACE = " ";

const sites = new Map<boolean, ReturnType<typeof serveBuilt>>();

/** Opens pages/tasks.ts, on which nothing has started yet. */
export async function openPage(options: TabOptions = {}) {
  const { isolated = true } = options;
  if (!sites.has(isolated)) sites.set(isolated, serveBuilt("tests/browser/pages/tasks.ts", isolated));
  const tab = await openUrl((await sites.get(isolated)).url, { viewport: [400, 300], ...options });
  await tab.page.evaluate("ready");
  return tab;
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

afterAll(() => Promise.all([...sites.values()].map(async (site) => (await site).close())));
