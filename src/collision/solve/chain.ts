import { FLOAT } from "../../math/float.ts";
import { groupOf, read, rowOf } from "../bodies.ts";
import { IntList, resized, roomFor } from "../int-list.ts";
import { SKIN } from "../shapes/meeting.ts";
import { LEAST_WAY } from "./crushing.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";
import type { Walls } from "./walls.ts";

/**
 * Bodies that push each other in one direction, and move along it as one. A member's position is brought up to date
 * only when it is looked at, so a chain of any length takes in one more body at no extra cost.
 */
export class Chain {
  readonly keys = new IntList();
  /** The direction, as a unit vector. */
  axisX = FLOAT;
  axisY = FLOAT;
  /** Walls that stand still have left it no room. */
  jammed = false;
  private readonly scene: Scene;
  private readonly walls: Walls;
  private readonly pushed: Pushed;
  private mass = FLOAT;
  /** How far it has moved along the axis, and the bounds that what does not yield has set to that. */
  private shift = FLOAT;
  private least = FLOAT;
  private most = FLOAT;
  /** The speed along the axis of the members that ran into each other without a bounce, and their mass. */
  private speed = FLOAT;
  private movingMass = FLOAT;
  /** Counts the changes to the shift and the speed. */
  private version = 0;
  /** By member: the shift that its position has, the version at which it was last held, and whether it has the speed. */
  private shifts = new Float64Array(0);
  private versions = new Int32Array(0);
  private hasSpeed = new Uint8Array(0);

  constructor(scene: Scene, walls: Walls, pushed: Pushed) {
    this.scene = scene;
    this.walls = walls;
    this.pushed = pushed;
  }

  /** Starts anew, with one body. The axis must have been set. */
  begin(key: number): void {
    this.keys.length = this.shift = this.version = 0;
    this.least = -Infinity;
    this.most = Infinity;
    this.jammed = false;
    this.mass = this.movingMass = this.massOf(key);
    this.speed = this.speedOf(key);
    this.enrol(key, true);
  }

  /** Takes in a body that a member overlaps. To part them, the chain alone would have to go `way` along the axis. */
  join(member: number, key: number, way: number, drags: boolean): void {
    const mass = drags ? this.massOf(key) : 0;
    const before = this.shift;
    this.moveTo(before + (way * mass) / (this.mass + mass));
    this.mass += mass;
    const bodies = this.scene.tableOf(key);
    this.pushed.add(key);
    bodies.x.values[rowOf(key)] += this.axisX * (this.shift - before - way);
    bodies.y.values[rowOf(key)] += this.axisY * (this.shift - before - way);
    const closes = this.closesOn(member, key, way);
    if (closes) this.setSpeed(this.speed + ((this.speedOf(key) - this.speed) * mass) / (this.movingMass + mass));
    if (closes) this.movingMass += mass;
    this.enrol(key, closes);
  }

  /** Backs away, by `way`, from a body that does not yield. */
  recoil(member: number, key: number, way: number): void {
    const wanted = this.shift + way;
    if (wanted < this.least - SKIN || wanted > this.most + SKIN) return;
    this.bound(wanted);
    if (this.closesOn(member, key, way)) this.setSpeed(this.speedOf(key));
  }

  /** Whether the chain has changed since a member was last held to its walls. */
  isStale(member: number): boolean {
    return this.versions[member] !== this.version;
  }

  /** Gives a member the chain's shift and speed. */
  update(member: number): void {
    const key = this.keys.items[member];
    const bodies = this.scene.tableOf(key);
    const row = rowOf(key);
    const way = this.shift - this.shifts[member];
    const gain = this.hasSpeed[member] ? this.speed - this.speedOf(key) : 0;
    this.shifts[member] = this.shift;
    bodies.x.values[row] += this.axisX * way;
    bodies.y.values[row] += this.axisY * way;
    bodies.vx.vary()[row] += this.axisX * gain;
    bodies.vy.vary()[row] += this.axisY * gain;
    bodies.moved(row);
  }

  /** Holds a member to its walls. What they do to it along the axis, they do to the chain. */
  hold(member: number): void {
    const key = this.keys.items[member];
    const bodies = this.scene.tableOf(key);
    const row = rowOf(key);
    this.update(member);
    const x = bodies.x.values[row];
    const y = bodies.y.values[row];
    this.pushed.hold(key);
    const dx = bodies.x.values[row] - x;
    const dy = bodies.y.values[row] - y;
    const way = dx * this.axisX + dy * this.axisY;
    const wanted = this.shift + way;
    if (Math.abs(way) > SKIN) {
      this.shifts[member] = wanted;
      // A wall at a slant only turns the chain aside.
      if (this.walls.pressed || way * way < (1 - LEAST_WAY) * (dx * dx + dy * dy)) this.moveTo(wanted);
      else this.bound(wanted);
      if (this.walls.pressed && Math.abs(wanted - this.shift) > SKIN) this.crush(member, Math.sign(way));
    }
    if (this.hasSpeed[member]) this.setSpeed(this.speedOf(key));
    this.shifts[member] = this.shift;
    this.versions[member] = this.version;
  }

  /** A moving wall drives a member on, and the chain has nowhere to go. */
  private crush(member: number, side: number): void {
    const key = this.keys.items[member];
    this.hasSpeed[member] = 0;
    this.update(member);
    this.walls.crushing.set(this.scene.tableOf(key), rowOf(key), side * this.axisX, side * this.axisY);
    this.pushed.hold(key);
    this.setSpeed(0);
  }

  private enrol(key: number, hasSpeed: boolean): void {
    const member = this.keys.length;
    if (member === this.shifts.length) {
      this.shifts = resized(this.shifts, roomFor(member));
      this.versions = resized(this.versions, roomFor(member));
      this.hasSpeed = resized(this.hasSpeed, roomFor(member));
    }
    this.keys.push(key);
    this.shifts[member] = this.shift;
    this.versions[member] = -1;
    this.hasSpeed[member] = +hasSpeed;
  }

  /** Moves to `shift`, and never back from there. */
  private bound(shift: number): void {
    if (shift > this.shift) this.least = shift;
    else this.most = shift;
    this.jammed ||= this.least > this.most + SKIN;
    this.moveTo(shift);
  }

  private moveTo(wanted: number): void {
    const shift = Math.min(this.most, Math.max(this.least, wanted));
    if (shift !== this.shift) this.version++;
    this.shift = shift;
  }

  private setSpeed(speed: number): void {
    if (Math.abs(speed - this.speed) > SKIN) this.version++;
    this.speed = speed;
  }

  /** Whether the chain runs into a body, through a member, with no bounce. Bounces are left to the next step. */
  private closesOn(member: number, key: number, way: number): boolean {
    const { groups } = this.scene;
    const bounces = groups[groupOf(key)].restitution || groups[groupOf(this.keys.items[member])].restitution;
    return !bounces && this.hasSpeed[member] === 1 && (this.speedOf(key) - this.speed) * way >= 0;
  }

  private massOf(key: number): number {
    return 1 / this.pushed.movers[groupOf(key)].lightness(rowOf(key));
  }

  private speedOf(key: number): number {
    const { vx, vy } = this.scene.tableOf(key);
    return read(vx, rowOf(key)) * this.axisX + read(vy, rowOf(key)) * this.axisY;
  }
}
