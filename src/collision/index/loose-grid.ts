import { type IntList, resized, roomFor } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";
import { LooseLevel } from "./loose-level.ts";

/** Up to this many boxes are quicker to look through than to put in cells. */
export const FEW = 12;
/** Linking every box costs about as much as looking through them all this many times. */
const SCANS = 6;
/** A search that tries no more cells, or boxes in vain, than this has no quarrel with the grain. */
const FAIR_CELLS = 16;
const FAIR_MISSES = 2;
/** Each order of size is four times the last. */
const ORDERS = 32;

/**
 * Packed boxes, and which of them meet a given one, whatever their sizes and wherever they lie. A box can be added, moved
 * or removed at any time, for the price of one relink. Its place in the arrays is its item.
 *
 * Boxes up to the grain in size share the finest level, and each larger order of size has its own. So a large box widens
 * only the search among its like. The best grain depends on how close the boxes lie and how far searches reach, so it is
 * learnt from the searches. It changes what they cost, and never what they find.
 */
export class LooseGrid {
  /** Left, top, right and bottom of each box. The owner fills these and the keys, then calls `build` or `update`. */
  boxes = new Float64Array(0);
  keys = new Int32Array(0);
  count = 0;

  /** Whether the boxes are in their cells, which a few searches would not repay. */
  private linked = false;
  /** Since the last build, and between that and the one before. */
  private searches = 0;
  private lastSearches = 0;
  /** The item after each in its chain. */
  private next = new Int32Array(0);
  /** The item before each, unless it is first. It is kept one place up, so that a write for NONE needs no branch. */
  private previous = new Int32Array(0);
  /** The number of each item's level, and its bucket there. */
  private levelOf = new Int32Array(0);
  private bucketOf = new Int32Array(0);
  private grain = 8;
  private readonly levels = [new LooseLevel(0, 0, this.grain)];
  /** The number of the level for each order of width and of height. */
  private readonly numbers = new Map([[0, 0]]);
  /** The items that a search has yet to look at. */
  private queue = new Int32Array(0);
  /** Rises with each needless cell that is tried, and falls with each needless box. */
  private balance = 0;

  reserve(count: number): void {
    if (count <= this.keys.length) return;
    this.keys = resized(this.keys, roomFor(count));
    this.boxes = resized(this.boxes, 4 * this.keys.length);
  }

  /** To be called when all boxes have been written anew. */
  build(count: number): void {
    this.count = count;
    this.linked = false;
    this.lastSearches = this.searches;
    this.searches = 0;
  }

  /** To be called when one box has been written or erased. It may be the one after the last. */
  update(item: number): void {
    if (item === this.count) this.count++;
    else if (this.linked) this.unlink(item);
    if (!this.linked) return;
    this.reserveLinks();
    if (this.link(item)?.crowded) this.linked = false;
  }

  /** Writes a box that meets nothing. Its item is of no more use until the next build. */
  erase(item: number): void {
    this.boxes.fill(Number.NaN, 4 * item, 4 * item + 4);
  }

  /** Appends the keys of the boxes that meet `box`. */
  search(box: Box, found: IntList): void {
    if (this.searches <= SCANS) this.searches++;
    if (!this.linked) {
      if (this.count <= FEW || (this.searches <= SCANS && this.lastSearches <= SCANS)) {
        this.scan(box, found);
        return;
      }
      this.linkAll();
    }
    const { levels } = this;
    for (let i = 0; i < levels.length; i++) {
      const level = levels[i];
      if (level.count === 0 || !level.reaches(box)) continue;
      const misses = this.searchLevel(level, box, found);
      const cells = level.tried;
      if (cells > FAIR_CELLS) this.lean(cells - FAIR_CELLS);
      // A finer grain does nothing for boxes that are larger than it already.
      if (i === 0 && misses > cells + FAIR_MISSES) this.lean(cells - misses);
    }
  }

  /** Sets `box` to hold all boxes. */
  survey(box: Box): void {
    if (!this.linked) this.linkAll();
    box.clear();
    for (let i = 0; i < this.levels.length; i++) box.include(this.levels[i].extent);
  }

