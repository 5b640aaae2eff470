import { keyOf } from "../collision/bodies.ts";
import { Meeting } from "../collision/shapes/meeting.ts";
import { Contacts } from "../collision/solve/contacts.ts";
import { Copier } from "../data/copy.ts";
import type { Runtime } from "../world/runtime.ts";
import type { Kind } from "../world/storage/kind.ts";
import type { Handle, Table } from "../world/storage/table.ts";
import type { SavedContacts, SavedPosts, SavedTable, Snapshot } from "./snapshot.ts";

function restoreTable(
  { fields, View }: Kind,
  table: Table,
  saved: SavedTable | undefined,
  stepCount: number,
  copier: Copier,
): void {
  table.reset(saved?.count ?? 0);
  if (!saved) return;
  const { count } = saved;
  // In a nursery, `fromX` is the column `x` itself. Going backwards gives `x` the last word.
  for (const field of [...fields].reverse()) {
    const columns = field.own ? saved.own : saved.builtIn;
    const values = Object.hasOwn(columns, field.name) ? columns[field.name] : undefined;
    if (field.type === "data") {
      const column = table.data[field.slot];
      if (!values && column.mask === 0) continue;
      column.vary();
      if (values) column.values = (values as unknown[]).map((value) => copier.copy(value));
      else for (let row = 0; row < count; row++) column.begin(row);
      continue;
    }
    const column = table.numbers[field.slot];
    const value = values ?? column.initial;
    if (typeof value !== "number") column.vary().set(value as Float64Array);
    else if (column.mask !== 0 || !Object.is(value, column.initial)) column.vary().fill(value, 0, count);
  }
  for (let row = 0; row < count; row++) {
    // Rounding gives a small integer, which an object holds without a box of its own.
    const object = new View(table, Math.round(table.id.values[row]));
    object.$row = row;
    if (!table.isNursery) object.$updatedAt = stepCount - 1;
    table.objects.push(object);
    if (table.alive.get(row) === 0) table.dead.push(row);
  }
}

/** The links have no cycle: a world cannot make one, and a file with one is refused. */
function restoreAttachments({ population: { attachments, tables } }: Runtime): void {
  attachments.clear();
  const attached = tables.filter((table) => !table.parent.is(0));
  const parents = new Map<number, Handle | undefined>();
  for (const { parent, count } of attached)
    for (let row = 0; row < count; row++) parents.set(parent.get(row), undefined);
  // The dead count too: their children are still linked to them.
  if (parents.size > 0)
    for (const { objects } of tables)
      for (const object of objects) if (parents.has(object.id)) parents.set(object.id, object);
  for (const table of attached) {
    for (let row = 0; row < table.count; row++) {
      const parent = parents.get(table.parent.get(row));
      if (parent) attachments.link(table.objects[row], parent);
      else table.parent.set(row, 0);
    }
  }
}

function restoreContacts({ population, contactRules }: Runtime, saved: SavedContacts[]): void {
  const { known } = contactRules.memory;
  // Sorted anew, as the game may declare its kinds in another order by now.
  const unsorted = new Contacts();
  const meeting = new Meeting();
  meeting.time = 1;
  for (const { a, b, rows, told, normals, columns } of saved) {
    const other = population.group(b);
    if (columns !== undefined && !other.table) other.contactColumns = columns;
    const [groupA, groupB] = [a, b].map((name) => population.group(name).number);
    for (let i = 0; i < told.length; i++) {
      meeting.normalX = normals[2 * i];
      meeting.normalY = normals[2 * i + 1];
      unsorted.add(keyOf(groupA, rows[2 * i]), keyOf(groupB, rows[2 * i + 1]), told[i], meeting);
    }
  }
  unsorted.sort();
  known.count = 0;
  for (const i of unsorted.order.subarray(0, unsorted.count)) known.keep(unsorted, i, unsorted.flags[i]);
}

function restorePosts({ messages, population }: Runtime, saved: SavedPosts): void {
  messages.clear();
  messages.nextId = saved.nextId;
  saved.to.forEach((target, i) => {
    const to: Handle | string | undefined = typeof target === "string" ? target : population.find(target);
    if (to === undefined) return;
    const { ids, payloads, due, every } = saved;
    messages.add({
      id: ids[i],
      to,
      message: saved.messages[i],
      payload: payloads[i],
      due: due[i],
      every: every[i],
      carry: saved.carry?.[i] ?? 0,
      over: false,
    });
  });
}

/** Makes the world what a snapshot of the same definition says. Objects from before are gone for whoever held them. */
export function restore(world: Runtime, saved: Snapshot): void {
  const { clock, population } = world;
  const tableIn = (tables: Record<string, SavedTable>, name: string): SavedTable | undefined =>
    Object.hasOwn(tables, name) ? tables[name] : undefined;
  const copier = new Copier();
  clock.started = clock.moved = clock.finished = saved.stepCount;
  population.nextId = saved.nextId;
  for (const kind of world.kinds) {
    restoreTable(kind, kind.table, tableIn(saved.objects, kind.name), saved.stepCount, copier);
    restoreTable(kind, kind.nursery, tableIn(saved.spawned, kind.name), saved.stepCount, copier);
    kind.updatedAt = -1;
  }
  population.rows = population.tables.reduce((sum, table) => sum + table.count, 0);
  population.deaths = population.tables.reduce((sum, table) => sum + table.dead.length, 0);
  for (const { feature, live } of world.features) feature.saved?.restore(live, saved[feature.name]);
  restoreAttachments(world);
  restoreContacts(world, saved.contacts);
  restorePosts(world, saved.posts);
  world.random.words.set(saved.random);
  world.state.restore(saved.state, copier);
  world.input.restore(saved.input);
  world.contacts.count = 0;
}
