import { FLOAT } from "../../math/float.ts";
import { groupOf, read, rowOf } from "../bodies.ts";
import { IntList, resized, roomFor } from "../int-list.ts";
import { Shape } from "../shapes/shape.ts";
import { Movers } from "./movers.ts";
import type { Scene } from "./scene.ts";
import type { Walls } from "./walls.ts";

const NUMBERS = ["foundX", "foundY", "lengths", "slack", "halfThickness"] as const;
const COUNTS = ["partners", "heaped", "tries", "chain", "sentBack", "crowded", "visited", "bends"] as const;

/** The bodies that other solids have pushed in this step. Each has a place, in the order of their first pushes. */
export class Pushed {
  readonly keys = new IntList();
  /** By group, for the kinds that push and are pushed. */
  readonly movers: readonly Movers[];
  /** How far any of them is from where detection found it. */
  farthest = FLOAT;

  // The rest is by place.
  /** Where detection found it. */
  foundX = new Float64Array(0);
  foundY = new Float64Array(0);
  /** With how many bodies it has shared a push, and the sum of its shares. */
  partners = new Int32Array(0);
  lengths = new Float64Array(0);
  /** After `hold`: half its thickness, and how much further it could go and be too deep in nothing that it did not touch. */
  halfThickness = new Float64Array(0);
  slack = new Float64Array(0);
  /** 1 for a circle in a crowd. It can slip between the others, so a crowd is left soft, which is cheap. */
  crowded = new Int32Array(0);
  /** 1 once a body that has gone far has come near it. */
  visited = new Int32Array(0);
  /** With how many it began the step in a heap. */
  heaped = new Int32Array(0);
  /** How many chains it has been tried in, and the last one's number. */
  tries = new Int32Array(0);
  chain = new Int32Array(0);
  /** 1 once it has been sent back to where it began. */
  sentBack = new Int32Array(0);
  /** How many of its path's bends stand, whatever becomes of it. */
  bends = new Int32Array(0);

  private readonly all: Movers[];
  private readonly walls: Walls;
  private readonly shape = new Shape();

  constructor(scene: Scene, walls: Walls) {
    const movers: Movers[] = [];
    this.all = scene.groups.filter((group) => scene.blockers(group, true).length > 0).map((group) => new Movers(group));
    for (const kind of this.all) movers[kind.group.number] = kind;
    this.movers = movers;
    this.walls = walls;
  }

  clear(): void {
    const { keys, movers, all } = this;
    for (let i = 0; i < keys.length; i++) movers[groupOf(keys.items[i])].places[rowOf(keys.items[i])] = 0;
    for (const name of COUNTS) this[name].fill(0, 0, keys.length);
    this.lengths.fill(0, 0, keys.length);
    keys.length = this.farthest = 0;
    for (let i = 0; i < all.length; i++) all[i].refresh();
  }

  /** The place of a body, or -1. It takes the key of anything. */
  placeOf(key: number): number {
    const movers = this.movers[groupOf(key)];
    return movers === undefined ? -1 : movers.places[rowOf(key)] - 1;
  }

  /** Whether a body could be too deep in one that detection did not find it touching. */
  mayMeetStrangers(place: number): boolean {
    return this.slack[place] < 0 || this.visited[place] === 1 || this.partners[place] === 0;
  }

  /** To be called before a body is first moved. Returns its place. */
  add(key: number): number {
    const movers = this.movers[groupOf(key)];
    const row = rowOf(key);
    if (movers.places[row] > 0) return movers.places[row] - 1;
    const place = this.keys.length;
    if (place === this.partners.length) this.grow(roomFor(place));
    this.keys.push(key);
    movers.places[row] = place + 1;
    movers.pushed = true;
    this.foundX[place] = movers.xs[row];
    this.foundY[place] = movers.ys[row];
    this.bends[place] = movers.bodies.bends.count(row);
    return place;
  }

  /** To be called after one has been moved. Holds it to its walls, as if no earlier push had taken it to any. */
  hold(key: number): void {
    const movers = this.movers[groupOf(key)];
    const { bodies } = movers;
    const { shape } = this;
    const row = rowOf(key);
    const place = movers.places[row] - 1;
    bodies.moved(row);
    bodies.bends.keep(row, this.bends[place]);
    if (movers.plain) shape.setCircle(movers.xs[row], movers.ys[row], read(bodies.radius, row));
    else shape.loadExtent(bodies, row);
    if (this.walls.mayStop(movers.group, shape) && this.walls.hold(key)) movers.noteFixed();
    const dx = movers.xs[row] - this.foundX[place];
    const dy = movers.ys[row] - this.foundY[place];
    const distance = Math.sqrt(dx * dx + dy * dy);
    this.halfThickness[place] = shape.halfThickness;
    this.slack[place] = shape.halfThickness / 2 - distance;
    if (distance > this.farthest) this.farthest = distance;
  }

  private grow(room: number): void {
    for (const name of NUMBERS) this[name] = resized(this[name], room);
    for (const name of COUNTS) this[name] = resized(this[name], room);
  }
}
