import { capture, captureValues } from "../saves/capture.ts";
import { Fingerprint, type Hasher } from "../saves/hash.ts";
import { restore } from "../saves/restore.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import type { Blueprint } from "../world/define/define.ts";
import type { Runtime } from "../world/runtime.ts";
import { step } from "../world/step/step.ts";
import { type Change, perform } from "./actions.ts";
import { checkInPlace } from "./check-log.ts";
import { KEYFRAME_STEPS, Keyframes, takeKeyframe } from "./keyframes.ts";
import type { Playback } from "./playback.ts";
import type { Recording } from "./recording.ts";

/** Past this the log loses what seeking no longer reaches, and a replay begins there. It takes hours of play. */
const LONG_LOG_BYTES = 32 * 1024 * 1024;
/** The log may take half of the budget, and this much of any. */
const LEAST_LOG_BYTES = 2 * 1024 * 1024;

export interface TimelineOptions {
  readonly blueprint: Blueprint;
  /** How many steps back seeking reaches. */
  readonly reach: number;
  readonly budgetBytes: number;
  readonly hasher: Hasher;
}

/** A world with its past: it records at the head of a timeline, and anywhere before that it follows the record. */
export class Timeline {
  readonly recording: Recording;
  /** Set while the record is one that came from a file, and stepping plays it. */
  playback: Playback | undefined;

  private readonly world: Runtime;
  private readonly options: TimelineOptions;
  private readonly keyframes: Keyframes;
  private readonly fingerprint: Fingerprint;
  /** Whether the log began as a file. Its entries are then checked each time, also once play has taken over. */
  private readonly fromFile: boolean;
  /** The next entry to apply. */
  private cursor = 0;
  /** The earliest step that has not dropped out of reach. */
  private floor: number;
  private readonly maxLogBytes: number;
  /** How much has been logged since a keyframe was last taken. */
  private loggedBytes = 0;

  /** The world must be at the recording's origin. */
  constructor(world: Runtime, recording: Recording, options: TimelineOptions, playback?: Playback) {
    this.world = world;
    this.recording = recording;
    this.options = options;
    this.playback = playback;
    this.fromFile = playback !== undefined;
    this.keyframes = new Keyframes(options.budgetBytes);
    this.fingerprint = new Fingerprint(world);
    this.floor = recording.first;
    this.maxLogBytes = Math.max(options.budgetBytes / 2, LEAST_LOG_BYTES);
  }

  /** The earliest step that `seek` reaches. */
  get first(): number {
    return this.floor;
  }

  /** About how much memory the history takes. */
  get bytes(): number {
    return this.recording.originBytes + this.recording.bytes + this.keyframes.bytes();
  }

  get atHead(): boolean {
    return this.world.stepCount === this.recording.last && this.cursor === this.recording.entries.length;
  }

  /** Makes the present the head: what came after it is forgotten. */
  branch(): void {
    this.recording.dropAfter(this.world.stepCount, this.cursor);
    this.keyframes.dropAfter(this.world.stepCount);
    this.playback = undefined;
  }

  /** Logs a change at the head, before it is carried out, so that one which throws is in the replay too. */
  log(change: Change): void {
    const { world, recording } = this;
    const { bytes } = recording;
    recording.add({ step: world.stepCount, change });
    this.loggedBytes += recording.bytes - bytes;
    this.cursor++;
  }

  /** Runs a new step at the head. */
  record(): void {
    const { world, recording, keyframes } = this;
    recording.failed = true;
    step(world);
    recording.failed = false;
    recording.prints.push(this.fingerprint.take());
    this.floor = Math.max(this.floor, world.stepCount - this.options.reach);
    const isDue = world.stepCount % KEYFRAME_STEPS === 0;
    // A log that grows fast needs keyframes closer together, as it can lose its start only up to one of them.
    if (!isDue && this.loggedBytes < this.maxLogBytes / 4) return;
    const snapshot = takeKeyframe(world);
    if (isDue) recording.hashes.set(world.stepCount, this.options.hasher.hash(snapshot));
    // The log's growth until the next keyframe is set aside too.
    const logBytes = Math.min(recording.bytes + 2 * this.loggedBytes, Math.max(this.maxLogBytes, recording.bytes));
    keyframes.offer(snapshot, this.floor, recording.originBytes + logBytes);
    this.loggedBytes = 0;
    const { oldest } = keyframes;
    if (recording.bytes > LONG_LOG_BYTES && oldest && oldest.stepCount <= this.floor) this.beginAt(oldest);
    this.trim();
  }

