import { groupOf, keyOf, rowOf } from "../../collision/bodies.ts";
import { IntList, roomFor } from "../../collision/int-list.ts";
import { Contacts, FOR_A, FOR_B } from "../../collision/solve/contacts.ts";
import type { Kind } from "../storage/kind.ts";
import type { Terrain } from "../storage/terrain.ts";
import type { Reactions } from "./reactions.ts";

/**
 * Remembers contacts from step to step, to tell which are new and which have ended.
 *
 * Contacts come sorted by key, and keys keep their order from step to step. So that falls out of one merge with the last
 * step's list, with no map of pairs.
 */
export class ContactMemory {
  /** The contacts that go on, in order. Their flags say which sides have been told of the beginning. */
  known = new Contacts();
  private next = new Contacts();
  /** The contacts whose `leave` is about to run. Their flags say for which sides. */
  readonly ending = new Contacts();
  /** For each of those, the `contactColumns` of its terrain when it ended. */
  readonly endingColumns = new IntList();
  /** For each of the step's contacts, its place in `known`, or -1. */
  places = new Int32Array(0);
  private readonly groups: readonly (Kind | Terrain)[];
  private readonly reactions: Reactions;

  constructor(groups: readonly (Kind | Terrain)[], reactions: Reactions) {
    this.groups = groups;
    this.reactions = reactions;
  }

  /** Numbers the known cells of a terrain by its present width, which keeps their order. Those outside it end. */
  followResize(terrain: Terrain): void {
    if (terrain.contactColumns === terrain.columns) return;
    const { known } = this;
    const { count } = known;
    known.count = 0;
    for (let i = 0; i < count; i++) {
      if (groupOf(known.b[i]) === terrain.number) {
        const cell = terrain.cellOfContact(rowOf(known.b[i]));
        if (cell < 0) {
          this.end(i, FOR_A | FOR_B);
          continue;
        }
        known.b[i] = keyOf(terrain.number, cell);
      }
      known.keep(known, i, known.flags[i]);
    }
    terrain.contactColumns = terrain.columns;
  }

  /** Makes a step's contacts the known ones, and ends those that are not among them. */
  merge(contacts: Contacts): void {
    const { known, next } = this;
    const { order, flags, count } = contacts;
    if (this.places.length < count) this.places = new Int32Array(roomFor(count));
    next.count = 0;
    let old = 0;
    for (let i = 0, lastA = -1, lastB = -1; i < count; i++) {
      const contact = order[i];
      const a = contacts.a[contact];
      const b = contacts.b[contact];
      // A body can meet one wall more than once in a step.
      if (a === lastA && b === lastB) flags[contact] = 0;
      const sides = flags[contact] & (FOR_A | FOR_B);
      this.places[contact] = -1;
      if (sides === 0) continue;
      lastA = a;
      lastB = b;
      if (!this.reactions.of(a, b)?.remembers && !this.reactions.of(b, a)?.remembers) continue;
      while (old < known.count && (known.a[old] - a || known.b[old] - b) < 0) this.end(old++, FOR_A | FOR_B);
      const goesOn = old < known.count && known.a[old] === a && known.b[old] === b;
      if (goesOn) this.end(old, ~sides);
      this.places[contact] = next.keep(contacts, contact, goesOn ? known.flags[old++] : 0);
    }
    while (old < known.count) this.end(old++, FOR_A | FOR_B);
    this.known = next;
    this.next = known;
  }

  /** Ends a known contact for those of `sides` that were told of it. `ending` then holds it, if one has a `leave`. */
  end(i: number, sides: number): void {
    const { known, ending } = this;
    const told = known.flags[i] & sides;
    if (told === 0) return;
    const a = known.a[i];
    const b = known.b[i];
    known.flags[i] &= ~sides;
    if (!this.reactions.of(a, b)?.leave && !this.reactions.of(b, a)?.leave) return;
    const other = this.groups[groupOf(b)];
    const place = ending.keep(known, i, told);
    ending.depth[place] = 0;
    ending.time[place] = 1;
    this.endingColumns.reserve(place + 1)[place] = other.table ? 0 : other.contactColumns;
  }

  /**
   * Drops the ended contacts and those of the dead, and changes the keys to what they will be once the dead rows, which
   * are in order, have been removed.
   */
  renumber(contacts: Contacts): void {
    const { groups } = this;
    const { count } = contacts;
    contacts.count = 0;
    for (let i = 0; i < count; i++) {
      const a = contacts.a[i];
      const b = contacts.b[i];
      if (contacts.flags[i] === 0 || this.hasDead(a, b)) continue;
      const to = contacts.keep(contacts, i, contacts.flags[i]);
      contacts.a[to] -= groups[groupOf(a)].table?.dead.countBelow(rowOf(a)) ?? 0;
      contacts.b[to] -= groups[groupOf(b)].table?.dead.countBelow(rowOf(b)) ?? 0;
    }
  }

  hasDead(key: number, otherKey: number): boolean {
    const { groups } = this;
    return isDead(groups[groupOf(key)], rowOf(key)) || isDead(groups[groupOf(otherKey)], rowOf(otherKey));
  }
}

export function isDead({ table }: Kind | Terrain, row: number): boolean {
  return table !== undefined && table.alive.get(row) === 0;
}
