import { MAX_ROWS } from "../../../collision/bodies.ts";
import { isTypedArray } from "../../../data/plain.ts";
import { checkWhole, refuse } from "../../../world/define/checks.ts";
import type { TilemapDefinition } from "../types.ts";
import { readCharacters, readText } from "./row-text.ts";

export const MAX_TILE = 65_535;

export interface TileCells {
  columns: number;
  rows: number;
  cells: Uint16Array;
}

function isText(rows: unknown): rows is string | string[] {
  return typeof rows === "string" || (Array.isArray(rows) && rows.every((row) => typeof row === "string"));
}

/** Reads rows of text or of numbers. Rows that are shorter than the longest end in empty tiles. */
export function readTileRows(where: string, given: unknown, legend: TilemapDefinition["legend"]): TileCells {
  const lines = isText(given) ? readText(where, given, legend) : given;
  if (!Array.isArray(lines)) refuse(where, "an array of strings or of arrays of numbers", given);
  let columns = 0;
  const rows = Array.from(lines, (line, row): ArrayLike<unknown> => {
    const tiles = typeof line === "string" ? readCharacters(`${where}[${row}]`, line, legend) : line;
    if (!Array.isArray(tiles) && !isTypedArray(tiles))
      refuse(`${where}[${row}]`, "a string or an array of numbers", line);
    columns = Math.max(columns, tiles.length);
    if (columns * lines.length > MAX_ROWS) {
      throw new RangeError(`${where} has ${columns} by ${lines.length} tiles, and a map may have ${MAX_ROWS}.`);
    }
    return tiles;
  });
  const cells = new Uint16Array(columns * rows.length);
  rows.forEach((tiles, row) => {
    for (let column = 0; column < tiles.length; column++) {
      const tile = tiles[column];
      cells[row * columns + column] = tile as number;
      if (cells[row * columns + column] !== tile) checkWhole(`${where}[${row}][${column}]`, tile, 0, MAX_TILE);
    }
  });
  return { columns, rows: rows.length, cells };
}
