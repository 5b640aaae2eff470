import type { Field } from "../world/define/fields.ts";
import { layerCentre } from "../world/pose.ts";

/**
 * The layout of a frame: what the movement task hands to the render task for one picture.
 *
 * There is a record for each thing to draw, back to front, in two halves of four 32-bit words: its
 * motion and its look. The buffer holds all motions and then all looks, and goes to the GPU as it is.
 * Positions are measured from near the picture's centre (see `anchorOf`) before they are narrowed to 32 bits, so they are as exact a
 * billion units from the origin as beside it.
 *
 * | Word | Motion | Look |
 * |---|---|---|
 * | 0 | x from its layer's anchor at the step's end (float) | colour, as 0xAARRGGBB |
 * | 1 | y, likewise | style: a `Form`, and the fields that `STYLE` places |
 * | 2 | how far x and y moved (halves, in `moveUnit`s plus 32,768) | radius, half width, or the scale of a sprite or a stamp (float, negative if flipped) |
 * | 3 | the last and first angle (halves, in 65,536ths of a turn) | half height, sprite age in seconds or a stamp's number (float) |
 */
export const HALF_WORDS = 4;

/** The size of a record. */
export const RECORD_BYTES = 32;

/** How many frames render may hold. One more buffer circulates, so that a newer frame can always be written. */
export const HELD_FRAMES = 3;

/** What a record is drawn as. A stamp is a picture that a feature makes while the game runs, and is put on whole pixels. */
export const Form = { none: 0, circle: 1, box: 2, polygon: 3, sprite: 4, stamp: 5 } as const;

/**
 * The lowest bit of each field of a style. Layer (12 bits) counts pairs in `Frame.layers`.
 * Art (16 bits) is an index into `Frame.sprites`, or for a polygon into `Frame.kinds`.
 */
export const STYLE = { additive: 3, layer: 4, art: 16 } as const;

/** The columns that a detailed frame carries in full for every object, for `paint` and `debug`. */
export const DETAIL_COLUMNS = [
  "id",
  "x",
  "y",
  "fromX",
  "fromY",
  "angle",
  "previousAngle",
  "radius",
  "width",
  "height",
  "tint",
  "alpha",
  "scale",
] as const;

/** A row of details is 1 + the kind's index (0 for no object) and the columns, and from here on the kind's `fields`. */
export const DETAIL_DOUBLES = 14;

/** What drawing needs to know of a kind. */
export interface FrameKind {
  name: string;
  /** A convex polygon of radius 1, as x, y pairs, clockwise on the screen. */
  points: ArrayLike<number> | undefined;
  /** In a detailed frame, those of its own fields that are stored as numbers. */
  fields: Pick<Field, "name" | "type">[];
}

/** Doubles in one row of details. */
export function detailDoubles(kinds: FrameKind[]): number {
  return DETAIL_DOUBLES + Math.max(0, ...kinds.map(({ fields }) => fields.length));
}

/** Many records in a row that look the same. Only the first one's look is written. */
export interface Crowd {
  record: number;
  count: number;
}

/** Something that a feature draws for itself, among the objects. The feature adds what else it needs. */
export interface Insert {
  z: number;
  parallax: number;
}

/** An insert, and where it lies among the records. */
export interface PlacedInsert extends Insert {
  /** The name of its feature. */
  feature: string;
  /** It is drawn over the records before this one. */
  record: number;
}

/** One picture's worth of the world, to which features add keys. All but `buffer` is small and is cloned across the port. */
export interface Frame {
  /** The records, followed in a detailed frame by a row of details for each. */
  buffer: ArrayBufferLike;
  /** Counts the frames written, so it rises even across a rewind. */
  serial: number;
  /** Finished steps. The frame covers the motion from `step - 1` to `step`. */
  step: number;
  /** The length of a step in seconds. */
  dt: number;
  /** How many records there are. */
  count: number;
  /** World units in one unit of a record's motion. */
  moveUnit: number;
  /** The power of two next above `moveUnit`. */
  grain: number;
  /** The width and height shown at zoom 1, in world units. */
  view: readonly [number, number];
  /** The point at the centre of the picture when the step ends. */
  centre: readonly [number, number];
  kinds: FrameKind[];
  /** Each pair of a parallax and a time scale that is in use. */
  layers: number[];
  /** The sprite names in use. */
  sprites: string[];
  /** Back to front. */
  crowds: Crowd[];
  /** Back to front. */
  inserts: PlacedInsert[];
  /** Whether details follow the records. */
  detailed: boolean;
  /** In a detailed frame, the step's contacts as x, y, normal x, normal y. */
  contacts: number[];
}

/** The index of the word at which a record's look starts. */
export function lookAt(frame: Frame, record: number): number {
  return (frame.count + record) * HALF_WORDS;
}

/**
 * The point from which a layer's records are measured along an axis: its centre, rounded to the grain. So round
 * positions stay exact in 32 bits, and sprites that share an edge agree on it to the bit.
 */
export function anchorOf({ centre, view, grain }: Frame, axis: number, parallax: number): number {
  return Math.round(layerCentre(centre[axis], view[axis], parallax) / grain) * grain;
}

/** The parallax of a record with this style. */
export function parallaxOf({ layers }: Frame, style: number): number {
  return layers[2 * ((style >> STYLE.layer) & 4095)];
}
