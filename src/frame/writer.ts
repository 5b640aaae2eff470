import type { Camera } from "../world/camera.ts";
import type { Runtime } from "../world/runtime.ts";
import type { Table } from "../world/storage/table.ts";
import type { Tilemap } from "../world/tilemap.ts";
import { contactPoints } from "./contacts.ts";
import { detailDoubles, type Frame, type FrameCamera, type FrameKind, RECORD_BYTES, type TilePatch } from "./layout.ts";
import { FrameOrder } from "./order.ts";
import { recordsPerRow } from "./places.ts";
import { ownColumns, Records, slipOf } from "./records.ts";

/** A record's motion reaches two views either way in its 16 bits. */
const MOVE_UNITS_IN_VIEW = 16_384;

/**
 * Turns a world into frames, in the movement task. It changes nothing that a rule can see, and its garbage does not
 * grow with the number of objects.
 *
 * Things are drawn in order of `z`. At equal `z` tilemaps come first, then kinds as declared, then
 * objects as spawned, so two objects never swap because a third came or went.
 */
export class FrameWriter {
  private serial = 0;
  private readonly order = new FrameOrder();
  private readonly kinds: FrameKind[];
  /** The same with their fields, which would otherwise be cloned with every frame for nothing. */
  private readonly detailedKinds: FrameKind[];
  /** For each tilemap, the revision that the render task has. */
  private readonly sentRevisions: number[];

  constructor(private readonly world: Runtime) {
    this.kinds = world.kinds.map(({ name, points, font = "sans-serif" }) => ({ name, points, font, fields: [] }));
    this.detailedKinds = world.kinds.map(({ table }, i) => ({
      ...this.kinds[i],
      fields: ownColumns(table).map(({ field }) => ({ name: field.name, type: field.type })),
    }));
    this.sentRevisions = world.tilemaps.map(() => -1);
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

  /** Writes the world as it is now. Tile changes are in one frame only, so deliver every frame. */
  write(buffer: ArrayBufferLike): Frame {
    const { world, order, detailed } = this;
    const { view, camera } = world;
    const moveUnit = Math.max(view[0], view[1]) / Math.min(camera.zoom, camera.fromZoom) / MOVE_UNITS_IN_VIEW;
    const tables = this.tables();
    this.sort(tables);
    const frame: Frame = {
      buffer,
      serial: ++this.serial,
      step: world.stepCount,
      dt: world.dt,
      count: countRecords(tables),
      moveUnit,
      grain: 2 ** Math.ceil(Math.log2(moveUnit)),
      view,
      camera: describeCamera(camera, moveUnit),
      kinds: detailed ? this.detailedKinds : this.kinds,
      layers: [],
      sprites: [],
      texts: [],
      crowds: [],
      tilemaps: world.tilemaps
        .map((map, i) => ({ map, i }))
        .sort((a, b) => a.map.z - b.map.z)
        .map(({ map, i }) => this.describe(map, i)),
      detailed,
      contacts: detailed ? contactPoints(world) : [],
    };
    const records = new Records(frame, order.starts);
    let group = world.tilemaps.length;
    for (const table of tables) {
      records.write(table, group);
      group += countGroups(table);
    }
    frame.crowds.sort((a, b) => a.record - b.record);
    return frame;
  }

  /** The tables with something to show. */
  private tables(): Table[] {
    const all = this.world.kinds.flatMap((kind) => [kind.table, kind.nursery]);
    return all.filter((table) => table.count > 0 && (this.detailed || !table.visible.is(0)));
  }

  private sort(tables: Table[]): void {
    const { order } = this;
    const { tilemaps } = this.world;
    order.reset(tables.reduce((sum, table) => sum + countGroups(table), tilemaps.length));
    for (const map of tilemaps) order.add(map.z, 0);
    for (const table of tables) {
      const groups = countGroups(table);
      const records = (table.count / groups) * recordsPerRow(table);
      for (let row = 0; row < groups; row++) order.add(table.z.values[row], records);
    }
    order.sort();
  }

  private describe(map: Tilemap, index: number): Frame["tilemaps"][number] {
    const { name, x, y, tileSize, columns, rows, sprite, tint, alpha, parallax } = map;
    const patches = changedRows(map, this.sentRevisions[index]);
    this.sentRevisions[index] = map.revision;
    const record = this.order.starts[index];
    return { name, record, x, y, tileSize, columns, rows, sprite, tint, alpha, parallax, patches };
  }
}

function describeCamera(camera: Camera, moveUnit: number): FrameCamera {
  const { x, y, fromX, fromY, pastX, pastY, fromPastX, fromPastY, shakeStrength, shakeStep, shakeSteps } = camera;
  // A camera that rules steer may well be following something.
  let [movedX, movedY] = [x + pastX - fromX - fromPastX, y + pastY - fromY - fromPastY];
  const target = camera.followed();
  if (target) {
    const { $table: table, $row: row } = target;
    [movedX, movedY] = [table.x.get(row) - table.fromX.get(row), table.y.get(row) - table.fromY.get(row)];
  }
  const [slipX, slipY] = [slipOf(movedX, moveUnit), slipOf(movedY, moveUnit)];
  const locked = target !== undefined && camera.lag === 0;
  return Object.assign(camera.capture(), { locked, slipX, slipY, shakeStrength, shakeStep, shakeSteps });
}

function countRecords(tables: Table[]): number {
  return tables.reduce((sum, table) => sum + table.count * recordsPerRow(table), 0);
}

function countGroups(table: Table): number {
  return table.z.mask === 0 ? 1 : table.count;
}

function changedRows({ revision, rowRevisions, rows, columns, cells }: Tilemap, since: number): TilePatch[] {
  if (revision === since) return [];
  const patches: TilePatch[] = [];
  for (let row = 0; row < rows; row++) {
    const first = row;
    while (row < rows && rowRevisions[row] > since) row++;
    if (row > first) patches.push({ row: first, cells: cells.slice(first * columns, row * columns) });
  }
  // A map that was emptied has no rows to send, but must still be seen to change.
  return rows === 0 ? [{ row: 0, cells: cells.slice() }] : patches;
}
