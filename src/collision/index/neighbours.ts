import { MAX_PAIRS } from "../bodies.ts";
import type { IntList } from "../int-list.ts";
import { BUCKET, type Cells, HIGH, ITEM, LOW } from "./cells.ts";

/** Boxes taken at a time, few enough for their runs to stay in the fastest cache. */
const BLOCK = 512;
/** Set in the difference of two corners unless both of its halves are from 0 to 255. */
const APART = 0xff00ff00 | 0;
/** In cells: farther than any two corners of boxes that meet. */
const NEAR = 2;

export function checkPairCount(pairs: IntList): void {
  if (pairs.length <= 2 * MAX_PAIRS) return;
  throw new RangeError(`More than ${MAX_PAIRS} pairs of objects overlap. Were many spawned at one point?`);
}

/**
 * Finds the pairs among the boxes of one grid: all that meet, and a few that miss by a 64th of a cell.
 *
 * Each box looks at half of its neighbourhood, which is two runs of records: the rest of its cell with the cell to the
 * right, and the three cells below. Most runs hold none, one or two boxes, so a loop over each would end in a
 * mispredicted branch. Instead all runs are listed, and each round tries the next box of every run and drops the runs
 * that are done. Keeping or dropping is arithmetic.
 */
export class Neighbours {
  /** A box's place, then the next and the end of the places to try. */
  private readonly runs = new Int32Array(3 * (2 * BLOCK + 1));

  /** Appends the two keys of each pair. */
  pairUp(cells: Cells, boxes: Float64Array, keys: Int32Array, pairs: IntList): void {
    for (let first = 0; first < cells.count; first += BLOCK) {
      const before = pairs.length;
      for (let length = this.list(cells, first, Math.min(cells.count, first + BLOCK)); length > 0; ) {
        checkPairCount(pairs);
        pairs.reserve(pairs.length + length + 2);
        length = this.round(cells, length, pairs);
      }
      this.name(cells, boxes, keys, pairs, before);
    }
  }

  /** Turns the records from `first` on into keys. It drops those that are near only in their wrapped corners. */
  private name(cells: Cells, boxes: Float64Array, keys: Int32Array, pairs: IntList, first: number): void {
    const { records, wraps, perX, perY } = cells;
    const { items, length } = pairs;
    let kept = first;
    for (let i = first; i < length; i += 2) {
      const a = records[items[i] + ITEM];
      const b = records[items[i + 1] + ITEM];
      if (wraps) {
        const across = (boxes[a << 2] - boxes[b << 2]) * perX;
        const down = (boxes[(a << 2) | 1] - boxes[(b << 2) | 1]) * perY;
        if (across * across + down * down > NEAR * NEAR) continue;
      }
      items[kept++] = keys[a];
      items[kept++] = keys[b];
    }
    pairs.length = kept;
  }

  private list({ records, starts, stride, mask }: Cells, first: number, end: number): number {
    const { runs } = this;
    let length = 0;
    for (let i = first; i < end; i++) {
      const bucket = records[(i << 2) + BUCKET];
      const below = (bucket + stride - 1) & mask;
      const besideEnd = starts[bucket + 2];
      const belowStart = starts[below];
      const belowEnd = starts[below + 3];
      runs[length] = i << 2;
      runs[length + 1] = i + 1;
      runs[length + 2] = besideEnd;
      length += 3 & ((i + 1 - besideEnd) >> 31);
      runs[length] = i << 2;
      runs[length + 1] = belowStart;
      runs[length + 2] = belowEnd;
      length += 3 & ((belowStart - belowEnd) >> 31);
    }
    return length;
  }

  /** Appends the records that meet, and returns the length of the runs that are left. */
  private round({ records, count }: Cells, length: number, pairs: IntList): number {
    const { runs } = this;
    const { items } = pairs;
    let left = 0;
    let found = pairs.length;
    for (let run = 0; run < length; run += 3) {
      const a = runs[run];
      const next = runs[run + 1];
      const end = runs[run + 2];
      const b = (next < count ? next : next - count) << 2;
      const gaps = (records[a + HIGH] - records[b + LOW]) | (records[b + HIGH] - records[a + LOW]);
      items[found] = a;
      items[found + 1] = b;
      pairs.length = found += +((gaps & APART) === 0) << 1;
      runs[left] = a;
      runs[left + 1] = next + 1;
      runs[left + 2] = end;
      left += 3 & ((next + 1 - end) >> 31);
    }
    return left;
  }
}
