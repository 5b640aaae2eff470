import { FLOAT } from "../../math/float.ts";
import { Leg } from "./leg.ts";
import type { Outline } from "./outline.ts";
import { BORDER, BOX, CIRCLE, isFast, POLYGON, Shape } from "./shape.ts";

/** Shapes closer than this rest on each other, and shapes that overlap by less than half of it slide past. */
export const SKIN = 1e-6;

/**
 * The narrow phase: two shapes, and what is found out about them.
 *
 * Everything follows from one measurement, the widest gap along any separating axis. Overlap is a negative gap, and a
 * sweep is Newton's method on the gap over time. That gap is convex in time, so the method never steps past a hit.
 */
export class Meeting {
  readonly a = new Shape();
  readonly b = new Shape();
  /** The position of a, seen from b, at which to measure. */
  x = FLOAT;
  y = FLOAT;
  /** How a moves, seen from b, for a sweep. */
  dx = FLOAT;
  dy = FLOAT;
  /** The distance between the shapes along the normal; negative where they overlap. */
  gap = FLOAT;
  /** The unit normal, pointing at a. */
  normalX = FLOAT;
  normalY = FLOAT;
  /** The share of the sweep at which they first touch. */
  time = FLOAT;
  /** The share of the sweep at which they had sunk in far enough to count as a hit: 0 if they began so. */
  sunkTime = FLOAT;
  private readonly legA = new Leg();
  private readonly legB = new Leg();

  /** How far the sweep goes against the normal. */
  get closing(): number {
    return -(this.dx * this.normalX + this.dy * this.normalY);
  }

  /** The overlap at which two solids are half way to each other's centres. Much further, and they might change sides. */
  get deepest(): number {
    return (this.a.halfThickness + this.b.halfThickness) / 2;
  }

  get tooDeep(): boolean {
    return this.gap < -this.deepest;
  }

  /** Measures them where they began the step. */
  measureAtStart(): void {
    const { a, b } = this;
    this.x = a.x - a.dx - (b.x - b.dx);
    this.y = a.y - a.dy - (b.y - b.dy);
    this.measure();
  }

  /** Measures them where they stand. */
  measureNow(): void {
    this.x = this.a.x - this.b.x;
    this.y = this.a.y - this.b.y;
    this.measure();
  }

  /** Keeps the normal, and sets the gap to what it is along that normal where they stand. */
  measureAlongNormal(): void {
    this.x = this.a.x - this.b.x;
    this.y = this.a.y - this.b.y;
    this.gap = this.gapAlong(this.normalX, this.normalY);
  }

  /**
   * Whether a, going from (x, y) by (dx, dy), sinks `sink` deep into b. Bodies must sink by SKIN, which lets them slide
   * along a floor and over its seams; a ray need not sink at all, or it would slip through a seam.
   */
  sweep(sink: number): boolean {
    const { x, y } = this;
    let sunkTime = 0;
    this.time = 0;
    for (let round = 0; round < 40; round++) {
      const { normalX, normalY } = this;
      this.measure();
      if (this.gap <= SKIN / 2 - sink) {
        // At a corner two sides are equally near. The one that was being approached is the one that was hit.
        if (round > 0 && this.closing <= 0) {
          this.normalX = normalX;
          this.normalY = normalY;
        }
        this.sunkTime = sunkTime;
        return true;
      }
      const closing = this.closing;
      if (closing <= 0) return false;
      this.time = Math.max(0, sunkTime + this.gap / closing);
      sunkTime += (this.gap + sink) / closing;
      if (sunkTime > 1) return false;
      this.x = x + this.dx * sunkTime;
      this.y = y + this.dy * sunkTime;
    }
    return false;
  }

  /**
   * Whether they came within `margin` of each other in this step, along their paths if either is fast. `time` is then
   * below 1 for a hit on the way, and the gap is the one along the normal where they stand.
   */
  meet(margin: number): boolean {
    const { a, b } = this;
    if ((a.fast || b.fast) && this.sweepPaths(a.fast, b.fast)) {
      this.measureAlongNormal();
      return true;
    }
    this.time = 1;
    this.measureNow();
    return this.gap < margin;
  }

  /** Measures two solids where they stand, but from the side that one came from if it has gone far into the other. */
  measureSolids(): void {
    const { a, b } = this;
    const mayCross = isFast(a.dx - b.dx, a.dy - b.dy, this.deepest);
    if (mayCross && this.sweepPaths(true, true) && !this.tooDeep) {
      this.measureAlongNormal();
      if (this.tooDeep) return;
    }
    this.measureNow();
  }

  /** Whether, as last measured, they meet only corner to corner, as a box on one tile meets the next. */
  cornerToCorner(): boolean {
    const { normalX, normalY } = this;
    const pointed = this.a.type !== CIRCLE && this.b.type !== CIRCLE && this.b.type !== BORDER;
    return pointed && Math.max(this.gapAlong(normalY, -normalX), this.gapAlong(-normalY, normalX)) > -2 * SKIN;
  }

  /** Measures two circles of these radii, with a at (x, y) seen from b. It needs neither shape loaded. */
  measureCircles(x: number, y: number, radiusA: number, radiusB: number): void {
    const distance = Math.sqrt(x * x + y * y);
    this.gap = distance - radiusA - radiusB;
    this.normalX = distance > 0 ? x / distance : 0;
    this.normalY = distance > 0 ? y / distance : -1;
  }

