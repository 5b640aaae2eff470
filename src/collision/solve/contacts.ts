import { IntList, resized, roomFor } from "../int-list.ts";
import type { Meeting } from "../shapes/meeting.ts";
import { PairOrder } from "./pair-order.ts";

/** Which of the two are interested. A contact with neither has been dropped. */
export const FOR_A = 1;
export const FOR_B = 2;
/** The two are solid to each other, and still have to be pushed apart. */
export const MUTUAL = 4;
/** One is a wall to the other. */
export const BLOCKED = 8;
/** In place of MUTUAL: a hit between solids that an earlier push has put in doubt. */
export const DOUBTFUL = 16;

/** The contacts of one step, as parallel arrays. `a` is the lower key, and the normal points at it. */
export class Contacts {
  count = 0;
  a = new Int32Array(0);
  b = new Int32Array(0);
  flags = new Uint8Array(0);
  normalX = new Float64Array(0);
  normalY = new Float64Array(0);
  depth = new Float64Array(0);
  /** The share of the step at which a fast body hit, or 1. */
  time = new Float64Array(0);
  /** After `sort`: the contacts by a, then b, then the order in which they were added. */
  order = new Int32Array(0);
  /** How many there were then. */
  sortedCount = 0;
  /** After `sort`: the contacts whose time is below 1, earliest first. */
  readonly swept = new IntList();

  /** After `sort`: whether two contacts may be between the same two bodies. */
  mayRepeat = false;

  private readonly sorter = new PairOrder();

  /** Adds what `meeting` found. `key` and FOR_A stand for its shape a, whichever key is lower. */
  add(key: number, otherKey: number, flags: number, meeting: Meeting): void {
    const i = this.count++;
    if (i === this.a.length) this.reserve(i + 1);
    if (key < otherKey) {
      this.write(i, key, otherKey, flags, meeting);
      return;
    }
    this.write(i, otherKey, key, swapSides(flags), meeting);
    this.normalX[i] *= -1;
    this.normalY[i] *= -1;
  }

  /** Fills in place `i`, which must have been reserved. `a` is the lower key, and stands for the meeting's shape a. */
  write(i: number, a: number, b: number, flags: number, meeting: Meeting): void {
    this.a[i] = a;
    this.b[i] = b;
    this.flags[i] = flags;
    this.normalX[i] = meeting.normalX;
    this.normalY[i] = meeting.normalY;
    // The gap's negative part, with no branch to mispredict.
    this.depth[i] = (Math.abs(meeting.gap) - meeting.gap) / 2;
    this.time[i] = meeting.time;
  }

  /** Whether a fast body made contact `i` on its way, and went on as if it had not. */
  isInPassing(i: number): boolean {
    return this.time[i] < 1 && !(this.flags[i] & (MUTUAL | BLOCKED));
  }

  /** Adds contact `i` of another list, or a later one of this list, with new flags. Returns its place. */
  keep(from: Contacts, i: number, flags: number): number {
    const to = this.count++;
    if (to === this.a.length) this.reserve(to + 1);
    this.a[to] = from.a[i];
    this.b[to] = from.b[i];
    this.flags[to] = flags;
    this.normalX[to] = from.normalX[i];
    this.normalY[to] = from.normalY[i];
    return to;
  }

  reserve(count: number): void {
    if (count <= this.a.length) return;
    const room = roomFor(count);
    for (const name of ["a", "b"] as const) this[name] = resized(this[name], room);
    for (const name of ["normalX", "normalY", "depth", "time"] as const) this[name] = resized(this[name], room);
    this.flags = resized(this.flags, room);
  }

  /** Puts the contacts in an order that owes nothing to how the broad phase found them. */
  sort(): void {
    const { count, time, swept, sorter } = this;
    this.mayRepeat = !sorter.sort(this.a, this.b, count);
    const { order } = sorter;
    const hits = swept.reserve(count);
    let length = 0;
    for (let i = 0; i < count; i++) if (time[order[i]] < 1) hits[length++] = order[i];
    this.order = order;
    this.sortedCount = count;
    swept.length = length;
    if (length > 64) this.sortManySwept();
    else this.sortFewSwept();
  }

  private sortManySwept(): void {
    const { a, b, time, swept } = this;
    swept.items.subarray(0, swept.length).sort((i, j) => time[i] - time[j] || a[i] - a[j] || b[i] - b[j] || i - j);
  }

  /** A stable sort that allocates nothing. */
  private sortFewSwept(): void {
    const { time } = this;
    const { items, length } = this.swept;
    for (let i = 1; i < length; i++) {
      const item = items[i];
      let to = i;
      for (; to > 0 && time[items[to - 1]] > time[item]; to--) items[to] = items[to - 1];
      items[to] = item;
    }
  }
}

/** The same flags, with a and b exchanged. */
function swapSides(flags: number): number {
  return (flags & ~(FOR_A | FOR_B)) | ((flags & FOR_A) << 1) | ((flags & FOR_B) >> 1);
}
