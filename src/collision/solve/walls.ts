import { groupOf, keyOf, read, rowOf } from "../bodies.ts";
import type { Bodies, Group } from "../group.ts";
import { Nearby } from "../index/nearby.ts";
import { Meeting } from "../shapes/meeting.ts";
import type { Shape } from "../shapes/shape.ts";
import { Crushing } from "./crushing.ts";
import { type Edges, isContained } from "./edges.ts";
import { Journey } from "./journey.ts";
import { isAttached, isCrushed, type Scene } from "./scene.ts";

/** Holds one body at a time to its walls: what blocks it and does not yield, the border of the world included. */
export class Walls {
  /** The walls of each group, other than the border. */
  readonly of: readonly Group[][];
  readonly crushing: Crushing;
  private readonly scene: Scene;
  private readonly edges: Edges;
  /** For each group, whether it cares about any, or any about it. */
  private readonly meetsOthers: boolean[];
  private readonly journey: Journey;
  private readonly meeting = new Meeting();
  private readonly nearby = new Nearby();

  constructor(scene: Scene, edges: Edges) {
    this.of = scene.groups.map((group) => scene.blockers(group, false));
    this.meetsOthers = scene.groups.map(({ number }) =>
      scene.groups.some((other) => scene.relation(number, other.number) + scene.relation(other.number, number) > 0),
    );
    this.crushing = new Crushing(scene);
    this.scene = scene;
    this.edges = edges;
    this.journey = new Journey(scene, edges);
  }

  /** Whether a moving wall pushed the body that was held last. */
  get pressed(): boolean {
    return this.journey.squeeze.pressed;
  }

  /** Whether `hold` could do anything to a body of this extent. */
  mayStop(group: Group, extent: Shape): boolean {
    return this.of[group.number].length > 0 || (this.edges.mayReach(extent) && isContained(group));
  }

  /** All that it takes to hold a body that has been moved. Returns whether a moving wall pushed it. */
  hold(key: number): boolean {
    const group = this.scene.groups[groupOf(key)];
    const row = rowOf(key);
    this.journey.squeeze.pressed = false;
    if (this.of[group.number].length > 0) this.block(group, row);
    if (isContained(group)) this.contain(group, row);
    return this.pressed;
  }

  /** After `block`, if it has walls: keeps a body inside the world. */
  contain(group: Group, row: number): void {
    const { body } = this.journey;
    body.loadExtent(group.table as Bodies, row);
    // Where it turned matters only to what a fast body may have touched.
    if (body.fast && this.of[group.number].length === 0 && this.meetsOthers[group.number]) this.block(group, row);
    this.edges.contain(group, row);
  }

  /** Stops, slides or bounces a body, and records its contacts. */
  block(group: Group, row: number): void {
    const { journey } = this;
    const bodies = group.table as Bodies;
    const walls = this.of[group.number];
    if (isAttached(bodies, row) || !journey.body.load(bodies, row)) return;
    if (journey.begin(group, row, walls)) this.travel(group, row);
    if (isCrushed(bodies, row)) this.crushing.report(group, row, walls);
  }

  private travel(group: Group, row: number): void {
    const { journey } = this;
    const { body, squeeze } = journey;
    const bodies = group.table as Bodies;
    const bendsBefore = bodies.bends.count(row);
    journey.make(group, row, this.of[group.number]);
    if (body.turned && journey.shoved && !squeeze.crushes && this.isAstray(group, row))
      this.turnBack(group, row, bendsBefore);
    if (squeeze.crushes) this.crushing.set(bodies, row, squeeze.normalX, squeeze.normalY);
    if (body.x !== bodies.x.values[row] || body.y !== bodies.y.values[row]) bodies.moved(row);
    bodies.x.values[row] = body.x;
    bodies.y.values[row] = body.y;
  }

  /** Whether the journey left the body in a still wall, or lifted it out of one and through another. */
  private isAstray(group: Group, row: number): boolean {
    const { meeting, nearby, scene } = this;
    const { body, stuck } = this.journey;
    const { fromX, fromY } = group.table as Bodies;
    if (stuck) return true;
    const { a: centre, b: wall } = meeting;
    centre.setCircle(body.x, body.y, 0);
    centre.dx = body.x - fromX.values[row];
    centre.dy = body.y - fromY.values[row];
    centre.fast = true;
    nearby.alongPath(centre, this.of[group.number]);
    for (let i = 0; i < nearby.length; i++) {
      const key = nearby.items[i];
      if (scene.groups[groupOf(key)].oneWay || !scene.load(wall, key) || wall.moves) continue;
      if (meeting.meet(0) && meeting.time > 0 && scene.wants(keyOf(group.number, row), key)) return true;
    }
    return false;
  }

  /** A body that has no room to turn makes its journey again as it lay before, unless that leaves it stuck too. */
  private turnBack(group: Group, row: number, bendsBefore: number): void {
    const bodies = group.table as Bodies;
    const angle = read(bodies.angle, row);
    this.retry(group, row, bendsBefore, read(bodies.previousAngle, row));
    if (this.journey.stuck) this.retry(group, row, bendsBefore, angle);
  }

  private retry(group: Group, row: number, bendsBefore: number, angle: number): void {
    const bodies = group.table as Bodies;
    bodies.bends.keep(row, bendsBefore);
    bodies.angle.vary()[row] = angle;
    bodies.moved(row);
    this.journey.body.load(bodies, row);
    this.journey.begin(group, row, this.of[group.number]);
    this.journey.make(group, row, this.of[group.number]);
  }
}
