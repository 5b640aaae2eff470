import { FLOAT } from "../../math/float.ts";
import { BEND, type PathPoint, TIME, X, Y } from "./bends.ts";
import type { Shape } from "./shape.ts";

/** What is left, at some share of the step, of the straight stretch that a body is on. */
export class Leg implements PathPoint {
  time = FLOAT;
  x = FLOAT;
  y = FLOAT;
  /** The share of the step at which it ends. */
  until = FLOAT;
  /** How far the body would go in a whole step. */
  speedX = FLOAT;
  speedY = FLOAT;

  /** At a time of 1, the body stands at the end of its path. */
  take(shape: Shape, time: number): this {
    const { bends, row } = shape;
    let endX = shape.x;
    let endY = shape.y;
    this.time = time;
    this.until = 1;
    this.speedX = time < 1 ? shape.dx : 0;
    this.speedY = time < 1 ? shape.dy : 0;
    if (bends && time < 1) {
      const { points } = bends;
      const passed = bends.countUpTo(row, time);
      const next = bends.placeOf(row, passed);
      const last = next - BEND;
      const hasTurned = passed > 0;
      if (passed < bends.count(row)) {
        this.until = points[next + TIME];
        endX = points[next + X];
        endY = points[next + Y];
      }
      const span = this.until - (hasTurned ? points[last + TIME] : 0);
      this.speedX = (endX - (hasTurned ? points[last + X] : shape.x - shape.dx)) / span;
      this.speedY = (endY - (hasTurned ? points[last + Y] : shape.y - shape.dy)) / span;
    }
    this.x = endX - this.speedX * (this.until - time);
    this.y = endY - this.speedY * (this.until - time);
    return this;
  }
}
