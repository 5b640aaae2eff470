// Bundles a folder of pages against the engine, and serves it. A bundled worker starts many times faster than
// one that fetches the engine module by module.

import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { fourstroke } from "../../src/vite/index.ts";
import { fromSource } from "../../vite.config.ts";
import { blankPage, checkout } from "./site.ts";

/** A site's address with the isolation headers, and without. */
export interface SiteUrls {
  isolated: string;
  plain: string;
}

export interface SiteOptions {
  /** Files and folders that are served as they are. */
  copied?: string[];
  /** The file that "fourstroke" stands for. By default it is the source. */
  engine?: string;
}

/**
 * `folder` is relative to the checkout, and `entries` and `copied` to `folder`. Of the entries, a page keeps its path,
 * and a module `a/b.ts` is served as `a/b.js`, with its exports.
 */
export async function buildSite(folder: string, entries: string[], { copied = [], engine }: SiteOptions = {}) {
  const root = join(checkout, folder);
  const outDir = await mkdtemp(join(tmpdir(), "fourstroke-built-"));
  const shared = { configFile: false, root, appType: "mpa", logLevel: "error" } as const;
  const rolldownOptions = {
    input: Object.fromEntries(entries.map((entry) => [entry.replace(/\.\w+$/, ""), join(root, entry)])),
    preserveEntrySignatures: "allow-extension",
    output: { entryFileNames: "[name].js" },
  } as const;
  const resolve = engine ? { alias: { fourstroke: engine } } : fromSource.resolve;
  await build({ ...shared, ...fromSource, resolve, base: "./", build: { outDir, minify: false, rolldownOptions } });
  for (const path of copied) await cp(join(root, path), join(outDir, path), { recursive: true });

  const serve = (isolated: boolean) =>
    preview({
      ...shared,
      plugins: [isolated && fourstroke(), blankPage()],
      build: { outDir },
      preview: { host: "127.0.0.1", port: 0 },
    });
  const servers = [await serve(true), await serve(false)];
  const [isolated, plain] = servers.map((server) => server.resolvedUrls?.local[0] as string);
  return {
    urls: { isolated, plain } satisfies SiteUrls,
    async close() {
      await Promise.all(servers.map((server) => server.close()));
      await rm(outDir, { recursive: true, force: true });
    },
  };
}
