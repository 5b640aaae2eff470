import type { Feature } from "../feature.ts";
import { packTiles } from "./frame.ts";
import { drawTiles } from "./render/drawer.ts";
import { definition } from "./world/definition.ts";
import { saved } from "./world/saved.ts";
import { createTilemaps, type Tilemap } from "./world/tilemap.ts";

/** Grids of square tiles that collide, can be edited, and are drawn in one call each. */
export const tiles: Feature<Tilemap[]> = {
  name: "tiles",
  definition,
  create: createTilemaps,
  members: (maps) => ({ tiles: Object.fromEntries(maps.map((map) => [map.name, map.tiles])) }),
  saved,
  frame: packTiles,
  render: drawTiles,
};
