import { groupOf, rowOf } from "../bodies.ts";
import { IntList } from "../int-list.ts";
import { SKIN } from "../shapes/meeting.ts";
import { Chain } from "./chain.ts";
import { Overlaps } from "./overlaps.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";
import type { Sides } from "./sides.ts";
import type { Walls } from "./walls.ts";

/** How many chains a body may start or be in, in one step. That keeps the cost in step with the number of bodies. */
const MAX_TRIES = 8;
/** How many times a chain is gone over, for what it has backed into. */
const MAX_ROUNDS = 12;
/** The cosine of the widest angle between a chain and a contact that it takes in. */
const IN_LINE = 0.9;

/**
 * Passes a push on through bodies that stand in a line, and back from the wall at its end, all in one step.
 *
 * A chain grows from one body, depth first: whatever a member overlaps along the axis is parted from it and joins, and
 * the push is shared by the mass of the whole chain. Overlaps across the axis are left to another chain.
 */
export class Chains {
  /** The bodies that may overlap another, for `settle` to look at. */
  readonly queue = new IntList();
  private readonly scene: Scene;
  private readonly pushed: Pushed;
  private readonly sides: Sides;
  private readonly chain: Chain;
  private readonly overlaps: Overlaps;
  /** Pairs of a member and the key of a body that it overlapped when it was looked at. */
  private readonly stack = new IntList();
  /** Which chain of this step is being made. */
  private number = 0;

  constructor(scene: Scene, walls: Walls, pushed: Pushed, sides: Sides) {
    this.scene = scene;
    this.pushed = pushed;
    this.sides = sides;
    this.chain = new Chain(scene, walls, pushed);
    this.overlaps = new Overlaps(scene, pushed);
  }

  settle(): void {
    const { queue } = this;
    this.number = 0;
    for (let i = 0; i < queue.length; i++) this.startAt(queue.items[i]);
    queue.length = 0;
  }

  private startAt(key: number): void {
    const { chain, stack, queue, pushed } = this;
    const { meeting } = this.overlaps;
    this.number++;
    if (!this.mayMove(key) || pushed.crowded[pushed.placeOf(key)]) {
      if (pushed.mayMeetStrangers(pushed.placeOf(key))) this.sides.queue.push(key);
      return;
    }
    if (!this.listOverlaps(key, 0, false)) return;
    this.overlaps.measure(key, stack.items[stack.length - 1]);
    stack.length = 0;
    chain.axisX = meeting.normalX;
    chain.axisY = meeting.normalY;
    chain.begin(key);
    this.count(key);
    let round = 0;
    while (round++ < MAX_ROUNDS && this.goOver());
    for (let member = 0; member < chain.keys.length; member++) {
      if (chain.isStale(member)) chain.hold(member);
      queue.push(chain.keys.items[member]);
    }
  }

  /** Explores from every member that has been moved. Returns whether there was one. */
  private goOver(): boolean {
    const { chain, stack } = this;
    let stale = false;
    for (let member = 0; member < chain.keys.length && !chain.jammed; member++) {
      if (!chain.isStale(member)) continue;
      stale = true;
      this.explore(member);
      while (stack.length > 0) {
        stack.length -= 2;
        this.part(stack.items[stack.length], stack.items[stack.length + 1]);
      }
    }
    return stale;
  }

  private explore(member: number): void {
    const { chain, pushed } = this;
    const key = chain.keys.items[member];
    chain.hold(member);
    if (!pushed.crowded[pushed.placeOf(key)]) this.listOverlaps(key, member, true);
  }

  /** Stacks the bodies that one overlaps, with the one that it began nearest to on top. Returns whether there are any. */
  private listOverlaps(key: number, member: number, inLine: boolean): boolean {
    const { overlaps, stack } = this;
    const { meeting, nearby } = overlaps;
    const { a, b } = meeting;
    let nearest = Infinity;
    overlaps.search(key);
    for (let i = 0; i < nearby.length; i++) {
      const other = nearby.items[i];
      if (
        other === key ||
        this.isMember(other) ||
        !this.overlap(key, other) ||
        (inLine && Math.abs(this.lean()) < IN_LINE)
      )
        continue;
      const began = meeting.gap - (a.dx - b.dx) * meeting.normalX - (a.dy - b.dy) * meeting.normalY;
      stack.push(member);
      stack.push(other);
      if (began < nearest) nearest = began;
      else {
        stack.items[stack.length - 1] = stack.items[stack.length - 3];
        stack.items[stack.length - 3] = other;
      }
    }
    return nearest < Infinity;
  }

  /** Parts a member from a body that is not one, if they still overlap. */
  private part(member: number, other: number): void {
    const { chain, overlaps, scene } = this;
    const key = chain.keys.items[member];
    if (this.isMember(other)) return;
    chain.update(member);
    if (!this.overlap(key, other) || Math.abs(this.lean()) < IN_LINE) return;
    const way = -overlaps.meeting.gap / this.lean();
    const yields = scene.wants(key, other);
    if (scene.wants(other, key) && this.mayMove(other)) {
      chain.join(member, other, way, yields);
      this.count(other);
      this.explore(chain.keys.length - 1);
    } else if (yields) chain.recoil(member, other, way);
  }

  /** Measures two bodies, and leaves their shapes loaded if they are to be parted. */
  private overlap(key: number, other: number): boolean {
    const { overlaps } = this;
    const overlapping = overlaps.measure(key, other) && overlaps.meeting.gap < -SKIN;
    return overlapping && !overlaps.areHeaped(key, other) && this.scene.interest(key, other) !== 0;
  }

  /** The cosine between the chain and the normal that was measured last. */
  private lean(): number {
    const { normalX, normalY } = this.overlaps.meeting;
    return normalX * this.chain.axisX + normalY * this.chain.axisY;
  }

  private isMember(key: number): boolean {
    const place = this.pushed.placeOf(key);
    return place >= 0 && this.pushed.chain[place] === this.number;
  }

  private mayMove(key: number): boolean {
    const place = this.pushed.placeOf(key);
    return (
      this.pushed.movers[groupOf(key)].lightness(rowOf(key)) > 0 && (place < 0 || this.pushed.tries[place] < MAX_TRIES)
    );
  }

  private count(key: number): void {
    const place = this.pushed.placeOf(key);
    this.pushed.tries[place]++;
    this.pushed.chain[place] = this.number;
  }
}
