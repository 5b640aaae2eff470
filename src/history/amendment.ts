// What a holder of the world changed in it directly, as the difference between two snapshots. The log holds one for each
// step with such changes, so its size must follow the change and not the world.
import { Checker } from "../data/check.ts";
import { applyPatch, type Patch, patchBetween, sameShape } from "../data/compare.ts";
import { Copier } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import type { Snapshot } from "../saves/snapshot.ts";

type Place<Value> = [path: string[], value: Value];

/** Turns one snapshot into another of the same step. Its parts apply in this order. */
export interface Amendment {
  /** Columns that held one number for all rows and no longer do, each with the number that most rows have. */
  spread: Place<number>[];
  /** Data that is stored whole. */
  whole: Place<unknown>[];
  patch: Patch | undefined;
}

function withValue(root: unknown, [key, ...rest]: string[], value: unknown): Data {
  return { ...(root as Data), [key]: rest.length > 0 ? withValue((root as Data)?.[key], rest, value) : value };
}

/** The data whose order of keys, and whose parts in common, rules can notice. */
function rulesData(snapshot: Snapshot): Place<unknown>[] {
  const places: Place<unknown>[] = [
    [["state"], snapshot.state],
    [["posts", "payloads"], snapshot.posts.payloads],
  ];
  for (const tables of ["objects", "spawned"] as const) {
    for (const kind of Object.keys(snapshot[tables]).sort()) {
      for (const [field, column] of Object.entries(snapshot[tables][kind].own))
        if (Array.isArray(column)) places.push([[tables, kind, "own", field], column]);
    }
  }
  return places;
}

/** As `alive` is, when one object of a crowd is destroyed. */
function spreadColumns(before: Snapshot, after: Snapshot): Place<number>[] {
  const places: Place<number>[] = [];
  for (const [kind, table] of Object.entries(after.objects)) {
    for (const group of ["builtIn", "own"] as const) {
      for (const [field, column] of Object.entries(table[group])) {
        if (!(column instanceof Float64Array) || typeof before.objects[kind][group][field] === "object") continue;
        places.push([["objects", kind, group, field], column[Object.is(column[0], column[1]) ? 0 : table.count - 1]]);
      }
    }
  }
  return places;
}

/** A patch nests three times as deep as the data that it changes, which can be more than a file may. */
function fitsInFile(patch: Patch | undefined): boolean {
  try {
    new Checker("given").check(patch, "The patch");
    return true;
  } catch {
    return false;
  }
}

/** The snapshot that an amendment makes of another, which is left as it was. */
export function amend(before: Snapshot, { spread, whole, patch }: Amendment): Snapshot {
  let snapshot: unknown = before;
  for (const [path, value] of spread)
    snapshot = withValue(snapshot, path, new Float64Array(before.objects[path[1]].count).fill(value));
  for (const [path, value] of whole) snapshot = withValue(snapshot, path, value);
  return (patch ? applyPatch(snapshot, patch) : snapshot) as Snapshot;
}

export function amendmentBetween(before: Snapshot, after: Snapshot): Amendment {
  const spread = spreadColumns(before, after);
  const storing = (whole: Place<unknown>[]): Amendment => {
    const copier = new Copier();
    const patch = patchBetween(amend(before, { spread, whole, patch: undefined }), after, (value) =>
      copier.copy(value),
    );
    return { spread, whole, patch };
  };
  // A patch carries values only. Where that is not all that changed, the data is stored whole.
  const small = storing([]);
  const isExact = fitsInFile(small.patch) && sameShape(rulesData(amend(before, small)), rulesData(after));
  return isExact ? small : storing(rulesData(after));
}
