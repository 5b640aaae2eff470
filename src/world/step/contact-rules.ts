import { groupOf, keyOf, rowOf } from "../../collision/bodies.ts";
import { IntList, roomFor } from "../../collision/int-list.ts";
import { Contacts, FOR_A, FOR_B } from "../../collision/solve/contacts.ts";
import { READING } from "../api/access.ts";
import { ContactPlaces, RuleContact } from "../api/rule-contact.ts";
import type { Collision } from "../api/types/outside.ts";
import type { Kind } from "../storage/kind.ts";
import type { Population } from "../storage/population.ts";
import type { Handle } from "../storage/table.ts";
import type { Terrain } from "../storage/terrain.ts";
import { type Handler, type Reaction, reactionOf } from "./reactions.ts";

/**
 * Turns a step's contacts into calls of `touch`, `touching` and `leave`.
 *
 * Contacts come sorted by key, and keys keep their order from step to step. So which contacts are new and which have
 * ended falls out of one merge with the last step's list, with no map of pairs.
 */
export class ContactRules {
  /** The contacts that go on, in order. Their flags say which sides have been told of the beginning. */
  known = new Contacts();
  private next = new Contacts();
  /** The contacts whose `leave` is about to run. Their flags say for which sides. */
  private readonly ending = new Contacts();
  /** For each of those, the `contactColumns` of its terrain when it ended. */
  private readonly endingColumns = new IntList();
  /** For each of the step's contacts, its place in `known`, or -1. */
  private places = new Int32Array(0);
  private readonly reactions: (Reaction | undefined)[];
  private readonly groupCount: number;
  /** Whether any reaction does. */
  private readonly remembers: boolean;
  private readonly contact = new RuleContact();
  /** Where the bodies were in the step's contacts, and in those that are ending. */
  private readonly met: ContactPlaces;
  private readonly parted: ContactPlaces;
  private readonly population: Population;
  private readonly world: object;
  private readonly report: (collision: Collision) => void;

  constructor(population: Population, world: object, report: (collision: Collision) => void) {
    const { groups } = population;
    this.population = population;
    this.world = world;
    this.report = report;
    this.groupCount = groups.length;
    this.reactions = groups.flatMap((kind) => groups.map((other) => kind.table && reactionOf(kind, other)));
    this.remembers = this.reactions.some((reaction) => reaction?.remembers);
    const tables = groups.map(({ table }) =>
      this.reactions.some((reaction) => reaction && reaction.kind.table === table) ? table : undefined,
    );
    this.met = new ContactPlaces(tables);
    this.parted = new ContactPlaces(tables);
  }

  /** Runs the `interested` rule of the first key's kind. */
  interested(key: number, otherKey: number): boolean {
    const { access, groups, kinds } = this.population;
    const { sites, rules, table } = kinds[groupOf(key)];
    const { mode, site: outer } = access;
    access.mode = READING;
    access.site = sites.interested;
    const answer = rules.interested?.(
      table.objects[rowOf(key)],
      bodyIn(groups[groupOf(otherKey)], rowOf(otherKey)),
      this.world,
    );
    if (typeof answer !== "boolean") throw new TypeError(`It must return true or false, not ${typeof answer}.`);
    access.mode = mode;
    access.site = outer;
    return answer;
  }

  /** Ends the contacts that are over, then goes through the others: a fast body's hits in the order it made them. */
  run(contacts: Contacts): void {
    if (contacts.count === 0 && this.known.count === 0) return;
    const { groups, kinds } = this.population;
    for (let i = kinds.length; i < groups.length; i++) this.followResize(groups[i] as Terrain);
    if (this.remembers || contacts.mayRepeat || this.known.count > 0) this.merge(contacts);
    this.met.record(contacts);
    this.leave();
    const { swept, order, time, count } = contacts;
    for (let i = 0; i < swept.length; i++) this.tell(contacts, swept.items[i]);
    for (let i = 0; i < count; i++) if (swept.length === 0 || time[order[i]] >= 1) this.tell(contacts, order[i]);
  }

  /** Ends every contact with a dead party. */
  leaveDead(): void {
    const { known } = this;
    for (let i = 0; i < known.count; i++) {
      if (!this.hasDead(known.a[i], known.b[i])) continue;
      this.end(i, FOR_A | FOR_B);
      this.leave();
    }
  }

