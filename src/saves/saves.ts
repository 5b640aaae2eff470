// Writing a save, and reading one into the game as it is now, which may be a later version than the one that wrote it.

import { copyData } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import type { OldSave } from "../world/api/types/rules.ts";
import type { Blueprint } from "../world/define/define.ts";
import { fromStored } from "../world/define/fields.ts";
import { Runtime } from "../world/runtime.ts";
import { runBetweenSteps } from "../world/step/step.ts";
import { capture } from "./capture.ts";
import { checkSnapshot, expect } from "./check-snapshot.ts";
import { readFile, writeFile } from "./file-format.ts";
import { Migration } from "./migration.ts";
import { restore } from "./restore.ts";
import { checkSchema, type FileSchema, schemaOf } from "./schema.ts";
import { type SavedTable, type Snapshot, valueAt } from "./snapshot.ts";

export function writeSave(blueprint: Blueprint, snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  return writeFile("save", { game: schemaOf(blueprint), world: snapshot });
}

export function readSave(blueprint: Blueprint, bytes: unknown): Snapshot {
  const { game, world } = (readFile("save", bytes) ?? {}) as { game: FileSchema; world: Snapshot };
  return fit(blueprint, game, world);
}

/** A snapshot from a file, as a sound snapshot of this game. It is tried out in a world of its own. */
export function fit(blueprint: Blueprint, savedSchema: FileSchema, saved: Snapshot): Snapshot {
  checkSchema(blueprint, savedSchema);
  // At a rate that no game has, its timers would come out thousands to a step.
  expect(typeof savedSchema.stepRate === "number" && savedSchema.stepRate <= 10_000, "step rate");
  checkSnapshot(saved, blueprint.features);
  const trial = new Runtime(blueprint, 0);
  const older = savedSchema.version < (blueprint.definition.version ?? 1);
  const lose = (what: string): void => {
    if (!older)
      throw new Error(`The file holds ${what}. Raise the game's \`version\`, and bring it over in \`migrate\`.`);
  };
  restore(trial, new Migration(trial, savedSchema, saved, lose).snapshot());
  const { migrate } = blueprint.behaviour;
  if (older && migrate)
    runBetweenSteps(trial, "migrate", () => migrate(trial.ruleWorld, oldSave(blueprint, savedSchema, saved)));
  try {
    return capture(trial);
  } catch (cause) {
    throw new Error(`The file holds what a world cannot: ${(cause as Error).message}`, { cause });
  }
}

function oldSave({ settable }: Blueprint, { version, kinds, stepRate }: FileSchema, saved: Snapshot): OldSave {
  const rowsOf = (kind: string, table: SavedTable | undefined): Data[] =>
    Array.from({ length: table?.count ?? 0 }, (_, row) => {
      const { builtIn, own } = table as SavedTable;
      const object: Data = { id: valueAt(builtIn.id, row), alive: valueAt(builtIn.alive ?? 1, row) !== 0 };
      object.age = (saved.stepCount - (valueAt(builtIn.born ?? 0, row) as number)) / stepRate;
      object.parent = valueAt(builtIn.parent ?? 0, row) || undefined;
      for (const [name, [initial]] of Object.entries(settable)) {
        const value = name in builtIn ? valueAt(builtIn[name], row) : initial;
        object[name] = typeof initial === "boolean" ? Boolean(value) : value;
      }
      for (const [name, type] of Object.entries(kinds[kind])) {
        object[name] = fromStored(type, copyData(valueAt(own[name], row), name));
      }
      return object;
    }).filter((object) => object.alive);
  return {
    version,
    state: copyData(saved.state, "state"),
    all: (kind) =>
      [...rowsOf(kind, saved.objects[kind]), ...rowsOf(kind, saved.spawned[kind])] as ReturnType<OldSave["all"]>,
  };
}
