import type { Field } from "../define/fields.ts";
import { Column, DataColumn } from "./column.ts";

/** A column for each of a kind's fields, all of one length. */
export class ColumnSet {
  count = 0;
  capacity = 16;
  /** Both by their fields' slots. */
  readonly numbers: Column[] = [];
  readonly data: DataColumn[] = [];
  /** The columns that have a value for each row. */
  readonly varied: (Column | DataColumn)[] = [];
  /** It holds objects that await insertion. They have no path yet, so `from` and `previous` are where they stand. */
  readonly isNursery: boolean;
  private readonly builtIn = new Map<string, Column | DataColumn>();

  /** `alive` is for a set that knows of the deaths in another. */
  constructor(fields: readonly Field[], isNursery: boolean, alive?: Column) {
    this.isNursery = isNursery;
    for (const field of fields) {
      const column = field.type === "data" ? new DataColumn(this, field) : this.numbersFor(field);
      if (column instanceof Column) this.numbers.push(column);
      else this.data.push(column);
      if (!field.own) this.builtIn.set(field.name, column);
    }
    if (alive) this.builtIn.set("alive", alive);
  }

  /** The column of a built-in field that is stored as numbers, whether or not the game has a field of that name too. */
  column(name: string): Column {
    return this.builtIn.get(name) as Column;
  }

  /** The same, for one that holds plain data. */
  dataColumn<T>(name: string): DataColumn<T> {
    return this.builtIn.get(name) as DataColumn<T>;
  }

  protected resize(capacity: number): void {
    for (const column of this.varied)
      if (capacity !== this.capacity || column instanceof DataColumn) column.resize(capacity);
    this.capacity = capacity;
  }

  /** A field that remembers another, as "previousVx" and "fromX" do, has that one's default. In a nursery they are one. */
  private numbersFor(field: Field): Column {
    const name = field.own ? undefined : /^(?:previous|from)(.+)/.exec(field.name)?.[1].toLowerCase();
    if (name === undefined) return new Column(this, field);
    const present = this.column(name);
    return this.isNursery ? present : new Column(this, { ...field, initial: present.initial });
  }
}
