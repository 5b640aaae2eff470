import type { Rows } from "../bodies.ts";
import { IntList } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";
import type { Shape } from "../shapes/shape.ts";
import { BoxWriter } from "./box-writer.ts";
import { BroadPhase } from "./broad-phase.ts";
import { RowGrid } from "./row-grid.ts";
import type { SpatialIndex } from "./spatial-index.ts";

/**
 * Where one table's bodies are, in three forms, each of which is made only if it is asked for: where they stand, for the
 * searches of rules; where they have passed in this step, for collision; and a broad phase, to pair them all up.
 *
 * As a place it is the second.
 */
export class BodyIndex implements SpatialIndex {
  readonly standing: RowGrid;
  private readonly passing: RowGrid;
  private readonly bodies: Rows;
  private readonly phase = new BroadPhase();
  /** The rows that were fast when the broad phase was built. */
  private readonly swept = new IntList();
  private readonly writer = new BoxWriter("fast", this.swept);
  /** Whether the broad phase is up to date. */
  private built = false;
  /** Whether many rows have changed in this step, so that no form of the index is any readier than another. */
  private restless = false;

  constructor(bodies: Rows) {
    this.bodies = bodies;
    this.standing = new RowGrid(bodies, "none");
    this.passing = new RowGrid(bodies, "all");
  }

  /** Whether any body may be fast. */
  get sweeps(): boolean {
    return this.built ? this.swept.length > 0 : this.passing.sweeps;
  }

  /** To be called when many rows have changed. */
  invalidate(): void {
    this.built = false;
    this.restless = true;
    this.standing.invalidate();
    this.passing.invalidate();
  }

  /** To be called when one row has changed or been added. Returns whether the index has to hear of further rows. */
  touch(row: number): boolean {
    this.built = false;
    const listening = this.standing.touch(row);
    return this.passing.touch(row) || listening;
  }

  /** To be called when rows, given in order, have been removed and the rest closed up. */
  remove(rows: IntList): void {
    this.built = false;
    this.standing.remove(rows);
    this.passing.remove(rows);
  }

  /** To be called as a step begins, or a body that went far and stopped would keep the box of its whole path. */
  restartPaths(): void {
    if (this.swept.length > 0) this.built = false;
    this.restless = false;
    this.passing.restartPaths();
  }

  /** The broad phase, with every box as it is now and a row for each item. Later moves leave it as it is. */
  exact(): BroadPhase {
    const { bodies, phase } = this;
    if (this.built) return phase;
    this.swept.length = 0;
    phase.reserve(bodies.count);
    this.writer.write(bodies, 0, bodies.count, phase, 0);
    phase.build(bodies.count);
    this.built = true;
    bodies.moves.indexListens = true;
    return phase;
  }

  /** As `BroadPhase.pairWith` does. */
  pairWith(other: BroadPhase, pairs: IntList): void {
    if (other === this.phase || this.restless) this.exact().pairWith(other, pairs);
    else other.lookUpIn(this.passing, pairs);
  }

  search(box: Box, found: IntList): void {
    this.passing.search(box, found);
  }

  survey(box: Box): number {
    return this.passing.survey(box);
  }

  load(shape: Shape, row: number): boolean {
    return shape.load(this.bodies, row);
  }
}
