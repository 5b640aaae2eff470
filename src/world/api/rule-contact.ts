import { groupOf, type Rows, rowOf } from "../../collision/bodies.ts";
import { roomFor } from "../../collision/int-list.ts";
import { Leg } from "../../collision/shapes/leg.ts";
import { Shape } from "../../collision/shapes/shape.ts";
import type { Contacts } from "../../collision/solve/contacts.ts";
import { FLOAT } from "../../math/float.ts";
import type { Contact } from "./types/objects.ts";

/** Where the bodies of some contacts were. It is noted before any handler runs, as one handler can move them all. */
export class ContactPlaces {
  /** For each contact: x and y of a, then of b. */
  values = new Float64Array(0);
  private readonly tables: readonly (Rows | undefined)[];
  private readonly wanted: boolean;
  private readonly shape = new Shape();
  private readonly leg = new Leg();

  /** By group. The groups that are told of no contact have no table here. */
  constructor(tables: readonly (Rows | undefined)[]) {
    this.tables = tables;
    this.wanted = tables.some(Boolean);
  }

  record(contacts: Contacts): void {
    const { a, b, count, swept } = contacts;
    if (!this.wanted || count === 0) return;
    if (this.values.length < 4 * count) this.values = new Float64Array(4 * roomFor(count));
    this.notePositions(a, count, 0);
    this.notePositions(b, count, 2);
    for (let i = 0; i < swept.length; i++) {
      const hit = swept.items[i];
      this.noteHit(4 * hit, a[hit], contacts, hit);
      this.noteHit(4 * hit + 2, b[hit], contacts, hit);
    }
  }

  private notePositions(keys: Int32Array, count: number, side: number): void {
    const { values, tables } = this;
    for (let i = 0; i < count; ) {
      const group = groupOf(keys[i]);
      const table = tables[group];
      if (table === undefined) {
        i++;
        continue;
      }
      const { values: xs } = table.x;
      const { values: ys } = table.y;
      for (; i < count && groupOf(keys[i]) === group; i++) {
        values[4 * i + side] = xs[rowOf(keys[i])];
        values[4 * i + side + 1] = ys[rowOf(keys[i])];
      }
    }
  }

  private noteHit(at: number, key: number, contacts: Contacts, i: number): void {
    const table = this.tables[groupOf(key)];
    const time = contacts.time[i];
    // Below 0, it was before the object wrapped around, and that part of its path is forgotten.
    if (table === undefined || time < 0 || !(contacts.isInPassing(i) || table.bends.has(rowOf(key)))) return;
    this.shape.load(table, rowOf(key));
    const { x, y } = this.leg.take(this.shape, time);
    this.values[at] = x;
    this.values[at + 1] = y;
  }
}

/** What a handler gets as `contact`. One serves every call. */
export class RuleContact implements Contact {
  normalX = FLOAT;
  normalY = FLOAT;
  depth = FLOAT;
  #places: ContactPlaces | undefined;
  #at = 0;

  get x(): number {
    return (this.#places as ContactPlaces).values[this.#at];
  }

  get y(): number {
    return (this.#places as ContactPlaces).values[this.#at + 1];
  }

  /** Becomes contact `i` as its a or its b sees it. */
  take(contacts: Contacts, places: ContactPlaces, i: number, isA: boolean): void {
    // Adding 0 turns -0 into 0.
    this.normalX = (isA ? contacts.normalX[i] : -contacts.normalX[i]) + 0;
    this.normalY = (isA ? contacts.normalY[i] : -contacts.normalY[i]) + 0;
    this.depth = contacts.isInPassing(i) ? 0 : contacts.depth[i];
    if (this.#places !== places) this.#places = places;
    this.#at = isA ? 4 * i : 4 * i + 2;
  }
}