  private scan(box: Box, found: IntList): void {
    const { boxes, keys, count } = this;
    for (let item = 0; item < count; item++) if (box.meets(boxes, item)) found.push(keys[item]);
  }

  /**
   * Returns how many boxes did not meet. Chains are short, so a loop over each would end in a mispredicted branch. Instead
   * each item puts the next at the end of the queue.
   */
  private searchLevel(level: LooseLevel, box: Box, found: IntList): number {
    const { boxes, keys, next, queue } = this;
    let end = level.listChains(box, queue);
    if (end === 0) return 0;
    const first = found.length;
    const items = found.reserve(first + level.count + 1);
    let length = first;
    for (let i = 0; i < end; i++) {
      const item = queue[i];
      queue[end] = next[item];
      end += ~next[item] >>> 31;
      items[length] = keys[item];
      length += box.meets(boxes, item);
    }
    found.length = length;
    return end - (length - first);
  }

  /** Changes the grain once the waste has cost more than linking every box anew will. */
  private lean(waste: number): void {
    this.balance += waste;
    if (Math.abs(this.balance) <= 16 * this.count) return;
    this.grain = Math.min(Math.max(this.grain * (this.balance > 0 ? 2 : 0.5), 1e-6), 1e12);
    this.balance = 0;
    this.linked = false;
  }

  private linkAll(): void {
    const { levels, count } = this;
    this.reserveLinks();
    // Each table is fitted to what its level held last time, which may have to be found out by a first try.
    do {
      for (let i = 0; i < levels.length; i++) levels[i].clear(this.grain);
      for (let item = 0; item < count; item++) this.link(item);
    } while (levels.some(isCrowded));
    this.linked = true;
  }

  private reserveLinks(): void {
    if (this.next.length > this.count) return;
    for (const name of ["next", "previous", "levelOf", "bucketOf", "queue"] as const)
      this[name] = resized(this[name], this.keys.length + 1);
  }

  private link(item: number): LooseLevel | undefined {
    const { boxes, grain } = this;
    if (Number.isNaN(boxes[4 * item])) return undefined;
    const fine = boxes[4 * item + 2] - boxes[4 * item] <= grain && boxes[4 * item + 3] - boxes[4 * item + 1] <= grain;
    const number = fine ? 0 : this.levelFor(item);
    const level = this.levels[number];
    const bucket = level.admit(boxes, item);
    const head = level.heads[bucket];
    level.heads[bucket] = item;
    this.next[item] = head;
    this.previous[head + 1] = item;
    this.levelOf[item] = number;
    this.bucketOf[item] = bucket;
    return level;
  }

  private unlink(item: number): void {
    const level = this.levels[this.levelOf[item]];
    const next = this.next[item];
    const previous = this.previous[item + 1];
    if (level.heads[this.bucketOf[item]] === item) level.heads[this.bucketOf[item]] = next;
    else this.next[previous] = next;
    this.previous[next + 1] = previous;
    level.count--;
  }

  private levelFor(item: number): number {
    const { boxes, grain, levels, numbers } = this;
    let across = orderOf((boxes[4 * item + 2] - boxes[4 * item]) / grain);
    let down = orderOf((boxes[4 * item + 3] - boxes[4 * item + 1]) / grain);
    // Only a box that is long and thin needs cells that are.
    if (Math.abs(across - down) < 2) across = down = Math.max(across, down);
    const shape = across * ORDERS + down;
    const number = numbers.get(shape);
    if (number !== undefined) return number;
    numbers.set(shape, levels.length);
    return levels.push(new LooseLevel(across, down, grain)) - 1;
  }
}

function isCrowded(level: LooseLevel): boolean {
  return level.crowded;
}

/** 0 up to 1, 1 up to 4, 2 up to 16, and so on. */
function orderOf(size: number): number {
  let order = 0;
  for (let limit = 1; limit < size && order < ORDERS - 1; limit *= 4) order++;
  return order;
}
