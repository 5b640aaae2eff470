import { groupOf, keyOf, rowOf } from "./bodies.ts";
import type { Bodies, Group } from "./group.ts";
import { IntList } from "./int-list.ts";
import { Shape } from "./shapes/shape.ts";
import { Edges, isContained } from "./solve/edges.ts";
import { Pairs } from "./solve/pairs.ts";
import { Response } from "./solve/response.ts";
import { BLOCKED_BY, isAttached, isCrushed, Scene, type SceneOptions } from "./solve/scene.ts";
import { Sensing } from "./solve/sensing.ts";
import { Walls } from "./solve/walls.ts";
import { TerrainPairs } from "./terrain-pairs.ts";

/** What one kind has to be checked against. */
interface Plan {
  readonly group: Group;
  readonly bodies: Bodies;
  /** What blocks it and does not yield. */
  readonly walls: Group[];
  /** The terrains that it has to do with, and those of them that it passes through. */
  readonly terrains: Group[];
  readonly sensed: Group[];
  /** What it could stand on and be carried by. */
  readonly carriers: Bodies[];
  /** The kinds that the broad phase pairs it with. */
  readonly partners: Group[];
  /** The kinds and terrains that it touches and passes through. */
  readonly passable: Group[];
}

/** Collision as the world sees it: three stages for each step, which leave the step's contacts in `scene`. */
export class Space {
  readonly scene: Scene;
  private readonly walls: Walls;
  private readonly edges: Edges;
  private readonly pairs: Pairs;
  private readonly sensing: Sensing;
  private readonly response: Response;
  private readonly terrainPairs = new TerrainPairs();
  /** By group number. */
  private readonly plans: Plan[];
  /** Walls and carriers before the kinds that depend on where they end up. */
  private readonly order: Plan[] = [];
  private readonly rows = new IntList();
  private readonly shape = new Shape();
  private pushes = false;

  constructor(options: SceneOptions) {
    const scene = new Scene(options);
    this.scene = scene;
    this.edges = new Edges(scene);
    this.walls = new Walls(scene, this.edges);
    this.sensing = new Sensing(scene);
    this.pairs = new Pairs(scene);
    this.response = new Response(scene, this.walls);
    this.plans = scene.groups.filter((group) => group.table).map((group) => this.plan(group));
    const seen = new Set<Plan>();
    const visit = (plan: Plan | undefined): void => {
      if (!plan || seen.has(plan)) return;
      seen.add(plan);
      for (const wall of plan.walls) visit(this.plans[wall.number]);
      for (const carrier of plan.carriers) visit(this.plans[carrier.kind.number]);
      if (plan.group.solid.length + plan.sensed.length > 0 || plan.group.edges) this.order.push(plan);
    };
    this.plans.forEach(visit);
  }

  /** After motion: carries riders, and holds every body to its walls and to the border of the world. */
  confine(): void {
    const { order, sensing } = this;
    this.scene.contacts.count = this.terrainPairs.count = 0;
    for (let i = 0; i < order.length; i++) {
      const plan = order[i];
      const { group, bodies, walls, sensed, terrains } = plan;
      if (bodies.bends.rows.length > 0) bodies.bends.clear();
      if (bodies.count === 0) continue;
      if (bodies.ground.mask !== 0) this.carry(plan);
      if (terrains.length > 0) this.terrainPairs.check(bodies, terrains);
      if (walls.length > 0) this.blockAll(plan);
      if (group.edges !== undefined && group.edges !== "destroy") this.applyEdges(plan);
      if (sensed.length > 0) for (let row = 0; row < bodies.count; row++) sensing.sense(group, row, sensed, 0);
      // A body that a wall does not block still touches it.
      if (walls.length > 0 && (group.choosy || bodies.parent.mask !== 0)) {
        for (let row = 0; row < bodies.count; row++) {
          if (group.choosy || isAttached(bodies, row)) sensing.sense(group, row, walls, 0);
        }
      }
    }
  }

  /** Finds the remaining contacts, and changes nothing. */
  detect(): void {
    this.pushes = this.pairs.detect();
    this.scene.contacts.sort();
  }

