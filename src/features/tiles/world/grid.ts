import { keyOf } from "../../../collision/bodies.ts";
import type { SpatialIndex } from "../../../collision/index/spatial-index.ts";
import type { IntList } from "../../../collision/int-list.ts";
import type { Box } from "../../../collision/shapes/box.ts";
import type { Shape } from "../../../collision/shapes/shape.ts";

/** Square tiles in rows. Each one that is not 0 is a box at rest, whose row for collision is its cell's number. */
export class TileGrid implements SpatialIndex {
  readonly number: number;
  readonly x: number;
  readonly y: number;
  readonly tileSize: number;
  columns = 0;
  rows = 0;
  cells: Uint16Array = new Uint16Array(0);

  constructor(number: number, x: number, y: number, tileSize: number) {
    this.number = number;
    this.x = x;
    this.y = y;
    this.tileSize = tileSize;
  }

  search(box: Box, found: IntList): void {
    const { cells, columns, tileSize } = this;
    const left = Math.max(0, Math.floor((box.minX - this.x) / tileSize));
    const right = Math.min(columns - 1, Math.floor((box.maxX - this.x) / tileSize));
    const top = Math.max(0, Math.floor((box.minY - this.y) / tileSize));
    const bottom = Math.min(this.rows - 1, Math.floor((box.maxY - this.y) / tileSize));
    for (let row = top; row <= bottom; row++) {
      for (let cell = row * columns + left; cell <= row * columns + right; cell++) {
        if (cells[cell] !== 0) found.push(keyOf(this.number, cell));
      }
    }
  }

  survey(box: Box): number {
    box.set(this.x, this.y, this.x + this.columns * this.tileSize, this.y + this.rows * this.tileSize);
    return this.tileSize;
  }

  load(shape: Shape, cell: number): boolean {
    shape.setSquare(this.centreX(cell), this.centreY(cell), this.tileSize / 2);
    return this.cells[cell] > 0;
  }

  centreX(cell: number): number {
    return this.x + ((cell % this.columns) + 0.5) * this.tileSize;
  }

  centreY(cell: number): number {
    return this.y + (Math.floor(cell / this.columns) + 0.5) * this.tileSize;
  }
}
