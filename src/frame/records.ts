// The hot loops that turn a table's rows into records. They allocate nothing for a row.

import type { Column } from "../world/storage/column.ts";
import type { Table } from "../world/storage/table.ts";
import { anchorOf, DETAIL_COLUMNS, detailDoubles, type Frame, HALF_WORDS, RECORD_BYTES } from "./layout.ts";
import { Looks, looksAlike } from "./looks.ts";
import type { Packer } from "./part.ts";
import { Places } from "./places.ts";

const TURN = 65_536 / (2 * Math.PI);
const NOT_MOVED = 0x80008000 | 0;
/** Fewer objects than this are not worth a draw call of their own. */
const LEAST_CROWD = 4096;

/** A table with something to show, and the further records that features give each of its rows. */
export interface ShownTable {
  readonly table: Table;
  readonly extras: NonNullable<Packer["extra"]>[];
}

/** Writes the records of one frame. */
export class Records {
  private readonly places: Places;
  private readonly looks: Looks;

  constructor(
    private readonly frame: Frame,
    starts: Int32Array,
  ) {
    this.places = new Places(frame, starts);
    this.looks = new Looks(frame, this.places);
  }

  /** Writes every row of a table whose groups begin at `group`. */
  write({ table, extras }: ShownTable, group: number): void {
    this.places.turnTo(table, group, 1 + extras.length);
    this.writeMotion(table);
    const crowd = table.count >= LEAST_CROWD && this.places.stride === 1 && !this.frame.detailed && looksAlike(table);
    if (crowd) this.frame.crowds.push({ record: this.places.recordOf(0), count: table.count });
    this.looks.write(table, crowd ? 1 : table.count);
    for (const [i, extra] of extras.entries()) extra.write(table, this.frame, this.places, 1 + i);
    if (this.frame.detailed) this.writeDetails(table);
  }

  private writeMotion(table: Table): void {
    const { count, parallax, angle, previousAngle } = table;
    // One run, unless rows have a parallax of their own.
    const length = parallax.mask === 0 ? count : 1;
    for (let first = 0; first < count; first += length) this.writeRun(table, first, first + length);
    if ((angle.mask | previousAngle.mask) === 0) return;
    for (let row = 0; row < count; row++)
      this.places.words[this.places.recordOf(row) * HALF_WORDS + 3] = anglesOf(table, row);
  }

  /** For rows that share a parallax. All get the angles of the first. */
  private writeRun(table: Table, first: number, end: number): void {
    const { words, floats, zMask } = this.places;
    const xs = table.x.values;
    const ys = table.y.values;
    const fromXs = table.fromX.values;
    const fromYs = table.fromY.values;
    const perUnit = 1 / this.frame.moveUnit;
    const share = table.parallax.get(first);
    const anchorX = anchorOf(this.frame, 0, share);
    const anchorY = anchorOf(this.frame, 1, share);
    const angles = anglesOf(table, first);
    const gap = this.places.stride * HALF_WORDS;
    for (let row = first, at = this.places.recordOf(first) * HALF_WORDS; row < end; row++, at = (at + gap) | 0) {
      const x = xs[row];
      const y = ys[row];
      const movedX = ((x - fromXs[row]) * perUnit + 32_768.5) | 0;
      const movedY = ((y - fromYs[row]) * perUnit + 32_768.5) | 0;
      if (zMask !== 0) at = this.places.recordOf(row) * HALF_WORDS;
      floats[at] = x - anchorX;
      floats[at | 1] = y - anchorY;
      // What crosses more than two views in a step is simply shown where it ends up.
      words[at | 2] = (movedX | movedY) >>> 16 === 0 ? movedX | (movedY << 16) : NOT_MOVED;
      words[at | 3] = angles;
    }
  }

  private writeDetails(table: Table): void {
    const { buffer, count, kinds } = this.frame;
    const doubles = detailDoubles(kinds);
    const details = new Float64Array(buffer, count * RECORD_BYTES, count * doubles);
    const columns = DETAIL_COLUMNS.map((name) => table[name]).concat(ownColumns(table));
    for (let row = 0; row < table.count; row++) {
      const at = this.places.recordOf(row) * doubles;
      details[at] = table.alive.get(row) && table.kind.number + 1;
      for (let i = 0; i < columns.length; i++) details[at + 1 + i] = columns[i].get(row);
      for (let extra = 1; extra < this.places.stride; extra++) details[at + extra * doubles] = 0;
    }
  }
}

/** What `writeRun` adds to a step's motion in rounding it. */
export function slipOf(distance: number, moveUnit: number): number {
  const units = Math.floor(distance * (1 / moveUnit) + 32_768.5) - 32_768;
  return (Math.abs(units) < 32_768 ? units * moveUnit : 0) - distance;
}

export function ownColumns({ numbers }: Table): Column[] {
  return numbers.filter(({ field }) => field.own);
}

function anglesOf({ angle, previousAngle }: Table, row: number): number {
  return (Math.round(angle.get(row) * TURN) & 0xffff) | (Math.round(previousAngle.get(row) * TURN) << 16);
}
