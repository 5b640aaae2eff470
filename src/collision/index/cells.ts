import { FLOAT } from "../../math/float.ts";
import { type IntList, roomFor } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";

/** A record is four integers: the box's top left and bottom right corners, its item, and its bucket. */
export const RECORD = 4;
export const LOW = 0;
export const HIGH = 1;
export const ITEM = 2;
export const BUCKET = 3;

/** A corner is `(y << 16) + x`, in 64ths of a cell. It wraps around, so only nearby corners can be compared. */
const FINE_BITS = 6;

/**
 * Boxes counting-sorted by the cell that holds their top left corner.
 *
 * A cell is at least as large as any box, so a box can only meet those of the neighbouring cells. Cell (x, y) goes in
 * bucket `(x + y * stride) & mask`: cells of a row stay adjacent, and the table's size follows the number of boxes,
 * however far apart they lie. Where they lie close, the stride is the row's length and no two cells share a bucket.
 */
export class Cells {
  count = 0;
  /** In the order of their buckets. */
  records = new Int32Array(0);
  /** Where each bucket begins. A few entries past the end repeat the first ones, a lap later. */
  starts = new Int32Array(0);
  perX = FLOAT;
  perY = FLOAT;
  stride = 0;
  mask = 0;
  /** Whether the boxes lie so far apart that their corners wrap onto each other. */
  wraps = false;
  private unsorted = new Int32Array(0);

  /** `largest` holds the largest width and height as its `maxX` and `maxY`. */
  sort(boxes: Float64Array, members: IntList, extent: Box, largest: Box): void {
    const count = members.length;
    this.count = count;
    this.choose(extent, largest);
    const reach = Math.max((extent.maxX - extent.minX) * this.perX, (extent.maxY - extent.minY) * this.perY);
    this.wraps = !(reach < (1 << (16 - FINE_BITS)) - 8);
    if (this.records.length < RECORD * count) {
      this.records = new Int32Array(RECORD * roomFor(count));
      this.unsorted = new Int32Array(3 * roomFor(count));
    }
    if (this.starts.length < this.mask + 5) this.starts = new Int32Array(this.mask + 5);
    this.starts.fill(0, 0, this.mask + 1);
    this.countBuckets(boxes, members.items);
    this.sumBuckets();
    this.scatter(members.items);
    for (let i = 0; i < 4; i++) this.starts[this.mask + 1 + i] = count + this.starts[i];
  }

  /**
   * Appends the keys of the boxes that meet `box`. `largest` is as it was for `sort`. Returns false, with none appended, if the
   * box covers too many cells.
   */
  search(box: Box, boxes: Float64Array, keys: Int32Array, largest: Box, found: IntList): boolean {
    const { records, starts, perX, perY, stride, mask, count } = this;
    const left = Math.floor((box.minX - largest.maxX) * perX - 1 / 128);
    const top = Math.floor((box.minY - largest.maxY) * perY - 1 / 128);
    const columns = Math.floor(box.maxX * perX) - left + 1;
    const rows = Math.floor(box.maxY * perY) - top + 1;
    if (!(rows * columns <= mask)) return false;
    for (let down = 0; down < rows; down++) {
      const first = ((left | 0) + Math.imul(top + down, stride)) & mask;
      const last = first + (columns | 0);
      const end = last > mask ? count + starts[last & mask] : starts[last];
      let { length } = found;
      const items = found.reserve(length + end - starts[first] + 1);
      for (let lap = starts[first]; lap < end; lap++) {
        const item = records[RECORD * (lap < count ? lap : lap - count) + ITEM];
        items[length] = keys[item];
        // Another row that shares these buckets finds its own boxes.
        length += box.meets(boxes, item) & +(Math.floor(boxes[4 * item + 1] * perY) === top + down);
      }
      found.length = length;
    }
    return true;
  }

  private choose(extent: Box, largest: Box): void {
    // Small cells mean few pairs to try, until the table outgrows the cache.
    const size = Math.max(64, 1 << (32 - Math.clz32(this.count * (this.count > 30_000 ? 2 : 3))));
    // A little over the largest box, so that rounding cannot put boxes that meet two cells apart.
    const width = largest.maxX * (65 / 64);
    const height = largest.maxY * (65 / 64);
    for (let growth = 1; growth < 2.1; growth *= 1.05) {
      this.perX = 1 / (width * growth);
      this.perY = 1 / (height * growth);
      const columns = Math.floor((extent.maxX - extent.minX) * this.perX) + 3;
      const rows = Math.floor((extent.maxY - extent.minY) * this.perY) + 3;
      this.stride = columns | 0;
      this.mask = size - 1;
      while (this.mask > 63 && columns * rows <= this.mask >> 1) this.mask >>= 1;
      if (columns * rows <= size) return;
    }
    this.perX = 1 / width;
    this.perY = 1 / height;
    // The golden ratio spreads the rows most evenly over the table.
    this.stride = (size * 0.381966) | 1;
  }

  private countBuckets(boxes: Float64Array, items: Int32Array): void {
    const { starts, unsorted, stride, mask, count } = this;
    const perX = this.perX * (1 << FINE_BITS);
    const perY = this.perY * (1 << FINE_BITS);
    for (let i = 0, to = 0; i < count; i++, to += 3) {
      const at = items[i] << 2;
      const left = Math.floor(boxes[at] * perX) | 0;
      const top = Math.floor(boxes[at + 1] * perY) | 0;
      const bucket = ((left >> FINE_BITS) + Math.imul(top >> FINE_BITS, stride)) & mask;
      unsorted[to] = (top << 16) + left;
      unsorted[to + 1] = (Math.floor(boxes[at + 3] * perY) << 16) + (Math.floor(boxes[at + 2] * perX) | 0);
      unsorted[to + 2] = bucket;
      starts[bucket]++;
    }
  }

  /** Turns the count of each bucket into its end. */
  private sumBuckets(): void {
    const { starts, mask } = this;
    for (let bucket = 0, sum = 0; bucket < mask; bucket += 2) {
      starts[bucket] = sum = (sum + starts[bucket]) | 0;
      starts[bucket + 1] = sum = (sum + starts[bucket + 1]) | 0;
    }
  }

  private scatter(items: Int32Array): void {
    const { starts, unsorted, records, count } = this;
    for (let i = 0, from = 0; i < count; i++, from += 3) {
      const bucket = unsorted[from + 2];
      const place = (starts[bucket] - 1) | 0;
      const to = place << 2;
      starts[bucket] = place;
      records[to + LOW] = unsorted[from];
      records[to + HIGH] = unsorted[from + 1];
      records[to + ITEM] = items[i];
      records[to + BUCKET] = bucket;
    }
  }
}
