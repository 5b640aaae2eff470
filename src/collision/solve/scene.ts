import { groupOf, rowOf } from "../bodies.ts";
import { type Bodies, EDGE_MARK, type Group } from "../group.ts";
import type { SpatialIndex } from "../index/spatial-index.ts";
import type { Shape } from "../shapes/shape.ts";
import { Bounce } from "./bounce.ts";
import { Contacts, FOR_A, FOR_B } from "./contacts.ts";

/** A body counts as standing on a surface that is no steeper than about 53 degrees. */
const LEVEL_ENOUGH = 0.6;

/** How a group relates to another. */
const CARES = 1;
export const BLOCKED_BY = 2;

export interface SceneOptions {
  readonly groups: readonly Group[];
  readonly size: readonly [number, number];
  readonly gravity: readonly [number, number];
  readonly dt: number;
  /** Runs the `interested` rule of the first key's kind. */
  interested(key: number, otherKey: number): boolean;
}

/** What all stages of collision share: the groups, who cares about whom, which way is down, and the step's contacts. */
export class Scene {
  readonly groups: readonly Group[];
  readonly size: readonly [number, number];
  readonly contacts = new Contacts();
  /** For each kind that detection paired with itself in this step, its boxes as they were then. */
  readonly detected: (Pick<SpatialIndex, "search"> | undefined)[];
  readonly bounce: Bounce;
  readonly hasGravity: boolean;
  private readonly interested: SceneOptions["interested"];
  private readonly relations: Uint8Array;
  private readonly upX: number;
  private readonly upY: number;

  constructor({ groups, size, gravity: [x, y], dt, interested }: SceneOptions) {
    const strength = Math.sqrt(x * x + y * y);
    this.groups = groups;
    this.size = size;
    this.detected = groups.map(() => undefined);
    this.interested = interested;
    this.hasGravity = strength > 0;
    this.upX = strength > 0 ? -x / strength : 0;
    this.upY = strength > 0 ? -y / strength : -1;
    this.bounce = new Bounce([x, y], dt);
    this.relations = new Uint8Array(groups.length * groups.length);
    for (const group of groups) {
      const first = group.number * groups.length;
      for (const other of group.watches) this.relations[first + other] |= CARES;
      for (const other of group.solid) this.relations[first + other] |= group.static ? CARES : CARES | BLOCKED_BY;
    }
  }

  relation(group: number, other: number): number {
    return this.relations[group * this.groups.length + other];
  }

  /** The groups that block `group`: those that it blocks in turn if `mutual`, or else its walls. */
  blockers({ number }: Group, mutual: boolean): Group[] {
    const blocks = (a: number, b: number): boolean => (this.relation(b, a) & BLOCKED_BY) !== 0;
    return this.groups.filter((other) => blocks(other.number, number) && blocks(number, other.number) === mutual);
  }

  /** Fills in `shape` with the body or tile that has this key. Returns false if it is dead or empty. */
  load(shape: Shape, key: number): boolean {
    return this.groups[groupOf(key)].spatial.load(shape, rowOf(key));
  }

  /** The table of a body's key. */
  tableOf(key: number): Bodies {
    return this.groups[groupOf(key)].table as Bodies;
  }

  /** FOR_A if the first is interested in the second, and FOR_B if the second is in the first. */
  interest(key: number, otherKey: number): number {
    return (this.wants(key, otherKey) ? FOR_A : 0) | (this.wants(otherKey, key) ? FOR_B : 0);
  }

  wants(key: number, otherKey: number): boolean {
    const group = groupOf(key);
    return (
      this.relation(group, groupOf(otherKey)) !== 0 && (!this.groups[group].choosy || this.interested(key, otherKey))
    );
  }

  /** How far a unit normal points against gravity, or up the screen where there is none. */
  upness(normalX: number, normalY: number): number {
    return normalX * this.upX + normalY * this.upY;
  }

  /** Whether a body can stand on a surface with this normal. */
  supports(bodies: Bodies, row: number, normalX: number, normalY: number): boolean {
    const upsideDown = bodies.gravityScale.values[row & bodies.gravityScale.mask] < 0;
    return this.upness(normalX, normalY) * (upsideDown ? -1 : 1) > LEVEL_ENOUGH;
  }

  /** Records what a body stands on: the body or tile with this key, or the border of the world for -1. */
  stand(bodies: Bodies, row: number, key: number): void {
    const group = key < 0 ? undefined : this.groups[groupOf(key)];
    const mark = group ? group.groundMark || (group.table as Bodies).id.values[rowOf(key)] : EDGE_MARK;
    const ground = bodies.ground.vary();
    // With one foot on a platform and one on the floor, a body is carried.
    if (ground[row] === 0 || group?.carries) ground[row] = mark;
  }
}

/** Attached bodies go where their parents take them: nothing pushes them. */
export function isAttached({ parent }: Bodies, row: number): boolean {
  return parent.values[row & parent.mask] !== 0;
}

/** Whether a moving wall is pressing it against something that does not yield. */
export function isCrushed({ crushX, crushY }: Bodies, row: number): boolean {
  return crushX.values[row & crushX.mask] !== 0 || crushY.values[row & crushY.mask] !== 0;
}
