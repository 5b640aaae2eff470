import type { Session } from "../history/session.ts";
import { type Host, smoothed } from "../protocol/host.ts";
import { Backlog } from "../time/backlog.ts";
import type { Reading } from "../time/tick-counter.ts";

/** A slice of steps ends after this long, or this many, so that messages are never kept waiting. */
const SLICE_MS = 5;
const SLICE_STEPS = 8192;
/** A `step(n)` of more steps than this, or one that has run for this long, gives way to a pause. */
const LONG_STEPS = 10_000;
const LONG_MS = 250;

/**
 * What decides whether a step runs.
 *
 * - running: the tick count does.
 * - stepping: a `step(n)` has steps left. Then it is paused.
 * - paused: none runs.
 * - failed: the session has a failure. Once the world is replaced it is paused.
 */
export type State = "running" | "stepping" | "paused" | "failed";

/** Runs the world's steps, a slice at a time. It sends nothing: the outbox tells the others how it stands. */
export class Stepper {
  readonly backlog: Backlog;
  /** How many of main's orders it has taken. */
  orders = 0;
  /** How many calls of `pause` are waiting for their turn. */
  pausesWaiting = 0;
  /** Steps run since the start. */
  steps = 0;
  stepMs = 0;
  /** What is left of a `step(n)`, and when it comes to count as long. */
  private owed = 0;
  private longFromMs = 0;

  constructor(
    private readonly session: Session,
    private readonly host: Host,
  ) {
    this.backlog = new Backlog(session.stepRate);
    session.paused = true;
  }

  get state(): State {
    if (this.session.failure !== undefined) return "failed";
    if (this.owed > 0) return "stepping";
    return this.session.paused ? "paused" : "running";
  }

  /** Whether there are steps to run now. */
  get behind(): boolean {
    const { state } = this;
    return state === "stepping" || (state === "running" && this.backlog.due > 0);
  }

  /** Takes main's next order. A world that has failed counts it and does nothing. */
  obey(paused: boolean, steps: number): void {
    this.orders++;
    if (this.state === "failed") return;
    this.session.paused = paused;
    this.owed = steps;
    this.longFromMs = steps > LONG_STEPS ? -Infinity : this.host.now() + LONG_MS;
    // The first order starts the game, and the `start` rule may have asked for a pause.
    this.heedWorld();
  }

  /** Counts the ticks up to a reading. Tick hears of a pause at another moment, so it may count some for nothing. */
  count(reading: Reading, overloaded: boolean): void {
    if (this.state === "running") this.backlog.follow(reading, overloaded);
    else this.backlog.skip(reading);
  }

  /** Runs one slice of the steps that are due, and returns how many. */
  runSlice(): number {
    const { session, host } = this;
    const startMs = host.now();
    let steps = 0;
    try {
      while (steps < SLICE_STEPS && (this.owed > 0 || (!session.paused && this.backlog.take()))) {
        session.step();
        host.stepped?.();
        steps++;
        this.heedWorld();
        if (this.owed > 0) this.owed--;
        if (host.now() >= startMs + SLICE_MS) break;
      }
    } catch (error) {
      this.fail(error);
    }
    if (steps > 0) this.stepMs = smoothed(this.stepMs, (host.now() - startMs) / steps);
    this.steps += steps;
    return steps;
  }

  /** Gives up the rest of a long `step(n)`, if a pause is waiting behind it. */
  heedPauses(): void {
    if (this.pausesWaiting > 0 && this.host.now() >= this.longFromMs) this.owed = 0;
  }

  /** Stops if the world has failed or asked for a pause. The steps of a `step(n)` run through a pause. */
  heedWorld(): void {
    const { session } = this;
    const failed = session.failure !== undefined;
    if (failed) this.owed = 0;
    if (session.takePause() || failed) session.paused = true;
    if (session.paused) this.backlog.keep(0);
  }

  fail(error: unknown): void {
    this.session.failure ??= error;
    this.heedWorld();
  }
}
