import { MAX_GROUPS } from "../../collision/bodies.ts";
import type { Definition, WorldDefinition } from "../api/types/definition.ts";
import { View, viewClass } from "../api/view.ts";
import type { AnyFeature, DefinitionPart } from "../feature.ts";
import { type Behaviour, checkBehaviour } from "./behaviour.ts";
import { checkNumber, checkNumbers, checkObject, checkWhole, refuse } from "./checks.ts";
import { builtInFields, settableWith } from "./fields.ts";
import { type Common, checkDefaults, type Layout, layOut } from "./layout.ts";

/** What `defineWorld` returns, as the engine sees it. */
export interface Blueprint extends WorldDefinition, Pick<Common, "groupNames" | "settable" | "builtIn"> {
  readonly features: readonly AnyFeature[];
  readonly behaviour: Behaviour;
  readonly layouts: readonly Layout[];
}

const PAYLOADS = ["commands", "events", "messages", "queries"] as const;
const KEYS = ["kinds", "size", "view", "stepRate", "gravity", "state", "input"];

function checkGroupNames(names: string[]): void {
  if (names.length > MAX_GROUPS)
    throw new RangeError(`A world may have ${MAX_GROUPS} kinds and tilemaps, not ${names.length}.`);
  const taken = names.find((name, i) => name === "all" || name === "edge" || names.indexOf(name) < i);
  if (taken) throw new TypeError(`A kind or tilemap cannot be called "${taken}": that name is taken.`);
}

/** A one-way platform cannot be pushed by what it holds up. */
function checkOneWay(layouts: Layout[]): void {
  for (const { name, options } of layouts) {
    if (!options.oneWay || options.static) continue;
    const other = layouts.find((kind) => options.solid?.includes(kind.name) && kind.options.solid?.includes(name));
    if (other)
      throw new TypeError(`kinds.${name} is oneWay, so it cannot list "${other.name}" as solid, which lists it.`);
  }
}

/** Returns the definition with copies of its defaults, and its kinds' layouts. */
function checkDefinition(given: unknown, parts: DefinitionPart[]): Omit<Blueprint, "features" | "behaviour"> {
  const keys = [...KEYS, ...parts.flatMap((part) => part.keys ?? []), "version", ...PAYLOADS];
  const definition = { ...checkObject("the definition", given, keys) } as unknown as Definition;
  if (definition.kinds === undefined) refuse("The definition's kinds", "an object", undefined);
  const kinds = Object.keys(checkObject("kinds", definition.kinds));
  const groupNames = [...kinds, ...parts.flatMap((part) => part.terrainsOf?.(definition) ?? [])];
  checkGroupNames(groupNames);
  for (const key of ["size", "view"] as const) checkNumbers(key, definition[key] ?? [1, 1], 2, Number.MIN_VALUE);
  checkNumbers("gravity", definition.gravity ?? [0, 0], 2);
  checkNumber("stepRate", definition.stepRate ?? 60, 1, 10_000);
  checkWhole("version", definition.version ?? 1);
  definition.state = checkDefaults("state", definition.state, kinds);
  definition.input = checkDefaults("input", definition.input);
  for (const key of PAYLOADS) {
    const payloads = Object.entries(checkObject(key, definition[key]));
    definition[key] = Object.fromEntries(
      payloads.map(([name, payload]) => [name, checkDefaults(`${key}.${name}`, payload)]),
    );
  }
  if (definition.events?.collision)
    throw new TypeError('events.collision is the engine\'s own. List kinds in "report" to get it.');
  for (const part of parts) part.check?.(definition);
  const settable = settableWith(parts.map((part) => part.fields));
  const builtIn = builtInFields(settable).fields;
  const base = viewClass(
    View,
    builtIn.filter((field) => field.name in settable),
  );
  const common = { kinds, groupNames, parts, settable, builtIn, View: base };
  const layouts = kinds.map((name) => layOut(name, definition.kinds[name], common));
  checkOneWay(layouts);
  return { definition, layouts, groupNames, settable, builtIn };
}

/** What `defineWorld` does, for any list of features. */
export function declareWorld(
  given: unknown,
  features: readonly AnyFeature[],
): Blueprint & { rules(rules: unknown): Blueprint } {
  const checked = {
    features,
    ...checkDefinition(
      given,
      features.map((feature) => feature.definition ?? {}),
    ),
  };
  const rules = (rules: unknown): Blueprint => ({
    ...checked,
    behaviour: checkBehaviour(checked.definition, checked.groupNames, rules),
  });
  return { ...rules({}), rules };
}

/** The engine's view of what a user passed as a world. */
export function blueprintOf(world: unknown): Blueprint {
  if (!(world as Partial<Blueprint> | undefined)?.layouts) refuse("The world", "the result of defineWorld(...)", world);
  return world as Blueprint;
}
