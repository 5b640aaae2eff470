// Files of format 1 hold a copy of an array or object for each place that held it, and a list of the places that were one.
import { sameData } from "../data/compare.ts";
import type { Data } from "../data/plain.ts";
import type { Path, SavedTable, Snapshot } from "./snapshot.ts";

/** Makes those copies one again, in the snapshot itself. */
export function joinShared({ state, objects, spawned, shared = [] }: Snapshot): void {
  const columnsOf = (tables: Record<string, SavedTable>): Data =>
    Object.fromEntries(Object.entries(tables).map(([kind, { own }]) => [kind, own]));
  const root = { state, objects: columnsOf(objects), spawned: columnsOf(spawned) };
  const partOf = (holder: unknown, key: Path[number]): unknown =>
    typeof holder === "object" && holder !== null && Object.hasOwn(holder, key) ? (holder as Data)[key] : undefined;
  for (const paths of shared) {
    let first: unknown;
    for (const path of paths) {
      const holder = path.slice(0, -1).reduce(partOf, root) as Data;
      const key = path[path.length - 1];
      const part = partOf(holder, key);
      if (typeof part !== "object" || part === null) continue;
      first ??= part;
      if (sameData(first, part)) holder[key] = first;
    }
  }
}
