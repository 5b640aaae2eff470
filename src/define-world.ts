// Where the core meets its features: a world carries them from here to every task that runs or draws it.

import { FEATURES } from "./features/list.ts";
import type { Definition, Payloads } from "./world/api/types/definition.ts";
import type { DeclaredWorld } from "./world/api/types/rules.ts";
import { declareWorld } from "./world/define/define.ts";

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
  Terrains extends string = never,
>(
  definition: Definition<Terrains, Fields, State, Input, Commands, Events, Messages, Queries>,
): DeclaredWorld<{
  kinds: Fields;
  state: State;
  input: Input;
  commands: Commands;
  events: Events;
  messages: Messages;
  queries: Queries;
  terrains: Terrains;
  answers: unknown;
}> {
  return declareWorld(definition, FEATURES) as never;
}
