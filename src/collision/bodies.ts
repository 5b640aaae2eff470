// What collision needs to know of a world's tables.
import type { Bends } from "./shapes/bends.ts";
import type { Outline } from "./shapes/outline.ts";

/** One field of many bodies. Read it as `values[row & mask]`: while all rows have the default, the mask is 0. */
export interface Lane {
  readonly values: Float64Array;
  readonly mask: number;
  /** Gives every row a value of its own, and returns the values. */
  vary(): Float64Array;
}

export function read({ values, mask }: Lane, row: number): number {
  return values[row & mask];
}

type Field =
  | ("id" | "alive" | "x" | "y" | "fromX" | "fromY" | "vx" | "vy" | "angle" | "radius" | "width" | "height")
  | ("mass" | "gravityScale" | "timeScale" | "ground" | "parent" | "previousAngle" | "crushX" | "crushY");

/** The objects of one kind. `id`, `x`, `y`, `fromX` and `fromY` always vary, and rows are in the order of their ids. */
export interface Rows extends Readonly<Record<Field, Lane>> {
  readonly count: number;
  /** The rows that have been destroyed and not yet removed. */
  readonly dead: { readonly length: number };
  readonly bends: Bends;
  readonly kind: { readonly number: number; readonly outline: Outline | undefined };
  /** An index that has been built sets `indexListens`, and is then told of each row that moves. */
  readonly moves: { indexListens: boolean };
  /** To be called when a row's position, velocity or shape has been written. */
  moved(row: number): void;
  /** To be called before the start of a row's path is moved. */
  willJump(row: number): void;
  /** The row with this id, or -1. */
  find(id: number): number;
}

// A key names a body or a tile in one integer: its group, then its row or cell. Keys sort as kinds are declared and
// objects are spawned, which makes their order a function of the world's state alone.
const ROW_BITS = 22;
export const MAX_ROWS = 1 << ROW_BITS;
export const MAX_GROUPS = 500;
/** The most pairs of overlapping boxes in a step: of two objects, and of an object and a tile. */
export const MAX_PAIRS = 8_000_000;

export function keyOf(group: number, row: number): number {
  return (group << ROW_BITS) | row;
}

export function groupOf(key: number): number {
  return key >> ROW_BITS;
}

export function rowOf(key: number): number {
  return key & (MAX_ROWS - 1);
}
