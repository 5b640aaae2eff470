import { resolveDrawOptions } from "../protocol/frame-options.ts";
import { readXmlAtlases } from "../protocol/frame-xml.ts";
import { realHost } from "../protocol/host.ts";
import { checkNumber, checkObject, refuse } from "../world/checks.ts";
import { claimCanvas, type Hold, measureCanvas, takeCanvas } from "./canvas.ts";
import { launch } from "./launch.ts";
import { listenToPage } from "./page.ts";
import type { Platform } from "./platform.ts";
import { fractionOf } from "./pointer.ts";
import { GAME_OPTIONS } from "./settings.ts";
import type { Game, StartOptions, Untyped } from "./types.ts";
import { handleOf } from "./worker-handle.ts";

const PAGE_OPTIONS = ["worker", "canvas", "keysFrom", "onProgress", "startTimeout", "sprites", "fonts", "pixelArt"];

/**
 * Starts a game: `await start<typeof world>({ canvas, worker })`. It resolves when the workers are running and
 * the art has loaded. A game that is already on the canvas is stopped first.
 */
export async function start<D = Untyped>(options: StartOptions<NoInfer<D>>): Promise<Game<D>> {
  const { worker, canvas } = checkObject("the options of start", options, [...PAGE_OPTIONS, ...GAME_OPTIONS]);
  if (typeof worker !== "function") refuse("worker", "a function that returns a new Worker", worker);
  if (canvas === undefined) return launch(options, browser(options as StartOptions));
  if (!(canvas as HTMLCanvasElement | null)?.transferControlToOffscreen) refuse("canvas", "a <canvas> element", canvas);
  return claimCanvas(canvas as HTMLCanvasElement, (hold) => launch(options, browser(options as StartOptions, hold)));
}

function browser(options: StartOptions, hold?: Hold): Platform {
  const { worker, keysFrom, onProgress, startTimeout = 30 } = options;
  const canvas = options.canvas as HTMLCanvasElement;
  const screenOptions = canvas && resolveDrawOptions(options, document.baseURI);
  const started = new WeakSet<Worker>();
  return {
    host: realHost(),
    sharedMemory: typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false,
    startTimeout: checkNumber("startTimeout", startTimeout, 0),
    startWorker(task) {
      const made = worker(task);
      if (!made?.terminate) refuse("What worker() returns", "a Worker", made);
      if (started.has(made))
        throw new TypeError("worker() returned one Worker twice. It must make a new Worker each time.");
      started.add(made);
      return handleOf(made);
    },
    openChannel() {
      const { port1, port2 } = new MessageChannel();
      return [port1, port2];
    },
    draws: () => hold?.isWanted() ?? false,
    async takeSurface(view, signal) {
      await readXmlAtlases(screenOptions);
      signal.throwIfAborted();
      return { canvas: takeCanvas(canvas, view, signal), size: measureCanvas(canvas), options: screenOptions };
    },
    fractionOf: (point) => fractionOf(canvas ?? refuse("To use toWorld, canvas", "given", canvas), point),
    onProgress,
    listen(listener, signal) {
      if (hold) signal.addEventListener("abort", hold.release);
      // A test in Node has workers and no page.
      return globalThis.document ? listenToPage(listener, canvas, keysFrom, signal) : () => {};
    },
  };
}
