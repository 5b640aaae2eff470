import { groupOf, read, rowOf } from "../bodies.ts";
import type { Bodies } from "../group.ts";
import { VX, VY } from "../shapes/bends.ts";
import { Leg } from "../shapes/leg.ts";
import { type Meeting, SKIN } from "../shapes/meeting.ts";
import type { Shape } from "../shapes/shape.ts";
import { DOUBTFUL, FOR_A, FOR_B, MUTUAL } from "./contacts.ts";
import type { Movers } from "./movers.ts";
import { Overlaps } from "./overlaps.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";

/** One pass over the contacts between bodies that are solid to each other, in which each pair shares a push by mass. */
export class Pushing {
  private readonly scene: Scene;
  private readonly pushed: Pushed;
  private readonly overlaps: Overlaps;
  private readonly meeting: Meeting;
  private readonly leg = new Leg();

  constructor(scene: Scene, pushed: Pushed) {
    this.scene = scene;
    this.pushed = pushed;
    this.overlaps = new Overlaps(scene, pushed);
    this.meeting = this.overlaps.meeting;
  }

  /** Takes the sorted contacts: hits on the way by time, since each may spare what lies behind it, then the rest. */
  respond(): void {
    const { swept, order, flags, time, count } = this.scene.contacts;
    for (let i = 0; i < swept.length; i++) if (flags[swept.items[i]] & MUTUAL) this.resolveHit(swept.items[i]);
    for (let i = 0; i < count; i++) if (flags[order[i]] & MUTUAL && time[order[i]] >= 1) this.resolve(order[i]);
  }

  private resolveHit(contact: number): void {
    const { meeting, scene } = this;
    const { a, b, flags } = scene.contacts;
    scene.load(meeting.a, a[contact]);
    scene.load(meeting.b, b[contact]);
    // Where a body goes after a hit is not known until that push has been passed on, which will find what it meets.
    if (this.wasDeflected(a[contact]) || this.wasDeflected(b[contact])) this.postpone(contact);
    else if (!this.isOutdated(contact)) this.recall(contact);
    else if (!meeting.meet(SKIN)) flags[contact] ^= MUTUAL | DOUBTFUL;
    if (!(flags[contact] & MUTUAL) || meeting.gap >= SKIN) return;
    if (flags[contact] & FOR_A) this.deflect(a[contact], meeting.a);
    if (flags[contact] & FOR_B) this.deflect(b[contact], meeting.b);
    this.separate(a[contact], b[contact], flags[contact]);
  }

  private resolve(contact: number): void {
    const { meeting, scene } = this;
    const { a, b, flags } = scene.contacts;
    if (this.isOutdated(contact)) this.overlaps.measure(a[contact], b[contact]);
    else this.recall(contact);
    if (meeting.gap < SKIN) this.separate(a[contact], b[contact], flags[contact]);
  }

  /** Whether one of the two has been pushed since the contact was found. */
  private isOutdated(contact: number): boolean {
    const { a, b } = this.scene.contacts;
    return this.pushed.placeOf(a[contact]) >= 0 || this.pushed.placeOf(b[contact]) >= 0;
  }

  private wasDeflected(key: number): boolean {
    return this.pushed.placeOf(key) >= 0 && this.scene.tableOf(key).bends.has(rowOf(key));
  }

  /** Leaves a hit unresolved. One that is not straight ahead still shows that the two are in a crowd. */
  private postpone(contact: number): void {
    const { pushed, scene } = this;
    const { a, b, flags, normalX, normalY } = scene.contacts;
    const dx = this.meeting.a.dx - this.meeting.b.dx;
    const dy = this.meeting.a.dy - this.meeting.b.dy;
    flags[contact] ^= MUTUAL | DOUBTFUL;
    if (
      Math.abs(dx * normalY[contact] - dy * normalX[contact]) <=
      Math.abs(dx * normalX[contact] + dy * normalY[contact]) / 4
    )
      return;
    if (pushed.placeOf(a[contact]) >= 0) pushed.partners[pushed.placeOf(a[contact])]++;
    if (pushed.placeOf(b[contact]) >= 0) pushed.partners[pushed.placeOf(b[contact])]++;
  }

  private recall(contact: number): void {
    const { meeting } = this;
    const { contacts } = this.scene;
    meeting.gap = -contacts.depth[contact];
    meeting.normalX = contacts.normalX[contact];
    meeting.normalY = contacts.normalY[contact];
    meeting.time = contacts.time[contact];
  }

