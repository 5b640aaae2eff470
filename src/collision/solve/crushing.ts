import { FLOAT } from "../../math/float.ts";
import { groupOf, keyOf, read } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import { BLOCKED } from "./contacts.ts";
import { isAttached, type Scene } from "./scene.ts";

/** Two walls squeeze a body out, unless it could give way by less than this share: they meet at under 23 degrees. */
export const LEAST_WAY = 0.15;

/** Works out, from the walls that push one body in turn, whether it can give way to the first of them that moves. */
export class Squeeze {
  /** Whether a moving wall has pushed it, and that wall's normal. */
  pressed = false;
  normalX = FLOAT;
  normalY = FLOAT;
  /** What the other walls leave of a move along that normal. */
  private wayX = FLOAT;
  private wayY = FLOAT;

  get crushes(): boolean {
    return this.pressed && this.wayX * this.normalX + this.wayY * this.normalY < LEAST_WAY;
  }

  add({ normalX, normalY }: Meeting, moves: boolean): void {
    if (this.pressed) {
      const against = Math.min(0, this.wayX * normalX + this.wayY * normalY);
      this.wayX -= normalX * against;
      this.wayY -= normalY * against;
    } else if (moves) {
      this.pressed = true;
      this.normalX = this.wayX = normalX;
      this.normalY = this.wayY = normalY;
    }
  }
}

/**
 * A crushed body has a wall inside it, which must not move it, as the shortest way out would be a jump aside. It keeps
 * that wall's normal in `crushX` and `crushY`, and can move only across it until it is free.
 */
export class Crushing {
  private readonly scene: Scene;
  private readonly meeting = new Meeting();
  private readonly nearby = new Nearby();

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Crushes a body along a normal, or with none frees it. */
  set(bodies: Bodies, row: number, normalX: number, normalY: number): void {
    // Adding 0 turns -0 into 0.
    bodies.crushX.vary()[row] = normalX + 0;
    bodies.crushY.vary()[row] = normalY + 0;
  }

  /** Before a crushed body is held to its walls: undoes its move along the normal, or frees it if it has been taken away. */
  resist(group: Group, row: number, walls: readonly Group[]): void {
    const { meeting, nearby } = this;
    const bodies = group.table as Bodies;
    let inside = false;
    for (let i = this.search(bodies, row, walls); i-- > 0 && !inside; ) {
      if (!this.load(keyOf(group.number, row), nearby.items[i])) continue;
      meeting.measureAtStart();
      inside = meeting.gap < -SKIN;
    }
    if (!inside) {
      this.set(bodies, row, 0, 0);
      return;
    }
    const { crushX, crushY, vx, vy } = bodies;
    const normalX = read(crushX, row);
    const normalY = read(crushY, row);
    const went = meeting.a.dx * normalX + meeting.a.dy * normalY;
    const speed = read(vx, row) * normalX + read(vy, row) * normalY;
    bodies.x.values[row] -= normalX * went;
    bodies.y.values[row] -= normalY * went;
    vx.vary()[row] -= normalX * speed;
    vy.vary()[row] -= normalY * speed;
    bodies.moved(row);
  }

  /** After that: records its contacts with the walls that are inside it, or frees it if there are none. */
  report(group: Group, row: number, walls: readonly Group[]): void {
    const { meeting, nearby, scene } = this;
    const bodies = group.table as Bodies;
    const key = keyOf(group.number, row);
    const before = scene.contacts.count;
    for (let i = this.search(bodies, row, walls); i-- > 0; ) {
      const wall = nearby.items[i];
      if (!this.load(key, wall)) continue;
      meeting.measureNow();
      if (meeting.gap >= -SKIN) continue;
      // Of two presses that face each other, one has the opposite normal.
      const side = this.gapOnSide(bodies, row, 1) < this.gapOnSide(bodies, row, -1) ? -1 : 1;
      this.gapOnSide(bodies, row, side);
      meeting.time = 1;
      scene.contacts.add(key, wall, scene.interest(key, wall) | BLOCKED, meeting);
    }
    if (scene.contacts.count === before) this.set(bodies, row, 0, 0);
  }

  /** Returns how many walls are near. */
  private search(bodies: Bodies, row: number, walls: readonly Group[]): number {
    if (isAttached(bodies, row) || !this.meeting.a.load(bodies, row)) return 0;
    this.nearby.alongPath(this.meeting.a, walls);
    return this.nearby.length;
  }

  private load(key: number, wall: number): boolean {
    const { scene } = this;
    return !scene.groups[groupOf(wall)].oneWay && scene.load(this.meeting.b, wall) && scene.wants(key, wall);
  }

  private gapOnSide({ crushX, crushY }: Bodies, row: number, side: number): number {
    const { meeting } = this;
    meeting.normalX = side * read(crushX, row);
    meeting.normalY = side * read(crushY, row);
    meeting.measureAlongNormal();
    return meeting.gap;
  }
}