  /** Pushes solid bodies apart, and brings the contacts into line with the paths that this leaves them. */
  respond(): void {
    if (!this.pushes) return;
    const { response, order } = this;
    const { contacts } = this.scene;
    response.run();
    for (let i = 0; i < order.length; i++) {
      // Where walls are pushed too, what they block has to follow.
      const { group, bodies, walls } = order[i];
      if (this.anyPushedAmong(walls))
        for (let row = 0; row < bodies.count; row++) this.walls.hold(keyOf(group.number, row));
    }
    response.dropMisses();
    for (let i = 0; i < order.length; i++)
      if (response.pushed.movers[order[i].group.number]?.pushed) this.retrace(order[i]);
    if (contacts.count > contacts.sortedCount) contacts.sort();
  }

  /** The rows of a kind with `edges: "destroy"` that have left the world. The list is good until the next call. */
  findDeparted(bodies: Bodies): IntList {
    const { rows } = this;
    this.edges.findNear(bodies, rows);
    const { items, length } = rows;
    rows.length = 0;
    for (let i = 0; i < length; i++) if (this.edges.hasLeft(bodies, items[i])) items[rows.length++] = items[i];
    return rows;
  }

  private plan(group: Group): Plan {
    const { scene } = this;
    const blockers = scene.groups.filter((other) => scene.relation(group.number, other.number) & BLOCKED_BY);
    const terrains = scene.groups.filter((other) => !other.table && scene.relation(group.number, other.number) !== 0);
    const sensed = terrains.filter((terrain) => !blockers.includes(terrain));
    const partners = this.pairs.partnersOf(group);
    return {
      group,
      bodies: group.table as Bodies,
      walls: this.walls.of[group.number],
      terrains,
      sensed,
      carriers: blockers.filter((other) => other.carries).map((other) => other.table as Bodies),
      partners,
      passable: [...partners.filter((other) => !blockers.includes(other)), ...sensed],
    };
  }

  private anyPushedAmong(walls: Group[]): boolean {
    for (let i = 0; i < walls.length; i++) if (this.response.pushed.movers[walls[i].number]?.pushed) return true;
    return false;
  }

  /** Moves each body as far as what it stood on has moved, and forgets its ground, which this step finds anew. */
  private carry({ bodies, carriers }: Plan): void {
    const ground = bodies.ground.values;
    for (let i = 0; i < carriers.length; i++) {
      const carrier = carriers[i];
      for (let row = 0; row < bodies.count; row++) {
        const under = ground[row] > 0 && !isAttached(bodies, row) ? carrier.find(ground[row]) : -1;
        if (under < 0) continue;
        bodies.x.values[row] += carrier.x.values[under] - carrier.fromX.values[under];
        bodies.y.values[row] += carrier.y.values[under] - carrier.fromY.values[under];
        bodies.moved(row);
      }
    }
    ground.fill(0, 0, bodies.count);
  }

  private blockAll({ group, bodies, walls }: Plan): void {
    if ((bodies.crushX.mask | bodies.crushY.mask) !== 0) {
      for (let row = 0; row < bodies.count; row++)
        if (isCrushed(bodies, row)) this.walls.crushing.resist(group, row, walls);
    }
    for (let row = 0; row < bodies.count; row++) this.walls.block(group, row);
  }

  private applyEdges(plan: Plan): void {
    const { edges, rows } = this;
    const { group, bodies } = plan;
    edges.findNear(bodies, rows);
    for (let i = 0; i < rows.length; i++) {
      if (isContained(group)) this.walls.contain(group, rows.items[i]);
      else this.wrap(plan, rows.items[i]);
    }
  }

  private wrap({ group, bodies, walls, partners, sensed }: Plan, row: number): void {
    const { edges, shape, sensing } = this;
    if (!edges.hasCrossed(bodies, row)) return;
    // The broad phase will see only the part of the path on the far side.
    shape.loadExtent(bodies, row);
    if (shape.fast) sensing.sense(group, row, partners, 1);
    if (shape.fast) sensing.sense(group, row, sensed, 1);
    edges.wrap(bodies, row);
    if (walls.length > 0) this.walls.block(group, row);
  }

  /** Wraps the pushed bodies of a kind, and finds what the fast ones touch on their new paths. */
  private retrace(plan: Plan): void {
    const { group, bodies, passable } = plan;
    const { items, length } = this.response.pushed.keys;
    const wraps = group.edges === "wrap";
    if (!wraps && passable.length === 0) return;
    for (let i = 0; i < length; i++) {
      if (groupOf(items[i]) !== group.number) continue;
      const row = rowOf(items[i]);
      if (wraps) this.wrap(plan, row);
      this.shape.loadExtent(bodies, row);
      if (this.shape.fast) this.sensing.sense(group, row, passable, 0);
    }
  }
}
