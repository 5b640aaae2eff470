import { copyData } from "../../data/copy.ts";
import type { Data } from "../../data/plain.ts";
import { checkNumber, refuse, refusingWrites, unknownName } from "../define/checks.ts";
import { type Field, toStored } from "../define/fields.ts";
import { isSize, refuseSize, type SizedKind } from "../storage/sizes.ts";
import type { Handle, Table } from "../storage/table.ts";
import { RUNNING } from "./access.ts";
import type { MotionState } from "./types/objects.ts";

/** The root of `View`. A write to a misspelt field would otherwise stick, and be lost by the next load. */
const Strict = /* @__PURE__ */ (() => {
  function Root(): void {}
  Root.prototype = refusingWrites((name, object) => refuseField((object as Handle).$table, name));
  return Root as unknown as new () => object;
})();

/** What rules get as an object: a thin view on a row. Each field is an accessor, added by `viewClass`. */
export class View extends Strict implements Handle {
  readonly id: number;
  $table: Table;
  $row = -1;
  $parent: Handle | undefined = undefined;
  $depth = 0;
  $updatedAt = -1;

  constructor(table: Table, id: number) {
    super();
    this.id = id;
    this.$table = table;
  }

  get kind(): string {
    return this.$table.kind.name;
  }

  get alive(): boolean {
    return this.$row >= 0 && this.$table.alive.get(this.$row) !== 0;
  }

  get age(): number {
    return this.$table.ageSteps(rowOf(this)) / this.$table.kind.host.clock.rate;
  }

  get dt(): number {
    return this.$table.kind.host.clock.dt * this.$table.timeScale.get(rowOf(this));
  }

  get ground(): object | undefined {
    return this.$table.kind.host.groundOf(this.$table.ground.get(rowOf(this)));
  }

  get crushed(): boolean {
    const row = rowOf(this);
    return this.$table.crushX.get(row) !== 0 || this.$table.crushY.get(row) !== 0;
  }

  get parent(): Handle | undefined {
    return this.$parent?.alive ? this.$parent : undefined;
  }

  get previous(): MotionState {
    const table = this.$table;
    const row = rowOf(this);
    return {
      x: table.previousX(row),
      y: table.previousY(row),
      vx: table.previousVx.get(row),
      vy: table.previousVy.get(row),
      angle: table.previousAngle.get(row),
    };
  }

  get updatedAt(): number {
    const { kind, isNursery, firstNewId } = this.$table;
    const { moved, finished } = kind.host.clock;
    rowOf(this);
    if (isNursery) return -1;
    // Every object has a turn in every step, before motion. A kind with no `update` rule is stamped as a whole.
    const hadTurn =
      moved > finished || this.$updatedAt === finished || (this.$depth === 0 && kind.updatedAt === finished);
    return hadTurn ? finished : this.id >= firstNewId ? -1 : finished - 1;
  }

  destroy(): void {
    this.$table.kind.host.destroy(this);
  }

  teleport(x: number, y: number): void {
    const table = this.$table;
    const row = rowOf(this);
    checkNumber("teleport's x", x);
    checkNumber("teleport's y", y);
    table.access.write();
    table.willJump(row);
    table.x.values[row] = table.fromX.values[row] = x;
    table.y.values[row] = table.fromY.values[row] = y;
    table.moved(row);
  }

  attach(parent: unknown): void {
    this.$table.kind.host.attach(this, checkView("The parent in attach", parent));
  }

  detach(): void {
    this.$table.kind.host.attach(this, undefined);
  }

  /** A copy as plain data, with ids for refs. It is also what test runners and `JSON.stringify` show. */
  toJSON(): Data {
    const table = this.$table;
    const copy: Data = { id: this.id, kind: table.kind.name };
    if (this.$row < 0) return copy;
    copy.age = this.age;
    copy.parent = this.$parent?.alive ? this.$parent.id : undefined;
    for (const field of table.kind.settable.values()) {
      const value = field.type === "data" ? table.data[field.slot].get(this.$row) : read(this, field);
      copy[field.name] = field.type === "ref" ? (value as Handle | undefined)?.id : copyData(value, field.name);
    }
    return copy;
  }

  /** What Node's console shows. */
  [/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")](): Data {
    return this.toJSON();
  }
}

export type ViewClass = new (table: Table, id: number) => View;

