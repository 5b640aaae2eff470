import type { IntList } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";
import type { Shape } from "../shapes/shape.ts";

/** Bodies or tiles that can be looked up by where they are. */
export interface SpatialIndex {
  /** If things lie unevenly here: how far searches have had to look lately. In a clump that is less than `survey` says. */
  lastReach?: number;
  /** Appends the key of everything that may reach into `box`, in no particular order. */
  search(box: Box, found: IntList): void;
  /** Sets `box` to hold everything here, and returns a distance within which there is little. */
  survey(box: Box): number;
  /** Fills in `shape`. Returns false if that row is dead or empty. */
  load(shape: Shape, row: number): boolean;
}
