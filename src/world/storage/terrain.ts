import type { Group } from "../../collision/group.ts";
import type { Surface } from "../api/types/objects.ts";

/**
 * A group of still shapes that is no kind. Objects collide with it, stand on it and have handlers for it by its name.
 * Its shapes lie in cells that are numbered row by row, and a cell's number is its row in a contact's key.
 */
export interface Terrain extends Group {
  readonly name: string;
  readonly table: undefined;
  /** What `ground` reads as for an object that stands here. */
  readonly surface: Surface;
  /** Cells in a row. */
  readonly columns: number;
  /**
   * The width by which the cells in contacts are numbered. It trails a change of `columns`, so that the contacts that go
   * on, and those that handlers have yet to hear of, still name the cells that were touched.
   */
  contactColumns: number;
  /** What rules get for a cell, as numbered when there were so many columns. */
  bodyAt(cell: number, columns?: number): object;
  /** The number that a contact's cell has now. It may lie outside, and is then -1 or past the end. */
  cellOfContact(cell: number): number;
  /** Whether there is a shape in a cell. */
  isFilled(cell: number): boolean;
}
