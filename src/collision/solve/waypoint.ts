import { FLOAT } from "../../math/float.ts";
import type { Rows } from "../bodies.ts";
import { type PathPoint, TIME, X, Y } from "../shapes/bends.ts";

/** A point that a body has reached, and the share of the step that remains. */
export class Waypoint implements PathPoint {
  x = FLOAT;
  y = FLOAT;
  remaining = FLOAT;

  get time(): number {
    return 1 - this.remaining;
  }

  copy({ x, y, remaining }: Waypoint): void {
    this.x = x;
    this.y = y;
    this.remaining = remaining;
  }

  /** Becomes the last bend of a row's path, or else its start. */
  resume({ bends, fromX, fromY }: Rows, row: number): void {
    this.x = fromX.values[row];
    this.y = fromY.values[row];
    this.remaining = 1;
    if (!bends.has(row)) return;
    const last = bends.placeOf(row, bends.count(row) - 1);
    this.x = bends.points[last + X];
    this.y = bends.points[last + Y];
    this.remaining = 1 - bends.points[last + TIME];
  }
}
