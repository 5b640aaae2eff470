import type { Body, GameObject, Resolved, Values } from "./objects.ts";
import type { KindName, NameIn, PayloadArgument, Schema } from "./schema.ts";

/** Anything with a position, such as an object. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** When a posted message arrives, in seconds of game time. For one object, that is its own time. */
export interface PostOptions {
  /** The wait before the first delivery. The default is `every`, or else none. */
  delay?: number;
  /** Repeats the message at this interval until it is cancelled or its object dies. */
  every?: number;
}

/** Narrows a spatial query. */
export interface SearchOptions<T> {
  /** Only what passes is found. It cannot change the world. */
  where?: (candidate: T) => boolean;
}

/** The first thing that a ray meets. */
export interface RayHit<T> extends Point {
  /** The object or tile. */
  readonly object: T;
  readonly distance: number;
  /** The surface's unit normal, pointing back at the ray. */
  readonly normalX: number;
  /** The surface's unit normal, pointing back at the ray. */
  readonly normalY: number;
}

type OneOrMore<T> = T | readonly T[];

/** The part of the world that can only be read: what queries and `interested` get. */
export interface WorldReader<S extends Schema> {
  /** Seconds of game time that the finished steps add up to. */
  readonly time: number;
  /** The length of a step in seconds. */
  readonly dt: number;
  /** How many steps have finished. */
  readonly stepCount: number;
  /** The definition's width and height. */
  readonly size: readonly [number, number];
  /** What belongs to the game as a whole. */
  readonly state: Readonly<Resolved<S, S["state"]>>;
  /** The controls as this step sees them. */
  readonly input: Readonly<S["input"]>;
  /** True in exactly one step for each press, however short. */
  pressed(control: NameIn<S["input"]>): boolean;
  /** True in exactly one step for each release. */
  released(control: NameIn<S["input"]>): boolean;
  /** The living object with this id, if it is of `kind` where one is given. */
  get<K extends KindName<S> = KindName<S>>(id: number, kind?: K): GameObject<S, K> | undefined;
  /** The living objects of a kind at this moment, oldest first. */
  all<K extends KindName<S>>(kind: K): GameObject<S, K>[];
  /** How many objects of a kind are alive, or of all kinds. */
  count(kind?: KindName<S>): number;
  /** The object whose centre is closest to `from`, leaving out `from` itself. Of two as close, the older. */
  nearest<K extends KindName<S>>(
    kinds: OneOrMore<K>,
    from: Point,
    options?: SearchOptions<GameObject<S, K>> & { maxDistance?: number },
  ): GameObject<S, K> | undefined;
  /** The objects whose shapes reach within `distance` of `from`, leaving out `from` itself, oldest first. */
  within<K extends KindName<S>>(
    kinds: OneOrMore<K>,
    from: Point,
    distance: number,
    options?: SearchOptions<GameObject<S, K>>,
  ): GameObject<S, K>[];
  /** The first object or tile on the line between two points, leaving out `from` itself. */
  raycast<N extends KindName<S> | S["terrains"]>(
    kinds: OneOrMore<N>,
    from: Point,
    to: Point,
    options?: SearchOptions<Body<S, N>>,
  ): RayHit<Body<S, N>> | undefined;
}

/** What rules work with. */
export interface World<S extends Schema> extends WorldReader<S> {
  readonly state: Resolved<S, S["state"]>;
  /** A seeded random number below 1, below `max`, or from `min` to below `max`. */
  random(): number;
  random(max: number): number;
  random(min: number, max: number): number;
  /** Makes an object. It can be used at once, and is first updated and collided in the next step. */
  spawn<K extends KindName<S>>(kind: K, values?: NoInfer<Values<S, K>>): GameObject<S, K>;
  /** Destroys every object of a kind. With no kind, destroys all objects and cancels all posted messages. */
  clear(kind?: KindName<S>): void;
  /** Tells the main task. */
  emit<E extends NameIn<S["events"]>>(event: E, payload?: NoInfer<PayloadArgument<S["events"][E]>>): void;
  /**
   * Sends a message to one object, to every object of a kind, or with "all" to the world's own `on` rule and every
   * object. Returns a number for `cancel`.
   */
  post<M extends NameIn<S["messages"]>>(
    to: GameObject<S> | KindName<S> | "all",
    message: M,
    payload?: NoInfer<PayloadArgument<S["messages"][M]>>,
    options?: PostOptions,
  ): number;
  /** Withdraws a posted message. Returns whether it was still to come. */
  cancel(posted: number): boolean;
  /** Stops the clock at the end of this step, for a menu. */
  pause(): void;
}
