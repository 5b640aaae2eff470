import type { Column } from "../world/storage/column.ts";
import type { Table } from "../world/storage/table.ts";
import { Layers } from "./layers.ts";
import { Form, type Frame, STYLE } from "./layout.ts";
import type { Places } from "./places.ts";

const MAX_SPRITES = 65_536;

/** Writes the second half of each record of one frame: colour, style and size. */
export class Looks {
  /** By sprite name. */
  private readonly forms: Record<string, number | undefined> = Object.create(null);
  private readonly layers: Layers;

  constructor(
    private readonly frame: Frame,
    private readonly places: Places,
  ) {
    this.layers = new Layers(frame);
  }

  /** Gives every row the look of the first, and then goes over only those parts that differ between rows. */
  write(table: Table, count: number): void {
    const { tint, alpha, visible, additive, parallax, timeScale, sprite, scale, flipX } = table;
    this.writeColours(table, 1);
    this.writeSizes(table, 1);
    this.writeStyles(table, 1);
    this.repeatLook(count);
    if (varies(tint, alpha)) this.writeColours(table, count);
    if (varies(sprite, scale, flipX, ...sizeColumns(table))) this.writeSizes(table, count);
    if (varies(sprite, table.width, additive, parallax, timeScale, visible) || table.dead.length > 0)
      this.writeStyles(table, count);
  }

  private repeatLook(count: number): void {
    const { words } = this.places;
    const first = this.places.lookOf(0);
    const colour = words[first];
    const style = words[first | 1];
    const size = words[first | 2];
    const rest = words[first | 3];
    for (let row = 1; row < count; row++) {
      const at = this.places.lookOf(row);
      words[at] = colour;
      words[at | 1] = style;
      words[at | 2] = size;
      words[at | 3] = rest;
    }
  }

  private writeColours({ tint, alpha }: Table, count: number): void {
    for (let row = 0; row < count; row++)
      this.places.words[this.places.lookOf(row)] = (tint.get(row) & 0xffffff) | (toByte(alpha.get(row)) << 24);
  }

  private writeSizes(table: Table, count: number): void {
    const { floats } = this.places;
    const { sprite, scale, flipX, radius, width, height } = table;
    const { dt } = this.frame;
    const agesVary = varies(table.born, table.spriteAge);
    let seconds = table.animationSteps(0) * dt;
    for (let row = 0; row < count; row++) {
      const at = this.places.lookOf(row);
      const stretch = flipX.get(row) === 0 ? scale.get(row) : -scale.get(row);
      if (sprite.get(row).length > 0) {
        if (agesVary) seconds = table.animationSteps(row) * dt;
        floats[at | 2] = stretch;
        floats[at | 3] = seconds;
      } else if (isBox(table, row)) {
        floats[at | 2] = (width.get(row) / 2) * stretch;
        floats[at | 3] = (height.get(row) / 2) * stretch;
      } else floats[at | 2] = floats[at | 3] = radius.get(row) * stretch;
    }
  }

  private writeStyles(table: Table, count: number): void {
    const { sprite, alive, visible, kind } = table;
    const shape = kind.outline ? Form.polygon | (kind.number << STYLE.art) : Form.circle;
    const styleVaries = varies(table.additive, table.parallax, table.timeScale);
    const mayHide = visible.mask !== 0 || visible.initial === 0 || table.dead.length > 0;
    let style = this.styleOf(table, 0);
    for (let row = 0; row < count; row++) {
      const name = sprite.get(row);
      const form = name.length > 0 ? this.formOf(name) : isBox(table, row) ? Form.box : shape;
      if (styleVaries) style = this.styleOf(table, row);
      const hidden = mayHide && (alive.get(row) === 0 || visible.get(row) === 0);
      this.places.words[this.places.lookOf(row) | 1] = hidden ? Form.none : form | style;
    }
  }

  private styleOf({ additive, parallax, timeScale }: Table, row: number): number {
    const layer = this.layers.numberOf(parallax.get(row), timeScale.get(row));
    return (layer << STYLE.layer) | (additive.get(row) ? 1 << STYLE.additive : 0);
  }

  private formOf(sprite: string): number {
    return this.forms[sprite] ?? this.addSprite(sprite);
  }

  private addSprite(sprite: string): number {
    const index = this.frame.sprites.push(sprite) - 1;
    if (index >= MAX_SPRITES) throw new Error(`More than ${MAX_SPRITES} different sprites are in use at once.`);
    this.forms[sprite] = Form.sprite | (index << STYLE.art);
    return this.forms[sprite];
  }
}

function varies(...columns: { readonly mask: number }[]): boolean {
  return columns.some((column) => column.mask !== 0);
}

/** What the last half of a look comes from, in a table whose rows have one sprite or none. */
function sizeColumns({ sprite, radius, width, height, born, spriteAge }: Table): Column[] {
  return sprite.initial === "" ? [radius, width, height] : [born, spriteAge];
}

/** Whether all rows are known to have one look and one z. */
export function looksAlike(table: Table): boolean {
  const { z, tint, alpha, visible, additive, parallax, timeScale, scale, flipX, sprite } = table;
  const looks = [tint, alpha, visible, additive, parallax, timeScale, scale, flipX, sprite, ...sizeColumns(table)];
  return table.dead.length === 0 && !varies(z, ...looks);
}

function isBox({ kind, width }: Table, row: number): boolean {
  return kind.outline === undefined && width.get(row) > 0;
}

/** Rounds a share to a whole number from 0 to 255. */
function toByte(share: number): number {
  const scaled = share * 255 + 0.5;
  return scaled >= 255 ? 255 : scaled > 0 ? scaled | 0 : 0;
}
