import { sameData } from "../data/compare.ts";
import type { Data } from "../data/plain.ts";
import { capture, captureValues, IN_PLACE } from "../saves/capture.ts";
import { Hasher } from "../saves/hash.ts";
import { restore } from "../saves/restore.ts";
import { readSave, writeSave } from "../saves/saves.ts";
import { OUTSIDE } from "../world/api/access.ts";
import { pick } from "../world/api/pick.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { GameEvent } from "../world/api/types/outside.ts";
import type { View } from "../world/api/view.ts";
import { checkNumber, checkWhole } from "../world/define/checks.ts";
import { type Blueprint, blueprintOf } from "../world/define/define.ts";
import type { Pose } from "../world/pose.ts";
import { Runtime } from "../world/runtime.ts";
import { start, step } from "../world/step/step.ts";
import { type Action, type Change, checkAction, perform } from "./actions.ts";
import { Edits } from "./edits.ts";
import { HeldInput } from "./held-input.ts";
import type { Divergence } from "./playback.ts";
import { answer } from "./queries.ts";
import { Recording } from "./recording.ts";
import { readReplay, writeReplay } from "./replays.ts";
import { Timeline, type TimelineOptions } from "./timeline.ts";
import type { SessionOptions, TimelineRange } from "./types.ts";

const NO_EVENTS: readonly GameEvent[] = [];

/**
 * The one gate into a world, for the movement worker and for `createSimulation` alike. All that comes from outside
 * passes here, so that it can be checked, stamped with its step, recorded and played back.
 *
 * Bad input throws and changes nothing. A rule that throws leaves the world half way through a step, so from then on
 * only `load`, `seek`, `rewind`, `playReplay` and `exportReplay` work, and the rest throw that rule's error again.
 */
export class Session {
  readonly world: Runtime;
  /** What has left the world unfit to go on, until `load`, `seek`, `rewind` or `playReplay` replaces it. */
  failure: unknown;
  private readonly blueprint: Blueprint;
  private readonly options: TimelineOptions;
  private readonly edits: Edits;
  private past: Timeline | undefined;
  private divergence: Divergence | undefined;
  private stopped = false;
  private held: HeldInput;

  constructor(
    definition: WorldDefinition,
    { seed = 0, history = 0, historyBytes = 128 * 1024 * 1024 }: SessionOptions = {},
  ) {
    this.blueprint = blueprintOf(definition);
    this.world = new Runtime(this.blueprint, checkNumber("seed", seed));
    const seconds = history === Infinity ? history : checkNumber("history", history, 0);
    this.options = {
      blueprint: this.blueprint,
      reach: seconds && this.world.clock.stepsIn(seconds),
      budgetBytes: checkNumber("historyBytes", historyBytes, 0),
      hasher: new Hasher(this.blueprint.features),
    };
    this.held = new HeldInput(this.world.input.latest());
    this.edits = new Edits(this.world);
    this.world.access.beforeEdit = () => this.past && this.failure === undefined && this.edits.begin();
    start(this.world);
    this.beginTimeline(seed);
  }

  get stepCount(): number {
    return this.world.stepCount;
  }

  get stepRate(): number {
    return this.world.clock.rate;
  }

  get time(): number {
    return this.stepCount / this.stepRate;
  }

  get recording(): Recording | undefined {
    return this.past?.recording;
  }

  /** About how much memory the history takes. */
  get historyBytes(): number {
    return this.past?.bytes ?? 0;
  }

  get timeline(): TimelineRange {
    const { past, stepCount, divergence } = this;
    return {
      first: past?.first ?? stepCount,
      last: past?.recording.last ?? stepCount,
      replaying: past?.playback !== undefined,
      ...(divergence && { divergence: { ...divergence } }),
    };
  }

  /** Whether the clock of whoever steps the world stands still. */
  get paused(): boolean {
    return this.stopped;
  }

  /** Taps made during a pause are there for single steps. Once it ends, only what is still held counts. */
  set paused(paused: boolean) {
    if (paused === this.stopped) return;
    this.stopped = paused;
    const count = this.world.input.takeQueued();
    if (paused || this.failure !== undefined) return;
    if (this.held.deferring) this.held.defer();
    else if (count > 1) this.apply({ type: "mergeInput", count });
  }

