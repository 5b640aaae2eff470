import { groupOf, read, rowOf } from "../bodies.ts";
import type { Bodies } from "../group.ts";
import { type Meeting, SKIN } from "../shapes/meeting.ts";
import { BLOCKED } from "./contacts.ts";
import type { Scene } from "./scene.ts";

/** What touching a wall does to a body. */
export class WallTouch {
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Records the contact, as just measured, and takes away the body's speed towards the wall. Returns whether it bounced. */
  apply(meeting: Meeting, key: number, wall: number): boolean {
    const { scene } = this;
    const { normalX, normalY } = meeting;
    const group = scene.groups[groupOf(key)];
    const bodies = group.table as Bodies;
    const row = rowOf(key);
    const other = scene.groups[groupOf(wall)];
    const { vx, vy } = bodies;
    let closing = -(read(vx, row) * normalX + read(vy, row) * normalY);
    const standing = scene.supports(bodies, row, normalX, normalY);
    // A body that has just jumped grazes a one-way platform on its way up.
    if (other.oneWay && closing < 0 && meeting.gap > -SKIN) return false;
    // What is carried has a velocity relative to its carrier already.
    if (other.table && !(standing && other.carries)) closing += this.speedAlong(other.table, rowOf(wall), meeting);
    scene.contacts.add(key, wall, scene.interest(key, wall) | BLOCKED, meeting);
    if (standing) scene.stand(bodies, row, wall);
    if (closing <= 0) return false;
    const { bounce } = scene;
    bounce.closing = closing;
    bounce.take(meeting, group, other);
    bounce.resolve(group, row);
    const change = closing + bounce.leaving;
    vx.vary()[row] += normalX * change;
    vy.vary()[row] += normalY * change;
    bodies.moved(row);
    return bounce.leaving > 0;
  }

  private speedAlong({ vx, vy, timeScale }: Bodies, row: number, { normalX, normalY }: Meeting): number {
    return (read(vx, row) * normalX + read(vy, row) * normalY) * read(timeScale, row);
  }
}
