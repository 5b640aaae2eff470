import { groupOf, keyOf, read, rowOf } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import type { Shape } from "../shapes/shape.ts";
import { Squeeze } from "./crushing.ts";
import { type Edges, isContained } from "./edges.ts";
import { isCrushed, type Scene } from "./scene.ts";
import { WallTouch } from "./wall-touch.ts";
import { WayOut } from "./way-out.ts";
import { Waypoint } from "./waypoint.ts";

/** How many walls a body may slide along in one step, and how many it may be lifted out of. */
const MAX_TURNS = 4;
/** No wall. The sides of the world have the keys from -1 to -4. */
const NONE = -5;

/**
 * One body's way through its walls, from a point that is known to be on the right side of them all to where `body` is.
 * So whatever has pushed the body since, a crowd or a piston, it cannot end up beyond a wall that stands still.
 */
export class Journey {
  /** The caller loads it, and finds it where the journey ended. */
  readonly body: Shape;
  readonly squeeze = new Squeeze();
  /** A wall has moved the body, other than by stopping it. */
  shoved = false;
  /** It could not be lifted out of every wall that stands still. */
  stuck = false;
  private readonly scene: Scene;
  private readonly edges: Edges;
  private readonly wayOut: WayOut;
  private readonly wallTouch: WallTouch;
  private readonly meeting = new Meeting();
  private readonly nearby = new Nearby();
  /** Where what remains of the path starts. */
  private readonly start = new Waypoint();
  /** The last such point before a shove, which may have gone through a wall. */
  private readonly safe = new Waypoint();
  private group!: Group;
  private key = 0;
  /** It began the journey with a wall inside it. */
  private crushed = false;
  /** Walls that move are left out, as those that stand still have the last word. */
  private stillOnly = false;
  /** It has bounced, and so keeps its velocity even in a wedge. */
  private bounced = false;
  private metEdge = false;
  /** Whether `findDeepest` came on any wall that the body lies against or in. */
  private touches = false;

  constructor(scene: Scene, edges: Edges) {
    this.scene = scene;
    this.edges = edges;
    this.wayOut = new WayOut(scene, edges);
    this.wallTouch = new WallTouch(scene);
    this.body = this.meeting.a;
  }

  /** Looks along the body's path, and returns whether there is anything to make a journey for. */
  begin(group: Group, row: number, walls: readonly Group[]): boolean {
    this.start.resume(group.table as Bodies, row);
    this.nearby.alongLine(this.start, this.body, walls);
    return this.nearby.length > 0 || (this.body.fast && isContained(group));
  }

  /** After `begin`: stops, slides or bounces the body, and records its contacts with `walls`. */
  make(group: Group, row: number, walls: readonly Group[]): void {
    this.group = group;
    this.key = keyOf(group.number, row);
    this.stillOnly = this.crushed = isCrushed(group.table as Bodies, row);
    this.shoved = this.stuck = this.bounced = this.metEdge = this.squeeze.pressed = false;
    this.sift();
    this.safe.copy(this.start);
    this.travel(walls);
    if (this.shoved) {
      // The last word goes to the walls that stand still.
      this.stillOnly = true;
      this.start.copy(this.safe);
      this.gather(walls);
      this.travel(walls);
    }
  }

  private travel(walls: readonly Group[]): void {
    const { body, start } = this;
    const wishX = body.x - start.x;
    const wishY = body.y - start.y;
    for (let turn = 0; this.slide(); turn++) {
      // In a wedge, each wall turns it back against the other. Going on would make it rock from side to side. An edge
      // sets a position outright, so what it leaves of the path may be mere rounding.
      const turnedBack = (body.x - start.x) * wishX + (body.y - start.y) * wishY < (this.metEdge ? -SKIN / 100 : 0);
      const wedged = turn === MAX_TURNS || (turn > 0 && turnedBack && !this.shoved);
      if (wedged) this.halt();
      this.gather(walls);
      if (wedged) break;
    }
    this.liftOut(walls);
    if (this.touches) this.rest();
  }

  /** Leaves the body at the last point that it reached. */
  private halt(): void {
    const bodies = this.group.table as Bodies;
    this.body.x = this.start.x;
    this.body.y = this.start.y;
    this.stillOnly ||= this.squeeze.crushes;
    if (this.bounced || this.shoved) return;
    bodies.vx.vary()[rowOf(this.key)] = 0;
    bodies.vy.vary()[rowOf(this.key)] = 0;
    bodies.moved(rowOf(this.key));
  }

  private gather(walls: readonly Group[]): void {
    this.nearby.alongLine(this.start, this.body, walls);
    this.sift();
  }

  /** Leaves the walls that block the body, by key, so that ties do not depend on the index, and adds the edges. */
  private sift(): void {
    const { nearby, group, body } = this;
    nearby.sort();
    if (group.choosy || this.crushed) {
      const { items, length } = nearby;
      nearby.length = 0;
      for (let i = 0; i < length; i++) if (this.load(items[i]) && this.heeds(items[i])) nearby.push(items[i]);
    }
    // With nothing else near, an edge needs no sweep, unless the path itself matters.
    if ((nearby.length > 0 || body.fast) && isContained(group)) this.edges.search(nearby.box, nearby);
  }