  /**
   * Drops the ended contacts and those of the dead, and changes the keys to what they will be once the dead rows, which
   * are in order, have been removed.
   */
  renumber(contacts: Contacts): void {
    const { groups } = this.population;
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

  private hasDead(key: number, otherKey: number): boolean {
    const { groups } = this.population;
    return isDead(groups[groupOf(key)], rowOf(key)) || isDead(groups[groupOf(otherKey)], rowOf(otherKey));
  }

  private reaction(key: number, otherKey: number): Reaction | undefined {
    return this.reactions[groupOf(key) * this.groupCount + groupOf(otherKey)];
  }

  /** Numbers the known cells of a terrain by its present width, which keeps their order. Those outside it end. */
  private followResize(terrain: Terrain): void {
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

  private merge(contacts: Contacts): void {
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
      if (!this.reaction(a, b)?.remembers && !this.reaction(b, a)?.remembers) continue;
      while (old < known.count && (known.a[old] - a || known.b[old] - b) < 0) this.end(old++, FOR_A | FOR_B);
      const goesOn = old < known.count && known.a[old] === a && known.b[old] === b;
      if (goesOn) this.end(old, ~sides);
      this.places[contact] = next.keep(contacts, contact, goesOn ? known.flags[old++] : 0);
    }
    while (old < known.count) this.end(old++, FOR_A | FOR_B);
    this.known = next;
    this.next = known;
  }

  /** Ends a known contact for those of `sides` that were told of it. `leave` then tells them. */
  private end(i: number, sides: number): void {
    const { known, ending } = this;
    const told = known.flags[i] & sides;
    if (told === 0) return;
    const a = known.a[i];
    const b = known.b[i];
    known.flags[i] &= ~sides;
    if (!this.reaction(a, b)?.leave && !this.reaction(b, a)?.leave) return;
    const other = this.population.groups[groupOf(b)];
    const place = ending.keep(known, i, told);
    ending.depth[place] = 0;
    ending.time[place] = 1;
    this.endingColumns.reserve(place + 1)[place] = other.table ? 0 : other.contactColumns;
  }

  private leave(): void {
    const { ending } = this;
    const { count, flags } = ending;
    this.parted.record(ending);
    // Emptied first, as a handler may throw.
    ending.count = 0;
    for (let i = 0; i < count; i++) {
      const a = ending.a[i];
      const b = ending.b[i];
      const forA = this.reaction(a, b);
      const forB = this.reaction(b, a);
      if (flags[i] & FOR_A && forA?.leave) this.call(forA, forA.leave, a, b, ending, i);
      if (flags[i] & FOR_B && forB?.leave) this.call(forB, forB.leave, b, a, ending, i);
    }
  }

  private tell(contacts: Contacts, i: number): void {
    const a = contacts.a[i];
    const b = contacts.b[i];
    const forA = contacts.flags[i] & FOR_A ? this.reaction(a, b) : undefined;
    const forB = contacts.flags[i] & FOR_B ? this.reaction(b, a) : undefined;
    if (this.remembers && this.places[i] >= 0) {
      const reported = forA !== undefined && this.begin(forA, FOR_A, contacts, i, true);
      if (forB) this.begin(forB, FOR_B, contacts, i, !reported);
    }
    if (forA?.touching && this.bothLive(forA, a, b)) this.call(forA, forA.touching, a, b, contacts, i);
    if (forB?.touching && this.bothLive(forB, b, a)) this.call(forB, forB.touching, b, a, contacts, i);
  }

  private bothLive({ kind, other }: Reaction, key: number, otherKey: number): boolean {
    if (other.table === undefined && !other.isFilled(other.cellOfContact(rowOf(otherKey)))) return false;
    return this.population.deaths === 0 || !(isDead(kind, rowOf(key)) || isDead(other, rowOf(otherKey)));
  }

  /** Tells one side, if the contact is new to it. Returns whether that made a report, of which a pair gets one. */
  private begin(reaction: Reaction, side: number, contacts: Contacts, i: number, mayReport: boolean): boolean {
    const key = side === FOR_A ? contacts.a[i] : contacts.b[i];
    const otherKey = side === FOR_A ? contacts.b[i] : contacts.a[i];
    const { flags } = this.known;
    if (!reaction.remembers || flags[this.places[i]] & side) return false;
    const reports = reaction.report && mayReport;
    if (!this.bothLive(reaction, key, otherKey)) return false;
    flags[this.places[i]] |= side;
    if (reports) this.sendReport(reaction, key, otherKey, contacts, i);
    if (reaction.touch) this.call(reaction, reaction.touch, key, otherKey, contacts, i);
    return reports;
  }

  private sendReport({ kind, other }: Reaction, key: number, otherKey: number, contacts: Contacts, i: number): void {
    const { contact } = this;
    contact.take(contacts, this.met, i, key < otherKey);
    const { x, y, normalX, normalY } = contact;
    const id = kind.table.id.values[rowOf(key)];
    const otherId = (bodyIn(other, rowOf(otherKey)) as Handle).id;
    this.report({ id, kind: kind.name, otherId, otherKind: other.name, x, y, normalX, normalY });
  }

  private call(
    { kind, other }: Reaction,
    { run, site }: Handler,
    key: number,
    otherKey: number,
    contacts: Contacts,
    i: number,
  ): void {
    const { contact } = this;
    const ends = contacts === this.ending;
    const row = rowOf(otherKey);
    const body = other.table
      ? other.table.objects[row]
      : other.bodyAt(row, ends ? this.endingColumns.items[i] : other.contactColumns);
    contact.take(contacts, ends ? this.parted : this.met, i, key < otherKey);
    this.population.access.site = site;
    run(kind.table.objects[rowOf(key)], body, this.world, contact);
  }
}

function bodyIn(group: Kind | Terrain, row: number): object {
  return group.table ? group.table.objects[row] : group.bodyAt(row);
}

function isDead({ table }: Kind | Terrain, row: number): boolean {
  return table !== undefined && table.alive.get(row) === 0;
}
