// A snapshot is a whole world as plain data, with everything stored by name. Hashing, saving, keyframes and the
// determinism check all work on snapshots, so they cannot disagree about what a world consists of.
//
// It has one form for one state: how a column happens to be stored, or which dead posts have been swept up, leaves no
// trace. Once taken it is never changed, so snapshots may share parts. An array or object that is in several places of
// the world is one in the snapshot too.

import { type Data, hasHoles, isPlainObject, WORTH_REMEMBERING } from "../data/plain.ts";
import type { AnyFeature } from "../world/feature.ts";
import type { InputState } from "../world/step/input.ts";

/** One number for all rows, or a value for each. Only plain-data fields use an ordinary array. */
export type SavedColumn = number | Float64Array | unknown[];

export interface SavedTable {
  count: number;
  /** Left out where every row has the engine's default and the kind declares no other. */
  builtIn: Record<string, SavedColumn>;
  own: Record<string, SavedColumn>;
}

/** The contacts that go on between two kinds, or a kind and a terrain. */
export interface SavedContacts {
  a: string;
  b: string;
  /** The row in a, then the row or cell in b, for each contact. */
  rows: Int32Array;
  /** 1 where a has been told of it, 2 where b has, 3 where both have. */
  told: Uint8Array;
  normals: Float64Array;
  /** The width by which b's cells are numbered, if b is a terrain that has been given another since. */
  columns?: number;
}

export interface SavedPosts {
  nextId: number;
  ids: Float64Array;
  /** An object's id, the name of a kind, or "all". */
  to: (number | string)[];
  messages: string[];
  payloads: Data[];
  due: Float64Array;
  every: Float64Array;
  /** What rounding has left out of `due`. Absent where that is 0 for all. */
  carry?: Float64Array;
}

/** "state", or "objects" or "spawned" with a kind, a field and a row; then the keys that lead down from there. */
export type Path = (string | number)[];

export interface Snapshot {
  stepCount: number;
  nextId: number;
  random: Int32Array;
  state: Data;
  input: InputState;
  /** Each feature's state, unless it has none or that is at its default. */
  [feature: string]: unknown;
  /** The objects that take part in steps, by kind. A kind with none is left out. */
  objects: Record<string, SavedTable>;
  /** The objects that await insertion. */
  spawned: Record<string, SavedTable>;
  contacts: SavedContacts[];
  posts: SavedPosts;
  /** Only in a file of format 1, until it has been migrated: the places that held one and the same array or object. */
  shared?: Path[][];
}

/** A row's value, or undefined for a column that was left out. */
export function valueAt(column: SavedColumn | undefined, row: number): unknown {
  return typeof column === "object" ? column[row] : column;
}

/** The names of the terrains that a snapshot holds. */
export function terrainsIn(snapshot: Snapshot, features: readonly AnyFeature[]): string[] {
  return features.flatMap(({ name, saved }) => saved?.terrainsIn?.(snapshot[name]) ?? []);
}

/** About how much memory a snapshot takes beside an earlier one, with which a feature's state may share large parts. */
export function bytesAdded(snapshot: Snapshot, earlier: Snapshot | undefined): number {
  const added = Object.entries(snapshot).map(([name, state]) => {
    const before = earlier?.[name] as Data | undefined;
    if (!before || !isPlainObject(state)) return state;
    return Object.keys(state).flatMap((key) =>
      typeof state[key] === "object" && state[key] === before[key] ? [] : [state[key]],
    );
  });
  return bytesIn(added);
}

/** About how much memory some plain data takes. A large part counts once, however many places hold it. */
export function bytesIn(value: unknown): number {
  let counted: Set<unknown> | undefined;
  const measure = (part: unknown): number => {
    if (typeof part === "string" && part.length <= 64) return 8 + Math.min(part.length, 8);
    if (typeof part !== "string" && (typeof part !== "object" || part === null)) return 8;
    const owner = ArrayBuffer.isView(part) ? part.buffer : part;
    if (counted?.has(owner)) return 8;
    let bytes = 32;
    if (typeof part === "string") bytes = 16 + part.length;
    else if (ArrayBuffer.isView(part)) bytes = 96 + part.buffer.byteLength;
    else for (const item of Array.isArray(part) && !hasHoles(part) ? part : Object.values(part)) bytes += measure(item);
    if (bytes > 8 * WORTH_REMEMBERING) {
      counted ??= new Set();
      counted.add(owner);
    }
    return bytes;
  };
  return measure(value);
}
