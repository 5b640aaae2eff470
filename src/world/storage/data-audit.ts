// What a rule does inside an array or object passes no setter. So data that rules have read is checked after the step:
// all of it where it is small, and now and then where it is large. No clock decides when, so a replay finds the same.
import { Checker } from "../../data/check.ts";
import type { DataColumn } from "./column.ts";
import type { State } from "./state.ts";
import type { Table } from "./table.ts";

/** How many values of one key of state, or of one field, are checked for each step. More are checked less often. */
const VALUES_A_STEP = 256;
/** A field gets one value more for so many objects, as a crowd's steps are long. */
const ROWS_A_VALUE = 32;
/** How many lists of one key have their ends looked at in a step. */
const LISTS_A_STEP = 32;
/** A key of more values than this is checked ever less often as the game goes on without a fault. */
const LARGE = 4096;

/** At least `steps`. A power of two, so that checks fall on the same steps after a load. */
function periodOf(steps: number): number {
  return steps <= 1 ? 1 : 1 << (32 - Math.clz32(steps));
}

/** A list, as it was when it was last looked at. */
interface End {
  readonly list: unknown[];
  length: number;
  last: unknown;
}

/** The audit of one key of `state`. Between checks of all that a large one holds, it checks what is pushed onto its lists. */
export class KeyAudit {
  private period = 1;
  private checked: unknown;
  private ends: End[] = [];
  private readonly holder: State["holders"][number];
  private readonly stored: State["stored"];
  private readonly where: string;

  constructor(holder: State["holders"][number], { stored }: State) {
    this.holder = holder;
    this.stored = stored;
    this.where = `state.${holder.key}`;
  }

  run(step: number): void {
    const { holder, ends } = this;
    if (!holder.lent) return;
    if ((step & (this.period - 1)) === 0 || this.stored[holder.key] !== this.checked) {
      this.checkAll(step);
      return;
    }
    const first = ends.length > LISTS_A_STEP ? (step % Math.ceil(ends.length / LISTS_A_STEP)) * LISTS_A_STEP : 0;
    for (let i = first; i < ends.length && i < first + LISTS_A_STEP; i++) {
      const { list, length, last } = ends[i];
      if (list.length > length || list[list.length - 1] !== last) this.checkEnd(ends[i], step);
    }
  }

  private checkAll(step: number): void {
    const lists: unknown[][] = [];
    const checker = new Checker("held", { lists });
    this.checked = this.stored[this.holder.key];
    checker.check(this.checked, this.where);
    const { work } = checker;
    this.holder.lent = false;
    this.period = periodOf(Math.max(work / VALUES_A_STEP, work > LARGE ? Math.min(step / 16, 4 * work) : 0));
    this.ends = this.period === 1 ? [] : lists.map((list) => ({ list, length: list.length, last: list.at(-1) }));
  }

  private checkEnd(end: End, step: number): void {
    const { list } = end;
    const { length } = list;
    const checker = new Checker("held");
    try {
      for (let i = Math.max(0, Math.min(end.length, length - 1), length - VALUES_A_STEP); i < length; i++)
        checker.check(list[i], this.where);
    } catch {
      // That tells the path, and whether the list is still there at all.
      this.checkAll(step);
    }
    end.length = length;
    end.last = list.at(-1);
    // A rule can push one large part again and again at no cost to itself.
    if (checker.work > LARGE) this.ends = this.ends.filter((other) => other !== end);
  }
}

/** The audit of one field in one table. */
export class FieldAudit {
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
    this.period = periodOf(checker.work / (VALUES_A_STEP + count / ROWS_A_VALUE));
  }
}
