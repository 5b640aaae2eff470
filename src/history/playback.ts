import type { Fingerprint, Hasher } from "../saves/hash.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import type { Runtime } from "../world/runtime.ts";
import { whyItDiffers } from "./engine-revision.ts";
import { KEYFRAME_STEPS, takeKeyframe } from "./keyframes.ts";
import type { Recording } from "./recording.ts";

/** A replay that does not give what was recorded. */
export class ReplayError extends Error {
  override readonly name = "ReplayError";
  /** The first step that was seen to differ, counted from 1; 0 for the start. */
  readonly step: number;

  constructor(step: number, detail = "") {
    super(
      `The replay diverges at step ${step}${detail}. Either the game's rules have changed since it was recorded, ` +
        "or they are not deterministic: checkDeterminism from fourstroke/testing finds where.",
    );
    this.step = step;
  }
}

/** Where a replay that another revision of the engine recorded has left its recorded path. */
export interface Divergence {
  /** The first step that was seen to differ, counted from 1; 0 for the start. */
  step: number;
  /** The step and the reason, in words. */
  message: string;
}

/** A replay as another revision of the engine wrote it. */
export interface ForeignFile {
  readonly engine: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Holds a replay to its record while it plays.
 *
 * A replay of another revision may leave its path. From there on its checks are replaced, step by step, with what this
 * engine gives. So the steps that have been run are always a true record of this engine, to seek in or to go on from.
 */
export class Playback {
  divergence: Divergence | undefined;
  /** The furthest step that has been run. */
  private reached: number;
  /** The last step at which a full hash agreed. */
  private agreed: number;

  constructor(
    readonly recording: Recording,
    private readonly foreign: ForeignFile | undefined,
    private readonly hasher: Hasher,
  ) {
    this.agreed = recording.first;
    this.reached = recording.first - 1;
  }

  /** The file of another revision, for as long as some of the record is still that revision's. */
  get unconverted(): Uint8Array<ArrayBuffer> | undefined {
    return this.reached < this.recording.last || this.recording.failed ? this.foreign?.bytes : undefined;
  }

  /** Whether a step, and the changes before it, may differ from the record with nothing being wrong. */
  mayDiffer(step: number): boolean {
    return this.foreign !== undefined && step > this.reached;
  }

  /** Checks the world that the replay begins with, against the hash that was recorded of it. */
  checkOrigin(recorded: string): void {
    const { origin, first } = this.recording;
    if (this.hasher.hash(origin) !== recorded) this.diverge(first, ", where it begins");
    this.reached = first;
  }

  /** To be called when the world has been put back to a keyframe. */
  resumeAt(step: number): void {
    this.agreed = step;
  }

  /** Notes that the world is off its recorded path, or throws where that is a fault. */
  diverge(step: number, detail = ""): void {
    const { foreign, recording } = this;
    if (!foreign || !this.mayDiffer(step)) throw new ReplayError(step, detail);
    if (this.divergence) return;
    const message = `The replay leaves its recorded path at step ${step}${detail}, and plays on. ${whyItDiffers(foreign.engine)}`;
    this.divergence = { step, message };
    for (const hashed of recording.hashes.keys()) if (hashed > this.reached) recording.hashes.delete(hashed);
    // The step that threw on the old path is not one of this path's.
    recording.failed = false;
  }

  /** Checks the step that has just run. Returns a snapshot, if it had to take one. */
  check(world: Runtime, fingerprint: Fingerprint): Snapshot | undefined {
    const { recording, hasher } = this;
    const now = world.stepCount;
    const print = fingerprint.take();
    if (now > recording.last) {
      this.diverge(now, ", which threw when it was recorded");
      recording.prints.push(print);
    } else if (recording.prints.items[now - recording.first - 1] !== print) {
      this.diverge(now);
      recording.prints.items[now - recording.first - 1] = print;
    }
    const recorded = recording.hashes.get(now);
    const snapshot = recorded !== undefined || now % KEYFRAME_STEPS === 0 ? takeKeyframe(world) : undefined;
    if (snapshot) {
      const hash = hasher.hash(snapshot);
      if (recorded !== undefined && hash !== recorded)
        this.diverge(now, ` or before: it agreed at step ${this.agreed}`);
      recording.hashes.set(now, hash);
      this.agreed = now;
    }
    this.reached = Math.max(this.reached, now);
    return snapshot;
  }
}
