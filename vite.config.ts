import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration, type ViteUserConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };
import { fourstroke } from "./src/vite/index.ts";

const root = fileURLToPath(new URL(".", import.meta.url));
const demo = join(root, "demo");

/** What it takes for a page or a test to import "fourstroke" as a user does, and get the source. */
export const fromSource = {
  resolve: {
    alias: [
      { find: /^fourstroke$/, replacement: join(root, "src/index.ts") },
      { find: /^fourstroke\/(testing|vite)$/, replacement: join(root, "src/$1/index.ts") },
    ],
  },
  // Vite's scan does not follow workers, and a dependency that it finds late reloads the page.
  optimizeDeps: {
    include: [
      ...["@msgpack/msgpack", "comlink", "crc-32"],
      ...Object.keys(manifest.devDependencies).filter((name) => name.startsWith("@stdlib/")),
    ],
  },
  worker: { format: "es" },
} satisfies ViteUserConfig;

function demoPages(): string[] {
  const files = readdirSync(demo, { recursive: true, encoding: "utf8" });
  return files.filter((file) => file.endsWith(".html")).map((file) => join(demo, file));
}

type TestSettings = NonNullable<TestProjectInlineConfiguration["test"]>;

/** The tests in one folder of tests/. */
function project(name: string, testTimeout: number, settings: TestSettings): TestProjectInlineConfiguration {
  return {
    root,
    resolve: fromSource.resolve,
    test: {
      name,
      include: [`tests/${name}/**/*.test.ts`],
      testTimeout,
      hookTimeout: testTimeout,
      expect: { poll: { timeout: 30_000 } },
      ...settings,
    },
  };
}

/** Node imports the files itself, and a worker loads the engine once for all of its files. There is no `vi.mock`. */
const native: TestSettings = {
  isolate: false,
  // The tests make much short-lived garbage, which a larger nursery collects less often.
  execArgv: ["--max-semi-space-size=64", "--import", new URL("tests/setup/load-typescript.js", import.meta.url).href],
  experimental: { viteModuleRunner: false, nodeLoader: false },
};

/** A worker keeps its browsers for all of its files. These come last, so that a quick test fails first. */
const withBrowsers: TestSettings = {
  isolate: false,
  environment: "./tests/browser/shared-browsers.ts",
  setupFiles: ["tests/browser/close-tabs.ts"],
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  ...fromSource,
  root: demo,
  base: "./",
  appType: "mpa",
  plugins: [fourstroke()],
  build: { outDir: join(root, "site"), emptyOutDir: true, rolldownOptions: { input: demoPages() } },
  test: {
    root,
    maxWorkers: 2,
    // A worker closes its browsers as it ends.
    teardownTimeout: 60_000,
    projects: [
      project("unit", process.env.RUNS ? 0 : 60_000, native),
      project("messages", 60_000, {}),
      project("types", 60_000, native),
      project("browser", 90_000, { ...withBrowsers, globalSetup: ["tests/browser/build-sites.ts"] }),
      project("package", 300_000, { ...withBrowsers, globalSetup: ["tests/package/pack.ts"] }),
    ],
  },
});
