// Serves a folder of pages against the engine's source, on a free port and with a cache of its own.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createServer, type Plugin, type PreviewServer, type ViteDevServer } from "vite";
import { fourstroke } from "../../src/vite/index.ts";
import { fromSource } from "../../vite.config.ts";

/** The root of the checkout. */
export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** Starts a Vite dev server that never reloads a page. `folder` is relative to the checkout. */
export async function serveFolder(folder: string, isolated: boolean) {
  const cacheDir = await mkdtemp(join(tmpdir(), "fourstroke-vite-"));
  const server = await createServer({
    ...fromSource,
    configFile: false,
    root: join(checkout, folder),
    cacheDir,
    appType: "mpa",
    logLevel: "error",
    optimizeDeps: { ...fromSource.optimizeDeps, noDiscovery: true },
    plugins: [isolated && fourstroke(), blankPage()],
    server: { host: "127.0.0.1", port: 0, hmr: false, watch: null, forwardConsole: false },
  });
  await server.listen();
  return {
    url: server.resolvedUrls?.local[0] as string,
    async close() {
      await server.close();
      await rm(cacheDir, { recursive: true, force: true });
    },
  };
}

/** `blank.html`, in any folder, is a page that holds nothing but a canvas the size of the window. */
export function blankPage(): Plugin {
  const html = `<!doctype html><meta name="viewport" content="width=device-width"><title>Fixture</title>
    <link rel="icon" href="data:,">
    <body style="margin: 0"><canvas style="display: block; width: 100vw; height: 100vh"></canvas>`;
  const serve = ({ middlewares }: ViteDevServer | PreviewServer) => {
    middlewares.use((request, response, next) => {
      if (!request.url?.split("?")[0].endsWith("/blank.html")) return next();
      response.setHeader("Content-Type", "text/html");
      response.end(html);
    });
  };
  return { name: "blank-page", configureServer: serve, configurePreviewServer: serve };
}
