import type { Column } from "./column.ts";
import { toStored } from "./fields.ts";
import type { Kind } from "./kind.ts";
import { RawMoves } from "./raw-moves.ts";
import { refuseSize } from "./sizes.ts";

/** What `updateAll` gets of one kind. A column is given a value for each row when a rule first asks for it. */
export class Batch {
  readonly kind: Kind;
  readonly columns = {};
  /** The columns that the running rule has asked for, and so may have written. */
  private readonly lent: Column[] = [];
  private readonly rawMoves: RawMoves;
  private moves = false;

  constructor(kind: Kind) {
    const { table } = kind;
    this.kind = kind;
    this.rawMoves = new RawMoves(table, this.lent);
    table.beforeSearch = () => this.rawMoves.catchUp();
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
        // What a search misses of the raw writes must not depend on the index's past.
        if (field.moves && !this.moves) table.index.forget();
        this.moves ||= field.moves;
        return column.vary();
      };
      Object.defineProperty(this.columns, field.name, { get });
    }
  }

  run(world: object): void {
    const { table, rules, host, sites } = this.kind;
    if (table.count === 0) return;
    host.access.site = sites.updateAll;
    this.moves = false;
    this.rawMoves.begin();
    try {
      rules.updateAll?.(this.columns, table.count, world);
      for (let i = 0; i < this.lent.length; i++) this.check(this.lent[i]);
    } finally {
      this.lent.length = 0;
      if (this.moves) table.allMoved();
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
