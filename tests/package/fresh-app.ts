// A user's app outside the checkout, and the check that its game really plays.

import { cpSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { expect, inject, onTestFinished } from "vitest";
import lock from "../../package-lock.json" with { type: "json" };
import { type BrowserName, openUrl } from "../browser/harness.ts";
import { checkout } from "../setup/site.ts";
import { writeFiles } from "../setup/write-files.ts";
import { FREE_PORT, run, startServer } from "./commands.ts";

export function newFolder(): string {
  return mkdtempSync(join(inject("scratch"), "app-"));
}

/** A new folder with packages installed. One that the checkout has too gets the same version. */
export async function install(...packages: string[]): Promise<string> {
  const folder = newFolder();
  writeFiles(folder, { "package.json": JSON.stringify({ name: "rocks", private: true, type: "module" }) });
  const pinned = packages.map((name) => {
    const version = lock.packages[`node_modules/${name}`]?.version;
    return version ? `${name}@${version}` : `"${name}"`;
  });
  await run(`npm install ${pinned.join(" ")}`, folder);
  return folder;
}

/** The same, with the three files of the example game and its page. There is no configuration. */
export async function createApp(...packages: string[]): Promise<string> {
  const folder = await install(...packages);
  cpSync(join(checkout, "tests/package/app"), folder, { recursive: true });
  return folder;
}

/** Runs the app's own Vite for the rest of this test, and gives its address. */
export async function serveWithVite(app: string, flags = ""): Promise<string> {
  const server = await startServer(`npx vite ${flags} ${FREE_PORT}`, app);
  onTestFinished(server.stop);
  return server.url;
}

/** Serves a built folder as a strict static host would: with no isolation headers, no `eval` and no inline script. */
export async function host(outDir: string, base = "/"): Promise<string> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    base,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers: { "Content-Security-Policy": "default-src 'self'" } },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Plays the example game: a key press shoots a rock, which reaches the score and an event, and the ship is drawn. */
export async function expectToPlay(url: string, { sharedMemory = false, browser = "chromium" as BrowserName } = {}) {
  let loads = 0;
  const tab = await openUrl(url, { browser, prepare: (page) => page.on("load", () => loads++) });
  await expect.poll(async () => tab.errors.length > 0 || (await tab.page.evaluate("'game' in window"))).toBe(true);
  expect(tab.errors).toEqual([]);

  await tab.page.evaluate(`(async () => {
    await game.pause();
    for (let id = 0; id < 20; id++) if ((await game.get(id))?.kind === "rock") await game.destroy(id);
    await game.spawn("rock", { x: 600, y: 300 });
    await game.set(await game.spawn("ship", { x: 100, y: 100 }), { tint: 0xff0000, angle: -1 });
    game.resume();
  })()`);
  await tab.page.keyboard.press(" ");
  await expect.poll(() => tab.page.$eval("output", (hud) => hud.textContent)).toBe("10");
  await expect.poll(() => tab.page.title()).toBe("Boom at 600");
  await expect.poll(async () => (await tab.screenshot("canvas")).count(0xff0000)).toBeGreaterThan(100);

  expect(await tab.page.evaluate("game.stats.sharedMemory")).toBe(sharedMemory);
  if (browser === "chromium") expect(tab.page.workers()).toHaveLength(3);
  expect(loads, "the page must not reload itself").toBe(1);
  expect(tab.errors).toEqual([]);
}
