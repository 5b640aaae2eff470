// Setters check what they are given. Two kinds of change pass no setter: what a rule does inside an array or object, and
// the engine's own arithmetic. An audit after each step finds what has gone wrong there, long before a save would.
import { type Access, site } from "../api/access.ts";
import { Column } from "./column.ts";
import { FieldAudit, KeyAudit } from "./data-audit.ts";
import type { Population } from "./population.ts";
import type { State } from "./state.ts";
import type { Table } from "./table.ts";

/** Steps between checks of numbers that have given no sign of overflowing. */
const NUMBER_STEPS = 256;

const RULES = /* @__PURE__ */ site("the data that rules changed");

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
  // Four at a time: a sum is finite only if all its terms are.
  while (row + 3 < count && 0 * (values[row] + values[row + 1] + (values[row + 2] + values[row + 3])) === 0) row += 4;
  while (row < count && values[row] - values[row] === 0) row++;
  return row;
}

/** Finds what a world could not save, at a small share of the cost of its steps. */
export class Audit {
  private readonly data: (KeyAudit | FieldAudit)[];
  private readonly population: Population;
  private readonly access: Access;
  private suspicious = false;

  constructor(population: Population, state: State) {
    const fields = population.tables.flatMap((table) =>
      table.data.filter(({ initial }) => typeof initial !== "string").map((column) => new FieldAudit(table, column)),
    );
    this.data = [...state.holders.map((holder) => new KeyAudit(holder, state)), ...fields];
    this.population = population;
    this.access = population.access;
  }

  /** For a table with a huge number: it is checked before collision sees it, and all tables at the end of the step. */
  suspect(table: Table): void {
    this.suspicious = true;
    this.checkNumbers(table);
  }

  /** To be called at the end of a step, and after a rule that ran between steps. */
  run(): void {
    const { data, access, population } = this;
    const { started, finished } = population.clock;
    if (this.suspicious || (started > finished && started % NUMBER_STEPS === 0)) {
      for (const table of population.tables) this.checkNumbers(table);
      this.suspicious = false;
    }
    access.site = RULES;
    for (let i = 0; i < data.length; i++) data[i].run(started);
  }

  private checkNumbers(table: Table): void {
    this.access.site = site("motion", table.kind.name);
    checkNumbersOf(table);
  }
}
