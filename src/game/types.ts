import type { DrawOptions, LoadProgress } from "../frame/options.ts";
import type { SessionOptions, TimelineRange } from "../history/types.ts";
import type { PictureSettings } from "../protocol/messages.ts";
import type { TaskError, WorkerTask } from "../protocol/task-error.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { AnswerOf, EventsOf, ObjectCopy, SpawnValues, StateCopy } from "../world/api/types/outside.ts";
import type { KindName, NameIn, PayloadArgument, Schema, SchemaOf } from "../world/api/types/schema.ts";
import type { Controls, SpeltRight } from "./bindings.ts";

type Hint<T> = { "start needs the world's type: write start<typeof world>(...)": T };

/** Stands in where `start` is given no world type, so that the compiler's complaint about any name says what is missing. */
export type Untyped = WorldDefinition<
  Record<Exclude<keyof Schema, "terrains" | "input">, Hint<object>> & { terrains: never; input: Hint<boolean> }
>;

/** The options that a game takes wherever it runs: in a browser, or in a test. `D` is `typeof world`. */
export interface GameOptions<D = WorldDefinition> extends SessionOptions, PictureSettings {
  /** Game seconds for each real second, from 0 to 100,000. Defaults to 1. */
  speed?: number;
  /** Starts with the clock stopped. */
  paused?: boolean;
  /** The keys, buttons and axes behind each of the world's `input` fields. */
  controls?: Controls<SchemaOf<D>["input"]>;
  /** Whether the clock stands still while the page is hidden, which is the default, or runs on. */
  whenHidden?: "pause" | "run";
  /** Hears of every error from the start on. Without any listener, errors go to the console. */
  onError?(error: TaskError): void;
  /** Stops the game when it aborts. If `start` has not finished by then, it rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** What `start` takes. `D` is `typeof world`. */
export interface StartOptions<D = WorldDefinition> extends GameOptions<D>, DrawOptions {
  /** Makes a new worker from the script that calls `serve`. It is called for each task that needs one. */
  worker(task: WorkerTask): Worker;
  /** Where to draw. Its size on the page is yours to style. Without one, nothing is drawn. */
  canvas?: HTMLCanvasElement | null;
  /** Takes keys only while the focus is within this element. By default the whole page steers the game. */
  keysFrom?: HTMLElement;
  /** Hears how many sprites and fonts have loaded. */
  onProgress?(progress: LoadProgress): void;
  /** Seconds to wait for each worker to load and call `serve`. Defaults to 30. */
  startTimeout?: number;
}

/** A port and a direction. */
export type Route =
  | `mainTo${Capitalize<WorkerTask>}`
  | `${WorkerTask}ToMain`
  | "tickToMovement"
  | "movementToTick"
  | "movementToRender"
  | "renderToMovement";

/** How a game is running, at one moment. */
export interface Stats {
  /** Steps run since the start. A rewind does not lower it. */
  readonly steps: number;
  /** Pictures drawn since the start. */
  readonly frames: number;
  /** Game seconds for each real second of late. It is below `speed` when steps cost too much, and 0 when paused. */
  readonly achievedSpeed: number;
  /** Game time given up because a task did not run for over half a second, as when the machine slept. */
  readonly droppedSeconds: number;
  /** What a step has cost of late. */
  readonly stepMs: number;
  /** What a picture has cost the render worker of late. The GPU's time is not in it. */
  readonly drawMs: number;
  /** Whether the tasks share memory, which needs the page to be cross-origin isolated. */
  readonly sharedMemory: boolean;
  /** Messages since the start, for each port and direction. A ping to each worker every second is among them. */
  readonly messages: Readonly<Record<Route, number>>;
  /** The tasks that have stopped answering. */
  readonly stalled: readonly WorkerTask[];
}

/**
 * A running game, as the page holds it. `D` is `typeof world`.
 *
 * What you tell it takes effect in the order told, between steps, whether or not you await each call.
 */
export interface Game<D = WorldDefinition> {
  /** Game seconds for each real second, from 0 to 100,000. It changes how many steps run, and never the outcome. */
  speed: number;
  /** Changes `speed` evenly over some real seconds. Resolves when it is reached, or another speed is asked for. */
  rampSpeed(speed: number, seconds: number): Promise<void>;
  /** Whether the clock was stopped by `pause`, `step` or the world itself. */
  readonly paused: boolean;
  /** Calls back whenever `paused` changes, also when the world has paused itself. Returns a function that stops it. */
  onPause(listener: (paused: boolean) => void): () => void;
  /** Stops the clock and keeps `speed`. It cuts a long `step` short. Resolves when movement has stopped. */
  pause(): Promise<void>;
  /** Starts the clock again. */
  resume(): Promise<void>;
  /**
   * Pauses and runs exactly `count` steps, 1 by default. Resolves after their events. A `pause` cuts it short if
   * `count` is over 10,000 or it has run for a quarter of a second.
   */
  step(count?: number): Promise<void>;

