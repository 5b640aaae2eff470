import { isPlainObject } from "../data/plain.ts";
import type { Blueprint } from "../world/define/define.ts";
import { isRef } from "../world/define/fields.ts";
import { expect, isCount } from "./check-snapshot.ts";

/** The type of a default: a word, or for an object the form of each of its keys. */
export type Form = "number" | "boolean" | "string" | "ref" | "list" | "any" | Forms;
export interface Forms {
  [key: string]: Form;
}

/** What a file says of the game that wrote it. */
export interface FileSchema {
  version: number;
  stepRate: number;
  state: Forms;
  /** Each kind's own fields. */
  kinds: Record<string, Forms>;
  /** Files of format 1 lack these two. */
  input?: Forms;
  messages?: Forms;
}

export function formOf(initial: unknown, known?: Map<unknown, Forms>): Form {
  if (initial == null) return "any";
  if (isRef(initial)) return "ref";
  if (typeof initial !== "object") return typeof initial as Form;
  return isPlainObject(initial) ? formsOf(initial, known) : "list";
}

function formsOf(defaults: unknown, known = new Map<unknown, Forms>()): Forms {
  const forms =
    known.get(defaults) ??
    Object.fromEntries(Object.entries(defaults ?? {}).map(([key, initial]) => [key, formOf(initial, known)]));
  known.set(defaults, forms);
  return forms;
}

export function schemaOf({ definition, layouts }: Blueprint): FileSchema {
  return {
    version: definition.version ?? 1,
    stepRate: definition.stepRate ?? 60,
    state: formsOf(definition.state),
    kinds: Object.fromEntries(layouts.map(({ name, options }) => [name, formsOf(options.fields)])),
    input: formsOf(definition.input),
    messages: formsOf(definition.messages),
  };
}

/** Refuses a description that no game wrote. */
export function expectSchema(savedSchema: FileSchema): void {
  const whole =
    isCount(savedSchema?.version) &&
    savedSchema.stepRate >= 1 &&
    isPlainObject(savedSchema.state) &&
    isPlainObject(savedSchema.kinds);
  expect(
    whole && [savedSchema.input ?? {}, savedSchema.messages ?? {}].every(isPlainObject),
    "description of the game",
  );
}

/** Refuses a file that another game wrote, or a later version of this one. */
export function checkSchema(blueprint: Blueprint, savedSchema: FileSchema): void {
  expectSchema(savedSchema);
  const ours = schemaOf(blueprint);
  const namesIn = ({ kinds, state }: FileSchema): string[] => [
    ...Object.keys(kinds),
    ...Object.keys(state).map((key) => `state.${key}`),
  ];
  const [theirs, known] = [namesIn(savedSchema), namesIn(ours)];
  const migrates = savedSchema.version < ours.version && blueprint.behaviour.migrate;
  // Games have no names, and many have a "player". An update keeps most of its names.
  if (!migrates && 2 * theirs.filter((name) => known.includes(name)).length < theirs.length) {
    throw new Error(
      `The file is from another game: its kinds are ${Object.keys(savedSchema.kinds).join(", ")}. ` +
        "If it is from an older version of this one, raise `version` and add a `migrate` rule.",
    );
  }
  if (savedSchema.version > ours.version) {
    throw new Error(
      `The file is from version ${savedSchema.version} of the game, and this is version ${ours.version}.`,
    );
  }
}
