import type { Insert } from "../../frame/layout.ts";
import type { Packer } from "../../frame/part.ts";
import type { Tilemap } from "./world/tilemap.ts";

/** A run of whole rows of a tilemap that changed since the previous frame. */
interface TilePatch {
  row: number;
  cells: Uint16Array;
}

/** A tilemap in a frame. */
export interface FrameTilemap
  extends Insert,
    Pick<Tilemap, "name" | "x" | "y" | "tileSize" | "columns" | "rows" | "sprite" | "tint" | "alpha"> {
  patches: TilePatch[];
}

function changedRows({ revision, rowRevisions, rows, columns, cells }: Tilemap, since: number): TilePatch[] {
  if (revision === since) return [];
  const patches: TilePatch[] = [];
  for (let row = 0; row < rows; row++) {
    const first = row;
    while (row < rows && rowRevisions[row] > since) row++;
    if (row > first) patches.push({ row: first, cells: cells.slice(first * columns, row * columns) });
  }
  // A map that was emptied has no rows to send, but must still be seen to change.
  return rows === 0 ? [{ row: 0, cells: cells.slice() }] : patches;
}

/** Each change of tiles is in one frame only. */
export function packTiles(maps: Tilemap[]): Packer {
  /** For each map, the revision that the render task has. */
  const sent = maps.map(() => -1);
  const describe = (map: Tilemap, i: number): FrameTilemap => {
    const { name, x, y, z, tileSize, columns, rows, sprite, tint, alpha, parallax } = map;
    const patches = changedRows(map, sent[i]);
    sent[i] = map.revision;
    return { name, x, y, z, tileSize, columns, rows, sprite, tint, alpha, parallax, patches };
  };
  return { inserts: () => maps.map(describe) };
}
