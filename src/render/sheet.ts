import type { AnimationSource, SheetSource } from "../frame/options.ts";
import { checkNumber, checkNumbers, checkObject, checkWhole, unknownName } from "../world/define/checks.ts";

/** One picture cut from an image. All is in pixels, but for the pivot. */
export interface Cut {
  /** Which of its sheet's images it is in, and where. */
  image: number;
  x: number;
  y: number;
  /** Its size when upright. A rotated one takes `height` across the image and `width` down it. */
  width: number;
  height: number;
  /** Whether it is stored a quarter turn clockwise. */
  rotated: boolean;
  /** Where it lies in the picture as it was before trimming. */
  left: number;
  top: number;
  fullWidth: number;
  fullHeight: number;
  /** As fractions of the full size. */
  pivot: readonly number[];
  /** How long the file says to show it. */
  seconds?: number;
}

/** What a sprite name stands for: some cuts, and when each ends. A still one has no `ends`. */
export interface Clip {
  cuts: Cut[];
  ends: number[];
  loop: boolean;
}

/** The cuts of a grid or an atlas, with the names and animations that the atlas gives them. */
export interface Sheet {
  cuts: Cut[];
  names: Map<string, number>;
  animations: Record<string, AnimationSource>;
  /** Pixels for each pixel of the original art. */
  resolution: number;
}

const DEFAULT_FPS = 10;
const SHEET_KEYS = [
  "image",
  "atlas",

  "grid",
  "margin",
  "spacing",
  "fps",
  "loop",
  "animations",
  "pivot",
  "scale",
];

/** Cuts an image by a grid, row by row. With no grid, the whole image is one cut. */
export function cutGrid(source: SheetSource, imageWidth: number, imageHeight: number): Sheet {
  const [width, height] = checkNumbers("grid", source.grid ?? [imageWidth, imageHeight], 2, 1);
  const margin = checkWhole("margin", source.margin ?? 0);
  const spacing = checkWhole("spacing", source.spacing ?? 0);
  const cuts: Cut[] = [];
  const untrimmed = { width, height, rotated: false, left: 0, top: 0, fullWidth: width, fullHeight: height };
  for (let y = margin; y + height <= imageHeight; y += height + spacing) {
    for (let x = margin; x + width <= imageWidth; x += width + spacing) {
      cuts.push({ image: 0, x, y, ...untrimmed, pivot: [0.5, 0.5] });
    }
  }
  if (!cuts.length) throw new Error(`No ${width} by ${height} frame fits the ${imageWidth} by ${imageHeight} image.`);
  return { cuts, names: new Map(), animations: {}, resolution: 1 };
}

/**
 * Gives all that a sheet can show, by what follows its name in a sprite name: "" for the whole
 * sheet, and "/" with a frame's number, a frame's name or an animation's name.
 */
export function clipsOf(sheet: Sheet, source: SheetSource): Map<string, Clip> {
  checkObject("its settings", source, SHEET_KEYS);
  const pivot = source.pivot && checkNumbers("pivot", source.pivot, 2);
  const cuts = pivot ? sheet.cuts.map((cut) => ({ ...cut, pivot })) : sheet.cuts;
  const still = (some: Cut[]): Clip => ({ cuts: some, ends: [], loop: false });
  const find = (frame: number | string, where: string): Cut =>
    typeof frame === "number"
      ? cuts[checkWhole(`A frame ${where}`, frame, 0, cuts.length - 1)]
      : cuts[sheet.names.get(frame) ?? unknownName(`frame ${where}:`, frame, sheet.names.keys())];
  const play = (some: Cut[], { fps = source.fps, loop = source.loop ?? true }: Partial<AnimationSource>): Clip => {
    if (fps !== undefined) checkNumber("fps", fps, Number.MIN_VALUE);
    let end = 0;
    return { cuts: some, ends: some.map((cut) => (end += fps ? 1 / fps : (cut.seconds ?? 1 / DEFAULT_FPS))), loop };
  };

  const untagged = cuts[0].seconds !== undefined && !Object.keys(sheet.animations).length;
  const clips = new Map([["", source.fps !== undefined || untagged ? play(cuts, {}) : still(cuts)]]);
  for (const [number, cut] of cuts.entries()) clips.set(`/${number}`, still([cut]));
  for (const [name, number] of sheet.names) clips.set(`/${name}`, still([cuts[number]]));
  for (const [name, given] of Object.entries({ ...sheet.animations, ...source.animations })) {
    const animation = (Array.isArray(given) ? { frames: given } : given) as AnimationSource;
    checkObject(`animation "${name}"`, animation, ["frames", "fps", "loop"]);
    if (!animation?.frames?.length) throw new Error(`Animation "${name}" has no frames.`);
    const some = animation.frames.map((frame) => find(frame, `in animation "${name}"`));
    clips.set(`/${name}`, play(some, animation));
  }
  return clips;
}
