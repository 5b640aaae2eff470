// A checksum catches accidents. These checks catch a file that is whole and still makes no sense, before it can
// leave a world in a state that its own code does not expect.
import { MAX_ROWS } from "../collision/bodies.ts";
import { isPlainObject } from "../world/plain-data.ts";
import { MAX_OBJECTS } from "../world/population.ts";
import type { Path } from "./sharing.ts";
import { type SavedContacts, type SavedPosts, type SavedTable, type Snapshot, valueAt } from "./snapshot.ts";

export function expect(sound: unknown, part: string): void {
  if (!sound) throw new Error(`The file is corrupt: something is wrong with its ${part}.`);
}

export function isCount(value: unknown, max = Number.MAX_SAFE_INTEGER): boolean {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;
}

function checkTable(name: string, table: SavedTable, nextId: number): void {
  expect(isCount(table?.count, 2 * MAX_OBJECTS) && isPlainObject(table.builtIn) && isPlainObject(table.own), name);
  for (const column of [...Object.values(table.builtIn), ...Object.values(table.own)]) {
    const fits = (column instanceof Float64Array || Array.isArray(column)) && column.length === table.count;
    expect(fits || typeof column === "number", name);
  }
  const ids = typeof table.builtIn.id === "number" ? [table.builtIn.id] : (table.builtIn.id as Float64Array);
  expect(ids?.length === table.count, name);
  for (let row = 0; row < ids.length; row++)
    expect(isCount(ids[row], nextId - 1) && ids[row] > (row && ids[row - 1]), name);
}

/** No id is in two tables, and no chain of attachments leads back to where it began. */
function checkFamily(tables: SavedTable[]): void {
  const ids = new Float64Array(tables.reduce((sum, table) => sum + table.count, 0));
  const parents = new Map<number, number>();
  let filled = 0;
  for (const { count, builtIn } of tables) {
    for (let row = 0; row < count; row++) {
      const parent = valueAt(builtIn.parent, row);
      ids[filled] = valueAt(builtIn.id, row) as number;
      if (parent) parents.set(ids[filled], parent as number);
      filled++;
    }
  }
  expect(
    ids.sort().every((id, i) => id !== ids[i - 1]),
    "objects: two of them have the same id",
  );
  // Each climb stops at the first object that an earlier one has passed, so every link is followed once.
  const passedBy = new Map<number, number>();
  for (const child of parents.keys()) {
    let id: number | undefined = child;
    for (; id !== undefined && !passedBy.has(id); id = parents.get(id)) passedBy.set(id, child);
    expect(id === undefined || passedBy.get(id) !== child, "attachments: they make a cycle");
  }
}

function checkContacts({ a, b, rows, told, normals }: SavedContacts, saved: Snapshot): void {
  expect(told instanceof Uint8Array && rows?.length === 2 * told.length && normals?.length === rows.length, "contacts");
  const limits = [a, b].map((name) => (saved.tiles[name] ? MAX_ROWS : saved.objects[name]?.count) - 1);
  for (let i = 0; i < rows.length; i++) expect(isCount(rows[i], limits[i % 2]), "contacts");
}

function checkPosts({ nextId, ids, to, messages, payloads, due, every }: SavedPosts): void {
  const lists = [ids, to, messages, payloads, due, every];
  expect(isCount(nextId) && Array.isArray(to) && lists.every((list) => list?.length === to.length), "messages");
  for (let i = 0; i < to.length; i++)
    expect(Number.isFinite(due[i]) && isCount(every[i]) && isCount(ids[i]), "messages");
}

/** A path leads to a value that rules hold, and not to a whole column or table. */
function isPath(path: Path): boolean {
  return Array.isArray(path) && path.length >= (path[0] === "state" ? 2 : 4);
}

/** Checks all that does not depend on the game's definition. */
export function checkSnapshot(saved: Snapshot): void {
  const { state, input, camera, tiles, objects, spawned, posts } = saved ?? {};
  expect([state, input, camera, tiles, objects, spawned, posts].every(isPlainObject), "outline");
  expect(isCount(saved.stepCount) && isCount(saved.nextId) && saved.random?.length === 4, "counters");
  expect([input.pressed, input.released, input.waiting].every(Array.isArray), "input");
  expect([input.values, ...input.waiting].every(isPlainObject), "input");
  const { bounds, ...numbers } = camera;
  expect([...Object.values(numbers), ...(bounds ?? [])].every(Number.isFinite), "camera");
  for (const [name, map] of Object.entries(tiles)) {
    const sized = isCount(map?.columns, MAX_ROWS) && isCount(map.rows, MAX_ROWS) && map.columns * map.rows <= MAX_ROWS;
    expect(sized && map.cells instanceof Uint16Array && map.cells.length === map.columns * map.rows, name);
  }
  const tables = [...Object.entries(objects), ...Object.entries(spawned)];
  for (const [name, table] of tables) checkTable(name, table, saved.nextId);
  expect(tables.reduce((sum, [, table]) => sum + table.count, 0) <= 2 * MAX_OBJECTS, "objects");
  checkFamily(tables.map(([, table]) => table));
  expect(Array.isArray(saved.contacts), "contacts");
  for (const contacts of saved.contacts) checkContacts(contacts, saved);
  checkPosts(posts);
  const { shared = [] } = saved;
  expect(Array.isArray(shared) && shared.every((paths) => Array.isArray(paths) && paths.every(isPath)), "shared data");
}
