// Every message that crosses a port, by direction. The calls that have an answer are in calls.ts.

import type { Data } from "../data/plain.ts";
import type { Frame } from "../frame/layout.ts";
import type { DrawnView, DrawSettings, LoadProgress } from "../frame/options.ts";
import type { TimelineRange } from "../history/types.ts";
import type { Slice } from "../time/overload.ts";
import type { Reading } from "../time/tick-counter.ts";
import type { EventBatch } from "./event-batch.ts";
import type { Patch } from "./state-patch.ts";
import type { Fault, TaskName } from "./task-error.ts";

/** Sent each way along a new port, to confirm that it flows before the game is said to have started. */
export type Hello = { type: "hello" };

/** Time has passed. The next is sent only once "moved" has answered, so these never pile up. */
export type Due = { type: "due"; reading: Reading; overloaded: boolean; droppedSeconds: number; tickMs: number };

export type TickToMovement = Hello | Due;

export type MovementToTick =
  | Hello
  | ({ type: "moved" } & Slice)
  /** Movement has steps to run for a `step(n)`, and wants a "due" for the first slice. */
  | { type: "wake" }
  /** The world has paused itself, or failed. `orders` tells tick whether a later order has overtaken this. */
  | { type: "halt"; orders: number }
  /** Main has too many events still to read, or no longer has. */
  | { type: "flooded"; flooded: boolean };

/** Hands a frame and its buffer to render. */
export interface Go {
  type: "go";
  frame: Frame;
  /** When the frame's step fell due, in steps of the tick count. */
  slot: number;
  /** Whether to show it at once, with nothing before it: the clock stands still, or the timeline is new. */
  cut: boolean;
  reading: Reading;
  /** What the other tasks cost, in milliseconds, for the debug overlay. */
  costs: Record<Exclude<TaskName, "render">, number>;
}

/** "clock" says that the rate has changed, when there is no frame to say so. */
export type MovementToRender = Hello | Go | { type: "clock"; reading: Reading };

/** What render says after each picture. Movement passes the latest on, so that a blocked page collects none. */
export interface Drawn {
  frames: number;
  drawMs: number;
  view: DrawnView;
}

/** "done" hands a buffer back. */
export type RenderToMovement = Hello | { type: "done"; buffer: ArrayBufferLike } | ({ type: "drawn" } & Drawn);

/** The figures that movement measures. */
export interface MovementFigures {
  steps: number;
  achievedSpeed: number;
  droppedSeconds: number;
  stepMs: number;
  messages: Record<"tickToMovement" | "movementToTick" | "movementToRender" | "renderToMovement", number>;
}

/** All that has happened since the last report. Unless a call needs one, the next waits for "read". */
export interface Report {
  type: "report";
  stepCount: number;
  time: number;
  state: Patch | undefined;
  events: EventBatch;
  timeline: TimelineRange;
  /** Whether a load, rewind or seek has begun a new timeline since the last report. */
  travelled: boolean;
  paused: boolean;
  /** How many of main's orders `paused` takes into account. */
  orders: number;
  figures: MovementFigures;
  drawn: Drawn | undefined;
}

/**
 * An error in a worker. After "refused" the game goes on, after "halted" the world can only be replaced or
 * exported, and after "crashed" the game is over. A call to the world that rejects throws one of these.
 */
export type FaultMessage = { type: "fault"; outcome: "refused" | "halted" | "crashed"; fault: Fault };

/** One of the calls in calls.ts, in comlink's format. */
export type Call = { type: "call"; data: unknown };
export type Reply = { type: "answer"; data: unknown };

/** What main can say to any worker. "recall" asks one that has been kept to say "ready" again. */
export type MainToWorker = Call | { type: "ping" } | { type: "close" } | { type: "recall" };

/** `serve` was called. Two workers with the same `script` can stand in for each other as the render task. */
export type Ready = { type: "ready"; script: string | undefined };

/** What any worker can say to main. */
export type WorkerToMain = Reply | Ready | { type: "pong" } | FaultMessage;

type Hidden = { type: "hidden"; hidden: boolean };

export type MainToTick = MainToWorker | Hidden;

export type MainToMovement =
  | MainToWorker
  | { type: "command"; name: string; payload: Data }
  /** From `setInput`. `bound` are those of the values that devices have a share in, which count as "controls" do. */
  | { type: "input"; values: Data; bound: Data }
  /** From the player's devices. Unlike "input", these values outlive a load or a rewind. */
  | { type: "controls"; values: Data }
  /** The next call is a pause, to which a long `step(n)` gives way. */
  | { type: "interrupt" }
  /** Main has handled a report. */
  | { type: "read"; mainMs: number }
  /** Whether frames must carry what the debug overlay draws. */
  | { type: "debug"; debug: boolean };

export type MovementToMain = WorkerToMain | Report;

/** What can be changed about the picture while a game runs. None of it affects the world. */
export interface PictureSettings extends DrawSettings {
  /** Whether motion between steps is filled in. Defaults to true. */
  interpolation?: boolean;
  /** The most frames to draw in a second. Defaults to Infinity: one for each refresh of the screen. */
  maxFps?: number;
}

/** The size of the canvas in device pixels. */
export interface CanvasSize {
  width: number;
  height: number;
  pixelRatio: number;
}

export type MainToRender =
  MainToWorker | Hidden | ({ type: "resize" } & CanvasSize) | { type: "configure"; settings: PictureSettings };

/**
 * "surface" comes before `open`, with the page's canvas or a port to the worker that keeps it. "show" gives that keeper
 * the other end of the port, until the next "close".
 */
export type MainToSurface =
  { type: "surface"; target: OffscreenCanvas | MessagePort } | { type: "show"; port: MessagePort };

/** From a later game's render worker to the keeper of the canvas. The next waits for "shown". */
export type Picture = { type: "picture"; image: ImageBitmap };
export type PictureShown = { type: "shown" };

export type RenderToMain = WorkerToMain | ({ type: "progress" } & LoadProgress);
