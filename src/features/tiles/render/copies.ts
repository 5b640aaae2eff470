import { type Frame, HELD_FRAMES, type Insert } from "../../../frame/layout.ts";
import type { FrameTilemap } from "../frame.ts";

/** The render task's copy of one tilemap. */
export interface TileCopy {
  columns: number;
  rows: number;
  cells: Uint16Array;
  /** The range of cells that the GPU has yet to get. */
  dirtyFrom: number;
  dirtyTo: number;
}

/**
 * Keeps tilemaps from the changes that frames bring. A change waits until its frame is shown, so a
 * tile does not break before the shot that breaks it arrives.
 */
export class TileCopies {
  readonly grids = new Map<string, TileCopy>();
  private readonly waiting: { serial: number; map: FrameTilemap }[] = [];

  receive({ serial, inserts }: Frame): void {
    const tilemaps = inserts.filter(({ feature }) => feature === "tiles") as Insert[] as FrameTilemap[];
    for (const map of tilemaps) if (map.patches.length) this.waiting.push({ serial, map });
    // Frames this old will not be shown, and in a hidden tab their changes would pile up.
    this.catchUp(serial - HELD_FRAMES);
  }

  /** Applies the changes of every frame up to this one. */
  catchUp(serial: number): void {
    while (this.waiting[0]?.serial <= serial) {
      const { name, columns, rows, patches } = this.waiting[0].map;
      this.waiting.shift();
      let grid = this.grids.get(name);
      if (grid?.columns !== columns || grid.rows !== rows) {
        grid = { columns, rows, cells: new Uint16Array(columns * rows), dirtyFrom: 0, dirtyTo: columns * rows };
        this.grids.set(name, grid);
      }
      for (const { row, cells } of patches) {
        grid.cells.set(cells, row * columns);
        grid.dirtyFrom = Math.min(grid.dirtyFrom, row * columns);
        grid.dirtyTo = Math.max(grid.dirtyTo, row * columns + cells.length);
      }
    }
  }
}
