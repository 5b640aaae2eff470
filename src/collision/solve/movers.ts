import { read } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import { roomFor } from "../int-list.ts";
import { isPlain } from "../shapes/shape.ts";
import { isAttached, isCrushed } from "./scene.ts";

/** One kind's arrays, taken once for all the pushes of a step, as a crowd makes several for each body. */
export class Movers {
  readonly group: Group;
  readonly bodies: Bodies;
  xs: Float64Array;
  ys: Float64Array;
  fromXs: Float64Array;
  fromYs: Float64Array;
  vxs: Float64Array;
  vys: Float64Array;
  /** For each row, its place among the pushed and one more, or 0. */
  places = new Int32Array(0);
  /** Whether all are living circles. */
  plain = false;
  /** Whether any of them has been pushed in this step. */
  pushed = false;
  private mayBeFixed = false;

  constructor(group: Group) {
    this.group = group;
    this.bodies = group.table as Bodies;
    this.xs = this.ys = this.fromXs = this.fromYs = this.vxs = this.vys = new Float64Array(0);
  }

  refresh(): void {
    const { bodies } = this;
    this.xs = bodies.x.values;
    this.ys = bodies.y.values;
    this.fromXs = bodies.fromX.values;
    this.fromYs = bodies.fromY.values;
    this.vxs = bodies.vx.vary();
    this.vys = bodies.vy.vary();
    if (this.places.length < bodies.count) this.places = new Int32Array(roomFor(bodies.count));
    this.plain = isPlain(bodies);
    this.pushed = false;
    this.mayBeFixed = (bodies.parent.mask | bodies.crushX.mask | bodies.crushY.mask) !== 0;
  }

  /** One over the mass, or 0 for a body that nothing pushes. */
  lightness(row: number): number {
    const { bodies } = this;
    return this.mayBeFixed && (isAttached(bodies, row) || isCrushed(bodies, row)) ? 0 : 1 / read(bodies.mass, row);
  }

  /** To be called when a body has been crushed since `refresh`. */
  noteFixed(): void {
    this.mayBeFixed = true;
  }
}