  /** Sweeps one along the other's path. A shape that is not to move stands where it ended. */
  private sweepPaths(aMoves: boolean, bMoves: boolean): boolean {
    const { a, b, legA, legB } = this;
    if (a.bends === undefined && b.bends === undefined) {
      this.dx = (aMoves ? a.dx : 0) - (bMoves ? b.dx : 0);
      this.dy = (aMoves ? a.dy : 0) - (bMoves ? b.dy : 0);
      this.x = a.x - b.x - this.dx;
      this.y = a.y - b.y - this.dy;
      return this.sweep(SKIN);
    }
    for (let time = 0, until = 0; time < 1; time = until) {
      legA.take(a, aMoves ? time : 1);
      legB.take(b, bMoves ? time : 1);
      until = Math.min(legA.until, legB.until);
      this.x = legA.x - legB.x;
      this.y = legA.y - legB.y;
      this.dx = (legA.speedX - legB.speedX) * (until - time);
      this.dy = (legA.speedY - legB.speedY) * (until - time);
      if (!this.sweep(SKIN)) continue;
      this.time = time + this.time * (until - time);
      return true;
    }
    return false;
  }

  private measure(): void {
    const { a, b } = this;
    if (a.type === CIRCLE && b.type === CIRCLE) this.measureCircles(this.x, this.y, a.radius, b.radius);
    else if (a.isUpright && b.isUpright) this.measureUpright();
    else this.measureSides();
  }

  /** What `measureSides` comes to for the commonest pairs, bit for bit. */
  private measureUpright(): void {
    const { a, b, x, y } = this;
    const across = Math.abs(x) - a.reachX - b.reachX;
    const down = Math.abs(y) - a.reachY - b.reachY;
    const sideways = across > down;
    const sign = (sideways ? x : y) > 0 ? 1 : -1;
    this.gap = sideways ? across : down;
    this.normalX = sideways ? sign : -0 * sign;
    this.normalY = sideways ? 0 * sign : sign;
    const box = a.type === BOX ? a : b;
    // A corner is nearest only to a circle whose centre is beyond both of its sides.
    if (a.type !== b.type && Math.abs(x) > box.halfWidth && Math.abs(y) > box.halfHeight)
      this.tryNearestCorner(box, box === b ? 1 : -1);
  }

  private measureSides(): void {
    const { a, b } = this;
    this.gap = -Infinity;
    if (b.type === BORDER) {
      this.tryAxis(b.cos, b.sin);
      return;
    }
    if (b.type !== CIRCLE) this.trySides(b, 1);
    // Boxes that lie alike have the same axes.
    const alike = a.type === BOX && b.type === BOX && a.sin === b.sin && a.cos === b.cos;
    if (a.type !== CIRCLE && !alike) this.trySides(a, -1);
    if (a.type === CIRCLE) this.tryNearestCorner(b, 1);
    if (b.type === CIRCLE) this.tryNearestCorner(a, -1);
  }

  /** `sign` turns the shape's outward normals so that they point at a. */
  private trySides(shape: Shape, sign: number): void {
    const { cos, sin } = shape;
    if (shape.type === BOX) {
      const down = this.y * cos - this.x * sin > 0 ? 1 : -1;
      this.tryAxis(-sin * down, cos * down);
      const right = this.x * cos + this.y * sin > 0 ? 1 : -1;
      this.tryAxis(cos * right, sin * right);
      // A polygon need not lie on the side where its centre is.
      if (this.a.type !== POLYGON && this.b.type !== POLYGON) return;
      this.tryAxis(sin * down, -cos * down);
      this.tryAxis(-cos * right, -sin * right);
      return;
    }
    const normals = (shape.outline as Outline).normals;
    for (let i = 0; i < normals.length; i += 2) {
      this.tryAxis(sign * (normals[i] * cos - normals[i + 1] * sin), sign * (normals[i] * sin + normals[i + 1] * cos));
    }
  }

  /** A circle has one axis of its own: the one through the other shape's nearest corner. */
  private tryNearestCorner(shape: Shape, sign: number): void {
    const { cos, sin } = shape;
    const centreX = sign * (this.x * cos + this.y * sin);
    const centreY = sign * (this.y * cos - this.x * sin);
    let awayX = centreX - (centreX > 0 ? shape.halfWidth : -shape.halfWidth);
    let awayY = centreY - (centreY > 0 ? shape.halfHeight : -shape.halfHeight);
    if (shape.type !== BOX) {
      const corners = (shape.outline as Outline).corners;
      awayX = awayY = Infinity;
      for (let i = 0; i < corners.length; i += 2) {
        const x = centreX - corners[i] * shape.radius;
        const y = centreY - corners[i + 1] * shape.radius;
        if (x * x + y * y < awayX * awayX + awayY * awayY) {
          awayX = x;
          awayY = y;
        }
      }
    }
    const distance = sign * Math.sqrt(awayX * awayX + awayY * awayY);
    // A side wins a near tie, or a circle on a floor of tiles would feel every seam as a faint bump.
    if (distance === 0) return;
    this.tryAxis((awayX * cos - awayY * sin) / distance, (awayX * sin + awayY * cos) / distance, 2 * SKIN);
  }

  private tryAxis(x: number, y: number, lead = 0): void {
    const gap = this.gapAlong(x, y);
    if (gap <= this.gap + lead) return;
    this.gap = gap;
    this.normalX = x;
    this.normalY = y;
  }

  private gapAlong(x: number, y: number): number {
    return this.x * x + this.y * y - this.a.support(-x, -y) - this.b.support(x, y);
  }
}
