import type { Access } from "../../../world/api/access.ts";
import type { Surface } from "../../../world/api/types/objects.ts";
import { checkWhole } from "../../../world/define/checks.ts";
import type { Runtime } from "../../../world/runtime.ts";
import type { Terrain } from "../../../world/storage/terrain.ts";
import type { Tile, TilemapDefinition, Tiles } from "../types.ts";
import { TileGrid } from "./grid.ts";
import { MAX_TILE, readTileRows, type TileCells } from "./rows.ts";

/** One tilemap in one world. */
export class Tilemap extends TileGrid implements Terrain {
  readonly name: string;
  readonly sprite: string;
  readonly tint: number;
  readonly alpha: number;
  readonly z: number;
  readonly parallax: number;
  /** Rises with every change, and never goes back. */
  revision = 0;
  /** The revision at which each row last changed. */
  rowRevisions = new Float64Array(0);
  contactColumns = 0;
  readonly surface: Surface;
  /** What rules get as `world.tiles[name]`. */
  readonly tiles: Tiles;

  readonly spatial = this;
  readonly table = undefined;
  readonly static = true;
  readonly oneWay: boolean;
  readonly carries = false;
  readonly restitution: number | undefined;
  readonly edges = undefined;
  readonly choosy = false;
  readonly solid = [];
  readonly watches = [];
  readonly groundMark: number;

  /** A copy that snapshots share for as long as the map does not change. */
  private frozen: TileCells | undefined;

  constructor(name: string, number: number, definition: TilemapDefinition, access: Access) {
    super(number, definition.x ?? 0, definition.y ?? 0, definition.tileSize);
    this.name = name;
    this.sprite = definition.sprite ?? "";
    this.tint = definition.tint ?? 0xffffff;
    this.alpha = definition.alpha ?? 1;
    this.z = definition.z ?? 0;
    this.parallax = definition.parallax ?? 1;
    this.oneWay = definition.oneWay ?? false;
    this.restitution = definition.restitution;
    this.surface = Object.freeze({ kind: name });
    // Made from the name, as saves hold it and an update of the game may declare its tilemaps in another order.
    this.groundMark = -2 - [...name].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 2 ** 40, 0);
    this.tiles = this.forRules(definition, access);
    this.restore(readTileRows(name, definition.rows ?? [], definition.legend));
  }

  bodyAt(cell: number, columns = this.columns): Tile {
    const column = cell % columns;
    const row = Math.floor(cell / columns);
    return {
      kind: this.name,
      tile: this.cells[this.cellAt(column, row)] ?? 0,
      column,
      row,
      x: this.x + (column + 0.5) * this.tileSize,
      y: this.y + (row + 0.5) * this.tileSize,
    };
  }

  cellOfContact(cell: number): number {
    const columns = this.contactColumns;
    return columns === this.columns ? cell : this.cellAt(cell % columns, Math.floor(cell / columns));
  }

  isFilled(cell: number): boolean {
    return this.cells[cell] > 0;
  }

  /** The tiles as they are now. The result is never changed. */
  capture(): TileCells {
    this.frozen ??= { columns: this.columns, rows: this.rows, cells: this.cells.slice() };
    return this.frozen;
  }

  /** `saved` must not change afterwards. */
  restore(saved: TileCells): void {
    this.contactColumns = saved.columns;
    this.fill(saved);
  }

  private fill(saved: TileCells): void {
    if (saved === this.frozen) return;
    this.columns = saved.columns;
    this.rows = saved.rows;
    this.cells = saved.cells.slice();
    this.rowRevisions = new Float64Array(saved.rows).fill(++this.revision);
    this.frozen = saved;
  }

  private cellAt(column: number, row: number): number {
    const inside = column >= 0 && column < this.columns && row >= 0 && row < this.rows;
    return inside ? Math.floor(row) * this.columns + Math.floor(column) : -1;
  }

  private forRules({ legend, tileSize }: TilemapDefinition, access: Access): Tiles {
    const map = this;
    const cellUnder = (x: number, y: number): number => this.cellAt((x - this.x) / tileSize, (y - this.y) / tileSize);
    const where = `tiles.${this.name}`;
    return {
      get columns() {
        return map.columns;
      },
      get rows() {
        return map.rows;
      },
      tileSize,
      get: (column, row) => this.cells[this.cellAt(column, row)] ?? 0,
      at: (x, y) => this.cells[cellUnder(x, y)] ?? 0,
      locate: (x, y) => (cellUnder(x, y) < 0 ? undefined : this.bodyAt(cellUnder(x, y))),
      set: (column, row, tile) => {
        checkWhole(`The column in ${where}.set`, column, 0, this.columns - 1);
        checkWhole(`The row in ${where}.set`, row, 0, this.rows - 1);
        checkWhole(`The tile in ${where}.set`, tile, 0, MAX_TILE);
        access.write();
        if (this.cells[this.cellAt(column, row)] === tile) return;
        this.cells[this.cellAt(column, row)] = tile;
        this.rowRevisions[row] = ++this.revision;
        this.frozen = undefined;
      },
      load: (rows) => {
        const cells = readTileRows(`${where}.load's rows`, rows, legend);
        access.write();
        this.fill(cells);
      },
    };
  }
}

/** Adds a world's tilemaps to its groups. */
export function createTilemaps({ definition, population: { groups }, access }: Runtime): Tilemap[] {
  return Object.entries(definition.tilemaps ?? {}).map(([name, given]) => {
    const map = new Tilemap(name, groups.length, given, access);
    groups.push(map);
    return map;
  });
}
