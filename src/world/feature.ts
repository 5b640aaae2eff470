// The seam, as the world sees it. `frame/part.ts` and `render/part.ts` add what a feature shows.

import type { Definition, KindDefinition } from "./api/types/definition.ts";
import type { FieldDefaults } from "./define/fields.ts";

/** What a feature adds to a definition. */
export interface DefinitionPart {
  /** Its keys in the definition. */
  readonly keys?: readonly string[];
  /** Its keys in a kind, apart from its fields. */
  readonly kindKeys?: readonly string[];
  /** The fields that it gives every object. Each gets a column, an accessor, checks, saving and hashing. */
  readonly fields?: FieldDefaults;
  /** Throws if its keys hold something wrong. */
  check?(definition: Definition): void;
  checkKind?(where: string, kind: KindDefinition): void;
  /** The names of the terrains that it will add to a world, in order. */
  terrainsOf?(definition: Definition): string[];
}

/**
 * A feature's state, described once for saves, rewinds, replays and hashes. `Live` is the feature in one world, and
 * `Saved` is plain data. Where that is undefined it is left out, so a world that does not use the feature keeps its hash.
 */
export interface SavedPart<Live = unknown, Saved = unknown> {
  /** The result is never changed, so it may share what has not changed with an earlier one. */
  capture(live: Live): Saved;
  /** It must not change `saved`, then or later. */
  restore(live: Live, saved: Saved): void;
  /** Throws for what no world could have written. A file may hold anything here, or nothing. */
  check(saved: Saved): void;
  /** Brings what a file holds up to date. `fresh` is from a new world, and `pace` is steps now for each step then. */
  migrate?(saved: Saved, fresh: Saved, pace: number): Saved;
  /** What rules can read back, if that is not all. `digest` stands in for a large part, and remembers it. */
  hashed?(saved: Saved, digest: (part: object) => string): unknown;
  /** The names of the terrains in it, which saved contacts may refer to. */
  terrainsIn?(saved: Saved): string[];
}

/** A feature, as far as it needs no picture. `World` is the `Runtime`, which is built from these. */
export interface WorldFeature<World, Live = unknown> {
  /** Its key in a snapshot, and so in every save. */
  readonly name: string;
  readonly definition?: DefinitionPart;
  /** Starts it in a new world. This is where it joins `world.stages`, and adds terrains to `world.population`. */
  create?(world: World): Live;
  /** What it adds to the `world` that rules get. */
  members?(live: Live): object;
  readonly saved?: SavedPart<Live>;
}

/** A feature where no world is at hand. */
export type AnyFeature = WorldFeature<unknown>;
