// The build shortens names and cuts libraries, so the package is not quite the source that the other tests import.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, inject, test } from "vitest";
import { checkout } from "../setup/site.ts";
import { run } from "./commands.ts";
import { createApp } from "./fresh-app.ts";

/** What the README's game weighs, rounded up. Raise it only for something that every game needs. */
const MAX_GZIPPED_KB = 112;

/** Quick tests that between them reach stored files, objects, contacts, errors, and the messages between tasks. */
const RERUN = [
  ...["released", "saves"].map((name) => `tests/unit/history/${name}.test.ts`),
  ...["objects", "mistakes", "messages", "tile-rows"].map((name) => `tests/unit/world/${name}.test.ts`),
  ...["game", "frames", "failures"].map((name) => `tests/messages/${name}.test.ts`),
  "tests/unit/collision/contacts.test.ts",
];

let app: string;

beforeAll(async () => {
  app = await createApp(inject("tarball"));
});

test(`the README's game, built by plain Vite, is at most ${MAX_GZIPPED_KB} kB of gzipped scripts`, async () => {
  await run(`node "${join(checkout, "node_modules/vite/bin/vite.js")}" build`, app);
  const assets = join(app, "dist/assets");
  const sizes = readdirSync(assets).map((name) => gzipSync(readFileSync(join(assets, name))).length / 1000);
  expect(sizes).toHaveLength(2);
  expect(sizes[0] + sizes[1]).toBeLessThanOrEqual(MAX_GZIPPED_KB);
});

test("tests of the source pass against the package too", async () => {
  const vitest = `node "${join(checkout, "node_modules/vitest/vitest.mjs")}" run`;
  const config = join(checkout, "tests/package/built.config.ts");
  const report = await run(`${vitest} --config "${config}" --root "${checkout}" ${RERUN.join(" ")}`, app);
  expect(report).toContain(`Test Files  ${RERUN.length} passed (${RERUN.length})`);
});

test("the copies of libraries come with their licences", () => {
  const terms = readFileSync(join(app, "node_modules/fourstroke/dist/libraries/LICENSE"), "utf8");
  for (const holder of ["The MessagePack Community", "Google Inc", "SheetJS"]) expect(terms).toContain(holder);
});
