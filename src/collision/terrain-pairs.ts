import { MAX_PAIRS } from "./bodies.ts";
import type { Bodies, Group } from "./group.ts";
import { Nearby } from "./index/nearby.ts";
import { Box } from "./shapes/box.ts";
import { Shape } from "./shapes/shape.ts";

/** Refuses a step in which too many pairs of an object and a terrain's cell overlap, before any of them is measured. */
export class TerrainPairs {
  /** At least the pairs of this step so far, among the kinds that might have too many. */
  count = 0;
  private readonly shape = new Shape();
  private readonly extent = new Box();
  private readonly nearby = new Nearby();

  check(bodies: Bodies, terrains: readonly Group[]): void {
    const { shape, nearby } = this;
    for (let i = 0; i < terrains.length; i++)
      if (this.cellsUnder(bodies, terrains[i].spatial.survey(this.extent)) > MAX_PAIRS / 64) {
        for (let row = 0; row < bodies.count; row++) {
          if (!shape.load(bodies, row)) continue;
          nearby.alongPath(shape, terrains);
          this.count += nearby.length;
          if (this.count <= MAX_PAIRS) continue;
          throw new RangeError(
            `More than ${MAX_PAIRS} pairs of an object and a tile overlap. Use larger tiles or smaller objects.`,
          );
        }
        return;
      }
  }

  /** Roughly how many cells of a terrain the paths of a kind's bodies cover, where each covers many. */
  private cellsUnder(bodies: Bodies, cellSize: number): number {
    const { shape } = this;
    let area = 0;
    for (let row = 0; row < bodies.count; row++) {
      shape.loadExtent(bodies, row);
      area += (Math.abs(shape.dx) + 2 * shape.reachX) * (Math.abs(shape.dy) + 2 * shape.reachY);
    }
    return area / (cellSize * cellSize);
  }
}
