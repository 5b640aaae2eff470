import type { Lane } from "../../collision/bodies.ts";
import { type IntList, resized } from "../../collision/int-list.ts";
import { cloneData } from "../../data/copy.ts";
import type { Field } from "../define/fields.ts";

/** The table, as its columns see it. */
interface Owner {
  readonly count: number;
  readonly capacity: number;
  /** The columns that have a value for each row. */
  readonly varied: (Column | DataColumn)[];
}

/**
 * One numeric field of a table. Until some row differs from the default, it stores the default once and its mask is 0:
 * so a kind pays only for the fields that it uses, and `values[row & mask]` reads either form without a branch.
 */
export class Column implements Lane {
  values = new Float64Array(1);
  mask = 0;
  readonly field: Field;
  readonly initial: number;
  private readonly owner: Owner;

  constructor(owner: Owner, field: Field) {
    this.owner = owner;
    this.field = field;
    this.values[0] = this.initial = field.initial as number;
  }

  /** Whether every row is known to hold `value`. */
  is(value: number): boolean {
    return this.mask === 0 && this.initial === value;
  }

  get(row: number): number {
    return this.values[row & this.mask];
  }

  set(row: number, value: number): void {
    if (this.mask !== 0) this.values[row] = value;
    else if (!Object.is(value, this.initial)) this.vary()[row] = value;
  }

  vary(): Float64Array {
    if (this.mask === 0) {
      this.values = new Float64Array(this.owner.capacity).fill(this.initial);
      this.mask = -1;
      this.owner.varied.push(this);
    }
    return this.values;
  }

  /** Gives every row the default. */
  clear(): void {
    if (this.mask !== 0) this.values.fill(this.initial, 0, this.owner.count);
  }

  /** Takes over the values of another column of the same table. */
  copy(source: Column): void {
    if (source.mask === 0 && this.mask === 0) return;
    const values = this.vary();
    const from = source.values;
    const { count } = this.owner;
    if (count > 32 && source.mask !== 0) values.set(from);
    else for (let row = 0; row < count; row++) values[row] = from[row & source.mask];
  }

  /** Fills the rows from `first` on with `count` rows of another table's column. */
  append(first: number, source: Column, count: number): void {
    if (source.mask === 0 && this.mask === 0 && Object.is(source.initial, this.initial)) return;
    const values = this.vary();
    for (let row = 0; row < count; row++) values[first + row] = source.values[row & source.mask];
  }

  // The rest is for varied columns only.

  begin(row: number): void {
    this.values[row] = this.initial;
  }

  resize(capacity: number): void {
    this.values = resized(this.values, capacity);
  }

  /** Closes up the given rows, which are in order. */
  remove(rows: IntList): void {
    const { values } = this;
    let to = rows.items[0];
    for (let i = 0; i < rows.length; i++) {
      const start = rows.items[i] + 1;
      const end = i + 1 < rows.length ? rows.items[i + 1] : this.owner.count;
      if (end - start > 32) {
        values.copyWithin(to, start, end);
        to += end - start;
      } else for (let from = start; from < end; from++) values[to++] = values[from];
    }
  }
}

/** One field of a table that holds plain data, with the same two forms as a `Column`. */
export class DataColumn<T = unknown> {
  values: T[];
  mask = 0;
  /** Whether a value has been handed out, and so may have been changed in place, since the last audit. */
  lent = false;
  readonly field: Field;
  readonly initial: T;
  /** An array or object, of which each row needs a copy of its own. */
  private readonly mutable: boolean;
  private readonly owner: Owner;

  constructor(owner: Owner, field: Field) {
    this.owner = owner;
    this.field = field;
    this.initial = field.initial as T;
    this.values = [this.initial];
    this.mutable = typeof this.initial === "object" && this.initial !== null;
    if (this.mutable) this.vary();
  }

  get(row: number): T {
    this.lent = true;
    return this.values[row & this.mask];
  }

  set(row: number, value: T): void {
    if (this.mask !== 0 || value !== this.initial) this.vary()[row] = value;
  }

  vary(): T[] {
    if (this.mask === 0) {
      this.values = Array.from({ length: this.owner.count }, () => this.initial);
      this.mask = -1;
      this.owner.varied.push(this);
    }
    return this.values;
  }

  append(first: number, source: DataColumn<T>, count: number): void {
    if (source.mask === 0 && this.mask === 0) return;
    const values = this.vary();
    this.lent ||= source.lent;
    for (let row = 0; row < count; row++) values[first + row] = source.values[row & source.mask];
  }

  begin(row: number): void {
    this.values[row] = this.mutable ? cloneData(this.initial) : this.initial;
  }

  resize(): void {
    this.values.length = this.owner.count;
  }

  remove(rows: IntList): void {
    closeUp(this.values, rows, this.owner.count);
  }
}

/** Removes the given rows, which are in order, from an array of `count` items. */
export function closeUp(items: unknown[], rows: IntList, count: number): void {
  let to = rows.items[0];
  for (let from = to, next = 0; from < count; from++) {
    if (next < rows.length && rows.items[next] === from) next++;
    else items[to++] = items[from];
  }
  items.length = to;
}
