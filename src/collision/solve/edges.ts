import { FLOAT } from "../../math/float.ts";
import type { Bodies, Group } from "../group.ts";
import type { IntList } from "../int-list.ts";
import type { Box } from "../shapes/box.ts";
import { SKIN } from "../shapes/meeting.ts";
import { BORDER, isRound, Shape } from "../shapes/shape.ts";
import { isAttached, type Scene } from "./scene.ts";

/** The inward normals of the four sides. Among walls, a side's key is the complement of its place here. */
const INWARD_X = [1, -1, 0, 0];
const INWARD_Y = [0, 0, 1, -1];

/** Whether a kind's `edges` keep it inside the world. */
export function isContained({ edges }: Group): boolean {
  return edges === "bounce" || edges === "stop";
}

/** Applies a kind's `edges` at the border of the world. */
export class Edges {
  private readonly scene: Scene;
  private readonly shape = new Shape();

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Lists the rows that may reach the border or lie beyond it. */
  findNear(bodies: Bodies, rows: IntList): void {
    rows.length = 0;
    for (let row = this.nextNear(bodies, 0); row < bodies.count; row = this.nextNear(bodies, row + 1)) rows.push(row);
  }

  mayReach({ x, y, reachX, reachY }: Shape): boolean {
    const { size } = this.scene;
    return x - reachX <= SKIN || y - reachY <= SKIN || x + reachX >= size[0] - SKIN || y + reachY >= size[1] - SKIN;
  }

  /** "bounce" and "stop": keeps the whole shape inside. */
  contain(group: Group, row: number): void {
    const bodies = group.table as Bodies;
    if (isAttached(bodies, row)) return;
    const { shape } = this;
    const { size } = this.scene;
    shape.load(bodies, row);
    if (shape.x - shape.reachX <= SKIN) this.press(group, row, shape, ~0);
    if (shape.x + shape.reachX >= size[0] - SKIN) this.press(group, row, shape, ~1);
    if (shape.y - shape.reachY <= SKIN) this.press(group, row, shape, ~2);
    if (shape.y + shape.reachY >= size[1] - SKIN) this.press(group, row, shape, ~3);
    bodies.x.values[row] = shape.x;
    bodies.y.values[row] = shape.y;
  }

  /** Appends the keys of the sides that reach into `box`. */
  search(box: Box, found: IntList): void {
    const { size } = this.scene;
    if (box.minX <= 0) found.push(~0);
    if (box.maxX >= size[0]) found.push(~1);
    if (box.minY <= 0) found.push(~2);
    if (box.maxY >= size[1]) found.push(~3);
  }

  /** Makes `shape` the side with this key. */
  load(shape: Shape, side: number): void {
    const { size } = this.scene;
    shape.setSquare(side === ~1 ? size[0] : 0, side === ~3 ? size[1] : 0, 0);
    shape.type = BORDER;
    shape.cos = INWARD_X[~side];
    shape.sin = INWARD_Y[~side];
  }

  /** Where `shape`, which is the row's, is beyond a side: puts it back, and stops or bounces the row. */
  press(group: Group, row: number, shape: Shape, side: number): void {
    const { scene } = this;
    const bodies = group.table as Bodies;
    const normalX = INWARD_X[~side];
    const normalY = INWARD_Y[~side];
    const inward = normalX + normalY;
    const border = inward > 0 ? 0 : scene.size[normalX === 0 ? 1 : 0];
    const limit = border + inward * shape.support(0 - normalX, 0 - normalY);
    const depth = (limit - (normalX === 0 ? shape.y : shape.x)) * inward;
    if (depth < 0) return;
    if (normalX === 0) shape.y = limit;
    else shape.x = limit;
    bodies.moved(row);
    if (scene.supports(bodies, row, normalX, normalY)) scene.stand(bodies, row, -1);
    const velocity = normalX === 0 ? bodies.vy : bodies.vx;
    const { bounce } = scene;
    bounce.closing = -inward * velocity.values[row & velocity.mask];
    if (bounce.closing <= 0) return;
    bounce.normalX = normalX;
    bounce.normalY = normalY;
    bounce.depth = depth;
    bounce.restitution = group.edges === "bounce" ? (group.restitution ?? 1) : 0;
    bounce.resolve(group, row);
    velocity.vary()[row] = inward * bounce.leaving + 0;
  }

  /** Whether the centre is outside the world, so that "wrap" applies. */
  hasCrossed(bodies: Bodies, row: number): boolean {
    const { size } = this.scene;
    const x = bodies.x.values[row];
    const y = bodies.y.values[row];
    return (x < 0 || y < 0 || x >= size[0] || y >= size[1]) && !isAttached(bodies, row);
  }

  /** Brings a body in on the opposite side, and its path with it. */
  wrap(bodies: Bodies, row: number): void {
    bodies.willJump(row);
    const dx = wrapAxis(bodies.x.values, bodies.fromX.values, row, this.scene.size[0]);
    const dy = wrapAxis(bodies.y.values, bodies.fromY.values, row, this.scene.size[1]);
    bodies.bends.shift(row, dx, dy);
    bodies.moved(row);
  }

  /** "destroy": whether the whole shape is outside, and not on its way in. */
  hasLeft(bodies: Bodies, row: number): boolean {
    const { shape } = this;
    const { size } = this.scene;
    shape.load(bodies, row);
    const gone =
      (shape.dx <= 0 && shape.x + shape.support(1, 0) < 0) ||
      (shape.dy <= 0 && shape.y + shape.support(0, 1) < 0) ||
      (shape.dx >= 0 && shape.x - shape.support(-1, 0) > size[0]) ||
      (shape.dy >= 0 && shape.y - shape.support(0, -1) > size[1]);
    return gone && !isAttached(bodies, row);
  }

  private nextNear(bodies: Bodies, first: number): number {
    const { count, radius, width, height } = bodies;
    const xs = bodies.x.values;
    const ys = bodies.y.values;
    const right = this.scene.size[0];
    const bottom = this.scene.size[1];
    const { values: radii, mask } = radius;
    const boxes = !isRound(bodies);
    const sizeVaries = (mask | width.mask | height.mask) !== 0;
    let reach = FLOAT;
    let row = first;
    for (; row < count; row++) {
      if (sizeVaries || row === first) {
        reach = radii[row & mask] + 2 * SKIN;
        if (boxes) reach += width.values[row & width.mask] + height.values[row & height.mask];
      }
      const x = xs[row];
      const y = ys[row];
      if (x <= reach || y <= reach || x + reach >= right || y + reach >= bottom) break;
    }
    return row;
  }
}

/** Returns how far that moved the path. */
function wrapAxis(position: Float64Array, from: Float64Array, row: number, size: number): number {
  const shift = Math.floor(position[row] / size) * size;
  const wrapped = position[row] - shift;
  // Just below 0, the sum rounds up to the size itself.
  position[row] = wrapped < size ? wrapped : 0;
  const back = wrapped < size ? shift : shift + size;
  from[row] -= back;
  return -back;
}
