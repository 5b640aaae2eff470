// Cuts an atlas's images into frames.
import { checkNumber } from "../world/define/checks.ts";
import { readTimeline } from "./aseprite.ts";
import type { AtlasFrame, AtlasJson } from "./atlas-file.ts";
import type { Cut, Sheet } from "./sheet.ts";

type ImageSize = Pick<ImageBitmap, "width" | "height">;

/** Reads an atlas whose images have these sizes. */
export function readAtlas(json: AtlasJson, images: ImageSize[]): Sheet {
  const { textures, meta } = json;
  const frames = textures.flatMap((texture) => texture.frames);
  const labels = frames.map((frame, i) => `${frame?.filename ?? i}`);
  const cuts = textures
    .flatMap(({ frames }, image) => frames.map(() => image))
    .map((image, i) => ({ ...readFrame(labels[i], frames[i], images[image]), image }));
  checkPolygons(frames, cuts, labels);

  const pivotKeys = meta?.slices?.find((slice) => slice.keys?.some((key) => key.pivot))?.keys ?? [];
  for (const [i, cut] of cuts.entries()) {
    const key = pivotKeys.findLast((key) => key.frame <= i);
    if (key?.pivot) {
      cut.pivot = [(key.bounds.x + key.pivot.x) / cut.fullWidth, (key.bounds.y + key.pivot.y) / cut.fullHeight];
    }
  }
  // A frame answers to its name without the file's extension too, unless another has that name.
  const names = new Map(labels.map((name, i) => [name.replace(/\.[a-z]+$/i, ""), i]));
  for (const [i, name] of labels.entries()) names.set(name, i);
  const animations = Object.fromEntries([
    ...Object.entries(json.animations ?? {})
      // A sprite has one atlas, so it cannot play what runs over into another.
      .filter(([, frames]) => !meta?.related_multi_packs || frames.every((frame) => names.has(frame)))
      .map(([name, frames]) => [name, { frames }]),
    ...readTimeline(frames, json, pivotKeys.length > 0),
  ]);
  return {
    cuts,
    names,
    animations,
    resolution: checkNumber("Its scale", Number(textures[0].scale ?? 1), Number.MIN_VALUE),
  };
}

function readFrame(name: string, entry: AtlasFrame, image: ImageSize): Omit<Cut, "image"> {
  const number = (key: string, value: unknown, min?: number): number =>
    checkNumber(`${key} of frame "${name}"`, value, min);
  const [x, y, width, height] = (["x", "y", "w", "h"] as const).map((key) => number(key, entry?.frame?.[key], 0));
  const { spriteSourceSize: trim, sourceSize, duration, pivot = entry.anchor } = entry;
  const rotated = entry.rotated === true;
  if (x + (rotated ? height : width) > image.width || y + (rotated ? width : height) > image.height) {
    throw new Error(
      `Frame "${name}" lies outside the ${image.width} by ${image.height} image. Export both files again.`,
    );
  }
  // Aseprite counts its inner padding as part of the frame.
  const spare = width - (trim?.w ?? width);
  const padding = spare > 0 && spare === height - (trim?.h ?? height) ? spare / 2 : 0;
  return {
    x: x + padding,
    y: y + padding,
    width: width - 2 * padding,
    height: height - 2 * padding,
    rotated,
    left: number("spriteSourceSize.x", trim?.x ?? 0),
    top: number("spriteSourceSize.y", trim?.y ?? 0),
    fullWidth: number("sourceSize.w", sourceSize?.w ?? width),
    fullHeight: number("sourceSize.h", sourceSize?.h ?? height),
    pivot: [number("pivot.x", pivot?.x ?? 0.5), number("pivot.y", pivot?.y ?? 0.5)],
    seconds: duration === undefined ? undefined : number("duration", duration, 1) / 1000,
  };
}

/** Frames are drawn as rectangles, so one that has another nested in its corner would show both. */
function checkPolygons(frames: AtlasFrame[], cuts: Cut[], labels: string[]): void {
  if (!frames.some((frame) => frame.verticesUV)) return;
  const right = (cut: Cut): number => cut.x + (cut.rotated ? cut.height : cut.width);
  const bottom = (cut: Cut): number => cut.y + (cut.rotated ? cut.width : cut.height);
  for (const [i, a] of cuts.entries()) {
    const other = cuts.findIndex(
      (b, j) =>
        a.image === b.image &&
        a.x < right(b) &&
        b.x < right(a) &&
        a.y < bottom(b) &&
        b.y < bottom(a) &&
        // Identical pictures are stored once.
        `${frames[i].verticesUV}` !== `${frames[j].verticesUV}`,
    );
    if (other < 0) continue;
    throw new Error(
      `Frames "${labels[i]}" and "${labels[other]}" are polygons that share a rectangle. Export it with Algorithm set to MaxRects and Trim mode to Trim, not Polygon.`,
    );
  }
}
