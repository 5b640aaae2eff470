/** The world's own time, in steps. Between steps the three counts are equal. */
export class StepClock {
  readonly rate: number;
  readonly dt: number;
  started = 0;
  /** Steps whose motion stage has run. Objects age there. */
  moved = 0;
  finished = 0;

  constructor(rate: number) {
    this.rate = rate;
    this.dt = 1 / rate;
  }

  /** A duration as whole steps, at least one. Counting steps is exact, where adding up `dt` is not. */
  stepsIn(seconds: number): number {
    return Math.max(1, Math.round(seconds * this.rate));
  }
}

/** Ages under a `timeScale` such as 0.1 are sums of inexact fractions, and may fall short of a whole step by this. */
export const STEP_TOLERANCE = 1e-6;
