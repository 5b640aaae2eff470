import { download, naming } from "../../../render/download.ts";
import type { Drawer } from "../../../render/part.ts";
import { addFont, removeFonts } from "./fonts.ts";
import { Letters } from "./letters.ts";

function loadFont([family, url]: [string, string]): Promise<void> {
  return naming(`Font "${family}"`, () =>
    download(url, async (response) => addFont(family, await response.arrayBuffer())),
  );
}

export function drawTexts(): Drawer {
  return {
    load: ({ fonts = {} }) => Object.entries(fonts).map(loadFont),
    painter({ gl }) {
      // Its page is large, so it is made for the first text.
      let letters: Letters | undefined;
      return {
        stamps(frame, viewport) {
          if (frame.texts.length === 0) return [];
          letters ??= new Letters(gl);
          return letters.prepare(frame, viewport);
        },
      };
    },
    describer(frame) {
      const texts = new Map(frame.texts.map(({ owner, text }) => [owner, text]));
      return (object, record) => {
        object.text = texts.get(record) ?? "";
        object.visible ||= texts.has(record);
      };
    },
    close: removeFonts,
  };
}
