import type { Divergence } from "./playback.ts";

/** How a world begins, and how much of its past it keeps. */
export interface SessionOptions {
  /** Decides every `world.random()`. The default is 0, so pass `Date.now()` for a different game each time. */
  seed?: number;
  /** Seconds of game time that `rewind` and `seek` reach back. With it, a replay is recorded too. */
  history?: number;
  /** The memory that the history may take, for its keyframes and its log. The default is 128 MiB. */
  historyBytes?: number;
}

/** The steps that `seek` reaches. */
export interface TimelineRange {
  first: number;
  last: number;
  /** Whether stepping plays a replay. */
  replaying: boolean;
  /** Set once a replay from another revision of the engine has left its recorded path, until a load or another replay. */
  divergence?: Divergence;
}
