// A snapshot is a whole world as plain data, with everything stored by name. Hashing, saving, keyframes and the
// determinism check all work on snapshots, so they cannot disagree about what a world consists of.
//
// It has one form for one state: how a column happens to be stored, or which dead posts have been swept up, leaves no
// trace. Once taken it is never changed, so snapshots may share parts.
import type { CameraState } from "../world/camera.ts";
import type { InputState } from "../world/input.ts";
import type { Data } from "../world/plain-data.ts";
import type { TileCells } from "../world/tile-rows.ts";
import type { Path } from "./sharing.ts";

/** One number for all rows, or a value for each. Only plain-data fields use an ordinary array. */
export type SavedColumn = number | Float64Array | unknown[];

export interface SavedTable {
  count: number;
  /** Left out where every row has the engine's default and the kind declares no other. */
  builtIn: Record<string, SavedColumn>;
  own: Record<string, SavedColumn>;
}

/** The contacts that go on between two kinds, or a kind and a tilemap. */
export interface SavedContacts {
  a: string;
  b: string;
  /** The row in a, then the row or cell in b, for each contact. */
  rows: Int32Array;
  /** 1 where a has been told of it, 2 where b has, 3 where both have. */
  told: Uint8Array;
  normals: Float64Array;
  /** The width by which b's cells are numbered, if b is a tilemap that has been loaded with another since. */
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
}

export interface Snapshot {
  stepCount: number;
  nextId: number;
  random: Int32Array;
  state: Data;
  input: InputState;
  camera: CameraState;
  tiles: Record<string, TileCells>;
  /** The objects that take part in steps, by kind. A kind with none is left out. */
  objects: Record<string, SavedTable>;
  /** The objects that await insertion. */
  spawned: Record<string, SavedTable>;
  contacts: SavedContacts[];
  posts: SavedPosts;
  /**
   * The places that hold one and the same array or object. It is not hashed or compared: a game's constant in two
   * places is shared, and after a load a third place that gets the constant is not, which makes no difference to it.
   */
  shared?: Path[][];
}

/** A row's value, or undefined for a column that was left out. */
export function valueAt(column: SavedColumn | undefined, row: number): unknown {
  return typeof column === "object" ? column[row] : column;
}

/** About how much memory some plain data takes. */
export function bytesIn(value: unknown): number {
  if (typeof value === "string") return 8 + Math.min(value.length, 8) + (value.length > 64 ? value.length : 0);
  if (typeof value !== "object" || value === null) return 8;
  if (ArrayBuffer.isView(value)) return 96 + value.byteLength;
  let bytes = 32;
  for (const item of Array.isArray(value) ? value : Object.values(value)) bytes += bytesIn(item);
  return bytes;
}
