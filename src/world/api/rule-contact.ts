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
    const { a, b, count } = contacts;
    if (!this.wanted) return;
    if (this.values.length < 4 * count) this.values = new Float64Array(4 * roomFor(count));
    for (let i = 0; i < count; i++) {
      this.note(4 * i, a[i], contacts, i);
      this.note(4 * i + 2, b[i], contacts, i);
    }
  }

  private note(at: number, key: number, contacts: Contacts, i: number): void {
    const table = this.tables[groupOf(key)];
    if (table === undefined) return;
    const row = rowOf(key);
    let x = table.x.values[row];
    let y = table.y.values[row];
    // Below 0, it was before the object wrapped around, and that part of its path is forgotten.
    const time = contacts.time[i];
    if (time < 1 && time >= 0 && (contacts.isInPassing(i) || table.bends.has(row))) {
      this.shape.load(table, row);
      ({ x, y } = this.leg.take(this.shape, time));
    }
    this.values[at] = x;
    this.values[at + 1] = y;
  }
}

/** What a handler gets as `contact`. One serves every call. */
export class RuleContact implements Contact {
  normalX = FLOAT;
  normalY = FLOAT;
  depth = FLOAT;
  x = FLOAT;
  y = FLOAT;

  /** Becomes contact `i` as its a or its b sees it. */
  take(contacts: Contacts, { values }: ContactPlaces, i: number, isA: boolean): void {
    const at = isA ? 4 * i : 4 * i + 2;
    // Adding 0 turns -0 into 0.
    this.normalX = (isA ? contacts.normalX[i] : -contacts.normalX[i]) + 0;
    this.normalY = (isA ? contacts.normalY[i] : -contacts.normalY[i]) + 0;
    this.depth = contacts.isInPassing(i) ? 0 : contacts.depth[i];
    this.x = values[at];
    this.y = values[at + 1];
  }
}
