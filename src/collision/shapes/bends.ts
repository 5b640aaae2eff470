import { IntList, resized, roomFor } from "../int-list.ts";

/** The numbers of one bend: the share of the step at which it came, where, and the body's velocity before it. */
export const TIME = 0;
export const X = 1;
export const Y = 2;
export const VX = 3;
export const VY = 4;
export const BEND = 5;

/** Where a body was at some share of the step. */
export interface PathPoint {
  readonly time: number;
  readonly x: number;
  readonly y: number;
}

/**
 * Where the paths of one table's fast bodies turned in this step. A path leads from where the body began, through its
 * bends, to where it stands. Few bodies have any.
 */
export class Bends {
  points = new Float64Array(0);
  /** The rows that have had bends. */
  readonly rows = new IntList();
  /** For each row, how many bends it has, and if any, where they begin in `points`. */
  private counts = new Uint8Array(0);
  private firsts = new Int32Array(0);
  private length = 0;

  clear(): void {
    const { rows, counts } = this;
    for (let i = 0; i < rows.length; i++) counts[rows.items[i]] = 0;
    rows.length = this.length = 0;
  }

  count(row: number): number {
    return row < this.counts.length ? this.counts[row] : 0;
  }

  has(row: number): boolean {
    return this.count(row) > 0;
  }

  /** The place in `points` of one of the row's bends. */
  placeOf(row: number, bend: number): number {
    return this.firsts[row] + bend * BEND;
  }

  /** How many of the row's bends had come by `time`. */
  countUpTo(row: number, time: number): number {
    let bend = 0;
    while (bend < this.count(row) && this.points[this.placeOf(row, bend) + TIME] <= time) bend++;
    return bend;
  }

  /** Whether the row's path has a bend at just this time. */
  bendsAt(row: number, time: number): boolean {
    const count = this.countUpTo(row, time);
    return count > 0 && this.points[this.placeOf(row, count - 1) + TIME] === time;
  }

  /** Forgets all but the row's first `count` bends. */
  keep(row: number, count: number): void {
    if (count < this.count(row)) this.counts[row] = count;
  }

  /** Bends the row's path at a point, in place of whatever bends came after that. */
  add(row: number, { time, x, y }: PathPoint, vx: number, vy: number): void {
    if (row >= this.counts.length) {
      this.counts = resized(this.counts, roomFor(row));
      this.firsts = resized(this.firsts, roomFor(row));
    }
    const kept = this.countUpTo(row, time);
    const at = this.length + kept * BEND;
    if (at + BEND > this.points.length) this.points = resized(this.points, roomFor(at + BEND));
    const { points } = this;
    // A row's bends lie together, so they move to the end, as another row's may have come after them.
    if (kept > 0) points.copyWithin(this.length, this.firsts[row], this.placeOf(row, kept));
    else this.rows.push(row);
    points[at + TIME] = time;
    points[at + X] = x;
    points[at + Y] = y;
    points[at + VX] = vx;
    points[at + VY] = vy;
    this.firsts[row] = this.length;
    this.counts[row] = kept + 1;
    this.length = at + BEND;
  }

  /** Moves the row's bends, when its whole path is moved. */
  shift(row: number, dx: number, dy: number): void {
    for (let bend = 0; bend < this.count(row); bend++) {
      this.points[this.placeOf(row, bend) + X] += dx;
      this.points[this.placeOf(row, bend) + Y] += dy;
    }
  }

  /** Widens the box at `at`, which holds both ends of the row's path, to hold the body at each bend too. */
  cover(row: number, reachX: number, reachY: number, boxes: Float64Array, at: number): void {
    for (let bend = 0; bend < this.count(row); bend++) {
      const x = this.points[this.placeOf(row, bend) + X];
      const y = this.points[this.placeOf(row, bend) + Y];
      boxes[at] = Math.min(boxes[at], x - reachX);
      boxes[at + 1] = Math.min(boxes[at + 1], y - reachY);
      boxes[at + 2] = Math.max(boxes[at + 2], x + reachX);
      boxes[at + 3] = Math.max(boxes[at + 3], y + reachY);
    }
  }
}
