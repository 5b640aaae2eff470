import { groupOf, read, rowOf } from "../bodies.ts";
import type { Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Box } from "../shapes/box.ts";
import { Meeting } from "../shapes/meeting.ts";
import { isFast } from "../shapes/shape.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";

/** Finds and measures the solids that a pushed body may have come to overlap. */
export class Overlaps {
  /** Its shapes need not be loaded, apart from their thickness. */
  readonly meeting = new Meeting();
  /** After `search`: the keys of the candidates, in order. */
  readonly nearby = new Nearby();
  private readonly scene: Scene;
  private readonly pushed: Pushed;
  private readonly solids: readonly Group[][];
  private readonly wider = new Box();

  constructor(scene: Scene, pushed: Pushed) {
    this.scene = scene;
    this.pushed = pushed;
    this.solids = scene.groups.map((group) => scene.blockers(group, true));
  }

  search(key: number): void {
    const { nearby, scene, pushed } = this;
    const { farthest } = pushed;
    const shape = this.meeting.a;
    const solids = this.solids[groupOf(key)];
    scene.load(shape, key);
    nearby.aim(shape);
    this.wider.around(nearby.box, farthest);
    for (let i = 0; i < solids.length; i++) {
      // While no push has been long, the boxes that detection used will do, which spares indexing the kind again.
      const detected = farthest < 4 * shape.reachX ? scene.detected[solids[i].number] : undefined;
      if (detected) detected.search(this.wider, nearby);
      else solids[i].spatial.search(nearby.box, nearby);
    }
    nearby.sort();
    if (pushed.slack[pushed.placeOf(key)] >= 0) return;
    for (let i = 0; i < nearby.length; i++) {
      const place = pushed.placeOf(nearby.items[i]);
      if (place >= 0) pushed.visited[place] = 1;
    }
  }

  /** As `Meeting.measureSolids` does. Returns false if one is dead. */
  measure(key: number, otherKey: number): boolean {
    const { meeting, scene } = this;
    if (this.measureCircles(key, otherKey)) return true;
    const alive = scene.load(meeting.a, key) && scene.load(meeting.b, otherKey);
    if (alive) meeting.measureSolids();
    return alive;
  }

  /** Whether two bodies began the step half way through each other, as when spawned on one point, and so have no sides. */
  areHeaped(key: number, otherKey: number): boolean {
    const { meeting, scene } = this;
    const { gap, normalX, normalY } = meeting;
    scene.load(meeting.a, key);
    scene.load(meeting.b, otherKey);
    meeting.measureAtStart();
    const heaped = meeting.tooDeep;
    meeting.gap = gap;
    meeting.normalX = normalX;
    meeting.normalY = normalY;
    return heaped;
  }

  /** Returns false, having measured nothing, unless they are living circles that cannot have crossed. */
  private measureCircles(key: number, otherKey: number): boolean {
    const { meeting } = this;
    const a = this.pushed.movers[groupOf(key)];
    const b = this.pushed.movers[groupOf(otherKey)];
    if (!a.plain || !b.plain) return false;
    const rowA = rowOf(key);
    const rowB = rowOf(otherKey);
    const radiusA = read(a.bodies.radius, rowA);
    const radiusB = read(b.bodies.radius, rowB);
    const dx = a.xs[rowA] - a.fromXs[rowA] - (b.xs[rowB] - b.fromXs[rowB]);
    const dy = a.ys[rowA] - a.fromYs[rowA] - (b.ys[rowB] - b.fromYs[rowB]);
    if (isFast(dx, dy, (radiusA + radiusB) / 2)) return false;
    meeting.a.halfThickness = radiusA;
    meeting.b.halfThickness = radiusB;
    meeting.measureCircles(a.xs[rowA] - b.xs[rowB], a.ys[rowA] - b.ys[rowB], radiusA, radiusB);
    return true;
  }
}
