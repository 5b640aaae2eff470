import type { Ref, Schema } from "./schema.ts";

/** The fields that every object has, that rules may set and that a kind may give defaults for. */
export interface BuiltInFields {
  /** The centre, in world units. */
  x: number;
  /** The centre, in world units, growing downwards. */
  y: number;
  /** Velocity, in units a second. */
  vx: number;
  /** Velocity, in units a second. */
  vy: number;
  /** Rotation in radians, clockwise on the screen. */
  angle: number;
  /** Radians a second. */
  spin: number;
  /** A circle's size. For a polygon, the distance to its farthest corner: changing it scales the polygon. */
  radius: number;
  /** A box's size. */
  width: number;
  /** A box's size. */
  height: number;
  /** Decides how two objects that are solid to each other share a push. Above 0; the default is 1. */
  mass: number;
  /** How much of the world's gravity applies. The default is 1. */
  gravityScale: number;
  /** How fast this object's own time runs: its motion, gravity, age, timers and animation. The default is 1. */
  timeScale: number;
  /** The age in seconds at which the object is destroyed. The default is Infinity. */
  lifetime: number;
  /** The name of a sprite or an animation. With "", the default, the object is drawn as its shape. */
  sprite: string;
  /** A colour as 0xRRGGBB. It fills a shape and multiplies a sprite. */
  tint: number;
  /** Opacity, from 0 to 1. */
  alpha: number;
  /** Enlarges the picture, and not the shape that collides. */
  scale: number;
  /** Mirrors the picture. */
  flipX: boolean;
  /** Higher is drawn in front. */
  z: number;
  /** Adds the picture's light to what is behind it. */
  additive: boolean;
  /** Whether the object is drawn. */
  visible: boolean;
  /** How far the picture scrolls with the camera: 1 with the world, 0 not at all. */
  parallax: number;
}

/** What an object does at the border of the world's `size`. */
export type Edges = "bounce" | "wrap" | "stop" | "destroy";

/** Makes a `ref` to anything but one of `Kinds` a type error, which says so. */
type RefsTo<Fields, Kinds> = {
  [F in keyof Fields]: Fields[F] extends Ref<infer Target>
    ? Target extends Kinds
      ? unknown
      : { [Problem in `There is no kind ${Target} for ref`]: never }
    : unknown;
};

/** One kind of object: defaults for its built-in fields, its own fields, and how it collides. */
export interface KindDefinition<Fields = unknown, Kinds = string, Terrains = string> extends Partial<BuiltInFields> {
  /** The kind's own fields with their defaults: numbers, booleans, strings, other plain data, or `ref("kind")`. */
  fields?: Fields & NoInfer<RefsTo<Fields, Kinds>>;
  /** The corners of a convex polygon around the centre, in order. */
  points?: readonly (readonly [number, number])[];
  /** What happens at the border of the world. Without it, objects go on for ever. */
  edges?: Edges;
  /** Scenery: it ignores gravity, is never pushed, and costs next to nothing while it stays still. */
  static?: boolean;
  /** The kinds and tilemaps that this kind cannot pass through. */
  solid?: readonly (Kinds | Terrains)[];
  /** The share of its speed that it keeps in a bounce. The default is 0 against solids and 1 at `edges: "bounce"`. */
  restitution?: number;
  /** It blocks only what comes down on it. */
  oneWay?: boolean;
  /** What stands on it moves with it. */
  carries?: boolean;
  /** The kinds whose touches go to the main task as "collision" events. */
  report?: readonly Kinds[];
}

/** Named payloads, each given by its defaults. */
export type Payloads = Record<string, object>;

/** What `defineWorld` takes. Default values are both the schema and the types. */
export interface Definition<
  Terrains extends string = string,
  Fields = Record<string, object>,
  State = object,
  Input = object,
  Commands = Payloads,
  Events = Payloads,
  Messages = Payloads,
  Queries = Payloads,
> {
  /** The kinds of object, which update in this order. */
  kinds: { [K in keyof Fields]: KindDefinition<Fields[K], NoInfer<keyof Fields>, NoInfer<Terrains>> };
  /** The world's width and height. The default is 800 by 600. */
  size?: readonly [number, number];
  /** The width and height that the camera shows at zoom 1. The default is `size`. */
  view?: readonly [number, number];
  /** Steps in a second of game time. The default is 60. */
  stepRate?: number;
  /** Acceleration in units a second squared. */
  gravity?: readonly [number, number];
  /** What belongs to the game as a whole, such as the score. The main task can watch it. */
  state?: State & NoInfer<RefsTo<State, keyof Fields>>;
  /** The controls, at rest. */
  input?: Input;
  /** What the main task may tell the world to do. */
  commands?: Commands;
  /** What the world may tell the main task. */
  events?: Events;
  /** What rules may post to objects. */
  messages?: Messages;
  /** What the main task may ask the world. */
  queries?: Queries;
  /** Raise it when older saves need the `migrate` rule. The default is 1. */
  version?: number;
}

/** A world's declaration and rules, as `defineWorld(...).rules(...)` returns them. */
export interface WorldDefinition<S extends Schema = Schema> {
  readonly definition: Definition;
  /** The rules, for the engine to read. */
  readonly behaviour: object;
  /** Carries the types. It has no value at run time. */
  readonly schema?: S;
}
