import { FEATURE_OPTIONS } from "../features/main.ts";
import { readXmlAtlases } from "../frame/atlas-xml.ts";
import { resolveDrawOptions } from "../frame/options.ts";
import { realHost } from "../protocol/host.ts";
import { NO_WEBGL, TaskError, type WorkerTask } from "../protocol/task-error.ts";
import { checkNumber, checkObject, refuse } from "../world/define/checks.ts";
import { measureCanvas } from "./canvas.ts";
import { claimCanvas, type Hold, keeperOf, takeCanvas } from "./canvas-claim.ts";
import { launch } from "./launch.ts";
import { listenToPage } from "./page.ts";
import type { Platform } from "./platform.ts";
import { fractionOf } from "./pointer.ts";
import { GAME_OPTIONS } from "./settings.ts";
import type { Game, StartOptions, Untyped } from "./types.ts";
import { handleOf } from "./worker-handle.ts";

const PAGE_OPTIONS = ["worker", "canvas", "keysFrom", "onProgress", "startTimeout", "sprites"];

const NEWER_BROWSER = "Use Chrome 120, Firefox 119, Safari 17.2 or later.";

/**
 * Starts a game: `await start<typeof world>({ canvas, worker })`. It resolves when the workers are running and
 * the art has loaded. A game that is already on the canvas is stopped first.
 */
export async function start<D = Untyped>(options: StartOptions<NoInfer<D>>): Promise<Game<D>> {
  const { worker, canvas } = checkObject("the options of start", options, [
    ...PAGE_OPTIONS,
    ...Object.keys(FEATURE_OPTIONS),
    "pixelArt",
    ...GAME_OPTIONS,
  ]);
  if (typeof worker !== "function") refuse("worker", "a function that returns a new Worker", worker);
  if (canvas === undefined) return launch(options, browser(options as StartOptions));
  if (!(canvas as HTMLCanvasElement | null)?.getContext) refuse("canvas", "a <canvas> element", canvas);
  if (!(canvas as HTMLCanvasElement).transferControlToOffscreen) {
    throw new Error(`This browser cannot hand a canvas to a worker, where the game is drawn. ${NEWER_BROWSER}`);
  }
  const begin = (hold: Hold): Promise<Game<D>> => launch(options, browser(options as StartOptions, hold));
  return claimCanvas(canvas as HTMLCanvasElement, begin).catch(explainWebGl);
}

/** A worker that finds no WebGL2 cannot tell whether the page has it, and the remedy depends on that. */
function explainWebGl(error: unknown): never {
  if (!(error instanceof TaskError && error.message.endsWith(NO_WEBGL))) throw error;
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw error;
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  const message = `This browser has WebGL2 on the page, but not in workers, where the game is drawn. ${NEWER_BROWSER}`;
  throw new TaskError("render", { message: `${message} A display with \`paint\` needs no WebGL.` }, true);
}

function browser(options: StartOptions, hold?: Hold): Platform {
  const { worker, keysFrom, onProgress, startTimeout = 30 } = options;
  const canvas = options.canvas as HTMLCanvasElement;
  const screenOptions = canvas && resolveDrawOptions(options, document.baseURI, FEATURE_OPTIONS);
  const keeper = keeperOf(canvas);
  const started: Partial<Record<WorkerTask, Worker>> = {};
  return {
    host: realHost(),
    sharedMemory: typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false,
    startTimeout: checkNumber("startTimeout", startTimeout, 0),
    hasKeeper: keeper !== undefined,
    startWorker(task, script) {
      const kept = script !== undefined && script === keeper?.script;
      const made = kept ? keeper.worker : worker(task);
      if (kept) keeper.recall();
      else if (!made?.terminate) refuse("What worker() returns", "a Worker", made);
      else if ([...Object.values(started), keeper?.worker].includes(made))
        throw new TypeError("worker() returned one Worker twice. It must make a new Worker each time.");
      started[task] = made;
      return handleOf(made, () => keeperOf(canvas));
    },
    openChannel() {
      const { port1, port2 } = new MessageChannel();
      return [port1, port2];
    },
    draws: () => hold?.isWanted() ?? false,
    async takeSurface(view, signal) {
      await readXmlAtlases(screenOptions);
      takeCanvas(canvas, started.render as Worker, view, signal);
      return { size: measureCanvas(canvas), options: screenOptions };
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
