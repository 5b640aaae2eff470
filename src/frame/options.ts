import { checkNumber, checkWhole, refuse, unknownName } from "../world/define/checks.ts";
import type { Pose } from "../world/pose.ts";

/** Some frames of a sheet or an atlas, played in order. */
export interface AnimationSource {
  /** Frame numbers from 0, or an atlas's frame names. */
  frames: readonly (number | string)[];
  /** Frames a second. Defaults to the sheet's. */
  fps?: number;
  /** Whether it starts again at the end, or holds its last frame. Defaults to the sheet's. */
  loop?: boolean;
}

/** An image, a sheet cut by a grid, or an atlas, with its settings. */
export interface SheetSource {
  /** The image. With `atlas`, it replaces the file that the atlas names. */
  image?: string | URL;
  /** A JSON file written by TexturePacker or Aseprite, or an XML `TextureAtlas`. */
  atlas?: string | URL;
  /** The width and height of one frame in pixels. Frames count from 0, row by row. */
  grid?: readonly [number, number];
  /** Pixels around the grid. */
  margin?: number;
  /** Pixels between the grid's frames. */
  spacing?: number;
  /** Plays all the frames at this rate, and is the rate of animations that give none (else 10). */
  fps?: number;
  /** Whether animations start again at the end. Defaults to true. */
  loop?: boolean;
  /** Animations by name. `run` in the sprite `hero` is used as `"hero/run"`. */
  animations?: Readonly<Record<string, readonly (number | string)[] | AnimationSource>>;
  /** The point of a frame that sits on the object, from [0, 0] (top left) to [1, 1]. */
  pivot?: readonly [number, number];
  /** World units for each pixel of the image. Defaults to 1. */
  scale?: number;
}

/** The URL of an image or of a `.json` or `.xml` atlas, or a sheet with settings. */
export type SpriteSource = string | URL | SheetSource;

/**
 * How the world's view meets a canvas of another shape: `"contain"` adds bars, `"cover"` crops,
 * `"expand"` shows more of the world, and `"integer"` is `"contain"` at a whole number of pixels
 * for each world unit.
 */
export type Fit = "contain" | "cover" | "expand" | "integer";

/** The drawing options that can change while a game runs. */
export interface DrawSettings {
  /** How the view meets the canvas. Defaults to `"contain"`. */
  fit?: Fit;
  /** The colour behind the world, as 0xRRGGBB. */
  background?: number;
  /** The colour of the bars that `fit` leaves, as 0xRRGGBB. Defaults to black. */
  letterbox?: number;
  /** Draws shapes, contacts and each task's cost over the picture. */
  debug?: boolean;
  /** Display updates a second of game time. Defaults to the display's `rate`, or 60. */
  displayRate?: number;
}

/** The options of `start` that concern drawing. */
export interface DrawOptions extends DrawSettings {
  /** Art by name. An object shows one by setting `sprite` to its name. */
  sprites?: Readonly<Record<string, SpriteSource>>;
  /** Keeps the pixels of sprites and tiles square and sharp. */
  pixelArt?: boolean;
}

/** A sheet whose URLs are absolute strings. */
export interface ResolvedSheet extends SheetSource {
  image?: string;
  atlas?: string;
  /** What the atlas holds, if it is XML. */
  xml?: XmlFile;
}

/** An XML file, as far as an atlas needs it: the root's name and attributes, and those of each `SubTexture`. */
export interface XmlFile {
  url: string;
  root: string;
  attributes: Record<string, string>;
  parts: Record<string, string>[];
}

/** `DrawOptions` as they cross to the render task: checked, cloneable and with absolute URLs. */
export interface ScreenOptions extends DrawSettings {
  sprites: Record<string, ResolvedSheet>;
  pixelArt: boolean;
}

/** Main's part of a feature: for each option that it adds to `start`, what the render task gets under that name. */
export type OptionReaders = Record<string, (options: DrawOptions, absolute: (url: string | URL) => string) => unknown>;

/** How many of the sprites and fonts have loaded. */
export interface LoadProgress {
  loaded: number;
  total: number;
}

/**
 * The part of the world that the whole canvas last showed, bars included. A point at the fraction
 * `f` of the canvas's width is at `left + f * width` in the world.
 */
export interface ShownView {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A shown view, with the pose that the picture was drawn from. `pick` needs that to allow for parallax. */
export interface DrawnView extends ShownView {
  pose?: Pose;
}

/** Matches the URL of a JSON file. */
export const JSON_URL = /^data:application\/json|^[^?#]*\.json([?#]|$)/i;
const XML_URL = /^data:(application|text)\/xml|^[^?#]*\.xml([?#]|$)/i;

const FITS = ["contain", "cover", "expand", "integer"];

/** Throws unless `rate` can be a display rate. */
export function checkDisplayRate(where: string, rate: unknown): void {
  checkNumber(where, rate, 0.01, 10_000);
}

/** Picks the settings that are given, and throws on a bad one. Runs on main. */
export function checkDrawSettings({ fit, background, letterbox, debug, displayRate }: DrawSettings): DrawSettings {
  if (fit !== undefined && !FITS.includes(fit)) unknownName("fit", fit, FITS);
  checkWhole("background", background ?? 0, 0, 0xffffff);
  checkWhole("letterbox", letterbox ?? 0, 0, 0xffffff);
  if (typeof (debug ?? false) !== "boolean") refuse("debug", "true or false", debug);
  checkDisplayRate("displayRate", displayRate ?? 1);
  const settings = Object.entries({ fit, background, letterbox, debug, displayRate });
  return Object.fromEntries(settings.filter(([, value]) => value !== undefined));
}

/**
 * Picks the drawing options out of those of `start`. Runs on main, where `baseUrl` is
 * `document.baseURI`: a worker would resolve relative URLs against its own script.
 */
export function resolveDrawOptions(options: DrawOptions, baseUrl: string, readers: OptionReaders): ScreenOptions {
  const absolute = (url: string | URL): string => new URL(url, baseUrl).href;
  const sprites: ScreenOptions["sprites"] = {};
  for (const [name, source] of Object.entries(options.sprites ?? {})) {
    const sheet: SheetSource =
      typeof source === "string" || source instanceof URL
        ? { [JSON_URL.test(`${source}`) || XML_URL.test(`${source}`) ? "atlas" : "image"]: source }
        : source;
    if (!sheet?.image && !sheet?.atlas) {
      throw new Error(`Sprite "${name}" needs a URL, or an object with an image or an atlas.`);
    }
    const { image, atlas } = sheet;
    sprites[name] = { ...sheet, image: image && absolute(image), atlas: atlas && absolute(atlas) };
  }
  const added = Object.entries(readers).map(([name, read]) => [name, read(options, absolute)]);
  return { ...checkDrawSettings(options), sprites, ...Object.fromEntries(added), pixelArt: options.pixelArt ?? false };
}
