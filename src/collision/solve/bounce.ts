import { FLOAT } from "../../math/float.ts";
import { read } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import type { Meeting } from "../shapes/meeting.ts";

/**
 * One body hitting a surface, and the speed at which it leaves. The caller fills in the fields, as loose numbers would
 * each be boxed on the heap.
 */
export class Bounce {
  /** The unit normal, pointing at the body. */
  normalX = FLOAT;
  normalY = FLOAT;
  /** The body's speed towards the surface. */
  closing = FLOAT;
  /** How far it is to be lifted out of the surface. */
  depth = FLOAT;
  restitution = FLOAT;
  /** After `resolve`: its speed away from the surface. */
  leaving = FLOAT;
  private readonly gravity: readonly [number, number];
  private readonly dt: number;

  constructor(gravity: readonly [number, number], dt: number) {
    this.gravity = gravity;
    this.dt = dt;
  }

  /** Takes the normal and the depth of a meeting between bodies of two groups, and the larger restitution. */
  take({ normalX, normalY, gap }: Meeting, group: Group, other: Group): void {
    this.normalX = normalX;
    this.normalY = normalY;
    this.depth = gap < 0 ? -gap : 0;
    this.restitution = Math.max(group.restitution ?? 0, other.restitution ?? 0);
  }

  /** `other` is given where the surface is that of a body that gives way too. */
  resolve(group: Group, row: number, other?: Group, otherRow = 0): void {
    const { closing, restitution } = this;
    const own = restitution > 0 ? this.pullOn(group, row) : 0;
    // What is no faster than two steps of gravity is only being pressed on the surface, and comes to rest.
    this.leaving = closing > 2 * Math.abs(own) ? restitution * closing : 0;
    if (this.leaving === 0) return;
    const pull = other ? own - this.pullOn(other, otherRow) : own;
    if (pull === 0) return;
    // Just turning the velocity round would lose height in every bounce. It is that of the middle of the last step, so
    // the speed at the step's end has half a pull more, less what the body gained while inside the surface.
    const { timeScale } = group.table as Bodies;
    const inside = Math.min(1, this.depth / (closing * this.dt * timeScale.values[row & timeScale.mask]) || 0);
    const atEnd = closing + pull / 2;
    const atSurface = Math.sqrt(Math.max(0, atEnd * atEnd - 2 * pull * closing * inside));
    this.leaving = Math.max(0, restitution * atSurface + pull / 2);
  }

  /** Makes a body that has been moved against gravity pay for that with speed, or bouncing bodies would heat up. */
  keepEnergy({ vx, vy, gravityScale }: Bodies, row: number, dx: number, dy: number): void {
    const squared = read(vx, row) * read(vx, row) + read(vy, row) * read(vy, row);
    const gain = 2 * (this.gravity[0] * dx + this.gravity[1] * dy) * read(gravityScale, row);
    const factor = squared > 0 ? Math.sqrt(Math.max(0, squared + gain) / squared) : 1;
    vx.vary()[row] *= factor;
    vy.vary()[row] *= factor;
  }

  /** The speed that gravity gives a body against the normal in one step. */
  private pullOn(group: Group, row: number): number {
    const along = this.gravity[0] * this.normalX + this.gravity[1] * this.normalY;
    if (along === 0 || group.static) return 0;
    const { gravityScale, timeScale } = group.table as Bodies;
    return -along * this.dt * gravityScale.values[row & gravityScale.mask] * timeScale.values[row & timeScale.mask];
  }
}
