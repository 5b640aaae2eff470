import { IntList } from "../int-list.ts";
import { Box } from "../shapes/box.ts";
import { Cells } from "./cells.ts";
import { FEW, LooseGrid } from "./loose-grid.ts";
import { checkPairCount, Neighbours } from "./neighbours.ts";
import type { SpatialIndex } from "./spatial-index.ts";

/** Boxes are alike down to this share of the largest. Smaller ones would crowd its cells. */
const ALIKE = 1 / 4;
/** As many of the other boxes as a search may look through. */
const FEW_OTHERS = 64;

/**
 * Finds the pairs of boxes that meet. Most boxes of a crowd are of about one size: that bulk is sorted into cells, which
 * is the quickest way to pair it up. Each of the others is searched for.
 */
export class BroadPhase extends LooseGrid {
  private bulk = new IntList();
  private readonly others = new IntList();
  private spare = new IntList();
  /** Holds the bulk. */
  private readonly extent = new Box();
  /** The least and the largest of its widths (x) and heights (y). */
  private readonly sizes = new Box();
  private readonly cells = new Cells();
  /** Whether `cells` holds the bulk of this build. */
  private sorted = false;
  private neighbours: Neighbours | undefined;
  private readonly box = new Box();
  private readonly found = new IntList();

  override build(count: number): void {
    super.build(count);
    this.sorted = false;
  }

  /**
   * Appends both keys of each pair that meets, once: one box from here and one from `other`, which may be this. A few
   * pairs that nearly meet come with them.
   */
  pairWith(other: BroadPhase, pairs: IntList): void {
    if (other === this && this.count <= FEW) this.pairFew(pairs);
    else if (other === this) this.pairMany(pairs);
    else if (this.searchesFirst(other)) this.lookUpIn(other, pairs);
    else other.lookUpIn(this, pairs);
  }

  /** As `pairWith`, by a search in `target` for each box. */
  lookUpIn(target: Pick<SpatialIndex, "search">, pairs: IntList): void {
    const { box, found, boxes, keys, count } = this;
    for (let item = 0; item < count; item++) {
      found.length = 0;
      target.search(box.read(boxes, item), found);
      for (let i = 0; i < found.length; i++) addPair(pairs, keys[item], found.items[i]);
      checkPairCount(pairs);
    }
  }

  /** Cells that are sorted already spare the linking of every box. */
  override search(box: Box, found: IntList): void {
    const { boxes, keys, others } = this;
    if (this.sorted && others.length <= FEW_OTHERS && this.cells.search(box, boxes, keys, this.sizes, found)) {
      for (let i = 0; i < others.length; i++) if (box.meets(boxes, others.items[i])) found.push(keys[others.items[i]]);
    } else super.search(box, found);
  }

  /** Far fewer boxes make fewer searches. Or else the smaller are searched among, as they lie in fewer levels. */
  private searchesFirst(other: BroadPhase): boolean {
    if (this.count > 2 * other.count || other.count > 2 * this.count) return this.count < other.count;
    const { boxes } = other;
    let larger = 0;
    for (let at = 0; at < 4 * Math.min(this.count, other.count, FEW); at += 4)
      larger += Math.sign(this.boxes[at + 2] - this.boxes[at] - (boxes[at + 2] - boxes[at]));
    return larger > 0;
  }

  private pairMany(pairs: IntList): void {
    this.chooseBulk();
    this.cells.sort(this.boxes, this.bulk, this.extent, this.sizes);
    this.sorted = true;
    this.neighbours ??= new Neighbours();
    this.neighbours.pairUp(this.cells, this.boxes, this.keys, pairs);
    if (this.others.length > 0) this.pairOthers(pairs);
  }

  private pairFew(pairs: IntList): void {
    const { box, boxes, keys, count } = this;
    for (let item = 1; item < count; item++) {
      box.read(boxes, item);
      for (let other = 0; other < item; other++) if (box.meets(boxes, other)) addPair(pairs, keys[item], keys[other]);
    }
  }

  private pairOthers(pairs: IntList): void {
    const { box, found, boxes, keys, others } = this;
    const { items, length } = others;
    for (let i = 0; i < length; i++) {
      const key = keys[items[i]];
      // One that has been searched for has its pairs already, which a negative key tells the later searches.
      keys[items[i]] = ~key;
      found.length = 0;
      this.search(box.read(boxes, items[i]), found);
      for (let j = 0; j < found.length; j++) if (found.items[j] >= 0) addPair(pairs, key, found.items[j]);
      checkPairCount(pairs);
    }
    for (let i = 0; i < length; i++) keys[items[i]] = ~keys[items[i]];
  }

  /** Splits the boxes by size, and keeps the more numerous part, until what is left is alike. */
  private chooseBulk(): void {
    const { sizes, others, count } = this;
    // Unless the last build split them, the bulk is every item in turn already.
    const items = this.bulk.reserve(count);
    for (let i = others.length === 0 ? this.bulk.length : 0; i < count; i++) items[i] = i;
    this.bulk.length = count;
    others.length = 0;
    for (let before = 0; before !== this.bulk.length; ) {
      before = this.bulk.length;
      this.measure();
      const cut = Math.max(sizes.maxX, sizes.maxY) * ALIKE;
      if (sizes.minX < cut && sizes.minY < cut && before > FEW) this.split(cut);
    }
  }

  private split(cut: number): void {
    const { boxes, bulk: large, spare: small } = this;
    const { items, length } = large;
    large.length = small.length = 0;
    for (let i = 0; i < length; i++) {
      const at = 4 * items[i];
      if (boxes[at + 2] - boxes[at] >= cut || boxes[at + 3] - boxes[at + 1] >= cut) items[large.length++] = items[i];
      else small.push(items[i]);
    }
    if (small.length > large.length) {
      this.bulk = small;
      this.spare = large;
    }
    for (let i = 0; i < this.spare.length; i++) this.others.push(this.spare.items[i]);
  }

  private measure(): void {
    const { extent, sizes, boxes } = this;
    const { items, length } = this.bulk;
    extent.clear();
    sizes.clear();
    for (let i = 0; i < length; i++) {
      const at = items[i] << 2;
      const left = boxes[at];
      const top = boxes[at + 1];
      const right = boxes[at + 2];
      const bottom = boxes[at + 3];
      if (left < extent.minX) extent.minX = left;
      if (top < extent.minY) extent.minY = top;
      if (right > extent.maxX) extent.maxX = right;
      if (bottom > extent.maxY) extent.maxY = bottom;
      if (right - left > sizes.maxX) sizes.maxX = right - left;
      if (bottom - top > sizes.maxY) sizes.maxY = bottom - top;
      if (right - left < sizes.minX) sizes.minX = right - left;
      if (bottom - top < sizes.minY) sizes.minY = bottom - top;
    }
  }
}

function addPair(pairs: IntList, key: number, otherKey: number): void {
  pairs.push(key);
  pairs.push(otherKey);
}
