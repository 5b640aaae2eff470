// The world as callers outside it see it: copies, with ids in place of objects.
import type { BuiltInFields } from "./definition.ts";
import type { KindName, Ref, Schema } from "./schema.ts";

type WithIds<Fields> = { -readonly [F in keyof Fields]: Fields[F] extends Ref ? number | undefined : Fields[F] };

type FieldsOf<S extends Schema, K extends KindName<S>> = Omit<BuiltInFields, keyof S["kinds"][K]> &
  WithIds<S["kinds"][K]>;

/** A copy of `world.state`. */
export type StateCopy<S extends Schema> = Frozen<WithIds<S["state"]>>;

type Frozen<T> = T extends ArrayBufferView ? T : T extends object ? { readonly [F in keyof T]: Frozen<T[F]> } : T;

/** A copy of an object of kind `K`, or of any kind. */
export type ObjectCopy<S extends Schema, K extends KindName<S> = KindName<S>> = K extends unknown
  ? FieldsOf<S, K> & Omit<{ id: number; kind: K; age: number; parent: number | undefined }, keyof S["kinds"][K]>
  : never;

/** What a caller outside may set on an object of kind `K`, or of any kind. */
export type SpawnValues<S extends Schema, K extends KindName<S> = KindName<S>> = K extends unknown
  ? Partial<FieldsOf<S, K>>
  : never;

/** The first touch of two objects. The kind of the first lists the kind of the second in `report`. */
export interface Collision<Kind = string> {
  id: number;
  kind: Kind;
  otherId: number;
  otherKind: Kind;
  /** The first object's centre. */
  x: number;
  /** The first object's centre. */
  y: number;
  /** The unit normal, pointing at the first object. */
  normalX: number;
  /** The unit normal, pointing at the first object. */
  normalY: number;
}

/** The payload of each event, the engine's own "collision" among them. */
export type EventsOf<S extends Schema> = S["events"] & { collision: Collision<KindName<S>> };

/** The answer to query `Q`. Objects in it arrive as copies. */
export type AnswerOf<S extends Schema, Q> = Q extends keyof S["answers"] ? Copied<S, S["answers"][Q]> : unknown;

type Copied<S extends Schema, T> = T extends { kind: infer K extends KindName<S>; destroy(): void }
  ? ObjectCopy<S, K>
  : T extends ArrayBufferView
    ? T
    : T extends object
      ? { [F in keyof T]: Copied<S, T[F]> }
      : T;

/** An event on its way to the main task. */
export interface GameEvent {
  name: string;
  payload: object;
  /** The `stepCount` once the step that emitted it had finished, or at which its command applied. */
  step: number;
}
