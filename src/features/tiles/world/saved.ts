import { MAX_ROWS } from "../../../collision/bodies.ts";
import { isPlainObject } from "../../../data/plain.ts";
import { expect, isCount } from "../../../saves/check-snapshot.ts";
import type { SavedPart } from "../../../world/feature.ts";
import type { TileCells } from "./rows.ts";
import type { Tilemap } from "./tilemap.ts";

function checkCells(name: string, map: TileCells): void {
  expect(isPlainObject(map) && Object.keys(map).length === 3, name);
  const { columns, rows, cells } = map;
  const sized = isCount(columns, MAX_ROWS) && isCount(rows, MAX_ROWS) && columns * rows <= MAX_ROWS;
  expect(
    sized && cells instanceof Uint16Array && cells.length === columns * rows,
    name,
    "its size and its tiles disagree",
  );
}

/** Each map's cells by its name. Snapshots share them for as long as the map does not change. */
export const saved: SavedPart<Tilemap[], Record<string, TileCells>> = {
  capture: (maps) => Object.fromEntries(maps.map((map) => [map.name, map.capture()])),
  restore(maps, cells) {
    for (const map of maps) map.restore(cells[map.name]);
  },
  check(cells) {
    expect(isPlainObject(cells), "tiles");
    for (const [name, map] of Object.entries(cells)) checkCells(name, map);
  },
  migrate: (cells, fresh) => ({ ...fresh, ...cells }),
  hashed: (cells, digest) => Object.fromEntries(Object.entries(cells).map(([name, map]) => [name, digest(map)])),
  terrainsIn: Object.keys,
};
