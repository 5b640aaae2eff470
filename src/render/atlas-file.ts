// Brings every form of atlas file to one: TexturePacker's "JSON (Array)", with a list of images.
import type { XmlFile } from "../frame/options.ts";

type Point = { x: number; y: number };
type Size = { w: number; h: number };

export interface AtlasFrame {
  filename?: string;
  /** `w` and `h` are those of the upright picture, rotated or not. */
  frame: Point & Size;
  rotated?: boolean;
  spriteSourceSize?: Point & Partial<Size>;
  sourceSize?: Size;
  pivot?: Point;
  /** The pivot, in the PixiJS form. */
  anchor?: Point;
  /** In milliseconds. */
  duration?: number;
  /** Its outline in the image, if it was trimmed to a polygon. */
  verticesUV?: unknown;
}

export interface Tag {
  name: string;
  from: number;
  to: number;
  direction?: string;
  /** How many passes to play, as a string. Absent for a tag that loops. */
  repeat?: string;
}

/** A key holds from its frame until the next key. Its pivot is in pixels from its bounds' corner. */
type SliceKey = { frame: number; bounds: Point; pivot?: Point };

/** One image of an atlas, and what lies in it. */
interface AtlasTexture {
  image?: string;
  scale?: string | number;
  frames: AtlasFrame[];
}

/** An atlas file, as far as it is read. */
export interface AtlasJson {
  textures: AtlasTexture[];
  animations?: Record<string, string[]>;
  meta?: {
    frameTags?: Tag[];
    slices?: { keys?: SliceKey[] }[];
    /** The other files of a multipack. */
    related_multi_packs?: string[];
  };
}

/** A string, and what follows it if it is a key whose value is an object. */
const STRING = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:\s*\{)?/g;
/** A path on someone's disk. */
const ON_DISK = /^([a-z]:|file:|~|\/\/|\/(Users|home|Volumes|mnt|media|private|tmp|var)\/)/i;

/** Reads the JSON of TexturePacker (Hash, Array, PixiJS or Phaser 3) or of Aseprite. */
export function fromJson(text: string): AtlasJson {
  let json: AtlasJson & { frames?: AtlasFrame[]; meta?: Omit<AtlasTexture, "frames"> };
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`It is not JSON in UTF-8, nor well-formed XML (${(error as Error).message}).`);
  }
  const listed = Array.isArray(json?.frames) ? json.frames : json?.frames && hashInOrder(text);
  const textures = listed ? [{ image: json.meta?.image, scale: json.meta?.scale, frames: listed }] : json?.textures;
  if (!Array.isArray(textures) || !textures.length || !textures.every((texture) => texture?.frames?.length)) {
    throw new Error('It has no "frames". Export it as "JSON (Hash)", "JSON (Array)" or "Phaser 3".');
  }
  return { ...json, textures };
}

/** Parsing puts keys that are numbers first and drops those that repeat, so each key gets a prefix of its own. */
function hashInOrder(text: string): AtlasFrame[] {
  let count = 0;
  const marked = text.replace(STRING, (all, key, opening) => (opening ? `"\\u0000${count++} ${key}"${opening}` : all));
  const unmarked = (object: object): [string, AtlasFrame][] =>
    Object.entries(object).map(([key, value]) => [key.replace(/^\0\d+ /, ""), value]);
  const frames = unmarked(Object.fromEntries(unmarked(JSON.parse(marked))).frames).map(
    ([filename, frame]) =>
      ({ ...Object.fromEntries(unmarked(frame ?? {})), filename }) as AtlasFrame & { filename: string },
  );
  // TexturePacker lists "10" before "2".
  const numbered = frames.every(({ filename, duration }) => /^\d+$/.test(filename) && duration === undefined);
  return numbered ? frames.sort((a, b) => +a.filename - +b.filename) : frames;
}

/** Reads Starling's XML, which ShoeBox, TexturePacker and Adobe Animate write, and Kenney's packs have. */
export function fromXml({ root, attributes, parts }: XmlFile): AtlasJson {
  if (root !== "TextureAtlas" || !parts.length) {
    throw new Error('It is not a <TextureAtlas> of <SubTexture>s. Export it as "Sparrow / Starling", or as JSON.');
  }
  const pivots = new Map<string, number[]>();
  const frames = parts.map(({ name = "", rotated: turned, ...part }): AtlasFrame => {
    const number = (key: string): number => Number(part[key] || Number.NaN);
    const rotated = /^(true|1)$/i.test(turned);
    // Its width and height are those in the image.
    const [w, h] = (rotated ? ["height", "width"] : ["width", "height"]).map(number);
    const trimmed = number("frameWidth") > 0;
    const sourceSize = trimmed ? { w: number("frameWidth"), h: number("frameHeight") } : { w, h };
    // Animate gives a pivot only to the first of frames that are named alike.
    const stem = name.replace(/\d+$/, "");
    if (part.pivotX) pivots.set(stem, [number("pivotX"), number("pivotY")]);
    const pivot = pivots.get(stem);
    return {
      filename: name,
      frame: { x: number("x"), y: number("y"), w, h },
      rotated,
      spriteSourceSize: trimmed ? { x: 0 - Number(part.frameX ?? 0), y: 0 - Number(part.frameY ?? 0) } : undefined,
      sourceSize,
      pivot: pivot && { x: pivot[0] / (sourceSize.w || 1), y: pivot[1] / (sourceSize.h || 1) },
    };
  });
  return { textures: [{ image: attributes.imagePath, frames }] };
}

/** Where to look for an image that an atlas names, best first. Tools write the path that it had on their own disk. */
export function imageUrls(named: string | undefined, atlasUrl: string, isXml: boolean): string[] {
  if (!URL.canParse("image", atlasUrl)) return [];
  const path = named?.replaceAll("\\", "/") ?? "";
  const file = path.slice(path.lastIndexOf("/") + 1);
  const paths = ON_DISK.test(path) ? [file, /^\/[^/]/.test(path) ? path : ""] : [path, file];
  // An atlas holds file names, in which "#" and "?" are ordinary characters.
  const urls = paths.filter(Boolean).map((path) => new URL(path.replace(/[#?]/g, encodeURIComponent), atlasUrl).href);
  // Kenney's packs name a "sheet.png" that has since taken the atlas's own name.
  if (isXml) urls.push(atlasUrl.replace(/(\.xml)?([?#].*)?$/i, ".png"));
  return [...new Set(urls)];
}
