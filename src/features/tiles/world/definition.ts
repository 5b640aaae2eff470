import { checkNumber, checkObject, checkWhole, refuse } from "../../../world/define/checks.ts";
import { checkSwitch } from "../../../world/define/layout.ts";
import type { DefinitionPart } from "../../../world/feature.ts";
import type { TilemapDefinition } from "../types.ts";
import { MAX_TILE, readTileRows } from "./rows.ts";

const TILEMAP_NUMBERS = ["x", "y", "restitution", "tint", "alpha", "z", "parallax"] as const;

function checkTilemap(where: string, given: unknown): void {
  const known = ["tileSize", "rows", "legend", "oneWay", "sprite", ...TILEMAP_NUMBERS];
  const tilemap = checkObject(where, given, known) as Partial<TilemapDefinition>;
  checkNumber(`${where}.tileSize`, tilemap.tileSize, Number.MIN_VALUE);
  checkSwitch(`${where}.oneWay`, tilemap.oneWay);
  for (const key of TILEMAP_NUMBERS) checkNumber(`${where}.${key}`, tilemap[key] ?? 0);
  if (typeof (tilemap.sprite ?? "") !== "string") refuse(`${where}.sprite`, "a string", tilemap.sprite);
  for (const [character, tile] of Object.entries(checkObject(`${where}.legend`, tilemap.legend))) {
    if ([...character].length !== 1) refuse(`Each key of ${where}.legend`, "one character", character);
    checkWhole(`${where}.legend["${character}"]`, tile, 0, MAX_TILE);
  }
  readTileRows(`${where}.rows`, tilemap.rows ?? [], tilemap.legend);
}

export const definition: DefinitionPart = {
  keys: ["tilemaps"],
  terrainsOf: ({ tilemaps }) => Object.keys(checkObject("tilemaps", tilemaps)),
  check({ tilemaps = {} }) {
    for (const [name, tilemap] of Object.entries(tilemaps)) checkTilemap(`tilemaps.${name}`, tilemap);
  },
};
