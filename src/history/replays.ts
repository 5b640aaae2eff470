import { isPlainObject } from "../data/plain.ts";
import { capture } from "../saves/capture.ts";
import { expect, isCount, isListOf, isText } from "../saves/check-snapshot.ts";
import { readFile, writeFile } from "../saves/file-format.ts";
import type { Hasher } from "../saves/hash.ts";
import { fit } from "../saves/saves.ts";
import { checkSchema, expectSchema, type FileSchema, schemaOf } from "../saves/schema.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import { checkBytes } from "../world/define/checks.ts";
import type { Blueprint } from "../world/define/define.ts";
import { Runtime } from "../world/runtime.ts";
import { start } from "../world/step/step.ts";
import { entryChecker } from "./check-log.ts";
import { ENGINE_REVISION } from "./engine-revision.ts";
import { Playback } from "./playback.ts";
import { type Entry, Recording } from "./recording.ts";

interface ReplayFile {
  game: FileSchema;
  /** The revision of the engine that recorded it. Release 0.1.0 wrote none. */
  engine?: number;
  /** The seed, or the world to begin from where the timeline began with a load or has lost its start. */
  origin: number | Snapshot;
  originHash: string;
  entries: Entry[];
  prints: Int32Array;
  hashes: [number, string][];
  failed: boolean;
}

export function writeReplay(blueprint: Blueprint, recording: Recording, hasher: Hasher): Uint8Array<ArrayBuffer> {
  const { seed, origin, entries, prints, hashes, failed } = recording;
  const file: ReplayFile = {
    game: schemaOf(blueprint),
    engine: ENGINE_REVISION,
    origin: seed ?? origin,
    originHash: hasher.hash(origin),
    entries,
    prints: prints.items.slice(0, prints.length),
    hashes: [...hashes],
    failed,
  };
  return writeFile("replay", file);
}

/** What a replay needs of the world that plays it, and how long it is. */
export interface ReplayDescription {
  /** The `version` of the game that recorded it. */
  version: number;
  /** Its steps a second. */
  stepRate: number;
  /** How many steps it holds. */
  steps: number;
}

/** Reads about a replay without playing it. It refuses damaged bytes as `playReplay` does. */
export function describeReplay(bytes: Uint8Array | ArrayBuffer): ReplayDescription {
  const { game, prints } = (readFile("replay", bytes) ?? {}) as ReplayFile;
  expectSchema(game);
  expect(prints instanceof Int32Array, "log");
  return { version: game.version, stepRate: game.stepRate, steps: prints.length };
}

function begin(blueprint: Blueprint, seed: number): Snapshot {
  const world = new Runtime(blueprint, seed);
  start(world);
  return capture(world);
}

function readChecks(recording: Recording, { prints, hashes, failed }: ReplayFile): void {
  expect(prints instanceof Int32Array, "fingerprints");
  recording.prints.reserve(prints.length).set(prints);
  recording.prints.length = prints.length;
  recording.failed = failed === true;
  const isHash = (pair: unknown[]): boolean =>
    Array.isArray(pair) && isCount(pair[0], recording.last) && isText(pair[1]);
  expect(isListOf(hashes, isHash), "hashes");
  for (const [step, hash] of hashes) recording.hashes.set(step, hash);
}

function readLog(recording: Recording, blueprint: Blueprint, { game, engine = 0, entries }: ReplayFile): void {
  expect(
    isListOf(entries, (entry: Entry) => isPlainObject(entry?.change)),
    "log",
  );
  expect(new Set(entries.map(({ change }) => change)).size === entries.length, "log", "an entry is there twice");
  const checked = entryChecker(blueprint, game, engine);
  for (const entry of entries) {
    const { step } = entry;
    const earliest = recording.entries.at(-1)?.step ?? recording.first;
    expect(isCount(step, recording.last) && step >= earliest, "log", "the steps are not in order");
    try {
      recording.add({ step, change: checked(entry) });
    } catch (cause) {
      const reason = (cause as Error).message;
      throw new Error(`The replay is corrupt, or of other rules: its log is wrong at step ${step}. ${reason}`, {
        cause,
      });
    }
  }
}

/** Refuses all that can be known to be wrong before the replay is played. */
export function readReplay(blueprint: Blueprint, bytes: unknown, hasher: Hasher): Playback {
  const file = (readFile("replay", bytes) ?? {}) as ReplayFile;
  const { game, engine = 0, origin, originHash } = file;
  checkSchema(blueprint, game);
  const { version, stepRate } = schemaOf(blueprint);
  if (game.version !== version || game.stepRate !== stepRate) {
    throw new Error(
      `The replay is of version ${game.version} of the game at ${game.stepRate} steps a second, and this is version ` +
        `${version} at ${stepRate}. A replay needs the rules that recorded it.`,
    );
  }
  expect(isCount(engine), "revision of the engine");
  expect(isText(originHash) && (Number.isFinite(origin) || isPlainObject(origin)), "beginning");
  const recording =
    typeof origin === "number"
      ? new Recording(begin(blueprint, origin), origin)
      : new Recording(fit(blueprint, game, origin), undefined);
  readChecks(recording, file);
  readLog(recording, blueprint, file);
  const foreign = engine === ENGINE_REVISION ? undefined : { engine, bytes: new Uint8Array(checkBytes(bytes)) };
  const playback = new Playback(recording, foreign, hasher);
  playback.checkOrigin(originHash);
  return playback;
}
