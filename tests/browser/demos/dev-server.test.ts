// The other tests get the demos bundled. This one gets them as `npm start` serves them.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { checkout } from "../../setup/site.ts";
import { openUrl } from "../harness.ts";

test("from a cold cache, the dev server runs a game with shared memory, and finds no dependency late", async () => {
  const cacheDir = mkdtempSync(join(tmpdir(), "fourstroke-vite-"));
  const server = await createServer({
    configFile: join(checkout, "vite.config.ts"),
    cacheDir,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  onTestFinished(async () => {
    await server.close();
    rmSync(cacheDir, { recursive: true, force: true });
  });
  await server.listen();

  let loads = 0;
  const prepare = (page) => page.on("load", () => loads++);
  const { page, errors } = await openUrl(`${server.resolvedUrls.local[0]}platformer/`, {
    viewport: [480, 300],
    prepare,
  });
  await page.evaluate(`import("./main.ts").then(({ game }) => { window.game = game; })`);
  await page.waitForFunction("game.stats.frames > 0");
  expect([await page.evaluate("game.stats.sharedMemory"), loads, errors]).toEqual([true, 1, []]);
});
