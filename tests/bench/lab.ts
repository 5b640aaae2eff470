// Builds the benchmark as a user builds a game, and runs its probes in a browser or in Node.

import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser, Page } from "puppeteer-core";
import { build, type InlineConfig, type PreviewServer, preview } from "vite";
import { fourstroke } from "../../src/vite/index.ts";
import { fromSource } from "../../vite.config.ts";
import { type BrowserName, launch } from "../setup/launch.ts";
import { checkout } from "../setup/site.ts";

/** Calls a function that page/probes.ts provides. */
// biome-ignore lint/suspicious/noExplicitAny: the result is whatever the probe sends back
export type Probe = (name: string, ...args: unknown[]) => Promise<any>;

const PATIENCE_MS = 120_000;
const common: InlineConfig = { ...fromSource, configFile: false, logLevel: "error" };

export class Lab {
  readonly folder = mkdtempSync(join(tmpdir(), "fourstroke-bench-"));
  /** The version of each browser that has been used. */
  readonly browserVersions = new Set<string>();
  private readonly browsers: Partial<Record<BrowserName, Browser>> = {};
  private servers?: { isolated: PreviewServer; plain: PreviewServer };
  private readonly bundles = new Map<string, Promise<string>>();

  /** Runs `use` on a new page, so that nothing measured shares compiled code or garbage with what came before. */
  async inPage<T>(
    use: (probe: Probe, page: Page) => Promise<T>,
    { browser = "chromium" as BrowserName, isolated = true } = {},
  ): Promise<T> {
    this.servers ??= await this.servePage();
    this.browsers[browser] ??= await launch(browser);
    this.browserVersions.add(await this.browsers[browser].version());
    const page = await this.browsers[browser].newPage();
    let timer: NodeJS.Timeout;
    const failure = new Promise<never>((_, reject) => {
      page.on("pageerror", reject);
      timer = setTimeout(() => reject(new Error(`Unfinished after ${PATIENCE_MS / 1000} s`)), PATIENCE_MS);
    });
    const probe: Probe = (name, ...args) =>
      page.evaluate((name, args) => Reflect.get(window, "probes")[name](...args), name, args);
    const visit = async () => {
      await page.setViewport({ width: 800, height: 600 });
      await page.goto(this.servers[isolated ? "isolated" : "plain"].resolvedUrls.local[0]);
      return use(probe, page);
    };
    try {
      return await Promise.race([visit(), failure]);
    } finally {
      clearTimeout(timer);
      await page.close();
    }
  }

  /** Runs node-entry.ts in a new process. */
  async inNode(args: unknown[], nodeFlags: string[]) {
    const command = [...nodeFlags, await this.bundle("node-entry"), JSON.stringify(args)];
    const { stdout } = await promisify(execFile)(process.execPath, command, { timeout: PATIENCE_MS });
    return JSON.parse(stdout);
  }

  /**
   * Builds a script of this folder for Node, with the engine of the working tree or of a commit, and gives its path. It
   * is not minified, so a profile shows the source's names.
   */
  bundle(script: string, commit?: string): Promise<string> {
    const key = `${script} ${commit}`;
    if (!this.bundles.has(key)) this.bundles.set(key, this.buildForNode(script, commit));
    return this.bundles.get(key);
  }

  async close() {
    const running = [...Object.values(this.browsers), ...Object.values(this.servers ?? {})];
    await Promise.all(running.map((thing) => thing.close()));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async buildForNode(script: string, commit?: string): Promise<string> {
    const folder = mkdtempSync(join(this.folder, "node-"));
    if (commit) {
      execFileSync("git", ["archive", "--output", join(folder, "engine.tar"), commit], { cwd: checkout });
      execFileSync("tar", ["-xf", "engine.tar"], { cwd: folder });
      symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"), "junction");
    }
    const outDir = join(folder, "out");
    const ssr = join(checkout, `tests/bench/${script}.ts`);
    await build({
      ...common,
      resolve: { alias: { fourstroke: join(commit ? folder : checkout, "src/index.ts") } },
      ssr: { noExternal: true },
      build: { ssr, outDir, rolldownOptions: { output: { entryFileNames: "entry.mjs" } } },
    });
    return join(outDir, "entry.mjs");
  }

  private async servePage() {
    const config = {
      ...common,
      root: join(checkout, "tests/bench/page"),
      build: { outDir: join(this.folder, "page") },
    };
    await build(config);
    const serve = (plugins) => preview({ ...config, plugins, preview: { host: "127.0.0.1", port: 0 } });
    return { isolated: await serve([fourstroke()]), plain: await serve([]) };
  }
}
