import type { Table } from "../world/storage/table.ts";
import { type Frame, HALF_WORDS, lookAt } from "./layout.ts";

/** A frame's records, and which of them belongs to each row of the table being written. */
export class Places {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  /** 0 where the table has one z, and its records therefore follow each other. */
  zMask = 0;
  /** Records for each row. */
  stride = 1;
  private group = 0;

  /** `starts` holds the first record of each group: a table with one z, or else a row. */
  constructor(
    private readonly frame: Frame,
    private readonly starts: Int32Array,
  ) {
    this.words = new Int32Array(frame.buffer, 0, 2 * frame.count * HALF_WORDS);
    this.floats = new Float32Array(frame.buffer, 0, 2 * frame.count * HALF_WORDS);
  }

  /** Goes on to a table whose groups begin at `group`. */
  turnTo(table: Table, group: number, stride: number): void {
    this.group = group;
    this.zMask = table.z.mask;
    this.stride = stride;
  }

  recordOf(row: number): number {
    return this.starts[this.group + (row & this.zMask)] + (row & ~this.zMask) * this.stride;
  }

  /** The word at which a row's look starts. */
  lookOf(row: number): number {
    return lookAt(this.frame, this.recordOf(row));
  }
}
