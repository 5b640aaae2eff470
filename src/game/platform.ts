import type { LoadProgress } from "../frame/options.ts";
import type { RenderSetup } from "../protocol/calls.ts";
import type { Host } from "../protocol/host.ts";
import type { Port } from "../protocol/link.ts";
import type { CanvasSize } from "../protocol/messages.ts";
import type { WorkerTask } from "../protocol/task-error.ts";
import type { ControlBoard } from "./control-board.ts";
import type { ClientPoint } from "./pointer.ts";

/** A worker, as main holds it. */
export interface WorkerHandle extends Port {
  terminate(): void;
}

/** What the page tells a game. */
export interface PageListener {
  board: ControlBoard;
  toWorld(point: ClientPoint): { x: number; y: number };
  setHidden(hidden: boolean): void;
  resize(size: CanvasSize): void;
}

/** All that the main task needs of its surroundings. `start` supplies a browser, and the testing kit a model of one. */
export interface Platform {
  host: Host;
  /** Hears the errors that no listener did. */
  onUnheard?(error: Error): void;
  sharedMemory: boolean;
  /** Seconds to wait for a worker to call `serve`. */
  startTimeout: number;
  /** Whether the canvas has a render worker from an earlier game. */
  hasKeeper?: boolean;
  /** Gives that worker, if the game's `script` is the same as its own, and otherwise a new one. */
  startWorker(task: WorkerTask, script?: string): WorkerHandle;
  /** Two joined ports: one for movement, and one for `task`. */
  openChannel(task: "tick" | "render"): [Port, Port];
  /** Whether there is anything to draw on. */
  draws(): boolean;
  /** Gives the render worker something to draw on, until `signal` aborts. */
  takeSurface(view: readonly [number, number], signal: AbortSignal): Promise<Pick<RenderSetup, "size" | "options">>;
  /** Where a point lies across the canvas, from 0 to 1. */
  fractionOf(point: ClientPoint): [number, number];
  onProgress?(progress: LoadProgress): void;
  /** Tells the listener of devices, size and visibility until `signal` aborts. Returns what to call on a new view. */
  listen(listener: PageListener, signal: AbortSignal): () => void;
}
