// Setters check what they are given. Two kinds of change pass no setter: what a rule does inside an array or object, and
// the engine's own arithmetic. An audit after each step finds what has gone wrong there, long before a save would.
import { Checker } from "../data/check.ts";
import { type Access, site } from "./access.ts";
import type { Camera } from "./camera.ts";
import { Column, type DataColumn } from "./column.ts";
import type { Population } from "./population.ts";
import type { State } from "./state.ts";
import type { Table } from "./table.ts";

/** How many values of one key of state, or of one field, are checked for each step. More are checked less often. */
const VALUES_A_STEP = 256;
/** A field gets one value more for so many objects, as a crowd's steps are long. */
const ROWS_A_VALUE = 32;
/** Steps between checks of numbers that have given no sign of overflowing. */
const NUMBER_STEPS = 256;

const RULES = /* @__PURE__ */ site("the data that rules changed");
const CAMERA = /* @__PURE__ */ site("the camera");

/** A power of two, so that checks fall on the same steps in a replay and after a load. */
function periodOf(work: number, allowance: number): number {
  return work <= allowance ? 1 : 1 << (32 - Math.clz32(work / allowance));
}

/** The audit of one key of `state`. */
class KeyAudit {
  private period = 1;
  /** Of a long list, its length and last item when it was last looked at. */
  private length = 0;
  private last: unknown;
  /** The items that are pushed onto it have proved too large to check at once. */
  private isCostly = false;
  private readonly holder: State["holders"][number];
  private readonly stored: State["stored"];
  private readonly where: string;

  constructor(holder: State["holders"][number], { stored }: State) {
    this.holder = holder;
    this.stored = stored;
    this.where = `state.${holder.key}`;
  }

  run(step: number): void {
    const { holder } = this;
    if (!holder.lent) return;
    const value = this.stored[holder.key];
    if (step % this.period === 0) {
      const checker = new Checker("held");
      checker.check(value, this.where);
      holder.lent = this.isCostly = false;
      this.period = periodOf(checker.work, VALUES_A_STEP);
      if (Array.isArray(value)) this.note(value);
    } else if (Array.isArray(value) && !this.isCostly) this.checkEnd(value);
  }

  /** What has been pushed onto a long list does not wait for the list's turn. */
  private checkEnd(list: unknown[]): void {
    const { length } = list;
    if (length <= this.length && list[length - 1] === this.last) return;
    const checker = new Checker("held");
    for (let i = Math.max(0, Math.min(this.length, length - 1), length - VALUES_A_STEP); i < length; i++)
      checker.check(list[i], `${this.where}.${i}`);
    this.isCostly = checker.work > 4 * VALUES_A_STEP;
    this.note(list);
  }

  private note(list: unknown[]): void {
    this.length = list.length;
    this.last = list.at(-1);
  }
}

/** The audit of one field in one table. */
class FieldAudit {
  private period = 1;
  private readonly table: Table;
  private readonly column: DataColumn;
  private readonly where: string;

  constructor(table: Table, column: DataColumn) {
    this.table = table;
    this.column = column;
    this.where = `${table.kind.name}.${column.field.name}`;
  }

  run(step: number): void {
    const { column } = this;
    if (!column.lent || step % this.period !== 0) return;
    const { count } = this.table;
    const checker = new Checker("held");
    for (let row = 0; row < count; row++) checker.check(column.values[row & column.mask], this.where);
    column.lent = false;
    this.period = periodOf(checker.work, VALUES_A_STEP + count / ROWS_A_VALUE);
  }
}

/** Throws if the engine's arithmetic has left a number in the table that is not finite. */
export function checkNumbersOf({ varied, count, kind, id }: Table): void {
  for (const column of varied) {
    if (!(column instanceof Column) || column.field.own || column.field.max === Infinity) continue;
    const row = firstNotFinite(column.values, count);
    if (row === count) continue;
    throw new RangeError(
      `The ${column.field.name} of ${kind.name} ${id.get(row)} has overflowed to ${column.values[row]}. ` +
        "Look for what has grown without bound, as speed does with a restitution above 1, and limit it.",
    );
  }
}

function firstNotFinite(values: Float64Array, count: number): number {
  let row = 0;
  while (row < count && values[row] - values[row] === 0) row++;
  return row;
}

/** Finds what a world could not save, at a small share of the cost of its steps. */
export class Audit {
  private readonly data: (KeyAudit | FieldAudit)[];
  private readonly population: Population;
  private readonly access: Access;
  private readonly camera: Camera;
  private suspicious = false;

  constructor(population: Population, state: State, camera: Camera) {
    const fields = population.tables.flatMap((table) =>
      table.data.filter(({ initial }) => typeof initial !== "string").map((column) => new FieldAudit(table, column)),
    );
    this.data = [...state.holders.map((holder) => new KeyAudit(holder, state)), ...fields];
    this.population = population;
    this.access = population.access;
    this.camera = camera;
  }

  /** For a table with a huge number: it is checked before collision sees it, and all tables at the end of the step. */
  suspect(table: Table): void {
    this.suspicious = true;
    this.checkNumbers(table);
  }

  /** To be called at the end of a step, and after a rule that ran between steps. */
  run(): void {
    const { data, access, camera, population } = this;
    const { started, finished } = population.clock;
    if (this.suspicious || (started > finished && started % NUMBER_STEPS === 0)) {
      for (const table of population.tables) this.checkNumbers(table);
      this.suspicious = false;
    }
    // Zero times any finite number is zero.
    if (0 * camera.x + 0 * camera.y + 0 * camera.fromX + 0 * camera.fromY !== 0) {
      access.site = CAMERA;
      throw new RangeError("Its position has overflowed. Check its zoom, bounds and offset, and what it follows.");
    }
    access.site = RULES;
    for (let i = 0; i < data.length; i++) data[i].run(started);
  }

  private checkNumbers(table: Table): void {
    this.access.site = site("motion", table.kind.name);
    checkNumbersOf(table);
  }
}