  /** For the wall just loaded. A crushed body is not moved by the walls that it began in. */
  private heeds(wall: number): boolean {
    if (this.crushed) this.meeting.measureAtStart();
    return !(this.crushed && this.meeting.gap < -SKIN) && this.scene.wants(this.key, wall);
  }

  private load(wall: number): boolean {
    const shape = this.meeting.b;
    if (wall < 0) this.edges.load(shape, wall);
    return wall < 0 || (this.scene.load(shape, wall) && !(this.stillOnly && shape.moves));
  }

  private isOneWay(wall: number): boolean {
    return wall >= 0 && this.scene.groups[groupOf(wall)].oneWay;
  }

  /** Whether the wall has a side that blocks along the normal just measured. */
  private faces(wall: number): boolean {
    const { normalX, normalY, gap } = this.meeting;
    return !this.isOneWay(wall) || (this.scene.upness(normalX, normalY) > 0.5 && gap > -2 * SKIN);
  }

  private sweep(wall: number): boolean {
    const { meeting, start } = this;
    const { a, b } = meeting;
    if (!this.load(wall)) return false;
    meeting.x = start.x - (b.x - b.dx * start.remaining);
    meeting.y = start.y - (b.y - b.dy * start.remaining);
    meeting.dx = a.x - b.x - meeting.x;
    meeting.dy = a.y - b.y - meeting.y;
    return meeting.sweep(SKIN) && meeting.closing > 0 && this.faces(wall);
  }

  /** Goes to the first wall on the path, and bends the rest of the path along it. Returns whether there was one. */
  private slide(): boolean {
    const { meeting, nearby, start } = this;
    let first = NONE;
    let earliest = Infinity;
    for (let i = 0; i < nearby.length; i++) {
      if (!this.sweep(nearby.items[i])) continue;
      // Of walls that it began in, the deepest comes first; and a side comes before a corner that is as near.
      const rank = meeting.sunkTime === 0 ? meeting.gap : meeting.sunkTime + (meeting.cornerToCorner() ? 1e-9 : 0);
      if (rank >= earliest) continue;
      earliest = rank;
      first = nearby.items[i];
    }
    if (first === NONE) return false;
    this.sweep(first);
    const { a, b, time, normalX, normalY } = meeting;
    const sunk = meeting.sunkTime === 0 ? meeting.gap : 0;
    start.x += (a.x - start.x) * time - normalX * sunk;
    start.y += (a.y - start.y) * time - normalY * sunk;
    start.remaining *= 1 - time;
    if (!this.shoved && sunk === 0) this.safe.copy(start);
    this.shoved ||= sunk < 0 || b.dx !== 0 || b.dy !== 0;
    meeting.measureAlongNormal();
    // A body that runs along a floor meets it at once and barely turns.
    const hits = a.fast && (start.time > SKIN || meeting.gap < -a.halfThickness);
    if (hits) this.bend();
    meeting.time = hits ? start.time : 1;
    this.pushOut(first);
    return true;
  }

  private bend(): void {
    const bodies = this.group.table as Bodies;
    const row = rowOf(this.key);
    bodies.bends.add(row, this.start, read(bodies.vx, row), read(bodies.vy, row));
  }

  /** Takes the body out of the walls that it is in, the deepest first, as after a spawn or a turn. */
  private liftOut(walls: readonly Group[]): void {
    const { meeting } = this;
    let wall = this.findDeepest();
    for (let turn = 0; turn < MAX_TURNS && wall !== NONE; turn++) {
      this.load(wall);
      meeting.measureNow();
      meeting.time = 1;
      this.shoved = true;
      this.pushOut(wall);
      this.gather(walls);
      wall = this.findDeepest();
    }
    this.stuck = wall !== NONE && (!this.stillOnly || this.crushed || !this.wayOut.take(this.body, this.key, walls));
    if (wall !== NONE && !this.stuck) this.gather(walls);
  }

  private findDeepest(): number {
    const { meeting, nearby } = this;
    let deepest = NONE;
    let gap = -SKIN;
    this.touches = false;
    for (let i = 0; i < nearby.length; i++) {
      const wall = nearby.items[i];
      if (!this.load(wall)) continue;
      meeting.measureNow();
      this.touches ||= meeting.gap < SKIN;
      if (meeting.gap >= gap || !this.faces(wall)) continue;
      gap = meeting.gap;
      deepest = wall;
    }
    return deepest;
  }

  /** Lying against a wall is a contact too. */
  private rest(): void {
    const { meeting, nearby } = this;
    meeting.time = 1;
    for (let i = 0; i < nearby.length; i++) {
      const wall = nearby.items[i];
      if (wall < 0 || !this.load(wall)) continue;
      meeting.measureNow();
      if (meeting.gap < SKIN && this.faces(wall) && !meeting.cornerToCorner()) this.touch(wall);
    }
  }

  private pushOut(wall: number): void {
    const { meeting, group } = this;
    const { a, b, gap, normalX, normalY } = meeting;
    this.squeeze.add(meeting, b.moves && !this.isOneWay(wall));
    if (wall < 0) {
      this.edges.press(group, rowOf(this.key), a, wall);
      this.metEdge = true;
      this.bounced ||= group.edges === "bounce";
      return;
    }
    a.x -= normalX * gap;
    a.y -= normalY * gap;
    this.touch(wall);
  }

  private touch(wall: number): void {
    if (this.wallTouch.apply(this.meeting, this.key, wall)) this.bounced = true;
  }
}
