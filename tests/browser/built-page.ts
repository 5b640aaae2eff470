import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { fourstroke } from "../../src/vite/index.ts";
import { fromSource } from "../../vite.config.ts";
import { checkout } from "../setup/site.ts";

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
  <body style="margin: 0"><canvas style="display: block; width: 100vw; height: 100vh"></canvas>
  <script>window.ready = import("/page.js").then((module) => { window.fixture = module; })</script>`;

/** Somewhere to go, which sends the browser back after a second. */
const AWAY = `<!doctype html><link rel="icon" href="data:,">
  <script>setTimeout(() => history.back(), 1000)</script>`;

/** Bundles a module and serves it on a page with a canvas, as `fixture`. A bundled worker starts many times faster. */
export async function serveBuilt(module: string, isolated = true) {
  const outDir = await mkdtemp(join(tmpdir(), "fourstroke-built-"));
  const shared = { configFile: false, root: outDir, appType: "mpa", logLevel: "error" } as const;
  const rolldownOptions = {
    input: join(checkout, module),
    preserveEntrySignatures: "strict",
    output: { entryFileNames: "page.js" },
  } as const;
  await build({ ...shared, ...fromSource, build: { outDir: "site", minify: false, rolldownOptions } });
  await writeFile(join(outDir, "site/index.html"), PAGE);
  await writeFile(join(outDir, "site/away.html"), AWAY);
  const server = await preview({
    ...shared,
    plugins: [isolated && fourstroke()],
    build: { outDir: "site" },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return {
    url: server.resolvedUrls?.local[0] as string,
    async close() {
      await server.close();
      await rm(outDir, { recursive: true, force: true });
    },
  };
}
