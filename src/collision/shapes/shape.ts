import { FLOAT } from "../../math/float.ts";
import { cos, sin } from "../../math/functions.ts";
import type { Rows } from "../bodies.ts";
import type { Bends } from "./bends.ts";
import type { Outline } from "./outline.ts";

export const CIRCLE = 0;
export const BOX = 1;
export const POLYGON = 2;
/** All that lies beyond one side of the world. */
export const BORDER = 3;

/** A body that went further than half its thickness may have crossed something with its centre: it must be swept. */
export function isFast(dx: number, dy: number, halfThickness: number): boolean {
  return dx * dx + dy * dy > halfThickness * halfThickness;
}

/** `isFast` for a row that is a circle. */
export function isFastCircle({ x, y, fromX, fromY, radius }: Rows, row: number): boolean {
  return isFast(x.values[row] - fromX.values[row], y.values[row] - fromY.values[row], radius.values[row & radius.mask]);
}

export function isCircle({ kind, width }: Rows, row: number): boolean {
  return kind.outline === undefined && !(width.values[row & width.mask] > 0);
}

/** Whether every row is known to be a circle. */
export function isRound({ kind, width }: Rows): boolean {
  return kind.outline === undefined && width.mask === 0 && width.values[0] === 0;
}

/** Whether every row is known to be a living circle, and so can be measured with no `Shape` loaded. */
export function isPlain(bodies: Rows): boolean {
  return isRound(bodies) && bodies.dead.length === 0;
}

/** One body's shape and its path in this step, copied out of its table to be measured against another. */
export class Shape {
  type = CIRCLE;
  x = FLOAT;
  y = FLOAT;
  /** How far it has come in this step. */
  dx = FLOAT;
  dy = FLOAT;
  radius = FLOAT;
  halfWidth = FLOAT;
  halfHeight = FLOAT;
  cos = FLOAT;
  sin = FLOAT;
  outline: Outline | undefined = undefined;
  /** Half the size of a rectangle along the axes that holds it, however a polygon or a turned box lies. */
  reachX = FLOAT;
  reachY = FLOAT;
  halfThickness = FLOAT;
  /** See `isFast`. */
  fast = false;
  /** Whether it has turned in this step, and is no circle. */
  turned = false;
  /** For a fast body whose path has bends: its table's, and its row. */
  bends: Bends | undefined = undefined;
  row = 0;

  /** Takes all but the rotation, which costs a sine and a cosine and which the broad phase does without. */
  loadExtent(bodies: Rows, row: number): void {
    const { radius } = bodies;
    const x = bodies.x.values[row];
    const y = bodies.y.values[row];
    const dx = x - bodies.fromX.values[row];
    const dy = y - bodies.fromY.values[row];
    let thinnest = radius.values[row & radius.mask];
    this.x = x;
    this.y = y;
    this.dx = dx;
    this.dy = dy;
    this.radius = this.reachX = this.reachY = thinnest;
    this.type = CIRCLE;
    if (!isCircle(bodies, row)) thinnest = this.loadCorners(bodies, row);
    this.halfThickness = thinnest;
    this.fast = isFast(dx, dy, thinnest);
  }

  /** Returns whether the body is alive. */
  load(bodies: Rows, row: number): boolean {
    this.loadExtent(bodies, row);
    this.bends = this.fast && bodies.bends.has(row) ? bodies.bends : undefined;
    this.row = row;
    this.turned = false;
    if (this.type !== CIRCLE) {
      const angle = bodies.angle.values[row & bodies.angle.mask];
      this.cos = angle === 0 ? 1 : cos(angle);
      this.sin = angle === 0 ? 0 : sin(angle);
      this.turned = angle !== bodies.previousAngle.values[row & bodies.previousAngle.mask];
    }
    return bodies.alive.values[row & bodies.alive.mask] !== 0;
  }

  /** Becomes a circle at rest. */
  setCircle(x: number, y: number, radius: number): void {
    this.type = CIRCLE;
    this.x = x;
    this.y = y;
    this.dx = this.dy = 0;
    this.radius = this.reachX = this.reachY = this.halfThickness = radius;
    this.fast = this.turned = false;
    this.bends = undefined;
  }

  /** Becomes an upright square at rest. */
  setSquare(x: number, y: number, halfSide: number): void {
    this.setCircle(x, y, halfSide);
    this.type = BOX;
    this.halfWidth = this.halfHeight = halfSide;
    this.cos = 1;
    this.sin = 0;
  }

  /** Whether it is a circle, or a box that is not turned. */
  get isUpright(): boolean {
    return this.type === CIRCLE || (this.type === BOX && this.sin === 0 && this.cos === 1);
  }

  /** Whether it has moved or turned in this step. */
  get moves(): boolean {
    return this.dx !== 0 || this.dy !== 0 || this.turned;
  }

  /** How far it extends from its centre in a unit direction. */
  support(x: number, y: number): number {
    if (this.type === CIRCLE) return this.radius;
    const localX = x * this.cos + y * this.sin;
    const localY = y * this.cos - x * this.sin;
    if (this.type !== POLYGON) return Math.abs(localX) * this.halfWidth + Math.abs(localY) * this.halfHeight;
    const corners = (this.outline as Outline).corners;
    let farthest = -1;
    for (let i = 0; i < corners.length; i += 2) {
      const along = corners[i] * localX + corners[i + 1] * localY;
      if (along > farthest) farthest = along;
    }
    return farthest * this.radius;
  }

  /** Returns half the thickness. */
  private loadCorners({ kind, width, height, angle }: Rows, row: number): number {
    if (kind.outline !== undefined) {
      this.type = POLYGON;
      this.outline = kind.outline;
      return this.radius * kind.outline.thinnest;
    }
    const halfWidth = width.values[row & width.mask] / 2;
    const halfHeight = height.values[row & height.mask] / 2;
    this.type = BOX;
    this.reachX = this.halfWidth = halfWidth;
    this.reachY = this.halfHeight = halfHeight;
    if (angle.values[row & angle.mask] !== 0) {
      this.reachX = this.reachY = Math.sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
    }
    return Math.min(halfWidth, halfHeight);
  }
}