export function checkView(where: string, value: unknown): View {
  return value instanceof View ? value : refuse(where, "a game object", value);
}

function rowOf(object: Handle): number {
  return object.$row >= 0 ? object.$row : refuseRemoved(object);
}

function refuseRemoved({ id, $table }: Handle): never {
  throw new Error(
    `The ${$table.kind.name} with id ${id} is gone: it was destroyed, or the world was loaded or rewound. ` +
      "Keep an id or a ref from step to step, not the object.",
  );
}

/** The id that a ref to `kind` stores for `value`. */
export function idFor(where: string, kind: string, value: unknown): number {
  if (value == null) return 0;
  const object = checkView(where, value);
  if (object.$table.kind.name !== kind)
    throw new TypeError(`${where} must be of kind "${kind}", not "${object.$table.kind.name}".`);
  return object.alive ? object.id : 0;
}

function read(object: Handle, field: Field): unknown {
  const table = object.$table;
  const row = rowOf(object);
  if (field.type === "data") return table.access.lend(table.data[field.slot].get(row));
  const value = table.numbers[field.slot].get(row);
  if (field.type === "ref") return table.kind.host.find(value, field.target);
  return field.type === "boolean" ? value !== 0 : value;
}

/** The field of a table's kind that `name` sets, or an error. */
export function settableField(table: Table, name: string): Field {
  return table.kind.settable.get(name) ?? refuseField(table, name);
}

function refuseField({ kind }: Table, name: string): never {
  if (isSize(name)) refuseSize(kind, name);
  return unknownName(`field of kind "${kind.name}":`, name, kind.settable.keys());
}

/** `value` as the field stores it, or an error. */
export function checkValue({ kind }: Table, field: Field, value: unknown): unknown {
  if (field.target !== undefined) return idFor(`${kind.name}.${field.name}`, field.target, value);
  return toStored(kind.name, field, value);
}

/** Writes a checked value. */
export function store(table: Table, row: number, field: Field, value: unknown): void {
  if (field.type !== "data") {
    table.numbers[field.slot].set(row, value as number);
    if (field.moves) table.moved(row);
    return;
  }
  const column = table.data[field.slot];
  if (column === table.sprite && column.get(row) !== value) table.spriteAge.set(row, table.ageSteps(row));
  column.set(row, value);
}

function write(object: Handle, field: Field, value: unknown): void {
  const table = object.$table;
  const row = rowOf(object);
  const stored = checkValue(table, field, value);
  table.access.write();
  store(table, row, field, stored);
}

function addAccessor(prototype: View, field: Field): void {
  const { name, slot, min, max, moves } = field;
  const general = {
    get(this: Handle): unknown {
      return read(this, field);
    },
    set(this: Handle, value: unknown): void {
      write(this, field, value);
    },
  };
  // Small enough for the compiler to fold into a rule.
  const numeric = {
    get(this: Handle): number {
      const column = this.$table.numbers[slot];
      return column.values[rowOf(this) & column.mask];
    },
    set(this: Handle, value: number): void {
      const table = this.$table;
      const row = this.$row;
      const column = table.numbers[slot];
      const plain = typeof value === "number" && value >= min && value <= max && table.access.mode === RUNNING;
      if (plain && row >= 0 && column.mask !== 0) {
        column.values[row] = value;
        if (moves) table.moves.note(row);
      } else write(this, field, value);
    },
  };
  // All kinds share these accessors, though each shape has only some of the sizes. The others stay 0.
  const sized = isSize(name) && {
    get: numeric.get,
    set(this: Handle, value: number): void {
      const { kind } = this.$table;
      const isNew = numeric.get.call(this) === 0;
      if (isNew && value !== 0 && !kind.settable.has(name)) refuseSize(kind, name);
      numeric.set.call(this, value);
      if (isNew) (kind as SizedKind).newSizes.note(this, name);
    },
  };
  Object.defineProperty(prototype, name, sized || (field.type === "number" ? numeric : general));
}

/** A class with further fields, which win over any of the same name in `base`. */
export function viewClass(base: ViewClass, fields: readonly Field[]): ViewClass {
  if (fields.length === 0) return base;
  class GameObject extends base {}
  for (const field of fields) addAccessor(GameObject.prototype, field);
  return GameObject;
}
