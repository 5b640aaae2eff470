import type { Schema, SchemaOf } from "../../world/api/types/schema.ts";

/** A grid of tiles, top row first: one string or one array of tile numbers for each row. */
export type TileRows = readonly (string | readonly number[])[] | string;

/** A grid of square tiles. Tile 0 is empty, and every other tile collides. */
export interface TilemapDefinition {
  /** The side of a tile in world units. */
  tileSize: number;
  /** The tiles to begin with. One string may hold all rows, a line each. */
  rows?: TileRows;
  /** The tile for each character; others are empty. Without it " " and "." are empty, digits themselves, the rest 1. */
  legend?: Readonly<Record<string, number>>;
  /** The left of the first column. */
  x?: number;
  /** The top of the first row. */
  y?: number;
  /** The tiles block only what comes down on them. */
  oneWay?: boolean;
  /** The share of its speed that an object keeps in a bounce. */
  restitution?: number;
  /** A sheet whose frame n - 1 draws tile n. Without it, tiles are squares of `tint`. */
  sprite?: string;
  /** A colour as 0xRRGGBB. */
  tint?: number;
  /** Opacity, from 0 to 1. */
  alpha?: number;
  /** Higher is drawn in front. */
  z?: number;
  /** How far the picture scrolls with the camera: 1 with the world, 0 not at all. */
  parallax?: number;
}

/** One tile of a tilemap, as contact handlers and queries see it. */
export interface Tile<Map extends string = string> {
  /** The tilemap's name. */
  readonly kind: Map;
  /** The tile's number. */
  readonly tile: number;
  readonly column: number;
  readonly row: number;
  /** The tile's centre. */
  readonly x: number;
  /** The tile's centre. */
  readonly y: number;
}

/** A tilemap that rules can read and edit. */
export interface Tiles<Map extends string = string> {
  readonly columns: number;
  readonly rows: number;
  readonly tileSize: number;
  /** The tile's number: 0 where it is empty or outside the map. */
  get(column: number, row: number): number;
  /** Changes one tile. 0 empties it. */
  set(column: number, row: number, tile: number): void;
  /** The number of the tile at a point of the world: 0 where it is empty or outside the map. */
  at(x: number, y: number): number;
  /** The column, row and centre of the cell at a point, empty or not; `undefined` outside the map. */
  locate(x: number, y: number): Tile<Map> | undefined;
  /** Replaces the whole map, and its size with it. */
  load(rows: TileRows): void;
}

declare module "../../world/api/types/definition.ts" {
  interface Definition<Terrains extends string> {
    /** Grids of tiles, by name. */
    tilemaps?: { [M in Terrains]: TilemapDefinition };
  }
}

declare module "../../world/api/types/objects.ts" {
  interface TerrainBodies<Name extends string> {
    tiles: Tile<Name>;
  }
}

declare module "../../world/api/types/world.ts" {
  interface WorldReader<S extends Schema> {
    /** The tilemaps, by name. */
    readonly tiles: { readonly [M in S["terrains"]]: Omit<Tiles<M>, "set" | "load"> };
  }
  interface World<S extends Schema> {
    readonly tiles: { readonly [M in S["terrains"]]: Tiles<M> };
  }
}

declare module "../../render/scene.ts" {
  interface Scene<D> {
    /** The number of a tile, or 0 outside its map. */
    tile(tilemap: unknown extends D ? string : SchemaOf<D>["terrains"], column: number, row: number): number;
  }
}