  /** Brings the log within its share of the budget, by forgetting its start. The world must be at the head. */
  trim(): void {
    const { recording } = this;
    while (recording.bytes > this.maxLogBytes && !recording.pinned) {
      const next = this.keyframes.after(recording.first);
      if (next) this.beginAt(next);
      else this.beginAt(capture(this.world), this.cursor);
    }
  }

  private beginAt(origin: Snapshot, entryCount = this.recording.indexAt(origin.stepCount)): void {
    if (this.recording.pinned) return;
    this.recording.beginAt(origin, entryCount);
    this.keyframes.dropUpTo(origin.stepCount);
    this.cursor -= entryCount;
    this.floor = Math.max(this.floor, origin.stepCount);
  }

  /** Before an export: adds a full hash of the last step, so that a replay is checked to its end. */
  seal(intact: boolean): void {
    const { world, recording } = this;
    const untouched = recording.entries.at(-1)?.step !== recording.last;
    if (intact && untouched && this.atHead && (!this.playback || this.playback.divergence)) {
      recording.hashes.set(recording.last, this.options.hasher.hash(captureValues(world)));
    }
  }

  /** Runs the next step as it was recorded. At the head, that is the step that threw. */
  follow(): void {
    this.advance();
    if (this.world.stepCount === this.recording.last) this.catchUp();
  }

  /**
   * Goes to the end of a step, before what was sent at it, so that rewinding undoes a command. But at the origin what
   * was sent is the game's set-up, and at the head it is the present: there it is included.
   */
  seek(target: number, intact: boolean): void {
    this.runTo(target, intact);
    if (target === this.recording.first || target === this.recording.last) this.catchUp();
  }

  /** Leaves the world at the end of a step, with no events. */
  private runTo(target: number, intact: boolean): void {
    const { world, recording } = this;
    const keyframe = this.keyframes.before(target) ?? recording.origin;
    if (!intact || world.stepCount > target || world.stepCount < keyframe.stepCount) {
      restore(world, keyframe);
      this.cursor = recording.indexAt(keyframe.stepCount);
      this.playback?.resumeAt(keyframe.stepCount);
    }
    for (world.events = []; world.stepCount < target; world.events.length = 0) this.advance();
  }

  private advance(): void {
    const { world, recording, playback } = this;
    this.catchUp();
    step(world);
    const snapshot = playback?.check(world, this.fingerprint);
    if (snapshot) this.keyframes.offer(snapshot, recording.first, recording.originBytes);
  }

  /** Applies the recorded changes of the present step. */
  private catchUp(): void {
    const { world, recording, playback } = this;
    const eventCount = world.events.length;
    while (recording.entries[this.cursor]?.step === world.stepCount) {
      const { change } = recording.entries[this.cursor++];
      if (playback) this.play(playback, change, eventCount);
      else perform(world, this.fromFile ? checkInPlace(this.options.blueprint, world, change) : change);
    }
  }

  /**
   * Carries out a change from a file. Off the recorded path it may be meant for an object that is not there, and is
   * then taken out of the log. `eventCount` is how many events the world had before this step's changes.
   */
  private play(playback: Playback, change: Change, eventCount: number): void {
    const { world, recording } = this;
    const { stepCount, events } = world;
    let checked: Change | undefined;
    try {
      checked = checkInPlace(this.options.blueprint, world, change);
      perform(world, checked);
    } catch (error) {
      // A log ends with the change that threw, if one did.
      const asRecorded = this.atHead && !playback.divergence;
      if (checked && (asRecorded || !playback.mayDiffer(stepCount + 1))) throw error;
      playback.diverge(stepCount + 1, `, before which its "${change.type}" fails (${(error as Error).message})`);
      recording.remove(--this.cursor);
      if (!checked) return;
      // The rule stopped half way, so the world is made again without it.
      this.runTo(stepCount, false);
      events.length = eventCount;
      world.events = events;
    }
  }
}
