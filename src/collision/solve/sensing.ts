import { groupOf, keyOf } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Meeting } from "../shapes/meeting.ts";
import { BLOCKED_BY, isAttached, type Scene } from "./scene.ts";

/** Finds, for one body at a time, the contacts that the broad phase does not: with tiles, or on a path that it did not see. */
export class Sensing {
  private readonly scene: Scene;
  private readonly meeting = new Meeting();
  private readonly nearby = new Nearby();

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Records a body's contacts with whatever in `others` does not block it. They happened `earlier` steps back. */
  sense(group: Group, row: number, others: readonly Group[], earlier: number): void {
    const { meeting, nearby, scene } = this;
    const bodies = group.table as Bodies;
    if (!meeting.a.load(bodies, row)) return;
    const key = keyOf(group.number, row);
    nearby.alongPath(meeting.a, others);
    for (let i = 0; i < nearby.length; i++) {
      const other = nearby.items[i];
      if (other === key || !scene.load(meeting.b, other) || !meeting.meet(0)) continue;
      const solid = scene.relation(group.number, groupOf(other)) & BLOCKED_BY && !isAttached(bodies, row);
      if (earlier === 0 && solid && scene.wants(key, other)) continue;
      meeting.time -= earlier;
      scene.contacts.add(key, other, scene.interest(key, other), meeting);
    }
  }
}
