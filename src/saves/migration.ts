import { Checker } from "../data/check.ts";
import { sameData } from "../data/compare.ts";
import { cloneData, shallowCopy } from "../data/copy.ts";
import { type Data, isPlainObject } from "../data/plain.ts";
import type { Definition } from "../world/api/types/definition.ts";
import { fitsDefault } from "../world/define/checks.ts";
import { type Field, type INTERNAL, isRef } from "../world/define/fields.ts";
import { checkFit } from "../world/define/payloads.ts";
import type { Runtime } from "../world/runtime.ts";
import { AT_ONCE, intervalOf } from "../world/step/post.ts";
import { capture } from "./capture.ts";
import { expect, isCount } from "./check-snapshot.ts";
import { type FileSchema, type Form, formOf } from "./schema.ts";
import { joinShared } from "./sharing.ts";
import { type SavedPosts, type SavedTable, type Snapshot, terrainsIn } from "./snapshot.ts";

/** Whether a value of the old form can stand where `initial` is the default now. */
function isCompatible(old: Form, initial: unknown): boolean {
  const [before, now] = [old, formOf(initial)].map((form) => (typeof form === "string" ? form : "object"));
  const storedAsNumber = [before, now].some((form) => ["number", "boolean", "ref"].includes(form));
  return before === now || ([before, now].includes("any") && !storedAsNumber);
}

function fitsPayload(value: unknown, initial: unknown): boolean {
  try {
    checkFit("", value, initial);
    return true;
  } catch {
    return false;
  }
}

/** A saved value with the keys that its default has gained since, at any depth. What gains none keeps its identity. */
function withNewKeys(value: unknown, old: unknown, initial: unknown): unknown {
  if (!isPlainObject(old) || !isPlainObject(value) || !isPlainObject(initial)) return value;
  let filled = value;
  for (const key in initial) {
    const has = Object.hasOwn(value, key);
    if (!has && Object.hasOwn(old, key)) continue;
    const part = has ? withNewKeys(value[key], old[key], initial[key]) : cloneData(initial[key]);
    if (has && Object.is(part, value[key])) continue;
    if (filled === value) filled = shallowCopy(value);
    filled[key] = part;
  }
  return filled;
}

/** What brings the values of one default up to date. */
function grower(old: Form | undefined, initial: unknown): (value: unknown) => unknown {
  const isUnchanged = !isPlainObject(old) || sameData(old, formOf(initial));
  return (value) => (isUnchanged ? value : withNewKeys(value, old, initial));
}

/** Keeps what the game still declares, and gives what is new its default. */
export class Migration {
  private readonly world: Runtime;
  private readonly definition: Definition;
  /** Of the game that wrote the file. */
  private readonly savedSchema: FileSchema;
  private readonly saved: Snapshot;
  /** Called for what the game could have used, and cannot take as it is. */
  private readonly lose: (what: string) => void;
  /** Steps now for each step then. */
  private readonly pace: number;
  private readonly checker = new Checker("given");

  constructor(world: Runtime, savedSchema: FileSchema, saved: Snapshot, lose: (what: string) => void) {
    this.world = world;
    this.definition = world.definition;
    this.savedSchema = savedSchema;
    this.saved = saved;
    this.lose = lose;
    this.pace = world.clock.rate / savedSchema.stepRate;
  }

  snapshot(): Snapshot {
    const { world, definition } = this;
    joinShared(this.saved);
    const { shared: _, ...saved } = this.saved;
    const fresh = capture(world);
    const { features, groupNames } = world.blueprint;
    const [terrainsThen, terrainsNow] = [saved, fresh].map((snapshot) => new Set(terrainsIn(snapshot, features)));
    const known = (name: string): boolean =>
      groupNames.includes(name) && terrainsThen.has(name) === terrainsNow.has(name);
    const controls = (list: string[]): string[] => list.filter((control) => Object.hasOwn(fresh.input.values, control));
    const { values, waiting, pressed, released } = saved.input;
    const input = (change: Data): Data => this.payload("input", definition.input, change, this.savedSchema.input);
    const migrated = features.flatMap(({ name, saved: part }) =>
      part?.migrate ? [[name, part.migrate(saved[name], fresh[name], this.pace)]] : [],
    );
    return {
      ...saved,
      stepCount: Math.round(saved.stepCount * this.pace),
      state: this.state(saved.state),
      input: {
        values: { ...fresh.input.values, ...input(values) },
        waiting: waiting.map(input),
        pressed: controls(pressed),
        released: controls(released),
      },
      ...Object.fromEntries(migrated),
      objects: this.tables(saved.objects),
      spawned: this.tables(saved.spawned),
      contacts: saved.contacts.filter(({ a, b }) => known(a) && known(b)),
      posts: this.posts(saved.posts),
    };
  }

