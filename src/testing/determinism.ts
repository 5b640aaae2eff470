import { perform } from "../history/actions.ts";
import type { Recording } from "../history/recording.ts";
import { createSimulation, type Simulation, sessionOf } from "../history/simulation.ts";
import { capture, captureValues } from "../saves/capture.ts";
import { restore } from "../saves/restore.ts";
import { bytesIn, type Snapshot } from "../saves/snapshot.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import { checkObject, checkWhole } from "../world/define/checks.ts";
import { blueprintOf } from "../world/define/define.ts";
import { Runtime } from "../world/runtime.ts";
import { start, step } from "../world/step/step.ts";
import { difference } from "./difference.ts";
import { elsewhere } from "./elsewhere.ts";

/** What `checkDeterminism` takes. */
export interface DeterminismOptions<D extends WorldDefinition> {
  /** How many steps to run. The default is 600. */
  steps?: number;
  seed?: number;
  /** Plays the game: called before each step, to send commands and set input. */
  play?: (simulation: Simulation<D>, stepCount: number) => void;
}

/** A world that did not do the same thing twice. */
export class DeterminismError extends Error {
  override readonly name = "DeterminismError";
  /** The step in which it first showed, counted from 1; 0 for `start`. */
  readonly step: number;
  /** The kind whose object differed, if it was an object. */
  readonly kind: string | undefined;
  /** The field that differed, such as "x" or "state.score". Undefined where a forbidden call has left no trace yet. */
  readonly field: string | undefined;

  constructor(message: string, step: number, kind: string | undefined, field: string | undefined) {
    super(`Not deterministic in step ${step}: ${message}`);
    this.step = step;
    this.kind = kind;
    this.field = field;
  }
}

/** How much of the first run is kept before it is run again. */
const STRETCH_BYTES = 256 * 1024 * 1024;

interface Call {
  advice: string;
  step: number;
  kind: string | undefined;
}

/** A second world, which goes over the steps of the first again and compares. */
class Rerun {
  private world: Runtime;
  private cursor = 0;
  private call: Call | undefined;

  constructor(
    private readonly makeWorld: (seed: number) => Runtime,
    private readonly seed: number,
    private readonly recording: Recording,
  ) {
    this.world = makeWorld(seed);
  }

  /** `snapshots` are the first run's, one for each step. The first of them is where to begin. */
  compare(snapshots: Snapshot[]): void {
    const { cursor } = this;
    // First as the game's variables stand now, then as they would in a page that has started some other game.
    this.goOver(snapshots);
    this.cursor = cursor;
    start(this.makeWorld(this.seed + 1));
    this.goOver(snapshots);
    if (snapshots[0].stepCount > 0) return;
    this.world = this.makeWorld(this.seed);
    this.check(snapshots[0], () => start(this.world));
  }

  private goOver(snapshots: Snapshot[]): void {
    const { world, recording } = this;
    for (let i = 1; i < snapshots.length; i++) {
      // Starting each step from a snapshot also shows what a save would lose, such as a field's link to a module's array.
      restore(world, snapshots[i - 1]);
      this.check(snapshots[i], () => {
        while (recording.entries[this.cursor]?.step === world.stepCount)
          perform(world, recording.entries[this.cursor++].change);
        step(world);
      });
    }
  }

  /** A forbidden call is a fault even where this run happened not to depend on it. */
  finish(): void {
    if (this.call) throw new DeterminismError(this.call.advice, this.call.step, this.call.kind, undefined);
  }

  private check(expected: Snapshot, work: () => void): void {
    const { access } = this.world;
    const { stepCount } = expected;
    elsewhere((name, instead) => {
      const rule = `${access.site.rule}${access.site.kind ? ` of kind "${access.site.kind}"` : ""}`;
      this.call ??= { advice: `${rule} calls ${name}. Use ${instead}.`, step: stepCount, kind: access.site.kind };
    }, work);
    this.world.events = [];
    const found = difference(expected, captureValues(this.world));
    if (!found) return;
    const cause =
      this.call?.advice ?? "a rule probably uses a variable outside the world. Keep it in `state` or in a field.";
    throw new DeterminismError(`${found.text} when run again. The cause: ${cause}`, stepCount, found.kind, found.field);
  }
}

/**
 * Plays a world, rewinds it, plays it again and compares every step. Throws a `DeterminismError` that names the step,
 * kind and field that differ. It catches variables outside the world, `Math.random`, the real time, and the `Math`
 * functions that vary between browsers.
 */
export function checkDeterminism<D extends WorldDefinition>(definition: D, options: DeterminismOptions<D> = {}): void {
  checkObject("the options", options, ["steps", "seed", "play"]);
  const { steps = 600, seed = 0, play } = options;
  checkWhole("steps", steps);
  const simulation = createSimulation(definition, { seed, history: Infinity, historyBytes: 0 });
  const { world, recording } = sessionOf(simulation);
  (recording as Recording).pinned = true;
  const rerun = new Rerun((other) => new Runtime(blueprintOf(definition), other), seed, recording as Recording);
  let snapshots = [capture(world)];
  let bytes = 0;
  for (let done = 0; done < steps; done++) {
    play?.(simulation, done);
    if (world.stepCount !== done)
      throw new Error("checkDeterminism runs the steps itself: `play` must not step or seek.");
    simulation.step();
    snapshots.push(capture(world));
    bytes += bytesIn(snapshots.at(-1));
    if (bytes < STRETCH_BYTES) continue;
    rerun.compare(snapshots);
    snapshots = snapshots.slice(-1);
    bytes = 0;
  }
  rerun.compare(snapshots);
  rerun.finish();
}
