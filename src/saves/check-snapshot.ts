// A checksum catches accidents. These checks catch a file that is whole and still makes no sense, before it can
// leave a world in a state that its own code does not expect. They ask only what holds of every world, in any game;
// `Migration` then holds the values to the game's own definition.

import { MAX_ROWS } from "../collision/bodies.ts";
import { isPlainObject } from "../data/plain.ts";
import { mergeInto } from "../math/merge.ts";
import type { AnyFeature } from "../world/feature.ts";
import { AT_ONCE } from "../world/step/post.ts";
import { MAX_OBJECTS } from "../world/storage/population.ts";
import { type SavedContacts, type SavedTable, type Snapshot, terrainsIn, valueAt } from "./snapshot.ts";

/** No game gets this far, and a counter that a file had set near 2 ** 53 would stop counting. */
const MAX_STEP = 2 ** 40;
const MAX_ID = 2 ** 52;
/** How many steps overdue a timer may be. Rounding to another `stepRate` can leave it a little late. */
const MAX_OVERDUE_STEPS = 2;

export function expect(sound: unknown, part: string, reason?: string): void {
  if (!sound)
    throw new Error(`The file is corrupt: something is wrong with its ${part}${reason ? `: ${reason}` : ""}.`);
}

export function isCount(value: unknown, max = Number.MAX_SAFE_INTEGER): boolean {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;
}

/** Unlike `every`, it does not pass over holes. */
export function isListOf(list: unknown, sound: (item: never) => unknown): boolean {
  return Array.isArray(list) && list.findIndex((item) => !sound(item as never)) < 0;
}

export function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isFloats(list: unknown, length: number): boolean {
  return list instanceof Float64Array && list.length === length;
}

/** What a built-in column holds for each of the given ids, or `initial` where it was left out. */
function lookUp(tables: SavedTable[], name: string, initial: number, ids: Set<unknown>): Map<unknown, number> {
  const found = new Map<unknown, number>();
  for (const { count, builtIn } of ids.size > 0 ? tables : []) {
    for (let row = 0; row < count; row++) {
      const id = valueAt(builtIn.id, row);
      if (ids.has(id)) found.set(id, (valueAt(builtIn[name], row) as number | undefined) ?? initial);
    }
  }
  return found;
}

/** Whether they are whole numbers that rise, all between `above` and `below`. */
function ascends(ids: Float64Array, above: number, below: number): boolean {
  let last = above;
  for (let i = 0; i < ids.length; last = ids[i++]) if (!(ids[i] > last && Number.isInteger(ids[i]))) return false;
  return last < below;
}

/** Merges lists that ascend, in pairs and then pairs of pairs. An id that was in two of them ends up beside itself. */
function merged(lists: Float64Array[]): Float64Array {
  if (lists.length < 2) return lists[0] ?? new Float64Array();
  const [a, b] = [merged(lists.slice(0, lists.length >> 1)), merged(lists.slice(lists.length >> 1))];
  const all = new Float64Array(a.length + b.length);
  all.set(a);
  mergeInto(all, b, (first, second) => first - second);
  return all;
}

/** Returns the table's ids. `after` is the id that the first must be above. */
function checkTable(name: string, { count, builtIn, own }: SavedTable, after: number, nextId: number): Float64Array {
  expect(isPlainObject(builtIn) && isPlainObject(own), name);
  for (const [field, column] of [...Object.entries(builtIn), ...Object.entries(own)]) {
    const fits =
      typeof column === "number" || isFloats(column, count) || (Array.isArray(column) && column.length === count);
    expect(fits, `${name}.${field}`, `it has no value for each of ${count} objects`);
  }
  const ids = typeof builtIn.id === "number" ? Float64Array.of(builtIn.id) : (builtIn.id as Float64Array);
  const inOrder = isFloats(ids, count) && ascends(ids, after, nextId);
  expect(inOrder, name, "the ids are not in the order in which they were given out");
  return ids;
}

function checkObjects({ objects, spawned, nextId }: Snapshot, tables: SavedTable[]): void {
  expect(
    isListOf(tables, (table: SavedTable) => isPlainObject(table) && isCount(table.count)),
    "objects",
  );
  const total = tables.reduce((sum, table) => sum + table.count, 0);
  expect(total <= 2 * MAX_OBJECTS, "objects", "there are more than a world may hold");
  const inserted = new Map(Object.entries(objects).map(([name, table]) => [name, checkTable(name, table, 0, nextId)]));
  const waiting = Object.entries(spawned).map(([name, table]) =>
    checkTable(name, table, inserted.get(name)?.at(-1) ?? 0, nextId),
  );
  expect(ascends(merged([...inserted.values(), ...waiting]), 0, nextId), "objects", "two of them have the same id");
}

