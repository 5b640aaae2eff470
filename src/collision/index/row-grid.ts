import { keyOf, type Rows, rowOf } from "../bodies.ts";
import { IntList, resized } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";
import type { Shape } from "../shapes/shape.ts";
import { BoxWriter, type Paths } from "./box-writer.ts";
import { LooseGrid } from "./loose-grid.ts";
import type { SpatialIndex } from "./spatial-index.ts";

/** The key of an item whose row has been removed. */
const GONE = -1;

/**
 * A loose grid that follows the rows of a table. It is built when it is first searched. After that it notes the rows that
 * change, and the next search relinks each. If many change, it stops listening and is built again.
 */
export class RowGrid implements SpatialIndex {
  lastReach = Infinity;
  private readonly bodies: Rows;
  private readonly grid = new LooseGrid();
  private readonly writer: BoxWriter;
  private built = false;
  /** Each row's item in the grid, whose key leads back to the row. The two are equal until a row is removed. */
  private readonly items = new IntList();
  /** How many items have been given out. */
  private used = 0;
  /** The items to write again, and a 1 for each of them. */
  private readonly waiting = new IntList();
  private waits = new Uint8Array(0);
  /** The items whose boxes hold the path of a fast body. */
  private readonly swept = new IntList();

  constructor(bodies: Rows, paths: Paths) {
    this.bodies = bodies;
    this.writer = new BoxWriter(paths, this.swept);
  }

  /** Whether any body may be fast. */
  get sweeps(): boolean {
    return !this.built || this.waiting.length + this.swept.length > 0;
  }

  invalidate(): void {
    this.built = false;
  }

  /** Returns whether it is still listening. */
  touch(row: number): boolean {
    if (!this.built) return false;
    if (row === this.items.length) {
      this.reserve(this.used + 1);
      this.grid.keys[this.used] = keyOf(this.bodies.kind.number, row);
      this.items.push(this.used++);
    }
    this.note(this.items.items[row]);
    return this.built;
  }

  remove(rows: IntList): void {
    const { items, length } = this.items;
    const { keys } = this.grid;
    if (this.used > 16 + 2 * this.bodies.count) this.built = false;
    for (let i = 0; i < rows.length && this.built; i++) {
      const row = rows.items[i];
      keys[items[row]] = GONE;
      this.note(items[row]);
      closeUp(items, keys, row + 1, i + 1 < rows.length ? rows.items[i + 1] : length, i + 1);
    }
    this.items.length -= rows.length;
  }

  restartPaths(): void {
    const { swept } = this;
    for (let i = 0; i < swept.length && this.built; i++) this.note(swept.items[i]);
    swept.length = 0;
  }

  search(box: Box, found: IntList): void {
    if (!this.built || this.waiting.length > 0) this.catchUp();
    this.grid.search(box, found);
  }

  survey(box: Box): number {
    this.catchUp();
    this.grid.survey(box);
    // The usual distance between bodies, if they were spread evenly over their extent, or along it.
    const width = box.maxX - box.minX;
    const height = box.maxY - box.minY;
    const { count } = this.bodies;
    return Math.max(Math.sqrt((width * height) / count), Math.max(width, height) / count);
  }

  load(shape: Shape, row: number): boolean {
    return shape.load(this.bodies, row);
  }

  private note(item: number): void {
    if (this.waits[item] === 0) this.waiting.push(item);
    this.waits[item] = 1;
    if (this.waiting.length > 16 + this.items.length / 4) this.built = false;
  }

  private catchUp(): void {
    const { bodies, grid, waiting } = this;
    if (!this.built) this.build();
    for (let i = 0; i < waiting.length; i++) {
      const item = waiting.items[i];
      const row = rowOf(grid.keys[item]);
      this.waits[item] = 0;
      if (grid.keys[item] === GONE) grid.erase(item);
      else this.writer.write(bodies, row, row + 1, grid, item);
      grid.update(item);
    }
    waiting.length = 0;
  }

  private build(): void {
    const { bodies, grid, waiting } = this;
    const { count } = bodies;
    for (let i = 0; i < waiting.length; i++) this.waits[waiting.items[i]] = 0;
    waiting.length = this.swept.length = 0;
    this.reserve(count);
    const items = this.items.reserve(count);
    for (let row = 0; row < count; row++) items[row] = row;
    this.items.length = this.used = count;
    this.writer.write(bodies, 0, count, grid, 0);
    grid.build(count);
    this.built = true;
    bodies.moves.indexListens = true;
  }

  private reserve(count: number): void {
    this.grid.reserve(count);
    if (this.waits.length < count) this.waits = resized(this.waits, this.grid.keys.length);
  }
}

/** Moves the rows from `first` to before `end` down by `removed`. */
function closeUp(items: Int32Array, keys: Int32Array, first: number, end: number, removed: number): void {
  for (let row = first; row < end; row++) {
    const item = items[row];
    items[row - removed] = item;
    keys[item] -= removed;
  }
}
