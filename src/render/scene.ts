import type { Data } from "../data/plain.ts";
import { DETAIL_DOUBLES, detailDoubles, Form, type Frame, lookAt, RECORD_BYTES, STYLE } from "../frame/layout.ts";
import type { ShownView } from "../frame/options.ts";
import type { KindName, Ref, SchemaOf } from "../world/api/types/schema.ts";
import { unknownName } from "../world/define/checks.ts";
import { fromStored } from "../world/define/fields.ts";
import { type Art, findSprite } from "./art.ts";
import type { Tiles } from "./tiles.ts";
import { mix, type Viewport } from "./viewport.ts";

type KindOf<D> = unknown extends D ? string : KindName<SchemaOf<D>>;

type Carried<Own> = {
  [F in keyof Own as Own[F] extends number | boolean | Ref ? F : never]: Own[F] extends Ref
    ? number | undefined
    : Own[F];
};

type Shown<D, K> = unknown extends D
  ? SceneObject
  : K extends keyof SchemaOf<D>["kinds"]
    ? SceneObject<K, Carried<SchemaOf<D>["kinds"][K]>>
    : never;

/** An object as a frame shows it, with its position and angle interpolated. */
export interface SceneObject<Kind = string, Fields = Data> {
  id: number;
  kind: Kind;
  x: number;
  y: number;
  angle: number;
  radius: number;
  /** Above 0 for a box. */
  width: number;
  height: number;
  /** A polygon's corners as x, y pairs, to be multiplied by `radius`. */
  points: ArrayLike<number> | undefined;
  sprite: string;
  text: string;
  tint: number;
  alpha: number;
  scale: number;
  visible: boolean;
  /** Its kind's own numbers and booleans, and the ids in its refs, as the step ended. */
  fields: Fields;
}

/** What `paint` and `overlay` get to draw. It is good for one call. `D` is `typeof world`, which checks names. */
export interface Scene<D = unknown> {
  /** The game time shown, in seconds. */
  readonly time: number;
  /** The part of the world that is in view. */
  readonly view: ShownView;
  /** The size of one CSS pixel in world units. */
  readonly pixel: number;
  /** Every object, or those of one kind, back to front. */
  objects<K extends KindOf<D> = KindOf<D>>(kind?: K): Iterable<Shown<D, K>>;
  /** The number of a tile, or 0 outside its map. */
  tile(tilemap: unknown extends D ? string : SchemaOf<D>["tilemaps"], column: number, row: number): number;
  /** The whole image of a sprite. */
  image(sprite: string): ImageBitmap;
}

/** Presents a detailed frame to a game's own drawing code. */
export function sceneOf(
  frame: Frame,
  blend: number,
  time: number,
  viewport: Viewport,
  pixelRatio: number,
  art: Art,
  tiles: Tiles,
): Scene {
  const scale = viewport.scaleAt(1);
  const [left, top, width, height] = viewport.clip.map((pixels) => pixels / scale);
  return {
    time,
    view: { left: viewport.shown.left + left, top: viewport.shown.top + top, width, height },
    pixel: pixelRatio / scale,
    objects: (kind) => objectsOf(frame, blend, kind),
    tile(tilemap, column, row) {
      const { columns, cells } = tiles.grids.get(tilemap) ?? unknownName("tilemap", tilemap, tiles.grids.keys());
      return (column >= 0 && column < columns && cells[Math.floor(row) * columns + Math.floor(column)]) || 0;
    },
    image: (sprite) => findSprite(art, sprite).image,
  };
}

function* objectsOf(frame: Frame, blend: number, only?: string): Generator<SceneObject> {
  const { buffer, count, kinds } = frame;
  const names = kinds.map((kind) => kind.name);
  if (only !== undefined && !names.includes(only)) unknownName("kind", only, names);
  // Just after `debug` is switched on, the frame in hand still has no details.
  if (!frame.detailed) return;
  const words = new Uint32Array(buffer);
  const doubles = detailDoubles(kinds);
  const details = new Float64Array(buffer, count * RECORD_BYTES, count * doubles);
  const texts = new Map(frame.texts.map(({ record, text }) => [record - 1, text]));
  for (let record = 0; record < count; record++) {
    const at = record * doubles;
    const kind = kinds[details[at] - 1];
    if (!kind || (only !== undefined && kind.name !== only)) continue;
    const [, id, x, y, fromX, fromY, angle, fromAngle, radius, width, height, tint, alpha, scale] =
      details.subarray(at);
    const turned = angle - fromAngle;
    const style = words[lookAt(frame, record) + 1];
    const fields: Data = {};
    for (const [i, { name, type }] of kind.fields.entries())
      fields[name] = fromStored(type, details[at + DETAIL_DOUBLES + i]);
    yield {
      fields,
      id,
      kind: kind.name,
      x: mix(fromX, x, blend),
      y: mix(fromY, y, blend),
      angle: angle - Math.atan2(Math.sin(turned), Math.cos(turned)) * (1 - blend),
      radius,
      width,
      height,
      points: kind.points,
      sprite: (style & 7) === Form.sprite ? frame.sprites[style >>> STYLE.art] : "",
      text: texts.get(record) ?? "",
      tint,
      alpha,
      scale,
      visible: (style & 7) !== Form.none || texts.has(record),
    };
  }
}
