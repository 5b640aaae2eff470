import { groupOf } from "../bodies.ts";
import type { Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import { CIRCLE, type Shape } from "../shapes/shape.ts";
import { type Edges, isContained } from "./edges.ts";
import type { Scene } from "./scene.ts";

/**
 * For a body that is stuck between walls which each push it into the other, as two tiles do at their seam: finds the
 * shortest straight move that clears them all. No move is longer than the body reaches, so none goes through a wall.
 */
export class WayOut {
  private readonly scene: Scene;
  private readonly edges: Edges;
  private readonly meeting = new Meeting();
  private readonly nearby = new Nearby();

  constructor(scene: Scene, edges: Edges) {
    this.scene = scene;
    this.edges = edges;
  }

  /** Moves `body`, which has this key, and returns true, if there is such a move. */
  take(body: Shape, key: number, walls: readonly Group[]): boolean {
    const { a, b } = this.meeting;
    this.scene.load(a, key);
    a.x = body.x;
    a.y = body.y;
    if (!this.findWall(key, walls)) return true;
    let [x, y] = b.type === CIRCLE ? [1, 0] : [b.cos, b.sin];
    let shortest = Infinity;
    const { x: startX, y: startY } = body;
    // The four directions in which that wall's sides face.
    for (let side = 0; side < 4; side++, [x, y] = [-y, x]) {
      a.x = startX;
      a.y = startY;
      const length = this.goAlong(x, y, key, walls);
      if (length >= shortest) continue;
      shortest = length;
      body.x = a.x;
      body.y = a.y;
    }
    return shortest < Infinity;
  }

  /** Moves shape a along a unit vector until it is clear. Returns how far, or Infinity if that is too far. */
  private goAlong(x: number, y: number, key: number, walls: readonly Group[]): number {
    const { meeting } = this;
    const limit = meeting.a.support(-x, -y);
    let length = 0;
    while (this.findWall(key, walls)) {
      meeting.normalX = x;
      meeting.normalY = y;
      meeting.measureAlongNormal();
      length -= meeting.gap;
      if (!(meeting.gap < 0) || length > limit) return Infinity;
      meeting.a.x -= x * meeting.gap;
      meeting.a.y -= y * meeting.gap;
    }
    return length;
  }

  /** Loads, as shape b, a still wall that shape a is in. Returns whether there is one. */
  private findWall(key: number, walls: readonly Group[]): boolean {
    const { meeting, nearby, scene } = this;
    const { a, b } = meeting;
    nearby.alongLine(a, a, walls);
    nearby.sort();
    if (isContained(scene.groups[groupOf(key)])) this.edges.search(nearby.box, nearby);
    for (let i = 0; i < nearby.length; i++) {
      const wall = nearby.items[i];
      if (wall < 0) this.edges.load(b, wall);
      else if (scene.groups[groupOf(wall)].oneWay || !scene.load(b, wall) || b.moves || !scene.wants(key, wall))
        continue;
      meeting.measureNow();
      if (meeting.gap < -SKIN) return true;
    }
    return false;
  }
}
