// Builds and serves the demos and the fixture pages once, before the browser tests. They get the engine as it is
// published, so a fault of the build shows here too.

import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { buildSite, type SiteUrls } from "../setup/built-site.ts";
import { copyInstalledCheckout } from "../setup/checkout-copy.ts";
import { filesIn } from "../setup/source.ts";

declare module "vitest" {
  interface ProvidedContext {
    sites: Record<"demo" | "tests/browser/pages", SiteUrls>;
  }
}

/** The modules in pages/ that `openFixture` can open. */
const FIXTURES = ["browser-check.ts", "drawing/main.ts", "golden.ts", "tasks.ts", "tide.ts"];
/** The demos' modules whose `game` a test reads. */
const GAMES = ["asteroids/main.ts", "platformer/main.ts", "survival/main.ts"];

export default async function buildSites(project: TestProject) {
  const copy = mkdtempSync(join(tmpdir(), "fourstroke-engine-"));
  try {
    copyInstalledCheckout(copy);
    execSync("node .ci/build.js", { cwd: copy, stdio: "inherit" });
    const engine = join(copy, "dist/src/index.js");
    const pages = filesIn("demo", ".html").map((file) => file.slice("demo/".length));
    const [demo, fixtures] = await Promise.all([
      buildSite("demo", [...pages, ...GAMES], { engine }),
      buildSite("tests/browser/pages", FIXTURES, { engine, copied: ["away.html", "drawing/art"] }),
    ]);
    project.provide("sites", { demo: demo.urls, "tests/browser/pages": fixtures.urls });
    return () => Promise.all([demo.close(), fixtures.close()]);
  } finally {
    rmSync(copy, { recursive: true });
  }
}
