import { groupOf, rowOf } from "../collision/bodies.ts";
import { Checker } from "../data/check.ts";
import { Copier, cloneData } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import type { Field } from "../world/define/fields.ts";
import type { Runtime } from "../world/runtime.ts";
import { isDeliverable } from "../world/step/post.ts";
import { checkNumbersOf } from "../world/storage/audit.ts";
import type { Column } from "../world/storage/column.ts";
import type { Table } from "../world/storage/table.ts";
import type { SavedColumn, SavedContacts, SavedPosts, SavedTable, Snapshot } from "./snapshot.ts";

type Copying = Pick<Copier, "copy">;

/** For a snapshot that is used up before the world changes again, and so can hold the world's own data. */
export const IN_PLACE: Copying = { copy: (value) => value };

/** Checks and copies a value that the world holds. What is one among such values is one among the copies. */
type Keep = (value: unknown, where: string) => unknown;

function keeper(copier: Copying): Keep {
  const checker = new Checker("held");
  return (value, where) => {
    checker.check(value, where);
    return copier.copy(value);
  };
}

function captureNumbers({ values, mask }: Column, count: number): SavedColumn {
  const first = values[0];
  if (mask !== 0)
    for (let row = 1; row < count; row++) if (!Object.is(values[row], first)) return values.slice(0, count);
  return first;
}

/** `builtIn` has the engine's defaults, in the order in which every kind's fields begin. */
function captureTable(table: Table, builtIn: readonly Field[], keep: Keep): SavedTable {
  const { count, kind } = table;
  const saved: SavedTable = { count, builtIn: {}, own: {} };
  for (const [i, field] of kind.fields.entries()) {
    const optional = !field.own && field.initial === builtIn[i].initial;
    const into = field.own ? saved.own : saved.builtIn;
    if (field.type !== "data") {
      const column = table.numbers[field.slot];
      const values = captureNumbers(column, count);
      if (!(optional && Object.is(values, field.initial) && column.initial === field.initial))
        into[field.name] = values;
      continue;
    }
    const column = table.data[field.slot];
    if (optional && column.mask === 0) continue;
    const values = column.mask === 0 ? new Array(count).fill(column.initial) : column.values.slice(0, count);
    if (optional && values.every((value) => value === field.initial)) continue;
    const where = `${kind.name}.${field.name}`;
    into[field.name] = field.own ? values.map((value) => keep(value, where)) : values;
  }
  return saved;
}

function captureTables({ population, blueprint }: Runtime, inNursery: boolean, keep: Keep): Record<string, SavedTable> {
  const filled = population.tables.filter((table) => table.count > 0 && table.isNursery === inNursery);
  return Object.fromEntries(filled.map((table) => [table.kind.name, captureTable(table, blueprint.builtIn, keep)]));
}

function captureContacts({ contactRules, population: { groups } }: Runtime): SavedContacts[] {
  const { known } = contactRules.memory;
  const byPair = new Map<number, number[]>();
  for (let i = 0; i < known.count; i++) {
    if (known.flags[i] === 0) continue;
    const pair = groupOf(known.a[i]) * groups.length + groupOf(known.b[i]);
    if (!byPair.get(pair)?.push(i)) byPair.set(pair, [i]);
  }
  return [...byPair].map(([pair, contacts]) => {
    const rows = new Int32Array(2 * contacts.length);
    const normals = new Float64Array(2 * contacts.length);
    const told = new Uint8Array(contacts.length);
    contacts.forEach((contact, i) => {
      rows[2 * i] = rowOf(known.a[contact]);
      rows[2 * i + 1] = rowOf(known.b[contact]);
      normals[2 * i] = known.normalX[contact];
      normals[2 * i + 1] = known.normalY[contact];
      told[i] = known.flags[contact];
    });
    const [a, b] = [groups[Math.floor(pair / groups.length)], groups[pair % groups.length]];
    const saved = { a: a.name, b: b.name, rows, told, normals };
    return b.table || b.contactColumns === b.columns ? saved : { ...saved, columns: b.contactColumns };
  });
}

function capturePosts({ messages }: Runtime): SavedPosts {
  const posts = [...messages.posts.values()].filter(isDeliverable);
  return {
    nextId: messages.nextId,
    ids: new Float64Array(posts.map((post) => post.id)),
    to: posts.map(({ to }) => (typeof to === "string" ? to : to.id)),
    messages: posts.map((post) => post.message),
    payloads: posts.map((post) => post.payload),
    due: new Float64Array(posts.map((post) => post.due)),
    every: new Float64Array(posts.map((post) => post.every)),
    ...(posts.some((post) => post.carry !== 0) && { carry: new Float64Array(posts.map((post) => post.carry)) }),
  };
}

function captureFeatures({ features }: Runtime): Data {
  const states = features.map(({ feature, live }) => [feature.name, feature.saved?.capture(live)]);
  return Object.fromEntries(states.filter(([, state]) => state !== undefined));
}

/** Takes a snapshot, between steps. It throws where the world holds something that could not be loaded again. */
export function capture(world: Runtime, copier?: Copying): Snapshot {
  for (const table of world.population.tables) checkNumbersOf(table);
  return captureValues(world, copier);
}

/** A snapshot whose numbers have not been checked, which is enough for a hash. */
export function captureValues(world: Runtime, copier: Copying = new Copier()): Snapshot {
  const keep = keeper(copier);
  const state = Object.entries(world.state.plain()).map(([key, value]) => [key, keep(value, `state.${key}`)]);
  return {
    stepCount: world.stepCount,
    nextId: world.population.nextId,
    random: world.random.words.slice(),
    state: Object.fromEntries(state),
    input: cloneData(world.input.state),
    ...captureFeatures(world),
    objects: captureTables(world, false, keep),
    spawned: captureTables(world, true, keep),
    contacts: captureContacts(world),
    posts: capturePosts(world),
  };
}
