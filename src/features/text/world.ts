import { refuse } from "../../world/define/checks.ts";
import type { DefinitionPart } from "../../world/feature.ts";

export const definition: DefinitionPart = {
  fields: { text: [""], textSize: [16, 0] },
  kindKeys: ["font"],
  checkKind(where, { font }) {
    if (typeof (font ?? "") !== "string") refuse(`${where}.font`, "a string", font);
  },
};
