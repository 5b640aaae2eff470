import { firstDifference } from "../data/compare.ts";
import { type Data, describe } from "../data/plain.ts";
import { type Snapshot, valueAt } from "../saves/snapshot.ts";

interface Difference {
  text: string;
  kind?: string;
  field: string;
}

function objectDifference(first: Snapshot["objects"], second: Snapshot["objects"]): Difference | undefined {
  for (const kind of Object.keys({ ...first, ...second })) {
    const [a, b] = [first[kind], second[kind]];
    if (a?.count !== b?.count)
      return { text: `there were ${a?.count ?? 0} of kind "${kind}", then ${b?.count ?? 0}`, kind, field: "count" };
    // Causes before their effects: the game's own fields, then velocity, then position.
    const columns = ["vx", "vy", "spin", ...Object.keys({ ...a.builtIn, ...b.builtIn })].map(
      (name) => ["builtIn", name] as const,
    );
    for (const [part, field] of [...Object.keys(a.own).map((name) => ["own", name] as const), ...columns]) {
      if (!firstDifference(a[part][field], b[part][field])) continue;
      let row = 0;
      while (row < a.count - 1 && !firstDifference(valueAt(a[part][field], row), valueAt(b[part][field], row))) row++;
      const [before, after] = [a, b].map((table) =>
        field in table[part] ? describe(valueAt(table[part][field], row)) : "its default",
      );
      return { text: `${kind}.${field} (id ${valueAt(a.builtIn.id, row)}) was ${before}, then ${after}`, kind, field };
    }
  }
  return undefined;
}

/** Where two runs of a world first differ, in words. */
export function difference({ shared: _, ...first }: Snapshot, second: Snapshot): Difference | undefined {
  const path = firstDifference(first, second);
  if (!path) return undefined;
  const inObjects = objectDifference(first.objects, second.objects) ?? objectDifference(first.spawned, second.spawned);
  if (inObjects) return inObjects;
  const keys = firstDifference({ state: first.state }, { state: second.state }) ?? path;
  const [before, after] = [first, second].map((whole) =>
    keys.reduce<unknown>((part, key) => (part as Data)?.[key], whole),
  );
  return { text: `${keys.join(".")} was ${describe(before)}, then ${describe(after)}`, field: keys.join(".") };
}
