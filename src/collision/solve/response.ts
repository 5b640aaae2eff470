import { groupOf, rowOf } from "../bodies.ts";
import type { Group } from "../group.ts";
import { roomFor } from "../int-list.ts";
import { SKIN } from "../shapes/meeting.ts";
import { isCircle } from "../shapes/shape.ts";
import { Chains } from "./chains.ts";
import { BLOCKED } from "./contacts.ts";
import { Misses } from "./misses.ts";
import { Pushed } from "./pushed.ts";
import { Pushing } from "./pushing.ts";
import type { Scene } from "./scene.ts";
import { Sides } from "./sides.ts";
import type { Walls } from "./walls.ts";

/**
 * What becomes of bodies that are solid to each other, once their contacts are known. Each pair shares a push, the walls
 * hold what was pushed, `Chains` passes the pushes on, and `Sides` holds back whatever would still cross.
 */
export class Response {
  readonly pushed: Pushed;
  private readonly scene: Scene;
  private readonly pushing: Pushing;
  private readonly chains: Chains;
  private readonly sides: Sides;
  private readonly misses: Misses;
  /** By place: where a body was before the chains. */
  private heldX = new Float64Array(0);
  private heldY = new Float64Array(0);

  constructor(scene: Scene, walls: Walls) {
    this.pushed = new Pushed(scene, walls);
    this.scene = scene;
    this.pushing = new Pushing(scene, this.pushed);
    this.sides = new Sides(scene, this.pushed);
    this.misses = new Misses(scene, this.pushed);
    this.chains = new Chains(scene, walls, this.pushed, this.sides);
  }

  /** Each stage deals with what the one before may have left, and costs nothing where that is nothing. */
  run(): void {
    const { keys } = this.pushed;
    this.pushed.clear();
    this.pushing.respond();
    this.findCrowds();
    const { length } = keys;
    if (this.heldX.length < length)
      [this.heldX, this.heldY] = [new Float64Array(roomFor(length)), new Float64Array(roomFor(length))];
    for (let place = 0; place < length; place++) this.followUp(keys.items[place], place);
    this.chains.settle();
    this.sides.keep();
    if (this.scene.hasGravity)
      for (let place = 0; place < keys.length; place++) this.payForLift(keys.items[place], place, place < length);
  }

  /** To be called once every body is where it will end the step. */
  dropMisses(): void {
    this.misses.drop();
  }

  private payForLift(key: number, place: number, wasHeld: boolean): void {
    const { pushed } = this;
    const { group, bodies, xs, ys } = pushed.movers[groupOf(key)];
    const row = rowOf(key);
    const dx = xs[row] - (wasHeld ? this.heldX : pushed.foundX)[place];
    const dy = ys[row] - (wasHeld ? this.heldY : pushed.foundY)[place];
    if (group.restitution && (dx !== 0 || dy !== 0)) this.scene.bounce.keepEnergy(bodies, row, dx, dy);
  }

  /** Marks both sides of each contact at which one has more than two partners. */
  private findCrowds(): void {
    const { pushed } = this;
    const { partners, crowded } = pushed;
    const { a, b, flags, count } = this.scene.contacts;
    for (let i = 0; i < count; i++) {
      const placeA = flags[i] & BLOCKED ? -1 : pushed.placeOf(a[i]);
      const placeB = placeA < 0 ? -1 : pushed.placeOf(b[i]);
      if (placeB < 0) continue;
      const many = +(partners[placeA] > 2) | +(partners[placeB] > 2);
      crowded[placeA] |= many;
      crowded[placeB] |= many;
    }
  }

  /** Holds a pushed body to its walls, and queues it if it may now overlap another. */
  private followUp(key: number, place: number): void {
    const { pushed } = this;
    const { group, bodies, xs, ys } = pushed.movers[groupOf(key)];
    const row = rowOf(key);
    const pushedX = xs[row];
    const pushedY = ys[row];
    pushed.hold(key);
    this.heldX[place] = xs[row];
    this.heldY[place] = ys[row];
    const held = Math.abs(xs[row] - pushedX) + Math.abs(ys[row] - pushedY) > SKIN;
    const round = isCircle(bodies, row);
    const partners = pushed.partners[place];
    const deflected = bodies.bends.has(row);
    if (!round || (held && partners <= 2)) pushed.crowded[place] = 0;
    if (pushed.crowded[place]) {
      if (deflected || pushed.slack[place] < 0) this.sides.queue.push(key);
      return;
    }
    if (deflected || held || pushed.slack[place] < 0) this.chains.queue.push(key);
    else if (pushed.lengths[place] > (round ? this.slightFor(group, partners) * pushed.halfThickness[place] : SKIN))
      this.chains.queue.push(key);
  }

  /**
   * As a share of its radius, the push on a circle that can wait a step to be passed on, which spares a search for most.
   * One that is pushed from two sides is in a row, and one that bounces is soon away.
   */
  private slightFor({ restitution }: Group, partners: number): number {
    return partners > 1 ? (restitution ? 1 / 4 : 1 / 32) : restitution ? 1 / 2 : 1 / 4;
  }
}