  step(): void {
    this.enter();
    try {
      if (this.past?.playback && (!this.past.atHead || this.past.recording.failed)) this.playOn(this.past);
      else {
        if (this.held.deferring) this.goLive();
        if (this.past) this.past.record();
        else step(this.world);
      }
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  /** Returns a spawned object's id, or for "set" and "destroy" whether the object was alive. */
  apply(action: Action): number | boolean | undefined {
    this.enter();
    const checked = checkAction(this.world, action);
    if (checked.type === "input") {
      this.held.set(checked.values as Data);
      if (this.held.deferring) return undefined;
    }
    return this.fatal(() => {
      if (this.held.deferring) this.goLive();
      return this.commit(checked);
    });
  }

  /** Answers a query. One that throws does no harm, as it cannot have changed anything. */
  ask(name: string, payload?: unknown): unknown {
    this.enter();
    return answer(this.world, name, payload);
  }

  /** A copy of a living object. */
  get(id: number, kind?: string): Data | undefined {
    return (this.world.population.find(checkWhole("An id", id), kind) as View | undefined)?.toJSON();
  }

  /** A copy of the frontmost object at a point. */
  pick(x: number, y: number, kinds?: string | readonly string[], pose?: Pose): Data | undefined {
    return (
      pick(this.world, checkNumber("pick's x", x), checkNumber("pick's y", y), kinds, pose) as View | undefined
    )?.toJSON();
  }

  takeEvents(): readonly GameEvent[] {
    const { events } = this.world;
    if (events.length === 0) return NO_EVENTS;
    this.world.events = [];
    return events;
  }

  /** Whether, since this was last asked, a rule has called `world.pause()` or a replay has reached its end. */
  takePause(): boolean {
    const { pauseAsked } = this.world;
    this.world.pauseAsked = false;
    return pauseAsked;
  }

  /** `world.state` with ids for refs. It is not a copy. */
  state(): Data {
    return this.world.state.plain();
  }

  hash(): string {
    this.enter();
    return this.options.hasher.hash(captureValues(this.world));
  }

  save(): Uint8Array<ArrayBuffer> {
    this.enter();
    return writeSave(this.blueprint, capture(this.world, IN_PLACE));
  }

  /** Begins a new timeline at a save, with the controls as they were saved. */
  load(bytes: unknown): void {
    this.checkIdle();
    restore(this.world, readSave(this.blueprint, bytes));
    this.arrive();
    this.held = new HeldInput(this.world.input.latest());
    this.divergence = undefined;
    this.beginTimeline(undefined);
  }

  /** Goes back by some game time, or as far as the history reaches. */
  rewind(seconds: number): void {
    const steps =
      seconds === Infinity ? seconds : Math.round(checkNumber("The seconds to rewind", seconds, 0) * this.stepRate);
    this.seek(Math.max(0, this.stepCount - steps));
  }

  /** Goes to a step, or to the nearest that the history reaches. Its events are not fired again. */
  seek(target: number): void {
    const past = this.needPast("seek or rewind");
    checkWhole("The step to seek", target);
    const intact = this.failure === undefined;
    if (intact) this.enter();
    this.travel(past, Math.min(Math.max(target, past.first), past.recording.last), intact);
  }

  exportReplay(): Uint8Array<ArrayBuffer> {
    const past = this.needPast("export a replay");
    if (this.failure === undefined) this.enter();
    const unconverted = past.playback?.unconverted;
    if (unconverted) return unconverted.slice();
    past.seal(this.failure === undefined);
    return writeReplay(this.blueprint, past.recording, this.options.hasher);
  }

  /** Goes to the start of a replay, which steps then play. A command, or a step past its end, takes over from it. */
  playReplay(bytes: unknown): void {
    this.checkIdle();
    const playback = readReplay(this.blueprint, bytes, this.options.hasher);
    const { recording } = playback;
    // What was sent before the first step is carried out now. If that fails, it must not cost the running world.
    if (recording.entries.some(({ step, change }) => step === recording.first && change.type !== "input"))
      new Timeline(new Runtime(this.blueprint, 0), recording, this.options, playback).seek(recording.first, false);
    this.past = new Timeline(this.world, recording, this.options, playback);
    this.divergence = undefined;
    this.travel(this.past, recording.first, false);
  }

  private travel(past: Timeline, target: number, intact: boolean): void {
    try {
      this.fatal(() => past.seek(target, intact));
    } finally {
      this.tellDivergence();
    }
    this.arrive();
  }

  /** It is no error, so it goes to the console, which every thread has, and to `timeline`. */
  private tellDivergence(): void {
    const divergence = this.past?.playback?.divergence;
    if (!divergence || this.divergence) return;
    this.divergence = divergence;
    console.warn(`Fourstroke: ${divergence.message}`);
  }

  private playOn(past: Timeline): void {
    this.held.defer();
    try {
      past.follow();
    } finally {
      this.tellDivergence();
    }
    // A menu that paused the recorded game has its answer in the record.
    this.world.pauseAsked = past.atHead && !past.recording.failed;
  }

  private beginTimeline(seed: number | undefined): void {
    const { world, options } = this;
    world.access.watching = options.reach > 0;
    this.past = options.reach > 0 ? new Timeline(world, new Recording(capture(world), seed), options) : undefined;
  }

  /** After a jump in time: what was in flight belongs to the old timeline. */
  private arrive(): void {
    this.failure = undefined;
    this.held.defer();
    this.world.events = [];
    this.world.pauseAsked = false;
    this.edits.forget();
  }

  /** Starts a new timeline from the present, with the controls that are held now. */
  private goLive(): void {
    const changes = this.held.release();
    if (this.options.reach > 0) this.past?.branch();
    else this.past = undefined;
    for (const values of changes) {
      const latest = this.world.input.latest();
      if (!sameData({ ...latest, ...values }, latest)) this.commit({ type: "input", values });
    }
  }

  private commit(change: Change): number | boolean | undefined {
    this.past?.log(change);
    const result = perform(this.world, change);
    this.past?.trim();
    return result;
  }

  private checkIdle(): void {
    if (this.world.access.mode !== OUTSIDE) throw new Error("A rule cannot call the simulation that is running it.");
  }

  /** Checks that the world can be used, and records what a holder of it has changed directly. */
  private enter(): void {
    if (this.failure !== undefined) throw this.failure;
    this.checkIdle();
    const amendment = this.past && this.edits.take();
    if (!this.past || !amendment) return;
    this.past.branch();
    this.past.log({ type: "amend", ...amendment });
    this.past.trim();
  }

  private needPast(purpose: string): Timeline {
    this.checkIdle();
    if (!this.past)
      throw new Error(`Cannot ${purpose}: no history is kept. Pass \`history\`, in seconds, as an option.`);
    return this.past;
  }

  private fatal<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
