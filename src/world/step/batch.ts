import { toStored } from "../define/fields.ts";
import type { Column } from "../storage/column.ts";
import type { Kind } from "../storage/kind.ts";
import { refuseSize } from "../storage/sizes.ts";

/**
 * What `updateAll` gets of one kind. A column is given a value for each row when a rule first asks for it.
 *
 * No index can follow raw writes, so during the call searches find the kind's objects as they were when it began.
 */
export class Batch {
  readonly kind: Kind;
  readonly columns = {};
  /** The columns that the running rule has asked for, and so may have written. */
  private readonly lent: Column[] = [];

  constructor(kind: Kind) {
    const { table } = kind;
    this.kind = kind;
    Object.defineProperties(this.columns, {
      id: { get: () => table.id.values },
      alive: { get: () => table.alive.vary() },
    });
    for (const size of ["radius", "width", "height"])
      if (!kind.settable.has(size)) Object.defineProperty(this.columns, size, { get: () => refuseSize(kind, size) });
    for (const field of kind.settable.values()) {
      if (field.type !== "number" && field.type !== "boolean") continue;
      const column = table.numbers[field.slot];
      const get = (): Float64Array => {
        if (!this.lent.includes(column)) this.lent.push(column);
        // Raw writes pass no setter, so all that may come of them is announced now.
        if (field.moves) table.moves.noteAll();
        return column.vary();
      };
      Object.defineProperty(this.columns, field.name, { get });
    }
  }

  run(world: object): void {
    const { table, nursery, rules, host, sites } = this.kind;
    if (table.count === 0) return;
    host.access.site = sites.updateAll;
    table.freeze();
    nursery.freeze();
    try {
      rules.updateAll?.(this.columns, table.count, world);
      for (let i = 0; i < this.lent.length; i++) this.check(this.lent[i]);
    } finally {
      this.lent.length = 0;
      table.frozenRows = nursery.frozenRows = 0;
    }
  }

  /** Raw writes pass no setter, and one NaN would spread to everything that it touches. */
  private check({ values, field }: Column): void {
    const { min, max } = field;
    const { count, id } = this.kind.table;
    for (let row = 0; row < count; row++) {
      if (values[row] >= min && values[row] <= max) continue;
      toStored(`${this.kind.name} ${id.values[row]}'s columns`, { ...field, type: "number" }, values[row]);
    }
  }
}
