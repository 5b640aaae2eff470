import type { Runtime } from "../world/runtime.ts";
import type { Table } from "../world/storage/table.ts";
import { contactPoints } from "./contacts.ts";
import { detailDoubles, type Frame, type FrameKind, type PlacedInsert, RECORD_BYTES } from "./layout.ts";
import { FrameOrder } from "./order.ts";
import type { FrameFeature, Packer } from "./part.ts";
import { ownColumns, Records, type ShownTable } from "./records.ts";

/** A record's motion reaches two views either way in its 16 bits. */
const MOVE_UNITS_IN_VIEW = 16_384;

/**
 * Turns a world into frames, in the movement task. It changes nothing that a rule can see, and its garbage does not
 * grow with the number of objects.
 *
 * Things are drawn in order of `z`. At equal `z` features' inserts come first, then kinds as declared, then
 * objects as spawned, so two objects never swap because a third came or went.
 */
export class FrameWriter {
  private serial = 0;
  private readonly order = new FrameOrder();
  private readonly kinds: FrameKind[];
  /** The same with their fields, which would otherwise be cloned with every frame for nothing. */
  private readonly detailedKinds: FrameKind[];
  private readonly packers: { name: string; packer: Packer }[];

  constructor(private readonly world: Runtime) {
    this.kinds = world.kinds.map(({ name, points }) => ({ name, points, fields: [] }));
    this.detailedKinds = world.kinds.map(({ table }, i) => ({
      ...this.kinds[i],
      fields: ownColumns(table).map(({ field }) => ({ name: field.name, type: field.type })),
    }));
    this.packers = world.features.flatMap(({ feature, live }) => {
      const packer = (feature as FrameFeature).frame?.(live, world);
      return packer ? { name: feature.name, packer } : [];
    });
  }

  /** Whether frames carry each object in full, and the contacts, which the world then has to keep. */
  get detailed(): boolean {
    return this.world.showsContacts;
  }

  set detailed(detailed: boolean) {
    this.world.showsContacts = detailed;
  }

  /** The least size of the buffer for the next `write`. */
  bytesNeeded(): number {
    return countRecords(this.tables()) * (RECORD_BYTES + (this.detailed ? detailDoubles(this.detailedKinds) * 8 : 0));
  }

  /** Writes the world as it is now. A feature may put a change in one frame only, so deliver every frame. */
  write(buffer: ArrayBufferLike): Frame {
    const { world, order, detailed } = this;
    const { view, pose } = world;
    const moveUnit = Math.max(view[0], view[1]) / Math.min(pose.zoom, pose.fromZoom) / MOVE_UNITS_IN_VIEW;
    const tables = this.tables();
    const inserts = this.inserts();
    this.sort(inserts, tables);
    // Whole once the packers have added their keys.
    const frame = {
      buffer,
      serial: ++this.serial,
      step: world.stepCount,
      dt: world.dt,
      count: countRecords(tables),
      moveUnit,
      grain: 2 ** Math.ceil(Math.log2(moveUnit)),
      view,
      centre: [pose.x, pose.y],
      kinds: detailed ? this.detailedKinds : this.kinds,
      layers: [],
      sprites: [],
      crowds: [],
      inserts,
      detailed,
      contacts: detailed ? contactPoints(world) : [],
    } satisfies Partial<Frame> as unknown as Frame;
    for (const { packer } of this.packers) packer.pack?.(frame);
    const records = new Records(frame, order.starts);
    let group = inserts.length;
    for (const shown of tables) {
      records.write(shown, group);
      group += countGroups(shown.table);
    }
    frame.crowds.sort((a, b) => a.record - b.record);
    return frame;
  }

  private tables(): ShownTable[] {
    const extras = this.packers.flatMap(({ packer }) => packer.extra ?? []);
    return this.world.population.tables
      .filter((table) => table.count > 0 && (this.detailed || !table.visible.is(0)))
      .map((table) => ({ table, extras: extras.filter((extra) => extra.isIn(table)) }));
  }

  /** Back to front. `sort` gives each its record. */
  private inserts(): PlacedInsert[] {
    return this.packers
      .flatMap(
        ({ name, packer }) => packer.inserts?.().map((insert) => ({ ...insert, feature: name, record: 0 })) ?? [],
      )
      .sort((a, b) => a.z - b.z);
  }

  private sort(inserts: PlacedInsert[], tables: ShownTable[]): void {
    const { order } = this;
    order.reset(tables.reduce((sum, { table }) => sum + countGroups(table), inserts.length));
    for (const { z } of inserts) order.add(z, 0);
    for (const { table, extras } of tables) {
      const groups = countGroups(table);
      const records = (table.count / groups) * (1 + extras.length);
      for (let row = 0; row < groups; row++) order.add(table.z.values[row], records);
    }
    order.sort();
    for (const [i, insert] of inserts.entries()) insert.record = order.starts[i];
  }
}

function countRecords(tables: ShownTable[]): number {
  return tables.reduce((sum, { table, extras }) => sum + table.count * (1 + extras.length), 0);
}

function countGroups(table: Table): number {
  return table.z.mask === 0 ? 1 : table.count;
}
