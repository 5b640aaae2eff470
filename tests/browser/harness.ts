// Opens pages in a real browser, from a vitest file:
//
//   const tab = await openFixture("ball.ts");            // pages/ball.ts, on a page with one window-sized <canvas>
//   const tab = await openDemo("asteroids/", { browser: "firefox", isolated: false, pixelRatio: 2 });
//   const tab = await openUrl("http://127.0.0.1:1234/"); // a page that the test serves itself
//
//   await tab.call("run", 3);                            // awaits an export of the fixture; JSON in and out
//   await tab.page.keyboard.press("Space");              // puppeteer's Page: evaluate, waitForFunction, mouse...
//   const picture = await tab.screenshot("canvas");      // or the whole window, with no selector
//   expect(picture.at(10, 20)).toBe(0xff0000);           // device pixels; also count, bounds and save
//   expect(tab.errors).toEqual([]);                      // uncaught errors and console.error, workers' included
//
// `describe.each(browsers)` runs tests in Chromium and Firefox. A tab opened in a test closes when that test ends; one
// opened in `beforeAll` lasts for the file. The pages are built once for a run, and each worker keeps its browsers, so
// what a page stores is still there for later tests. Ports, profiles and caches are private, and pages never reload,
// so any number of runs can share a checkout. A function given to `page.evaluate` cannot use the test file's imports,
// or `import()`: put such code in the fixture.

import type { Page } from "puppeteer-core";
import { inject, onTestFinished } from "vitest";
import type { BrowserName } from "../setup/launch.ts";
import { Picture } from "../setup/picture.ts";
import { findFirefox } from "../setup/programs.js";
import { serveFolder } from "../setup/site.ts";

export type { BrowserName, Picture };

/** Chromium, and Firefox where it is installed. `npm test` says when it is not, and .ci/run installs it. */
export const browsers: BrowserName[] = findFirefox() ? ["chromium", "firefox"] : ["chromium"];

export interface TabOptions {
  /** Chromium by default. */
  browser?: BrowserName;
  /** Whether the page is sent with the isolation headers, and so has shared memory. True by default. */
  isolated?: boolean;
  /** Serves the page module by module, from a new dev server. Slow, but a stack then names the source's files. */
  devServer?: boolean;
  /** Width and height in CSS pixels; 800 by 600 by default. */
  viewport?: [number, number];
  pixelRatio?: number;
  /** The ratio of the screen itself, in a browser of its own. `pixelRatio` is emulated, and lays out on other pixels. */
  screenRatio?: number;
  /** Gives the page a touch screen, for `page.touchscreen`. */
  touch?: boolean;
  /** Runs before the page loads, for `page.evaluateOnNewDocument` and the like. */
  prepare?: (page: Page) => unknown;
}

export class Tab {
  /** The text of every uncaught error and `console.error` so far. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      const isIcon = message.location().url?.endsWith("/favicon.ico");
      if (message.type() === "error" && !isIcon) this.errors.push(message.text());
    });
  }

  /** Calls a function that the fixture module exports, and gives its awaited result. */
  // biome-ignore lint/suspicious/noExplicitAny: the result is whatever the fixture sends back
  call<Result = any>(name: string, ...args: unknown[]): Promise<Result> {
    return this.page.evaluate((name, args) => Reflect.get(window, "fixture")[name](...args), name, args);
  }

  /** What is on screen, in the whole window or in the element that `selector` picks. */
  async screenshot(selector?: string): Promise<Picture> {
    const target = selector ? await this.page.waitForSelector(selector) : this.page;
    return new Picture(await (target as Page).screenshot());
  }

  async close() {
    if (!this.page.isClosed()) await this.page.close();
  }
}

/** Every tab that is open, oldest first. close-tabs.ts closes them. */
export const openTabs: Tab[] = [];

/** Opens a module in tests/browser/pages/. */
export async function openFixture(file: string, options: TabOptions = {}): Promise<Tab> {
  const tab = await openUrl(`${await siteUrl("tests/browser/pages", options)}blank.html`, options);
  const script = options.devServer ? file : file.replace(/\.ts$/, ".js");
  await tab.page.evaluate(`import("/${script}").then((module) => { window.fixture = module; })`);
  return tab;
}

/** Opens a page in demo/, at the path that it has under `npm start`. */
export async function openDemo(path: string, options: TabOptions = {}): Promise<Tab> {
  return openUrl((await siteUrl("demo", options)) + path, options);
}

/** Opens a page that the test serves itself. */
export async function openUrl(url: string, options: TabOptions = {}): Promise<Tab> {
  const { browser = "chromium", viewport = [800, 600], pixelRatio = 1, touch = false, screenRatio } = options;
  const started = await sharedBrowser(browser, screenRatio);
  const tab = new Tab(await started.newPage());
  openTabs.push(tab);
  const [width, height] = viewport;
  if (!screenRatio) await tab.page.setViewport({ width, height, deviceScaleFactor: pixelRatio, hasTouch: touch });
  tab.page.setDefaultTimeout(60_000);
  await options.prepare?.(tab.page);
  const response = await tab.page.goto(url);
  if (response && response.status() >= 400) throw new Error(`${url} answered ${response.status()}.`);
  return tab;
}

async function siteUrl(folder: "demo" | "tests/browser/pages", { isolated = true, devServer = false }: TabOptions) {
  if (!devServer) return inject("sites")[folder][isolated ? "isolated" : "plain"];
  const server = await serveFolder(folder, isolated);
  onTestFinished(server.close);
  return server.url;
}
