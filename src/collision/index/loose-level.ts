import { FLOAT } from "../../math/float.ts";
import { Box } from "../shapes/box.ts";

/** The end of a chain. */
const NONE = -1;
const LEAST_BUCKETS = 32;

/**
 * The cells that a loose grid has for boxes of one order of size. A box is in the cell that holds its top left corner.
 *
 * Cell (x, y) is bucket `(x + y * stride) & mask`, so the table's size follows the number of boxes, however far apart
 * they lie. A bucket holds the first item of a chain, which the grid keeps.
 */
export class LooseLevel {
  count = 0;
  heads = new Int32Array(LEAST_BUCKETS);
  /** How many buckets `listChains` last went through. */
  tried = 0;
  /** Holds every box that has been here since `clear`. */
  readonly extent = new Box();
  /** A little over the largest width and height among those boxes. */
  private widest = FLOAT;
  private tallest = FLOAT;
  private perX = FLOAT;
  private perY = FLOAT;
  private stride = 0;
  /** The size of a cell, in grains. */
  private readonly width: number;
  private readonly height: number;

  /** It is for boxes up to `4 ** across` grains wide, and `4 ** down` high. */
  constructor(across: number, down: number, grain: number) {
    this.width = grainsFor(across);
    this.height = grainsFor(down);
    this.clear(grain);
  }

  /** Whether it has outgrown its table. */
  get crowded(): boolean {
    return this.count > this.heads.length / 2;
  }

  /** Empties it, and fits its table to as many boxes as it had. */
  clear(grain: number): void {
    const size = Math.max(LEAST_BUCKETS, 1 << (32 - Math.clz32(3 * this.count)));
    if (size > this.heads.length || size < this.heads.length / 4) this.heads = new Int32Array(size);
    this.heads.fill(NONE);
    this.extent.clear();
    this.count = this.widest = this.tallest = 0;
    this.perX = 1 / (grain * this.width);
    this.perY = 1 / (grain * this.height);
    // Then a square of cells fills the table evenly, and so do a row, a column and, for the most part, a diagonal.
    this.stride = (Math.sqrt(this.heads.length) & ~7) + 3;
  }

  /** Counts a box in, and returns its bucket. */
  admit(boxes: Float64Array, item: number): number {
    const { extent } = this;
    const left = boxes[4 * item];
    const top = boxes[4 * item + 1];
    const right = boxes[4 * item + 2];
    const bottom = boxes[4 * item + 3];
    if (left < extent.minX) extent.minX = left;
    if (top < extent.minY) extent.minY = top;
    if (right > extent.maxX) extent.maxX = right;
    if (bottom > extent.maxY) extent.maxY = bottom;
    if (right - left >= this.widest) this.widest = (right - left) * (1 + 1e-9);
    if (bottom - top >= this.tallest) this.tallest = (bottom - top) * (1 + 1e-9);
    this.count++;
    const bucket = (Math.floor(left * this.perX) | 0) + Math.imul(Math.floor(top * this.perY), this.stride);
    return bucket & (this.heads.length - 1);
  }

  reaches(box: Box): boolean {
    const { extent } = this;
    return box.minX <= extent.maxX && box.maxX >= extent.minX && box.minY <= extent.maxY && box.maxY >= extent.minY;
  }

  /** Lists the first item of each chain that may hold a box that meets `box`, and returns how many. It must reach `box`. */
  listChains(box: Box, chains: Int32Array): number {
    const { extent, heads, stride, perX, perY } = this;
    const left = Math.floor(Math.max(box.minX - this.widest, extent.minX) * perX);
    const top = Math.floor(Math.max(box.minY - this.tallest, extent.minY) * perY);
    const across = Math.floor(Math.min(box.maxX, extent.maxX) * perX) - left + 1;
    const down = Math.floor(Math.min(box.maxY, extent.maxY) * perY) - top + 1;
    // No bucket may be listed twice. Rows that would overlap are one run, and a run goes round at most once.
    const span = (down - 1) * stride + across;
    const fits = span < heads.length;
    const runs = fits && across < stride ? down | 0 : 1;
    const run = fits ? (across < stride ? across : span) | 0 : heads.length;
    const mask = heads.length - 1;
    let length = 0;
    this.tried = runs * run;
    for (let i = 0, first = ((left | 0) + Math.imul(top, stride)) & mask; i < runs; i++, first += stride) {
      for (let bucket = first, end = (first + run) | 0; bucket < end; bucket++) {
        const head = heads[bucket & mask];
        chains[length] = head;
        length = (length + (~head >>> 31)) | 0;
      }
    }
    return length;
  }
}

/** The side of a cell for boxes of an order: midway between the least and the largest of them. */
function grainsFor(order: number): number {
  let grains = 1;
  for (let i = 0; i < order; i++) grains *= i === 0 ? 2 : 4;
  return grains;
}
