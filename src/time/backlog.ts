import { Accumulator } from "./accumulator.ts";
import { CATCH_UP_MS } from "./overload.ts";
import type { Reading } from "./tick-counter.ts";
import { TICKS_PER_SECOND } from "./ticks.ts";

/** The backlog kept, in real time, when there is no point in catching up: the clock has slowed or is overloaded. */
const SHED_MS = 50;
const SPEED_WINDOW_MS = 250;

/** The steps that the tick count has made due and that the movement task has not yet run. */
export class Backlog {
  /** The last reading that was counted. */
  reading: Reading = { ticks: 0n, atMs: 0, rate: 0, orders: 0 };
  /** The steps taken or dropped so far. The last step fell due when the count reached this many steps. */
  slot = 0;
  /** Game time given up because movement was more than half a second late. */
  droppedSeconds = 0;
  /** Game seconds stepped for each real second, over the last quarter of a second. */
  achievedSpeed = 0;
  private readonly accumulator: Accumulator;
  private readonly dt: number;
  private taken = 0;
  private windowStart = 0;
  private windowStartMs = 0;

  constructor(stepRate: number) {
    this.accumulator = new Accumulator(stepRate);
    this.dt = this.accumulator.stepTicks / TICKS_PER_SECOND;
  }

  get due(): number {
    return this.accumulator.due;
  }

  /** Counts the ticks up to a reading, and keeps only as many steps as are worth catching up. */
  follow(reading: Reading, overloaded: boolean): void {
    const shedding = overloaded || reading.rate < this.reading.rate;
    this.count(reading);
    const keptSeconds = (reading.rate * (shedding ? SHED_MS : CATCH_UP_MS)) / 1000;
    const dropped = this.keep(Math.max(0, Math.ceil(keptSeconds / this.dt - 1e-9)));
    if (!shedding) this.droppedSeconds += dropped * this.dt;
  }

  /** Counts the ticks up to a reading, and keeps no whole step of them. */
  skip(reading: Reading): void {
    this.count(reading);
    this.keep(0);
  }

  private count(reading: Reading): void {
    const before = this.reading;
    if (reading.ticks < before.ticks) return;
    this.accumulator.addTicks(Number(reading.ticks - before.ticks));
    this.reading = reading;
    if (before.rate === 0 || reading.rate === 0) this.restartWindow(reading.rate);
  }

  /** Brings `achievedSpeed` up to date. Call it after running the steps that there was time for. */
  measure(): void {
    const elapsedMs = this.reading.atMs - this.windowStartMs;
    if (elapsedMs < SPEED_WINDOW_MS || this.reading.rate === 0) return;
    this.restartWindow(((this.progress() - this.windowStart) * this.dt * 1000) / elapsedMs);
  }

  /** Drops whole steps until at most `steps` are due, and returns how many. The part of a step stays. */
  keep(steps: number): number {
    const dropped = Math.max(0, this.due - steps);
    this.accumulator.addTicks(-dropped * this.accumulator.stepTicks);
    this.slot += dropped;
    return dropped;
  }

  /** Takes one step, if one is due. */
  take(): boolean {
    if (!this.accumulator.take()) return false;
    this.slot++;
    this.taken++;
    return true;
  }

  /** Steps taken, with the part of the next that has elapsed: slow motion has less than one in a window. */
  private progress(): number {
    const { stepTicks } = this.accumulator;
    return this.taken + Number(this.reading.ticks % BigInt(stepTicks)) / stepTicks;
  }

  private restartWindow(speed: number): void {
    this.achievedSpeed = Math.max(0, speed);
    this.windowStart = this.progress();
    this.windowStartMs = this.reading.atMs;
  }
}