function checkAttachments(tables: SavedTable[]): void {
  const parents = new Map<unknown, unknown>();
  const ofTheLiving = new Set<unknown>();
  for (const { count, builtIn } of tables) {
    for (let row = 0; row < count && builtIn.parent; row++) {
      const parent = valueAt(builtIn.parent, row);
      if (parent !== 0) parents.set(valueAt(builtIn.id, row), parent);
      if (parent !== 0 && valueAt(builtIn.alive, row) !== 0) ofTheLiving.add(parent);
    }
  }
  for (const alive of lookUp(tables, "alive", 1, ofTheLiving).values())
    expect(alive !== 0, "attachments", "a living object has a dead parent");
  // Each climb stops at the first object that an earlier one has passed, so every link is followed once.
  const passedBy = new Map<unknown, unknown>();
  for (const child of parents.keys()) {
    let id = child;
    for (; id !== undefined && !passedBy.has(id); id = parents.get(id)) passedBy.set(id, child);
    expect(id === undefined || passedBy.get(id) !== child, "attachments", "they make a cycle");
  }
}

function checkContacts({ contacts, objects }: Snapshot, terrains: Set<string>): void {
  const isWhole = ({ a, b, rows, told, normals }: SavedContacts): boolean =>
    isText(a) &&
    isText(b) &&
    told instanceof Uint8Array &&
    rows instanceof Int32Array &&
    rows.length === 2 * told.length &&
    isFloats(normals, rows.length);
  expect(
    isListOf(contacts, (pair: SavedContacts) => isPlainObject(pair) && isWhole(pair)),
    "contacts",
  );
  expect(
    new Set(contacts.map(({ rows }) => rows.buffer)).size === contacts.length,
    "contacts",
    "they are listed twice",
  );
  for (const { a, b, rows, told, normals, columns = 1 } of contacts) {
    expect(isCount(columns, MAX_ROWS) && columns > 0, "contacts");
    const sizes = [a, b].map((name) => (terrains.has(name) ? MAX_ROWS : objects[name]?.count));
    expect(
      rows.every((row, i) => row >= 0 && row < sizes[i % 2]),
      "contacts",
      "one is with an object that is not there",
    );
    expect(told.every((sides) => sides >= 1 && sides <= 3) && normals.every(Number.isFinite), "contacts");
  }
}

function checkPosts({ posts, stepCount }: Snapshot, tables: SavedTable[]): void {
  const { nextId, ids, to, messages, payloads, due, every, carry } = posts;
  const listed =
    isListOf(to, (target) => isText(target) || isCount(target)) &&
    isListOf(messages, isText) &&
    isListOf(payloads, isPlainObject);
  expect(listed && messages.length === to.length && payloads.length === to.length, "messages");
  expect(
    [ids, due, every, carry ?? due].every((list) => isFloats(list, to.length)),
    "messages",
  );
  expect(isCount(nextId, MAX_ID) && nextId > 0 && (carry?.every((error) => Math.abs(error) <= 1) ?? true), "messages");
  const born = lookUp(tables, "born", 0, new Set(to));
  expect(ascends(ids, 0, nextId), "messages", "the ids are not in the order of posting");
  for (let i = 0; i < to.length; i++) {
    expect(every[i] >= 0, "messages", "a timer has no interval");
    // An object's timers count in its own time.
    const now = stepCount - (born.get(to[i]) ?? 0);
    expect(due[i] === AT_ONCE || due[i] >= now - MAX_OVERDUE_STEPS, "messages", "a timer was due long ago");
  }
}

/** A path leads to a value that rules hold, and not to a whole column or table. No place is named twice. */
function checkShared(shared: unknown): void {
  const places = new Set<string>();
  const isNewPath = (path: unknown[]): boolean =>
    isListOf(path, (key) => isText(key) || isCount(key)) &&
    path.length >= (path[0] === "state" ? 2 : 4) &&
    places.size < places.add(JSON.stringify(path.map(String))).size;
  expect(
    isListOf(shared, (paths: unknown[]) => isListOf(paths, isNewPath) && paths.length > 0),
    "shared data",
  );
}

/** Checks all that does not depend on the game's definition. */
export function checkSnapshot(saved: Snapshot, features: readonly AnyFeature[]): void {
  for (const part of ["state", "input", "objects", "spawned", "posts"] as const)
    expect(isPlainObject(saved?.[part]), part);
  const { stepCount, nextId, random, input, objects, spawned } = saved;
  expect(isCount(stepCount, MAX_STEP), "count of steps");
  expect(isCount(nextId, MAX_ID) && nextId > 0, "count of ids");
  expect(random instanceof Int32Array && random.length === 4, "random generator");
  expect(isPlainObject(input.values) && isListOf(input.waiting, isPlainObject), "input");
  expect(isListOf(input.pressed, isText) && isListOf(input.released, isText), "input");
  const tables = [...Object.values(objects), ...Object.values(spawned)];
  for (const feature of features) feature.saved?.check(saved[feature.name]);
  checkObjects(saved, tables);
  checkAttachments(tables);
  checkContacts(saved, new Set(terrainsIn(saved, features)));
  checkPosts(saved, tables);
  if (saved.shared !== undefined) checkShared(saved.shared);
}
