import { groupOf, rowOf } from "../../collision/bodies.ts";
import { type Contacts, FOR_A, FOR_B } from "../../collision/solve/contacts.ts";
import { READING } from "../api/access.ts";
import { ContactPlaces, RuleContact } from "../api/rule-contact.ts";
import type { Collision } from "../api/types/outside.ts";
import type { Kind } from "../storage/kind.ts";
import type { Population } from "../storage/population.ts";
import type { Handle } from "../storage/table.ts";
import type { Terrain } from "../storage/terrain.ts";
import { ContactMemory, isDead } from "./contact-memory.ts";
import { type Handler, type Reaction, Reactions } from "./reactions.ts";

/** Turns a step's contacts into calls of `touch`, `touching` and `leave`. */
export class ContactRules {
  readonly memory: ContactMemory;
  private readonly reactions: Reactions;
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
    this.reactions = new Reactions(groups);
    this.memory = new ContactMemory(groups, this.reactions);
    const tables = groups.map(({ table }) =>
      this.reactions.all.some((reaction) => reaction && reaction.kind.table === table) ? table : undefined,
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
    const { memory } = this;
    if (contacts.count === 0 && memory.known.count === 0) return;
    const { groups, kinds } = this.population;
    for (let i = kinds.length; i < groups.length; i++) memory.followResize(groups[i] as Terrain);
    if (this.reactions.remembers || contacts.mayRepeat || memory.known.count > 0) memory.merge(contacts);
    this.met.record(contacts);
    this.leave();
    const { swept, order, time, count } = contacts;
    for (let i = 0; i < swept.length; i++) this.tell(contacts, swept.items[i]);
    for (let i = 0; i < count; i++) if (swept.length === 0 || time[order[i]] >= 1) this.tell(contacts, order[i]);
  }

  /** Ends every contact with a dead party. */
  leaveDead(): void {
    const { memory } = this;
    const { known } = memory;
    for (let i = 0; i < known.count; i++) {
      if (!memory.hasDead(known.a[i], known.b[i])) continue;
      memory.end(i, FOR_A | FOR_B);
      this.leave();
    }
  }

  private leave(): void {
    const { ending } = this.memory;
    const { count, flags } = ending;
    this.parted.record(ending);
    // Emptied first, as a handler may throw.
    ending.count = 0;
    for (let i = 0; i < count; i++) {
      const a = ending.a[i];
      const b = ending.b[i];
      const forA = this.reactions.of(a, b);
      const forB = this.reactions.of(b, a);
      if (flags[i] & FOR_A && forA?.leave) this.call(forA, forA.leave, a, b, ending, i);
      if (flags[i] & FOR_B && forB?.leave) this.call(forB, forB.leave, b, a, ending, i);
    }
  }

  private tell(contacts: Contacts, i: number): void {
    const a = contacts.a[i];
    const b = contacts.b[i];
    const forA = contacts.flags[i] & FOR_A ? this.reactions.of(a, b) : undefined;
    const forB = contacts.flags[i] & FOR_B ? this.reactions.of(b, a) : undefined;
    if (this.reactions.remembers && this.memory.places[i] >= 0) {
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
    const { flags } = this.memory.known;
    if (!reaction.remembers || flags[this.memory.places[i]] & side) return false;
    const reports = reaction.report && mayReport;
    if (!this.bothLive(reaction, key, otherKey)) return false;
    flags[this.memory.places[i]] |= side;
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
    const ends = contacts === this.memory.ending;
    const row = rowOf(otherKey);
    const body = other.table
      ? other.table.objects[row]
      : other.bodyAt(row, ends ? this.memory.endingColumns.items[i] : other.contactColumns);
    contact.take(contacts, ends ? this.parted : this.met, i, key < otherKey);
    this.population.access.site = site;
    run(kind.table.objects[rowOf(key)], body, this.world, contact);
  }
}

function bodyIn(group: Kind | Terrain, row: number): object {
  return group.table ? group.table.objects[row] : group.bodyAt(row);
}
