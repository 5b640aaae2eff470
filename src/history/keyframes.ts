import { capture } from "../saves/capture.ts";
import { bytesAdded, type Snapshot } from "../saves/snapshot.ts";
import type { Runtime } from "../world/runtime.ts";

/** Steps between keyframes, and between the full hashes of a replay. */
export const KEYFRAME_STEPS = 90;

/** A snapshot at the end of a step. It can be the first to meet what a rule has put deep in large data. */
export function takeKeyframe(world: Runtime): Snapshot {
  try {
    return capture(world);
  } catch (error) {
    throw world.access.blame(error, world.stepCount);
  }
}

interface Keyframe {
  readonly snapshot: Snapshot;
  readonly bytes: number;
}

/**
 * Snapshots to seek from, each taken at the end of a step. When they outgrow their budget every other one goes: seeking
 * gets slower, and still reaches every step.
 */
export class Keyframes {
  private frames: Keyframe[] = [];
  private readonly budgetBytes: number;
  /** The fewest steps between two. */
  private spacing = 1;

  constructor(budgetBytes: number) {
    this.budgetBytes = budgetBytes;
  }

  get oldest(): Snapshot | undefined {
    return this.frames[0]?.snapshot;
  }

  /**
   * Keeps a snapshot unless it is too close to the last. Forgets those that no step from `earliest` on needs.
   * `spentBytes` of the budget have gone on other things.
   */
  offer(snapshot: Snapshot, earliest: number, spentBytes = 0): void {
    const { frames } = this;
    const last = frames.at(-1)?.snapshot;
    if (last && snapshot.stepCount < last.stepCount + this.spacing) return;
    const room = this.budgetBytes - spentBytes;
    frames.push({ snapshot, bytes: bytesAdded(snapshot, last) });
    while (frames.length > 1 && frames[1].snapshot.stepCount <= earliest) frames.shift();
    if (this.bytes() < room / 4) this.spacing = Math.ceil(this.spacing / 2);
    while (this.frames.length > 2 && this.bytes() > room) {
      this.frames = this.frames.filter((_, i) => i % 2 === 0);
      this.spacing = Math.ceil((snapshot.stepCount - frames[0].snapshot.stepCount) / (this.frames.length - 1));
    }
  }

  /** The latest at or before `step`. */
  before(step: number): Snapshot | undefined {
    return this.frames.findLast(({ snapshot }) => snapshot.stepCount <= step)?.snapshot;
  }

  /** The earliest that is later than `step`. */
  after(step: number): Snapshot | undefined {
    return this.frames.find(({ snapshot }) => snapshot.stepCount > step)?.snapshot;
  }

  /** Forgets those up to `step`, and at it. */
  dropUpTo(step: number): void {
    this.frames = this.frames.filter(({ snapshot }) => snapshot.stepCount > step);
  }

  dropAfter(step: number): void {
    this.frames = this.frames.filter(({ snapshot }) => snapshot.stepCount <= step);
  }

  bytes(): number {
    return this.frames.reduce((sum, frame) => sum + frame.bytes, 0);
  }
}
