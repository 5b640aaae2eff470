import type { Feature } from "../feature.ts";
import { packTexts } from "./frame.ts";
import { drawTexts } from "./render/drawer.ts";
import { definition } from "./world.ts";

/** Words on any object. All its state is in fields, so it needs no part in a step or in a save. */
export const text: Feature = { name: "text", definition, frame: packTexts, render: drawTexts };