  /** Bends a fast body's path at the hit. It never reached the walls beyond, so it gets back what they took. */
  private deflect(key: number, shape: Shape): void {
    const bodies = this.scene.tableOf(key);
    const row = rowOf(key);
    const { bends, vx, vy } = bodies;
    const { time } = this.meeting;
    // After one push, its path is not known to be clear of walls.
    if (
      !shape.fast ||
      time >= 1 ||
      this.pushed.movers[groupOf(key)].lightness(row) === 0 ||
      this.pushed.placeOf(key) >= 0
    )
      return;
    // A runner meets what it stands on at once, and barely turns.
    if (time <= SKIN && this.meeting.gap >= -shape.halfThickness) return;
    const leg = this.leg.take(shape, time);
    const place = this.pushed.add(key);
    const passed = bends.countUpTo(row, time);
    if (passed < bends.count(row)) {
      const later = bends.placeOf(row, passed);
      bodies.x.values[row] = shape.x = leg.x + leg.speedX * (1 - time);
      bodies.y.values[row] = shape.y = leg.y + leg.speedY * (1 - time);
      this.meeting.measureAlongNormal();
      vx.vary()[row] = bends.points[later + VX];
      vy.vary()[row] = bends.points[later + VY];
      if (isGrounded(bodies, row)) bodies.ground.vary()[row] = 0;
    }
    bends.add(row, leg, read(vx, row), read(vy, row));
    this.pushed.bends[place] = bends.count(row);
  }

  private separate(keyA: number, keyB: number, flags: number): void {
    const { scene, meeting, pushed } = this;
    const a = pushed.movers[groupOf(keyA)];
    const b = pushed.movers[groupOf(keyB)];
    const rowA = rowOf(keyA);
    const rowB = rowOf(keyB);
    if (a.xs[rowA] === b.xs[rowB] && this.areOnOnePoint(a, rowA, b, rowB)) this.scatter(rowA, rowB);
    const { normalX, normalY } = meeting;
    const closing = (b.vxs[rowB] - a.vxs[rowA]) * normalX + (b.vys[rowB] - a.vys[rowA]) * normalY;
    const { bounce } = scene;
    bounce.closing = closing;
    bounce.take(meeting, a.group, b.group);
    bounce.leaving = 0;
    if (bounce.restitution > 0) bounce.resolve(a.group, rowA, b.group, rowB);

    const aOnB = scene.supports(a.bodies, rowA, normalX, normalY);
    const bOnA = scene.supports(b.bodies, rowB, -normalX, -normalY);
    let lightA = flags & FOR_A ? a.lightness(rowA) : 0;
    let lightB = flags & FOR_B ? b.lightness(rowB) : 0;
    // What stands on the ground does not give way to a weight from above, or a hero would sink into a crate. In a
    // bounce it does: as an immovable bat it would add energy.
    const weighs = scene.hasGravity && bounce.leaving === 0;
    if (weighs && aOnB && lightA > 0 && isGrounded(b.bodies, rowB)) lightB = 0;
    if (weighs && bOnA && lightB > 0 && isGrounded(a.bodies, rowA)) lightA = 0;
    if (lightA + lightB === 0) return;
    const shareA = lightA / (lightA + lightB);
    const shareB = lightB / (lightA + lightB);

    const { depth } = bounce;
    if (lightA > 0) {
      const place = a.places[rowA] > 0 ? a.places[rowA] - 1 : pushed.add(keyA);
      pushed.partners[place]++;
      pushed.lengths[place] += depth * shareA;
    }
    if (lightB > 0) {
      const place = b.places[rowB] > 0 ? b.places[rowB] - 1 : pushed.add(keyB);
      pushed.partners[place]++;
      pushed.lengths[place] += depth * shareB;
    }
    a.xs[rowA] += normalX * depth * shareA;
    a.ys[rowA] += normalY * depth * shareA;
    b.xs[rowB] -= normalX * depth * shareB;
    b.ys[rowB] -= normalY * depth * shareB;

    if (closing > 0) {
      const change = closing + bounce.leaving;
      a.vxs[rowA] += normalX * change * shareA;
      a.vys[rowA] += normalY * change * shareA;
      b.vxs[rowB] -= normalX * change * shareB;
      b.vys[rowB] -= normalY * change * shareB;
    }

    if (lightA > 0 && aOnB) scene.stand(a.bodies, rowA, keyB);
    if (lightB > 0 && bOnA) scene.stand(b.bodies, rowB, keyA);
  }

  private areOnOnePoint(a: Movers, rowA: number, b: Movers, rowB: number): boolean {
    const began = a.fromXs[rowA] === b.fromXs[rowB] && a.fromYs[rowA] === b.fromYs[rowB];
    return began && a.xs[rowA] === b.xs[rowB] && a.ys[rowA] === b.ys[rowB];
  }

  /** Bodies on one point have no normal. Giving all the same one would string a crowd out along a line. */
  private scatter(rowA: number, rowB: number): void {
    const x = ((rowA * 7 + rowB * 3) % 16) - 7.5;
    const y = ((rowA * 5 + rowB * 11) % 14) - 6.5;
    const length = Math.sqrt(x * x + y * y);
    this.meeting.normalX = x / length;
    this.meeting.normalY = y / length;
  }
}

/** Whether this step has found it something to stand on. */
function isGrounded({ ground }: Bodies, row: number): boolean {
  return ground.values[row & ground.mask] !== 0;
}
