import { groupOf, rowOf } from "../collision/bodies.ts";
import { Shape } from "../collision/shapes/shape.ts";
import type { Runtime } from "../world/runtime.ts";

/** Places the last step's contacts for the debug overlay: x, y, normal x and normal y for each. */
export function contactPoints({ contacts, population }: Runtime): number[] {
  const points: number[] = [];
  const [a, b] = [new Shape(), new Shape()];
  const load = (shape: Shape, key: number): boolean => population.groups[groupOf(key)].spatial.load(shape, rowOf(key));
  for (let i = 0; i < contacts.count; i++) {
    if (!contacts.flags[i] || !load(a, contacts.a[i]) || !load(b, contacts.b[i])) continue;
    // A fast body may be far past what it hit.
    if (Math.abs(a.x - b.x) > (a.reachX + b.reachX) * 1.1 || Math.abs(a.y - b.y) > (a.reachY + b.reachY) * 1.1)
      continue;
    const [x, y] = [contacts.normalX[i], contacts.normalY[i]];
    // The mark goes on the shape that is narrower across the normal.
    const [shape, side] = a.support(-y, x) <= b.support(-y, x) ? [a, -1] : [b, 1];
    const reach = side * shape.support(side * x, side * y);
    points.push(shape.x + x * reach, shape.y + y * reach, x, y);
  }
  return points;
}
