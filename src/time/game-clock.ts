import { Multiplier } from "./multiplier.ts";
import { CATCH_UP_MS, Overload } from "./overload.ts";
import type { Reading } from "./tick-counter.ts";
import { TICKS_PER_SECOND } from "./ticks.ts";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
/** Browsers do not repeat a timer faster than this. */
const SHORTEST_SLEEP_MS = 4;
/** Waking this often keeps ramps smooth, and tells a long wait for a slow step from a machine that slept. */
const LONGEST_SLEEP_MS = 20;

/** Why the clock stands still: it was paused, the page is hidden, or main has too many events to read. */
export type Hold = "paused" | "hidden" | "flooded";

/**
 * Turns real time into ticks. This is the one place where speed is applied.
 *
 * The count follows from the real time elapsed, and not from how often it is asked for. Call `advance` before
 * changing anything, so that the time up to the change is counted at the old rate.
 */
export class GameClock {
  readonly speed: Multiplier;
  readonly overload: Overload;
  /** Game time that was not counted because the task did not run for over half a second. */
  droppedSeconds = 0;
  private readonly holds = new Set<Hold>();
  private readonly stepTicks: bigint;
  private ticks = 0n;
  /** What rounding to whole ticks has left over. */
  private fraction = 0;
  private atMs: number;
  private orders = 0;

  constructor(stepTicks: number, speed: number, nowMs: number) {
    this.stepTicks = BigInt(stepTicks);
    this.speed = new Multiplier(speed);
    this.overload = new Overload(stepTicks / TICKS_PER_MS);
    this.atMs = nowMs;
  }

  get reading(): Reading {
    return { ticks: this.ticks, atMs: this.atMs, rate: this.allowed(this.speed.at(this.atMs)), orders: this.orders };
  }

  get overloaded(): boolean {
    return this.overload.limit < this.speed.at(this.atMs);
  }

  /** How long the task may sleep: until the next step falls due, or for ever if nothing is changing. */
  get sleepMs(): number {
    const { rate } = this.reading;
    const untilStep = Number(this.stepTicks - (this.ticks % this.stepTicks)) / (rate * TICKS_PER_MS);
    const wait = Math.min(untilStep, this.speed.msLeft(this.atMs) || Infinity);
    if (wait === Infinity) return wait;
    // Timers drop fractions of a millisecond, and would fire just before the step.
    const whole = Math.max(Math.ceil(wait - 1e-6), SHORTEST_SLEEP_MS);
    return whole < LONGEST_SLEEP_MS + SHORTEST_SLEEP_MS ? whole : LONGEST_SLEEP_MS;
  }

  /** Counts the time up to `nowMs`. */
  advance(nowMs: number): void {
    const elapsedMs = nowMs - this.atMs;
    if (elapsedMs <= 0) return;
    const rate = this.allowed(this.speed.mean(this.atMs, nowMs));
    const countedMs = Math.min(elapsedMs, CATCH_UP_MS);
    const exact = countedMs * TICKS_PER_MS * rate + this.fraction;
    const whole = Math.round(exact);
    this.fraction = exact - whole;
    this.ticks += BigInt(whole);
    this.droppedSeconds += ((elapsedMs - countedMs) * rate) / 1000;
    this.atMs = nowMs;
  }

  hold(reason: Hold, held: boolean): void {
    if (held) this.holds.add(reason);
    else this.holds.delete(reason);
  }

  /** Pauses or resumes at main's word. */
  order(paused: boolean): void {
    this.hold("paused", paused);
    this.orders++;
  }

  private allowed(speed: number): number {
    return this.holds.size > 0 ? 0 : Math.min(speed, this.overload.limit);
  }
}
