/** The types of one world, as inferred from the defaults in its definition. */
export interface Schema {
  /** Each kind's own fields. */
  kinds: unknown;
  state: unknown;
  input: unknown;
  commands: unknown;
  events: unknown;
  messages: unknown;
  queries: unknown;
  /** The names of the terrains, such as tilemaps, as a union. */
  terrains: string;
  /** What each query returns. */
  answers: unknown;
}

/** The schema of `typeof world`. */
export type SchemaOf<D> = D extends { readonly schema?: infer S extends Schema } ? S : never;

/** The keys of one part of a schema. */
export type NameIn<T> = Extract<keyof T, string>;

/** The name of a kind. */
export type KindName<S extends Schema> = NameIn<S["kinds"]>;

/** A payload as an argument: partial or absent, since its defaults fill it. */
export type PayloadArgument<T> = [keyof T] extends [never] ? Record<string, never> : Partial<T>;

/** The default of a field that points at an object. `ref("kind")` makes one. */
export interface Ref<Kind extends string = string> {
  readonly $ref: Kind;
}
