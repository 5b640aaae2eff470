// A vitest environment: a worker starts each browser when a test first asks for it, and closes it as the worker ends.
// Workers do not share one, since tabs compete for the focus and Firefox takes only one driver.

import type { Browser } from "puppeteer-core";
import type { Environment } from "vitest/runtime";
import { type BrowserName, launch } from "../setup/launch.ts";

declare global {
  /** This worker's browser of that name and screen. A global, since vitest loads an environment apart from the tests. */
  function sharedBrowser(name: BrowserName, screenRatio?: number): Promise<Browser>;
}

const FLAGS: Record<BrowserName, string[]> = {
  chromium: [
    // WebGL stays on the emulated GPU. To paint and compose the page there too would cost five times as much.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    // The address bar's pages, which nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
  ],
  firefox: [],
};

export default {
  name: "shared-browsers",
  viteEnvironment: "ssr",
  setup(global) {
    const running = new Map<string, Browser>();
    global.sharedBrowser = async (name: BrowserName, screenRatio?: number) => {
      const key = `${name} ${screenRatio}`;
      // A browser that has crashed fails one test, and not all that follow.
      if (!running.get(key)?.connected) running.set(key, await launch(name, FLAGS[name], screenRatio));
      return running.get(key);
    };
    return { teardown: async () => void (await Promise.allSettled([...running.values()].map((one) => one.close()))) };
  },
} satisfies Environment;
