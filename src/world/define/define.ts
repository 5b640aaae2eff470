import { MAX_GROUPS } from "../../collision/bodies.ts";
import type { Definition, Payloads, TilemapDefinition, WorldDefinition } from "../api/types/definition.ts";
import type { DeclaredWorld } from "../api/types/rules.ts";
import { baseViewClass } from "../api/view.ts";
import { MAX_TILE, readTileRows } from "../tile-rows.ts";
import { type Behaviour, checkBehaviour } from "./behaviour.ts";
import { checkNumber, checkNumbers, checkObject, checkWhole, refuse } from "./checks.ts";
import { checkDefaults, checkSwitch, type Layout, layOut } from "./layout.ts";

/** What `defineWorld` returns, as the engine sees it. */
export interface Blueprint extends WorldDefinition {
  readonly behaviour: Behaviour;
  readonly layouts: readonly Layout[];
}

const PAYLOADS = ["commands", "events", "messages", "queries"] as const;
const KEYS = ["kinds", "size", "view", "stepRate", "gravity", "state", "input", "tilemaps", "version"];
const TILEMAP_NUMBERS = ["x", "y", "restitution", "tint", "alpha", "z", "parallax"] as const;

function checkTilemap(where: string, given: unknown): void {
  const known = ["tileSize", "rows", "legend", "oneWay", "sprite", ...TILEMAP_NUMBERS];
  const tilemap = checkObject(where, given, known) as Partial<TilemapDefinition>;
  checkNumber(`${where}.tileSize`, tilemap.tileSize, Number.MIN_VALUE);
  checkSwitch(`${where}.oneWay`, tilemap.oneWay);
  for (const key of TILEMAP_NUMBERS) checkNumber(`${where}.${key}`, tilemap[key] ?? 0);
  if (typeof (tilemap.sprite ?? "") !== "string") refuse(`${where}.sprite`, "a string", tilemap.sprite);
  for (const [character, tile] of Object.entries(checkObject(`${where}.legend`, tilemap.legend))) {
    if ([...character].length !== 1) refuse(`Each key of ${where}.legend`, "one character", character);
    checkWhole(`${where}.legend["${character}"]`, tile, 0, MAX_TILE);
  }
  readTileRows(`${where}.rows`, tilemap.rows ?? [], tilemap.legend);
}

function checkGroupNames(kinds: string[], tilemaps: string[]): void {
  const names = [...kinds, ...tilemaps];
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
function checkDefinition(given: Definition): Pick<Blueprint, "definition" | "layouts"> {
  const definition = { ...checkObject("the definition", given, [...KEYS, ...PAYLOADS]) } as unknown as Definition;
  if (definition.kinds === undefined) refuse("The definition's kinds", "an object", undefined);
  const kinds = Object.keys(checkObject("kinds", definition.kinds));
  const tilemaps = Object.keys(checkObject("tilemaps", definition.tilemaps));
  checkGroupNames(kinds, tilemaps);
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
  for (const name of tilemaps) checkTilemap(`tilemaps.${name}`, definition.tilemaps?.[name]);
  const base = baseViewClass();
  const layouts = kinds.map((name) => layOut(name, definition.kinds[name], kinds, tilemaps, base));
  checkOneWay(layouts);
  return { definition, layouts };
}

type None = Record<never, never>;

/**
 * Declares a world: its kinds of object, its state, its controls and all that may be sent to it or from it. The
 * defaults given here are the types too. Call `.rules(...)` on the result to say what the world does.
 */
export function defineWorld<
  Fields,
  State extends object = None,
  Input extends object = None,
  Commands extends Payloads = None,
  Events extends Payloads = None,
  Messages extends Payloads = None,
  Queries extends Payloads = None,
  Maps extends string = never,
>(
  definition: Definition<Fields, State, Input, Commands, Events, Messages, Queries, Maps>,
): DeclaredWorld<{
  kinds: Fields;
  state: State;
  input: Input;
  commands: Commands;
  events: Events;
  messages: Messages;
  queries: Queries;
  tilemaps: Maps;
  answers: unknown;
}> {
  const checked = checkDefinition(definition as unknown as Definition);
  const rules = (given: unknown): Blueprint => ({ ...checked, behaviour: checkBehaviour(checked.definition, given) });
  return { ...rules({}), rules } as never;
}

/** The engine's view of what a user passed as a world. */
export function blueprintOf(world: unknown): Blueprint {
  if (!(world as Partial<Blueprint> | undefined)?.layouts) refuse("The world", "the result of defineWorld(...)", world);
  return world as Blueprint;
}
