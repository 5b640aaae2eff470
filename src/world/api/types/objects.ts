import type { BuiltInFields } from "./definition.ts";
import type { KindName, Ref, Schema } from "./schema.ts";

/** Where an object was, and how it moved, when the latest step began. */
export type MotionState = Readonly<Pick<BuiltInFields, "x" | "y" | "vx" | "vy" | "angle">>;

/** What rules get for one shape of the terrain `Name`, by the feature that it belongs to. */
// biome-ignore lint/suspicious/noEmptyInterface lint/correctness/noUnusedVariables: features add the members.
export interface TerrainBodies<Name extends string> {}

/** Ground that is not an object: a terrain, such as a tilemap, or the border of the world. */
export interface Surface<Map extends string = string> {
  readonly kind: Map | "edge";
}

/** How two shapes meet. The engine reuses this object, so copy what must outlast the handler. */
export interface Contact {
  /** The unit normal, which points at the handler's first argument. */
  readonly normalX: number;
  /** The unit normal, which points at the handler's first argument. */
  readonly normalY: number;
  /** How far they overlapped along the normal, before any response. It is 0 for what a fast body hit in passing. */
  readonly depth: number;
  /** Where the first argument's centre was when they met. A fast body may be far past that by now. */
  readonly x: number;
  /** Where the first argument's centre was when they met. */
  readonly y: number;
}

/** What every object has, whatever its kind. */
export interface ObjectBase<S extends Schema, K> extends BuiltInFields {
  /** Unique within a timeline. */
  readonly id: number;
  readonly kind: K;
  /** False from the moment of `destroy()`. The fields stay readable until that step ends. */
  readonly alive: boolean;
  /** Seconds of the object's own time since it was spawned. */
  readonly age: number;
  /** The length of a step for this object: `world.dt * timeScale`. */
  readonly dt: number;
  /** What it stands on, if anything. */
  readonly ground: GameObject<S> | Surface<S["terrains"]> | undefined;
  /** Whether a moving solid is pressing it against something that does not yield, and so has gone into it. */
  readonly crushed: boolean;
  /** The motion state that this step began with: the same whoever reads it, and in whatever order. */
  readonly previous: MotionState;
  /** The `world.stepCount` at its last update, or -1. It equals `world.stepCount` once its turn in this step came. */
  readonly updatedAt: number;
  /** The object that it is attached to. */
  readonly parent: GameObject<S> | undefined;
  /** Ends the object and all that is attached to it. Harmless twice. */
  destroy(): void;
  /** Moves it without crossing the space between: nothing on the way is hit, and no streak is drawn. */
  teleport(x: number, y: number): void;
  /** From where it is now, it moves and turns with `parent`, updates after it, and dies with it. */
  attach(parent: GameObject<S>): void;
  /** Undoes `attach`. */
  detach(): void;
}

/** Declared fields as rules see them: each `ref` reads as its object. */
export type Resolved<S extends Schema, Fields> = {
  -readonly [F in keyof Fields]: Fields[F] extends Ref<infer K>
    ? K extends KindName<S>
      ? GameObject<S, K> | undefined
      : never
    : Fields[F];
};

/** An object of kind `K`, or of any kind. */
export type GameObject<S extends Schema, K extends KindName<S> = KindName<S>> = K extends unknown
  ? Omit<ObjectBase<S, K>, keyof S["kinds"][K]> & Resolved<S, S["kinds"][K]>
  : never;

/** An object or a tile, by the name of its kind or tilemap. */
export type Body<S extends Schema, N> =
  N extends KindName<S> ? GameObject<S, N> : N extends string ? TerrainBodies<N>[keyof TerrainBodies<N>] : never;

/** What `world.spawn` may set. */
export type Values<S extends Schema, K extends KindName<S>> = Partial<
  Omit<BuiltInFields, keyof S["kinds"][K]> & Resolved<S, S["kinds"][K]>
>;

type NumericKeys<T> = { [F in keyof T]: T[F] extends number | boolean ? F : never }[keyof T];

/**
 * A kind's numeric fields as raw arrays, one row for each object, with booleans as 0 and 1. The arrays may be longer
 * than the count, and are good for one call. `alive` is 0 for an object destroyed earlier in this step.
 */
export type Columns<S extends Schema, K extends KindName<S>> = {
  readonly [F in NumericKeys<BuiltInFields> | NumericKeys<S["kinds"][K]>]: Float64Array;
} & { readonly id: ArrayLike<number>; readonly alive: ArrayLike<number> };
