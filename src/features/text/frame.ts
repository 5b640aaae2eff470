import { Form, type Frame, HALF_WORDS, lookAt, STYLE } from "../../frame/layout.ts";
import type { Packer } from "../../frame/part.ts";
import type { Places } from "../../frame/places.ts";
import type { Runtime } from "../../world/runtime.ts";
import type { Table } from "../../world/storage/table.ts";

/** One object's text. */
interface FrameText {
  text: string;
  font: string;
  /** Its `textSize`, before `scale`. */
  size: number;
  /** The record of its stamp, and that of its object. */
  record: number;
  owner: number;
}

declare module "../../frame/layout.ts" {
  interface Frame {
    /** By the number of the stamp. */
    texts: FrameText[];
  }
}

/** The bits of a style between its form and its art, which a text has from its object. */
const SHARED_STYLE = (1 << STYLE.art) - (1 << STYLE.additive);

/** Gives each row a stamp, in the tables where any row may have a text. */
export function packTexts(_: unknown, { definition }: Runtime): Packer {
  function isIn(table: Table): boolean {
    const { mask, initial } = table.dataColumn<string>("text");
    return mask !== 0 || initial !== "";
  }

  /** Text is drawn over an object's sprite, and in place of its shape. It is never mirrored. */
  function write(table: Table, frame: Frame, places: Places, offset: number): void {
    const { words, floats } = places;
    const { font = "sans-serif" } = definition.kinds[table.kind.name];
    const [texts, sizes] = [table.dataColumn<string>("text"), table.column("textSize")];
    for (let row = 0; row < table.count; row++) {
      const owner = places.recordOf(row);
      const record = owner + offset;
      const at = lookAt(frame, record);
      const under = lookAt(frame, owner);
      const form = words[under + 1] & 7;
      const text = texts.get(row);
      words[at + 1] = Form.none;
      if (text === "" || form === Form.none) continue;
      const size = sizes.get(row);
      words.copyWithin(record * HALF_WORDS, owner * HALF_WORDS, (owner + 1) * HALF_WORDS);
      words[at] = words[under];
      words[at + 1] = Form.stamp | (words[under + 1] & SHARED_STYLE);
      if (form !== Form.sprite) words[under + 1] = Form.none;
      floats[at + 2] = size * Math.abs(table.scale.get(row));
      floats[at + 3] = frame.texts.push({ text, font, size, record, owner }) - 1;
    }
  }

  return {
    pack(frame) {
      frame.texts = [];
    },
    extra: { isIn, write },
  };
}
