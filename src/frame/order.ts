import { RadixOrder } from "../math/radix-order.ts";

/**
 * Puts groups of records in order of `z`, and keeps equal ones in the order they were added.
 *
 * A kind with one `z` is a single group however many objects it has, so most games sort a handful.
 * It is a radix sort on the bits of the doubles.
 */
export class FrameOrder {
  /** After `sort`, the first record of each group. */
  starts = new Int32Array(0);
  private count = 0;
  /** The two halves of each group's `z`, as words that sort as unsigned. */
  private lows = new Int32Array(0);
  private highs = new Int32Array(0);
  private readonly double = new Float64Array(1);
  private readonly words = new Int32Array(this.double.buffer);
  private readonly sorter = new RadixOrder();

  /** Starts again, with room for this many groups. */
  reset(groups: number): void {
    this.count = 0;
    if (groups <= this.starts.length) return;
    const capacity = Math.ceil(groups * 1.25);
    this.starts = new Int32Array(capacity);
    this.lows = new Int32Array(capacity);
    this.highs = new Int32Array(capacity);
  }

  add(z: number, records: number): void {
    const { words } = this;
    // Adding 0 makes -0 equal to 0.
    this.double[0] = z + 0;
    // A double's bits sort as unsigned once a negative one is inverted and a positive one gains the top bit.
    const sign = words[1] >> 31;
    this.lows[this.count] = words[0] ^ sign;
    this.highs[this.count] = words[1] ^ (sign | 0x80000000);
    this.starts[this.count++] = records;
  }

  sort(): void {
    const { count, starts, sorter } = this;
    sorter.reset(count);
    sorter.sortBy(this.lows);
    sorter.sortBy(this.highs);
    const { order } = sorter;
    for (let i = 0, next = 0; i < count; i++) {
      const records = starts[order[i]];
      starts[order[i]] = next;
      next += records;
    }
  }
}
