import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openUrl } from "../browser/harness.ts";
import { copyInstalledCheckout } from "../setup/checkout-copy.ts";
import { checkout } from "../setup/site.ts";
import { writeFiles } from "../setup/write-files.ts";
import { FREE_PORT, run, startServer } from "./commands.ts";
import { newFolder } from "./fresh-app.ts";

test("`npm run new` makes a running game in a new folder, whose test and build work", async () => {
  const folder = join(newFolder(), "my game");
  const copy = newFolder();
  copyInstalledCheckout(copy);
  const server = await startServer(`npm run new -- "${folder}" ${FREE_PORT}`, copy);
  onTestFinished(server.stop);

  const tab = await openUrl(server.url);
  await expect.poll(async () => (await tab.screenshot()).bounds(0x4cc9f0)?.x).toBeCloseTo(400, -1);
  await tab.page.keyboard.down("ArrowRight");
  await tab.page.waitForFunction(() => document.querySelector("output").textContent !== "0", { polling: "mutation" });
  expect(tab.errors).toEqual([]);
  await tab.close();

  expect(await run("npm test", folder)).toMatch(/Tests +1 passed/);
  await run("npm run build", folder);
  expect(readdirSync(join(folder, "dist"))).toContain("index.html");
});

test("`npm run new` leaves a folder that is in use alone", async () => {
  const folder = newFolder();
  writeFiles(folder, { "main.ts": "// Mine." });
  await expect(run(`npm run new -- "${folder}"`, checkout)).rejects.toThrow("is in use");
  expect(readdirSync(folder)).toEqual(["main.ts"]);
});
