// The calls that main makes through comlink, and what each worker is given to begin with.

import type { Data } from "../data/plain.ts";
import type { ScreenOptions, ShownView } from "../frame/options.ts";
import type { SessionOptions, TimelineRange } from "../history/types.ts";
import type { Definition } from "../world/api/types/definition.ts";
import type { Pose } from "../world/pose.ts";
import type { Port } from "./link.ts";
import type { CanvasSize, PictureSettings } from "./messages.ts";
import type { Fault } from "./task-error.ts";

interface ClockSetup {
  /** The tick counter. Absent where the page has no shared memory. */
  counter: SharedArrayBuffer | undefined;
}

export interface TickSetup extends ClockSetup {
  task: "tick";
  movement: Port;
  stepRate: number;
  speed: number;
}

export interface MovementSetup extends ClockSetup {
  task: "movement";
  tick: Port;
  render: Port | undefined;
  options: SessionOptions;
  debug: boolean;
}

export interface RenderSetup extends ClockSetup {
  task: "render";
  movement: Port;
  stepRate: number;
  size: CanvasSize;
  options: ScreenOptions;
  settings: PictureSettings;
}

export type Setup = TickSetup | MovementSetup | RenderSetup;

/** What every worker answers to. */
export interface WorkerCalls {
  /** Makes the worker one of the tasks. */
  open(setup: Setup): void;
}

export interface TickCalls {
  /** Resolves when the speed is reached, or another is asked for. */
  setSpeed(speed: number, rampSeconds: number): Promise<void>;
  /** Pauses or resumes the count. Each is paired with a call of movement's `obey`. */
  order(paused: boolean): void;
}

/** What main needs to know of a world, since it never imports one. */
export interface Description extends Pick<Definition, "input" | "commands" | "queries"> {
  events: string[];
  stepRate: number;
  view: readonly [number, number];
  /** What the picture shows at the start. */
  shown: ShownView;
  state: Data;
  timeline: TimelineRange;
}

export type Question = [name: string, payload: Data];
export type Answer = { value: unknown } | { fault: Fault };

/** The calls that go straight to the world. Each is answered after the report of all that came before it. */
export interface WorldCalls {
  ask(questions: Question[]): Answer[];
  spawn(kind: string, values: Data): number;
  get(id: number, kind?: string): unknown;
  set(id: number, values: Data): boolean;
  destroy(id: number): boolean;
  pick(x: number, y: number, kinds?: string | readonly string[], pose?: Pose): unknown;
  hash(): string;
  save(): Uint8Array<ArrayBuffer>;
  exportReplay(): Uint8Array<ArrayBuffer>;
  load(bytes: Uint8Array): void;
  playReplay(bytes: Uint8Array): void;
  rewind(seconds: number): void;
  seek(step: number): void;
}

export interface MovementCalls extends WorldCalls {
  describe(): Description;
  /** Resolves when tick and render have both answered on their ports. */
  connect(): Promise<void>;
  /** Pauses or resumes the world, and runs `steps` steps. Resolves when they have been reported. */
  obey(paused: boolean, steps: number): Promise<void>;
}

/** How to end a task where terminating its worker does not. */
export interface RunningTask {
  close(): void;
}
