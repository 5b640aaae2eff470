import type { LoadProgress, ResolvedSheet, ScreenOptions } from "../frame/options.ts";
import { checkNumber, unknownName } from "../world/define/checks.ts";
import { readAtlas } from "./atlas.ts";
import { fromJson, fromXml, imageUrls } from "./atlas-file.ts";
import { download, naming, shorten } from "./download.ts";
import { type Clip, clipsOf, cutGrid, type Sheet } from "./sheet.ts";

/** The longest side of an image in pixels, where the device allows as much. */
export const MAX_IMAGE_SIZE = 8192;

/** A clip with its sheet's images, and the world units that one of its pixels covers. */
export interface Sprite extends Clip {
  images: ImageBitmap[];
  /** That of its first cut. */
  image: ImageBitmap;
  scale: number;
}

/** Every sprite by its full name, such as "hero" or "hero/run". */
export type Art = Map<string, Sprite>;

/** Finds a sprite, or throws an error that lists the names nearest to it. */
export function findSprite(art: Art, name: string): Sprite {
  const sprite = art.get(name);
  if (sprite) return sprite;
  const names = [...art.keys()].filter((known) => art.get(known) !== art.get(STAND_IN));
  const sheet = `${name.split("/")[0]}/`;
  const inSheet = names.filter((other) => other.startsWith(sheet)).reverse();
  return unknownName("sprite", name, (inSheet.length ? inSheet : names.filter((n) => !n.includes("/"))).slice(0, 40));
}

/** Drawn for a name that is no sprite. No object can ask for it, as an empty `sprite` means the shape. */
const STAND_IN = "";

/** Finds a sprite to draw. A misspelt name is no reason to end a game: it is reported, and drawn as a magenta square. */
export function spriteOrStandIn(art: Art, name: string, warn: (error: unknown) => void): Sprite {
  try {
    return findSprite(art, name);
  } catch (error) {
    warn(error);
    // From now on it is known, and so is reported once.
    art.set(name, art.get(STAND_IN) as Sprite);
    return art.get(STAND_IN) as Sprite;
  }
}

async function makeStandIn(): Promise<Sprite> {
  const image = await createImageBitmap(new ImageData(new Uint8ClampedArray([255, 0, 255, 255]), 1));
  return { cuts: cutGrid({}, 1, 1).cuts, ends: [], loop: false, images: [image], image, scale: 16 };
}

/** Loads a game's sprites side by side, and waits for the `others` too. An error names the sprite and the file. */
export async function loadArt(
  options: ScreenOptions,
  maxSize: number,
  others: Promise<unknown>[],
  onProgress?: (progress: LoadProgress) => void,
): Promise<Art> {
  const images = new Map<string, Promise<ImageBitmap>>();
  const imageAt = (url: string): Promise<ImageBitmap> =>
    images.get(url) ?? (images.set(url, loadImage(url, maxSize)).get(url) as Promise<ImageBitmap>);
  const sheets = Object.entries(options.sprites).map(([name, source]) =>
    naming(`Sprite "${name}"`, () => loadSheet(name, source, imageAt)),
  );
  const jobs = [...sheets, ...others];
  let loaded = 0;
  if (jobs.length) onProgress?.({ loaded, total: jobs.length });
  await Promise.all(jobs.map((job) => job.then(() => onProgress?.({ loaded: ++loaded, total: jobs.length }))));
  return new Map([...(await Promise.all(sheets)).flat(), [STAND_IN, await makeStandIn()]]);
}

/** Frees a game's images at once. */
export function closeArt(art: Art): void {
  for (const { image } of art.values()) image.close();
}

type ImageAt = (url: string) => Promise<ImageBitmap>;

async function loadSheet(name: string, source: ResolvedSheet, imageAt: ImageAt): Promise<[string, Sprite][]> {
  const { xml, ...settings } = source;
  const [sheet, images] = await (source.atlas ? loadAtlas(source.atlas, source, imageAt) : loadGrid(source, imageAt));
  const scale = checkNumber("scale", source.scale ?? 1, Number.MIN_VALUE) / sheet.resolution;
  return [...clipsOf(sheet, settings)].map(([suffix, clip]) => [
    name + suffix,
    { ...clip, images, image: images[clip.cuts[0].image], scale },
  ]);
}

async function loadGrid(source: ResolvedSheet, imageAt: ImageAt): Promise<[Sheet, ImageBitmap[]]> {
  const image = await imageAt(source.image as string);
  return [cutGrid(source, image.width, image.height), [image]];
}

async function loadAtlas(
  atlas: string,
  { xml, image }: ResolvedSheet,
  imageAt: ImageAt,
): Promise<[Sheet, ImageBitmap[]]> {
  const [url, text] = xml
    ? [xml.url, ""]
    : await download(atlas, async (response) => [response.url, await response.text()]);
  return naming(shorten(atlas), async () => {
    const json = xml ? fromXml(xml) : fromJson(text);
    if (image && json.textures.length > 1) {
      throw new Error(
        `It has ${json.textures.length} images, and "image" gives one. Serve them beside it, and leave that out.`,
      );
    }
    const images = await Promise.all(
      json.textures.map((texture) => firstImage(image ? [image] : imageUrls(texture.image, url, !!xml), imageAt)),
    );
    return [readAtlas(json, images), images];
  });
}

/** The first of some images that loads. If none does, the error is that of the first. */
async function firstImage([url, ...others]: string[], imageAt: ImageAt): Promise<ImageBitmap> {
  if (!url) throw new Error("Give its image too, as { atlas, image }.");
  return imageAt(url).catch((error) => firstImage(others, imageAt).catch(() => Promise.reject(error)));
}

function loadImage(url: string, maxSize: number): Promise<ImageBitmap> {
  return download(url, async (response) => {
    const blob = await response.blob();
    const image = await createImageBitmap(blob, { premultiplyAlpha: "premultiply" }).catch(() => {
      throw new Error(`It cannot be decoded (it came as "${blob.type}"). Check the URL, and use PNG, WebP or JPEG.`);
    });
    if (Math.max(image.width, image.height) > maxSize) {
      throw new Error(`It is ${image.width} by ${image.height} pixels, and the limit is ${maxSize} a side.`);
    }
    return image;
  });
}