  /** Game time in seconds, as of the same step as `state`. While nothing else changes, it lags by up to 60 ms. */
  readonly time: number;
  /** Finished steps, as of the same step as `state`. */
  readonly stepCount: number;
  /** The latest copy of `world.state`. A change gives a new object, in which unchanged parts keep their identity. */
  readonly state: StateCopy<SchemaOf<D>>;
  /** Calls back with `state` now and whenever it changes. Returns a function that stops it. */
  watch(listener: (state: StateCopy<SchemaOf<D>>) => void): () => void;
  /** Calls back for each event of this name, with the step it came from. Returns a function that stops it. */
  on<E extends NameIn<EventsOf<SchemaOf<D>>>>(
    event: E,
    listener: (payload: EventsOf<SchemaOf<D>>[E], step: number) => void,
  ): () => void;
  /** Calls back for each error, which then does not go to the console. Returns a function that stops it. */
  onError(listener: (error: TaskError) => void): () => void;
  /** The latest figures. Each read gives a new object. */
  readonly stats: Stats;

  /** Sends a command to the world. */
  send<C extends NameIn<SchemaOf<D>["commands"]>>(
    command: C,
    payload?: PayloadArgument<SchemaOf<D>["commands"][C]>,
  ): void;
  /** Sets some of the world's `input` fields. On a bound control, it counts beside the devices as one more. */
  setInput(values: PayloadArgument<SchemaOf<D>["input"]>): void;
  /** Gives the named controls new bindings, and leaves the others. An empty list unbinds one. */
  bind<const Given extends Controls<SchemaOf<D>["input"]>>(
    controls: Given & SpeltRight<Given, SchemaOf<D>["input"]>,
  ): void;
  /** Calls back at once when a device changes a bound control, even while paused. Returns a function that stops it. */
  onControl<C extends NameIn<SchemaOf<D>["input"]>>(
    control: C,
    listener: (value: SchemaOf<D>["input"][C]) => void,
  ): () => void;
  /** Where a point of the page, such as a click, lies in the world, by the last picture drawn. */
  toWorld(point: { clientX: number; clientY: number }): { x: number; y: number };
  /** Asks one of the world's queries. Questions asked together cross in one message, and see the same step. */
  ask<Q extends NameIn<SchemaOf<D>["queries"]>>(
    query: Q,
    payload?: PayloadArgument<SchemaOf<D>["queries"][Q]>,
  ): Promise<AnswerOf<SchemaOf<D>, Q>>;

  /** Adds an object to the world, and resolves to its id. */
  spawn<K extends KindName<SchemaOf<D>>>(kind: K, values?: SpawnValues<SchemaOf<D>, K>): Promise<number>;
  /** A copy of an object, or undefined if it is dead. With `kind`, also if it is of another kind. */
  get<K extends KindName<SchemaOf<D>>>(id: number, kind?: K): Promise<ObjectCopy<SchemaOf<D>, K> | undefined>;
  /** Changes an object's fields. Resolves to whether it was alive. */
  set(id: number, values: SpawnValues<SchemaOf<D>>): Promise<boolean>;
  /** Destroys an object. Resolves to whether it was alive. */
  destroy(id: number): Promise<boolean>;
  /** A copy of the frontmost object whose shape holds a point of the world, of any kind or of the given ones. */
  pick<K extends KindName<SchemaOf<D>>>(
    x: number,
    y: number,
    kinds?: K | readonly K[],
  ): Promise<ObjectCopy<SchemaOf<D>, K> | undefined>;

  /** A fingerprint of the whole world. It is the same on every machine. */
  hash(): Promise<string>;
  /** The whole world, as bytes for `load`. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
  /** Replaces the world with a saved one. Bad bytes are refused, and leave the world as it was. */
  load(bytes: Uint8Array | ArrayBuffer): Promise<void>;
  /** Goes back by some game seconds, or as far as `history` reaches. */
  rewind(seconds: number): Promise<void>;
  /** Goes to a step within `timeline`, in either direction. Playing on from the past begins a new timeline. */
  seek(step: number): Promise<void>;
  /** The steps that `seek` can reach. */
  readonly timeline: Readonly<TimelineRange>;
  /** The recorded game, as bytes for `playReplay`. It needs `history`, and works even after a rule has thrown. */
  exportReplay(): Promise<Uint8Array<ArrayBuffer>>;
  /** Goes to the beginning of a replay, which then steers the world at any speed, and pauses the game at its end. */
  playReplay(bytes: Uint8Array | ArrayBuffer): Promise<void>;

  /** Changes how the game is drawn: the debug overlay, interpolation, the display rate, a cap on frames and more. */
  configure(settings: PictureSettings): void;
  /** Ends the game at once, and frees its canvas for another. Calls still unanswered reject. Harmless twice. */
  stop(): void;
}
