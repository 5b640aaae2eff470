// The entries of a replay's log are checked twice: when the file is opened, for all that does not depend on the world,
// and again when their step comes. Only then does it show whether an id names an object of the right kind.
import type { Patch } from "../data/compare.ts";
import { isPlainObject } from "../data/plain.ts";
import { captureValues } from "../saves/capture.ts";
import { expect, isCount, isListOf, isText } from "../saves/check-snapshot.ts";
import { fit } from "../saves/saves.ts";
import { type FileSchema, schemaOf } from "../saves/schema.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import { checkObject, checkWhole, unknownName } from "../world/define/checks.ts";
import type { Blueprint } from "../world/define/define.ts";
import { INTERNAL, toStored } from "../world/define/fields.ts";
import { Runtime } from "../world/runtime.ts";
import type { Kind } from "../world/storage/kind.ts";
import { type Change, checkAction } from "./actions.ts";
import { type Amendment, amend } from "./amendment.ts";
import type { Entry } from "./recording.ts";

/** Holds each value to its field's type and range. Which of them go together may differ between engines. */
function checkFields({ name: kind, fields }: Kind, values: unknown): void {
  const settable = fields.filter((field) => field.own || !(field.name in INTERNAL));
  for (const [name, value] of Object.entries(checkObject("The values", values))) {
    const field =
      settable.findLast((known) => known.name === name) ??
      unknownName(
        `field of kind "${kind}":`,
        name,
        settable.map((known) => known.name),
      );
    if (field.type === "ref") checkWhole(`${kind}.${name}`, value ?? 0);
    else if (value !== undefined) toStored(kind, field, value);
  }
}

function checkFitsSomeKind(kinds: readonly Kind[], values: unknown): void {
  let refusal: unknown;
  for (const kind of kinds) {
    try {
      checkFields(kind, values);
      return;
    } catch (error) {
      refusal = error;
    }
  }
  if (refusal) throw new Error(`No kind takes its values. ${(refusal as Error).message}`);
}

/** `passed` spares a patch that is in several places from being checked in each. */
function isPatch(patch: Patch, passed: Set<Patch>): boolean {
  if (!isPlainObject(patch)) return false;
  if ("value" in patch || passed.has(patch)) return true;
  passed.add(patch);
  const isPart = (part: [unknown, Patch?]): boolean =>
    Array.isArray(part) && (isText(part[0]) || isCount(part[0])) && (part[1] === undefined || isPatch(part[1], passed));
  return isCount(patch.length ?? 0, 2 ** 32 - 1) && isListOf(patch.parts, isPart);
}

function checkAmendment(world: Runtime, { spread, whole, patch }: Amendment): void {
  const isPlace = (place: [string[], unknown]): boolean =>
    Array.isArray(place) && isListOf(place[0], isText) && place[0].length > 0 && place[0].length <= 4;
  const columns = world.kinds.reduce((sum, { fields }) => sum + fields.length, 0);
  const isSpread = (place: [string[], unknown]): boolean => isPlace(place) && typeof place[1] === "number";
  expect(
    isListOf(spread, isSpread) && isListOf(whole, isPlace) && Math.max(spread.length, whole.length) <= 2 * columns + 2,
    "direct changes",
  );
  expect(patch === undefined || isPatch(patch, new Set()), "direct changes");
}

/** A whole world that a log holds for the given step. */
function edit(blueprint: Blueprint, savedSchema: FileSchema, world: Snapshot, step: number): Change {
  const fitted = fit(blueprint, savedSchema, world);
  expect(fitted.stepCount === step, "count of steps");
  return { type: "edit", world: fitted };
}

/** Returns a function that gives an entry's change, or throws if no world of this game could have logged it. */
export function entryChecker(blueprint: Blueprint, savedSchema: FileSchema, engine: number): (entry: Entry) => Change {
  const empty = new Runtime(blueprint, 0);
  return ({ step, change }) => {
    if (change.type === "edit") return edit(blueprint, savedSchema, change.world, step);
    if (change.type === "amend") checkAmendment(empty, change);
    else if (change.type === "spawn") checkFields(empty.population.kind(change.kind), change.values);
    else checkAction(empty, change);
    // Revision 0 logged whatever was set on an object that was gone.
    if (change.type === "set" && engine > 0) checkFitsSomeKind(empty.kinds, change.values);
    return change;
  };
}

/** A change from a file as `perform` will accept it in the world as it is now, or an error. The world is not touched. */
export function checkInPlace(blueprint: Blueprint, world: Runtime, change: Change): Change {
  if (change.type === "edit") return change;
  if (change.type !== "amend") return checkAction(world, change);
  let amended: Snapshot;
  try {
    amended = amend(captureValues(world), change);
  } catch (cause) {
    throw new Error("It changes parts that the world does not have.", { cause });
  }
  return edit(blueprint, schemaOf(blueprint), amended, world.stepCount);
}
