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
  /** The rows that have bends. */
  readonly rows = new IntList();
  /** For each row, where its bends begin and end in `points`. */
  private spans = new Int32Array(0);
  private length = 0;

  clear(): void {
    const { rows, spans } = this;
    for (let i = 0; i < rows.length; i++) spans[2 * rows.items[i]] = spans[2 * rows.items[i] + 1] = 0;
    rows.length = this.length = 0;
  }

  has(row: number): boolean {
    return this.rows.length > 0 && this.first(row) < this.end(row);
  }

  count(row: number): number {
    return this.has(row) ? (this.end(row) - this.first(row)) / BEND : 0;
  }

  first(row: number): number {
    return 2 * row < this.spans.length ? this.spans[2 * row] : 0;
  }

  end(row: number): number {
    return 2 * row < this.spans.length ? this.spans[2 * row + 1] : 0;
  }

  /** The place of the row's first bend that came later than `time`, or the end of its bends. */
  after(row: number, time: number): number {
    let at = this.first(row);
    while (at < this.end(row) && this.points[at + TIME] <= time) at += BEND;
    return at;
  }

  /** Whether the row's path has a bend at just this time. */
  bendsAt(row: number, time: number): boolean {
    const at = this.after(row, time) - BEND;
    return at >= this.first(row) && this.points[at + TIME] === time;
  }

  /** Forgets all but the row's first `count` bends. */
  keep(row: number, count: number): void {
    if (count < this.count(row)) this.spans[2 * row + 1] = this.first(row) + count * BEND;
  }

  /** Bends the row's path at a point, in place of whatever bends came after that. */
  add(row: number, { time, x, y }: PathPoint, vx: number, vy: number): void {
    this.keep(row, (this.after(row, time) - this.first(row)) / BEND);
    if (2 * row >= this.spans.length) this.spans = resized(this.spans, 2 * roomFor(row));
    const first = this.first(row);
    const end = this.end(row);
    const needed = this.length + end - first + BEND;
    if (needed > this.points.length) this.points = resized(this.points, roomFor(needed));
    const { points } = this;
    if (first === end) this.rows.push(row);
    // A row's bends lie together, so they move to the end if another row's have come after them.
    if (end !== this.length) {
      points.copyWithin(this.length, first, end);
      this.spans[2 * row] = this.length;
      this.length += end - first;
    }
    points[this.length + TIME] = time;
    points[this.length + X] = x;
    points[this.length + Y] = y;
    points[this.length + VX] = vx;
    points[this.length + VY] = vy;
    this.spans[2 * row + 1] = this.length += BEND;
  }

  /** Moves the row's bends, when its whole path is moved. */
  shift(row: number, dx: number, dy: number): void {
    for (let bend = this.first(row); bend < this.end(row); bend += BEND) {
      this.points[bend + X] += dx;
      this.points[bend + Y] += dy;
    }
  }

  /** Widens the box at `at`, which holds both ends of the row's path, to hold the body at each bend too. */
  cover(row: number, reachX: number, reachY: number, boxes: Float64Array, at: number): void {
    const { points } = this;
    for (let bend = this.first(row); bend < this.end(row); bend += BEND) {
      boxes[at] = Math.min(boxes[at], points[bend + X] - reachX);
      boxes[at + 1] = Math.min(boxes[at + 1], points[bend + Y] - reachY);
      boxes[at + 2] = Math.max(boxes[at + 2], points[bend + X] + reachX);
      boxes[at + 3] = Math.max(boxes[at + 3], points[bend + Y] + reachY);
    }
  }
}
