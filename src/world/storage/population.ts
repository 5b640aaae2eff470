import { EDGE_MARK } from "../../collision/group.ts";
import { type Data, isPlainObject } from "../../data/plain.ts";
import type { Access } from "../api/access.ts";
import type { Surface } from "../api/types/objects.ts";
import { checkValue, settableField, store } from "../api/view.ts";
import { checkObject, refuse, unknownName } from "../define/checks.ts";
import type { Blueprint } from "../define/define.ts";
import type { StepClock } from "../step/step-clock.ts";
import { Attachments } from "./attachments.ts";
import { Kind } from "./kind.ts";
import { checkSizes } from "./sizes.ts";
import type { Handle, Host, Table } from "./table.ts";
import type { Terrain } from "./terrain.ts";

/** The most objects that a world may hold at once. */
export const MAX_OBJECTS = 2_000_000;

const EDGE: Surface = { kind: "edge" };

/** What is in a world: its kinds and terrains, and the life of each object from spawning to removal. */
export class Population implements Host {
  readonly access: Access;
  readonly clock: StepClock;
  readonly kinds: readonly Kind[];
  /** The kinds, then the terrains, which features add as they are created. A key's group is an index here. */
  readonly groups: (Kind | Terrain)[];
  /** Each kind's table and nursery. */
  readonly tables: readonly Table[];
  readonly attachments: Attachments;
  nextId = 1;
  /** Rows in all tables, dead ones too. */
  rows = 0;
  /** Destroyed, and not yet removed. */
  deaths = 0;

  private readonly byName: ReadonlyMap<string, Kind>;
  private readonly doomed: Handle[] = [];

  constructor({ layouts, behaviour, groupNames }: Blueprint, access: Access, clock: StepClock) {
    this.access = access;
    this.clock = clock;
    this.kinds = layouts.map((layout) => new Kind(layout, behaviour.kinds?.[layout.name] ?? {}, groupNames, this));
    this.groups = [...this.kinds];
    this.tables = this.kinds.flatMap(({ table, nursery }) => [table, nursery]);
    this.attachments = new Attachments(this.tables);
    this.byName = new Map(this.kinds.map((kind) => [kind.name, kind]));
  }

  kind(name: string): Kind {
    const kind = this.byName.get(name);
    if (kind) return kind;
    return typeof name === "string"
      ? unknownName("kind", name, this.byName.keys())
      : refuse("A kind", "one name", name);
  }

  group(name: string): Kind | Terrain {
    const group = this.byName.get(name) ?? this.groups.find((known) => known.name === name);
    return (
      group ??
      unknownName(
        "kind or tilemap",
        name,
        this.groups.map((known) => known.name),
      )
    );
  }

  find(id: number, kind?: string): Handle | undefined {
    if (kind !== undefined) return this.kind(kind).find(id);
    for (let i = 0; i < this.kinds.length && id > 0; i++) {
      const object = this.kinds[i].find(id);
      if (object) return object;
    }
    return undefined;
  }

  groundOf(mark: number): object | undefined {
    if (mark >= 0) return this.find(mark);
    if (mark === EDGE_MARK) return EDGE;
    const { groups } = this;
    for (let i = this.kinds.length; i < groups.length; i++)
      if (groups[i].groundMark === mark) return (groups[i] as Terrain).surface;
    return undefined;
  }

  checkRoom(kindName: string): void {
    if (this.rows - this.deaths < MAX_OBJECTS && this.rows < 2 * MAX_OBJECTS) return;
    throw new RangeError(`Cannot spawn a ${kindName}: a world may hold ${MAX_OBJECTS} objects.`);
  }

  /** A bad value leaves the world as it was. */
  spawn(kindName: string, given: unknown): Handle {
    const { nursery, View } = this.kind(kindName);
    const values = isPlainObject(given) ? given : checkObject("The values in spawn", given);
    this.checkRoom(kindName);
    this.access.write();
    const object = new View(nursery, this.nextId);
    nursery.add(object);
    nursery.born.set(object.$row, this.clock.started);
    try {
      for (const name in values) {
        const field = settableField(nursery, name);
        const value = values[name];
        if (value !== undefined) store(nursery, object.$row, field, checkValue(nursery, field, value));
      }
      checkSizes(nursery, values);
    } catch (error) {
      nursery.count = nursery.objects.length = object.$row;
      nursery.index.invalidate();
      throw error;
    }
    this.nextId++;
    this.rows++;
    return object;
  }

  /** Sets several fields, or none if a value is bad. Undefined clears a ref, and leaves any other field alone. */
  set({ $table: table, $row: row }: Handle, values: Data): void {
    const fields = Object.keys(values).map((name) => settableField(table, name));
    const given = fields.filter((field) => values[field.name] !== undefined || field.type === "ref");
    const checked = given.map((field) => checkValue(table, field, values[field.name]));
    this.access.write();
    for (const [i, field] of given.entries()) store(table, row, field, checked[i]);
  }

  destroy(object: Handle): void {
    if (!object.alive) return;
    this.access.write();
    const { doomed, attachments } = this;
    for (let next: Handle | undefined = object; next; next = doomed.pop()) {
      if (!next.alive) continue;
      next.$table.alive.set(next.$row, 0);
      next.$table.dead.push(next.$row);
      this.deaths++;
      if (attachments.size > 0) for (const child of attachments.childrenOf(next) ?? []) doomed.push(child);
    }
  }

  attach(child: Handle, parent: Handle | undefined): void {
    if (!child.alive) return;
    this.access.write();
    if (parent && !parent.alive) this.destroy(child);
    else this.attachments.attach(child, parent);
  }

  /** The insertion stage of a step. */
  insert(): void {
    for (let i = 0; i < this.kinds.length; i++) {
      const { table, nursery } = this.kinds[i];
      if (nursery.count > 0) table.adopt(nursery);
      table.index.restartPaths();
    }
  }

  /** Each table's `dead` must be in order. */
  removeDead(): void {
    for (let i = 0; i < this.tables.length; i++) {
      const table = this.tables[i];
      const { dead, objects } = table;
      if (dead.length === 0) continue;
      if (this.attachments.size > 0)
        for (let j = 0; j < dead.length; j++) this.attachments.unlink(objects[dead.items[j]]);
      table.removeDead();
    }
    this.rows -= this.deaths;
    this.deaths = 0;
  }
}