  private state(saved: Data): Data {
    const entries = Object.entries(this.definition.state ?? {}).map(([key, initial]) => {
      if (Object.hasOwn(saved, key)) {
        const [value, old] = [saved[key], this.savedSchema.state[key] ?? "any"];
        const fits = isRef(initial) ? isCount(value ?? 0) : fitsDefault(value, initial);
        if (isCompatible(old, initial) && fits) return [key, grower(old, initial)(value)];
        this.lose(`state.${key} as another type`);
      }
      return [key, isRef(initial) ? undefined : cloneData(initial)];
    });
    return Object.fromEntries(entries);
  }

  /** Those values of a payload, or of the controls, that the game still takes. `forms` are those of the old defaults. */
  private payload(where: string, defaults: object | undefined, saved: Data, forms: Form | undefined): Data {
    // Where a file does not tell, only a later version is taken to have gained keys.
    const old = forms ?? (this.savedSchema.version < (this.definition.version ?? 1) ? formOf(saved) : undefined);
    const kept: Data = {};
    for (const key in saved) {
      if (!defaults || !Object.hasOwn(defaults, key)) continue;
      const [value, initial] = [saved[key], (defaults as Data)[key]];
      this.checker.check(value, `The file is corrupt: ${where}.${key}`);
      if (fitsPayload(value, initial)) kept[key] = grower(isPlainObject(old) ? old[key] : undefined, initial)(value);
      else this.lose(`${where}.${key} as another type`);
    }
    return kept;
  }

  private tables(saved: Record<string, SavedTable>): Record<string, SavedTable> {
    const tables: Record<string, SavedTable> = {};
    for (const [name, table] of Object.entries(saved)) {
      const kind = this.world.kinds.find((known) => known.name === name);
      if (kind) tables[name] = this.table(name, kind.fields, table);
      else this.lose(`objects of kind "${name}", which the game does not have`);
    }
    return tables;
  }

  private table(kind: string, fields: readonly Field[], saved: SavedTable): SavedTable {
    const table: SavedTable = { count: saved.count, builtIn: {}, own: {} };
    for (const field of fields) {
      const { name, own, type, min, max } = field;
      const columns = own ? saved.own : saved.builtIn;
      if (!Object.hasOwn(columns, name)) continue;
      const column = columns[name];
      const old = this.savedSchema.kinds[kind]?.[name] ?? "any";
      const initial = (this.definition.kinds[kind].fields as Data | undefined)?.[name];
      // Spread, as `every` would pass over holes.
      const values = Array.isArray(column)
        ? [...column]
        : ((typeof column === "number" ? [column] : column) as unknown[]);
      const fits = (value: unknown): boolean => {
        if (type !== "data") return (value as number) >= min && (value as number) <= max;
        return own ? fitsDefault(value, initial) : typeof value === "string";
      };
      const sound = Array.isArray(column) === (type === "data") && values.every(fits);
      expect(sound || own, `${kind}.${name}`);
      if (own && !(sound && isCompatible(old, initial))) {
        this.lose(`${kind}.${name} as another type`);
        continue;
      }
      const grown = own && type === "data" ? values.map(grower(old, initial)) : column;
      (own ? table.own : table.builtIn)[name] = grown;
    }
    for (const name of ["born", "spriteAge"] satisfies (keyof typeof INTERNAL)[]) {
      const steps = table.builtIn[name] as number | Float64Array | undefined;
      if (steps !== undefined)
        table.builtIn[name] = typeof steps === "number" ? steps * this.pace : steps.map((n) => n * this.pace);
    }
    return table;
  }

  private posts(saved: SavedPosts): SavedPosts {
    const { pace } = this;
    const declared = this.definition.messages ?? {};
    const isKnown = (to: number | string): boolean =>
      typeof to === "number" || to === "all" || to in this.definition.kinds;
    const kept = [...saved.to.keys()].filter((i) => Object.hasOwn(declared, saved.messages[i]) && isKnown(saved.to[i]));
    return {
      nextId: saved.nextId,
      ids: Float64Array.from(kept, (i) => saved.ids[i]),
      to: kept.map((i) => saved.to[i]),
      messages: kept.map((i) => saved.messages[i]),
      payloads: kept.map((i) => {
        const message = saved.messages[i];
        const defaults = declared[message];
        return {
          ...defaults,
          ...this.payload(message, defaults, saved.payloads[i], this.savedSchema.messages?.[message]),
        };
      }),
      due: Float64Array.from(kept, (i) =>
        saved.due[i] === AT_ONCE ? AT_ONCE : Math.min(saved.due[i] * pace, Number.MAX_VALUE),
      ),
      every: Float64Array.from(kept, (i) => saved.every[i] && intervalOf(saved.every[i] * pace)),
      carry: Float64Array.from(kept, (i) => (saved.carry?.[i] ?? 0) * pace),
    };
  }
}
