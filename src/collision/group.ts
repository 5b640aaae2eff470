import type { Rows } from "./bodies.ts";
import type { BodyIndex } from "./index/body-index.ts";
import type { SpatialIndex } from "./index/spatial-index.ts";

/** A table of bodies, with its index. */
export interface Bodies extends Rows {
  readonly index: BodyIndex;
}

/** A kind, or a terrain: still shapes that are no objects. */
export interface Group {
  /** Its position among the world's groups: kinds in the order declared, then terrains. */
  readonly number: number;
  readonly spatial: SpatialIndex;
  /** Undefined for a terrain. */
  readonly table: Bodies | undefined;
  readonly static: boolean;
  readonly oneWay: boolean;
  readonly carries: boolean;
  readonly restitution: number | undefined;
  readonly edges: string | undefined;
  /** Whether it has an `interested` rule. */
  readonly choosy: boolean;
  /** The numbers of the groups that it cannot pass through. */
  readonly solid: readonly number[];
  /** The numbers of the groups whose contacts it wants to hear of. */
  readonly watches: readonly number[];
  /** What the `ground` field of a body on it holds: a terrain's negative mark, or 0 for the id of the object. */
  readonly groundMark: number;
}

/** The `ground` of a body on the border of the world. */
export const EDGE_MARK = -1;
