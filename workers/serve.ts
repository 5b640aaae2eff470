// The worker entry: a game's one worker script is started three times, and main tells each which task to be.

import type { LoadProgress } from "../src/frame/options.ts";
import type { RenderSetup, RunningTask, Setup, WorkerCalls } from "../src/protocol/calls.ts";
import { type Host, realHost } from "../src/protocol/host.ts";
import { Link, type Port } from "../src/protocol/link.ts";
import type { MainToSurface, MainToWorker, RenderToMain } from "../src/protocol/messages.ts";
import { answerer } from "../src/protocol/remote.ts";
import { toFault } from "../src/protocol/task-error.ts";
import type { Display } from "../src/render/display.ts";
import { openScreen } from "../src/render/screen.ts";
import { Surface } from "../src/render/surface.ts";
import type { WorldDefinition } from "../src/world/api/types/definition.ts";
import type { Schema } from "../src/world/api/types/schema.ts";
import { blueprintOf } from "../src/world/define/define.ts";
import { runMovement } from "./movement.ts";
import { type Drawable, runRender } from "./render.ts";
import { runTick } from "./tick.ts";

/** A worker's `self`. The compiler takes that for a window unless it is told otherwise, so either fits. */
export type WorkerScope = Pick<EventTarget, "addEventListener" | "removeEventListener"> & {
  postMessage(message: unknown): void;
};

/** What a worker has around it. The testing kit supplies its own. */
export interface Surroundings {
  host: Host;
  /** Names the script, unless it has a display: the same address may serve other code after a hot reload. */
  script?: string;
  openScreen(setup: RenderSetup, onProgress: (progress: LoadProgress) => void): Promise<Drawable>;
}

/**
 * Runs a world in this worker. Call it once, in the script that `start`'s `worker` option loads.
 * `display` comes from `defineDisplay`, and runs only in the worker that draws.
 */
export function serve<S extends Schema>(scope: WorkerScope, world: WorldDefinition<S>, display?: Display): void {
  if (!world?.definition) throw new TypeError("serve(self, world) needs the world that defineWorld returns.");
  if (display && display.detailed === undefined)
    throw new TypeError("serve's display must come from defineDisplay(...).");
  const { location, name } = scope as Partial<Window>;
  let surface: Surface;
  let showing: AbortController | undefined;
  new Link<MainToSurface | MainToWorker, never>(scope as Port).on({
    surface: ({ target }) => (surface = new Surface(target)),
    show({ port }) {
      showing = new AbortController();
      surface.showFrom(port, showing.signal);
    },
    close: () => showing?.abort(),
  });
  serveTasks(scope, world as WorldDefinition, display?.detailed ?? false, {
    host: realHost(),
    script: display ? undefined : `${location?.href} ${name}`,
    openScreen: ({ options }, onProgress) =>
      openScreen(surface, options, blueprintOf(world).features, display, onProgress),
  });
}

export function serveTasks(scope: WorkerScope, world: WorldDefinition, painted: boolean, around: Surroundings): void {
  const { host } = around;
  const main = new Link<MainToWorker, RenderToMain>(scope as Port);
  let running: RunningTask | undefined;
  let [opening, closed] = [false, false];
  const ready = (): void => main.post({ type: "ready", script: opening ? undefined : around.script });

  /** An error event on main has no stack, so the worker sends its own account. */
  function crash(error: unknown): void {
    main.post({ type: "fault", outcome: "crashed", fault: toFault(error) });
  }

  async function run(setup: Setup): Promise<RunningTask | undefined> {
    // Only now does the link's direction get its type.
    const link = main as never;
    if (setup.task === "tick") return runTick(setup, link, host);
    if (setup.task === "movement") return runMovement(setup, link, host, world, painted);
    const screen = await around.openScreen(setup, (progress) => main.post({ type: "progress", ...progress }));
    // The keeper of a canvas lives on, and by now it may be showing another game.
    if (closed) return void screen.close();
    return runRender(setup, link, host, screen);
  }

  const calls: WorkerCalls = {
    async open(setup) {
      [opening, closed] = [true, false];
      try {
        running = await run(setup);
      } catch (error) {
        crash(error);
        throw error;
      } finally {
        opening = false;
      }
    },
  };

  // No event tells a page that its worker has closed itself. Main ends the worker when it hears this.
  Object.assign(scope, { close: () => crash("Its worker was closed.") });
  scope.addEventListener("error", (event) => {
    event.preventDefault();
    crash((event as ErrorEvent).error ?? (event as ErrorEvent).message);
  });
  main.on({
    call: answerer(main, calls),
    ping: () => main.post({ type: "pong" }),
    recall: ready,
    close() {
      running?.close();
      [running, closed] = [undefined, true];
    },
  });
  ready();
}
