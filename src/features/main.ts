// Main has a list of its own, so that a page does not download the code of the world or of drawing.

import type { OptionReaders } from "../frame/options.ts";
import { textOptions } from "./text/main.ts";

/** The options that features add to `start`. */
export const FEATURE_OPTIONS: OptionReaders = { ...textOptions };
