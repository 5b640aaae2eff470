// The public types that features have of their own. What they add to the core's types comes with these.

export type { Camera } from "./camera/types.ts";
export type * from "./text/types.ts";
export type { Tile, TilemapDefinition, Tiles } from "./tiles/types.ts";
