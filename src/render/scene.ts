import type { Data } from "../data/plain.ts";
import { DETAIL_DOUBLES, detailDoubles, Form, type Frame, lookAt, RECORD_BYTES, STYLE } from "../frame/layout.ts";
import type { ShownView } from "../frame/options.ts";
import type { KindName, Ref, SchemaOf } from "../world/api/types/schema.ts";
import { unknownName } from "../world/define/checks.ts";
import { fromStored } from "../world/define/fields.ts";
import { type Art, findSprite } from "./art.ts";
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
  /** The whole image of a sprite. */
  image(sprite: string): ImageBitmap;
}

/** What a feature adds for a game's own drawing code. */
export interface ScenePart {
  /** Its members of the scene. */
  readonly scene?: Partial<Scene>;
  /** Returns what completes each of a frame's objects. */
  describer?(frame: Frame): (object: SceneObject, record: number) => void;
}

/** Presents a detailed frame to a game's own drawing code. */
export function sceneOf(
  frame: Frame,
  blend: number,
  time: number,
  viewport: Viewport,
  pixelRatio: number,
  art: Art,
  parts: ScenePart[],
): Scene {
  const scale = viewport.scaleAt(1);
  const [left, top, width, height] = viewport.clip.map((pixels) => pixels / scale);
  const core: Partial<Scene> = {
    time,
    view: { left: viewport.shown.left + left, top: viewport.shown.top + top, width, height },
    pixel: pixelRatio / scale,
    objects: (kind) => objectsOf(frame, blend, parts, kind),
    image: (sprite) => findSprite(art, sprite).image,
  };
  return Object.assign(core, ...parts.map((part) => part.scene));
}

function* objectsOf(frame: Frame, blend: number, parts: ScenePart[], only?: string): Generator<SceneObject> {
  const { buffer, count, kinds } = frame;
  const names = kinds.map((kind) => kind.name);
  if (only !== undefined && !names.includes(only)) unknownName("kind", only, names);
  // Just after `debug` is switched on, the frame in hand still has no details.
  if (!frame.detailed) return;
  const words = new Uint32Array(buffer);
  const doubles = detailDoubles(kinds);
  const details = new Float64Array(buffer, count * RECORD_BYTES, count * doubles);
  const describers = parts.flatMap((part) => part.describer?.(frame) ?? []);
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
    const object = {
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
      tint,
      alpha,
      scale,
      visible: (style & 7) !== Form.none,
    } as SceneObject;
    for (const describe of describers) describe(object, record);
    yield object;
  }
}
