import type { WorldDefinition } from "./definition.ts";
import type { Body, Columns, Contact, GameObject } from "./objects.ts";
import type { KindName, Schema, SchemaOf } from "./schema.ts";
import type { World, WorldReader } from "./world.ts";

/** One handler for each kind or tilemap that matters. */
export type ContactHandlers<S extends Schema, K extends KindName<S>> = {
  [Other in KindName<S> | S["terrains"]]?: (
    object: GameObject<S, K>,
    other: Body<S, Other>,
    world: World<S>,
    contact: Contact,
  ) => void;
};

/** What the objects of one kind do. */
export interface RulesForKind<S extends Schema, K extends KindName<S>> {
  /** Runs for each object in every step, before motion. */
  update?(object: GameObject<S, K>, world: World<S>): void;
  /** Runs once a step over the kind's raw columns, before `update`: the fastest way through many objects. */
  updateAll?(columns: Columns<S, K>, count: number, world: World<S>): void;
  /** Runs for each object in every step, after contacts and messages. */
  lateUpdate?(object: GameObject<S, K>, world: World<S>): void;
  /** Runs in the first step of a contact. */
  touch?: ContactHandlers<S, K>;
  /** Runs in every step of a contact. */
  touching?: ContactHandlers<S, K>;
  /** Runs once when a contact ends, also because one of the two died. */
  leave?: ContactHandlers<S, K>;
  /** Return false to ignore `other`: `object` is then neither told of it nor blocked by it. It can only read. */
  interested?(object: GameObject<S, K>, other: Body<S, KindName<S> | S["terrains"]>, world: WorldReader<S>): boolean;
  /** Handles posted messages. */
  on?: { [M in keyof S["messages"]]?: (object: GameObject<S, K>, payload: S["messages"][M], world: World<S>) => void };
}

/** The answer to each declared query. */
export type QueryRules<S extends Schema> = {
  [Q in keyof S["queries"]]?: (payload: S["queries"][Q], world: WorldReader<S>) => unknown;
};

/** What a save held, under the names that it had then. Refs are ids. */
export interface OldSave {
  /** The definition's `version` when the save was made. */
  readonly version: number;
  readonly state: Record<string, unknown>;
  /** The saved objects of a kind, which need not exist any more, each with its `id` and fields. */
  all(kind: string): ({ id: number } & Record<string, unknown>)[];
}

/** What a world does. */
export interface Rules<S extends Schema, Queries = QueryRules<S>> {
  /** Runs once, before the first step. */
  start?(world: World<S>): void;
  /** Runs in every step, before the objects' updates. */
  update?(world: World<S>): void;
  /** Carries out what the main task sends, between steps. */
  commands?: { [C in keyof S["commands"]]?: (payload: S["commands"][C], world: World<S>) => void };
  /** Answers what the main task asks, between steps. */
  queries?: Queries & { [Q in Exclude<keyof Queries, keyof S["queries"]>]: never };
  /** Handles messages posted to "all", before any object does. */
  on?: { [M in keyof S["messages"]]?: (payload: S["messages"][M], world: World<S>) => void };
  /** What each kind does. */
  kinds?: { [K in KindName<S>]?: RulesForKind<S, K> };
  /** Runs when a save from a lower `version` has loaded, to bring over what was renamed or changed. */
  migrate?(world: World<S>, old: OldSave): void;
}

type Answers<Queries> = { [Q in keyof Queries]: Queries[Q] extends (...args: never[]) => infer A ? A : never };

/** A declared world. It runs as it is, with no rules. */
export interface DeclaredWorld<S extends Schema> extends WorldDefinition<S> {
  /** Gives the world its rules. */
  rules<Queries extends QueryRules<S> = QueryRules<S>>(
    rules: Rules<S, Queries>,
  ): WorldDefinition<Omit<S, "answers"> & { answers: Answers<Queries> }>;
}

/** The schema that rules see, which is the same before and after `.rules(...)`. */
export type Declared<D> = { [Part in keyof Schema]: Part extends "answers" ? unknown : SchemaOf<D>[Part] };

/** The `world` that the rules of `typeof definition` get. */
export type WorldOf<D> = World<Declared<D>>;

/** The `world` that queries and `interested` get. A function that takes it takes a `WorldOf` too. */
export type ReaderOf<D> = WorldReader<Declared<D>>;

/** An object of `typeof definition`: of kind `K`, or of any kind. */
export type ObjectOf<D, K extends KindName<Declared<D>> = KindName<Declared<D>>> = GameObject<Declared<D>, K>;

/** The rules of one kind of `typeof definition`, for writing them in a file of their own. */
export type KindRules<D, K extends KindName<Declared<D>>> = RulesForKind<Declared<D>, K>;
