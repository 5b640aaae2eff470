// What is particular to Aseprite's JSON. Its tags and slices count the frames of a timeline, whatever was exported.
import type { AnimationSource } from "../frame/options.ts";
import { checkWhole, unknownName } from "../world/define/checks.ts";
import type { AtlasFrame, AtlasJson, Tag } from "./atlas-file.ts";

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];
/** The end of a frame's name, unless Item Filename says otherwise. */
const NAME_END = /( \d+)?\.ase(prite)?$/i;

/** Gives the animations of an atlas's tags, and throws where the export has made tags or pivots point at other frames. */
export function readTimeline(
  frames: AtlasFrame[],
  { meta }: AtlasJson,
  hasPivots: boolean,
): [string, AnimationSource][] {
  const tags = meta?.frameTags ?? [];
  if (frames.some((frame, i) => i > 0 && isNextCell(frames[i - 1], frame))) {
    throw new Error(
      "Its frames are cut into cells. Export it with Split Grid off, or give the image alone, with a grid.",
    );
  }
  const names = frames.map(({ filename = "" }) => filename);
  const standard = names.every((name) => NAME_END.test(name));
  // Names of the author's own pattern tell something only if they count frames.
  const counted = standard || (tags.length > 0 && names.every((name) => /\d/.test(name)));
  const stray = counted && names.length > 1 ? firstStray(names, tags, standard) : undefined;
  if (stray !== undefined && (tags.length > 0 || hasPivots)) {
    throw new Error(
      `Frame "${names[stray]}" is number ${stray} in the sheet but not in its timeline, so tags and slices would point at the wrong frames. ` +
        "Export one file to a sheet, not several, with Split Layers, Split Tags and Ignore Empty off, and keep its order; or with no Tags or Slices under Meta.",
    );
  }
  if (stray !== undefined) return readParts(names);
  return tags.map((tag, i) => {
    if (tags.findIndex(({ name }) => name === tag.name) < i) {
      throw new Error(`Two tags are named "${tag.name}". Rename one, and export one file to a sheet, not several.`);
    }
    return [tag.name, readTag(tag, frames.length)];
  });
}

/** Split Grid writes each cell under its frame's name, as if trimmed to it. */
function isNextCell({ filename, spriteSourceSize: a }: AtlasFrame, next: AtlasFrame): boolean {
  const b = next.spriteSourceSize;
  if (filename !== next.filename || !a || !b || a.w !== b.w || a.h !== b.h) return false;
  return (b.x - a.x === a.w && b.y === a.y) || (b.y - a.y === a.h && b.x === a.x);
}

/** The first frame whose name holds neither its place in the sheet nor its place in a tag, counted from 0 or 1. */
function firstStray(names: string[], tags: Tag[], standard: boolean): number | undefined {
  const numbers = names.map((name) => (NAME_END.exec(name)?.[1] ?? name).match(/\d+/g)?.map(Number) ?? []);
  const strayFrom = (base: number): number =>
    numbers.findIndex(
      (own, i) =>
        !own.includes(i + base) && !tags.some(({ from, to }) => from <= i && i <= to && own.includes(i - from + base)),
    );
  const strays = [strayFrom(0), strayFrom(1)];
  const stray = Math.max(...strays);
  return strays.includes(-1) || (stray === 0 && !standard) ? undefined : stray;
}

/** An animation for each file or layer in a sheet that has several. */
function readParts(names: string[]): [string, AnimationSource][] {
  const parts = new Map<string, { frames: number[] }>();
  for (const [i, name] of names.entries()) {
    const part = name.replace(NAME_END, "");
    if (!parts.get(part)?.frames.push(i)) parts.set(part, { frames: [i] });
  }
  return parts.size > 1 ? [...parts] : [];
}

/** Unrolls a tag. In ping-pong each direction is one pass, and the frame at a turn shows once. */
function readTag({ name, from, to, direction = "forward", repeat }: Tag, count: number): AnimationSource {
  if (to >= count) {
    throw new Error(
      `Tag "${name}" ends at frame ${to}, and the file has ${count} frames. Export all frames, with Ignore Empty and Split off.`,
    );
  }
  checkWhole(`"from" of tag "${name}"`, from, 0, count - 1);
  checkWhole(`"to" of tag "${name}"`, to, from, count - 1);
  if (!DIRECTIONS.includes(direction)) unknownName("direction", direction, DIRECTIONS);
  const passes = checkWhole(`"repeat" of tag "${name}"`, Number(repeat ?? 0), 0, 1000);
  const bounces = direction.startsWith("pingpong") && to > from;
  const pass = Array.from({ length: to - from + 1 }, (_, i) => (direction.endsWith("reverse") ? to - i : from + i));
  const frames = [...pass];
  for (let i = 1; i < (passes || (bounces ? 2 : 1)); i++) frames.push(...(bounces ? pass.reverse().slice(1) : pass));
  if (passes) return { frames, loop: false };
  return { frames: bounces ? frames.slice(0, -1) : frames };
}
