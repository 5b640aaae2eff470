// A game's rules as the engine calls them, with the schema's types taken off.

import type { Data } from "../../data/plain.ts";
import type { Definition } from "../api/types/definition.ts";
import type { Contact } from "../api/types/objects.ts";
import type { OldSave } from "../api/types/rules.ts";
import type { Handle } from "../storage/table.ts";
import { checkObject, refuse } from "./checks.ts";

export type ObjectRule = (object: Handle, world: object) => void;
export type ContactRule = (object: Handle, other: object, world: object, contact: Contact) => void;
type PayloadRules = Record<string, ((payload: Data, world: object) => unknown) | undefined>;

export interface KindBehaviour {
  update?: ObjectRule;
  updateAll?: (columns: object, count: number, world: object) => void;
  lateUpdate?: ObjectRule;
  touch?: Record<string, ContactRule | undefined>;
  touching?: Record<string, ContactRule | undefined>;
  leave?: Record<string, ContactRule | undefined>;
  interested?: (object: Handle, other: object, world: object) => unknown;
  on?: Record<string, ((object: Handle, payload: Data, world: object) => void) | undefined>;
}

export interface Behaviour {
  start?: (world: object) => void;
  update?: (world: object) => void;
  migrate?: (world: object, old: OldSave) => void;
  commands?: PayloadRules;
  queries?: PayloadRules;
  on?: PayloadRules;
  kinds?: Record<string, KindBehaviour | undefined>;
}

/** The rules that may stand at one level: null for a function, and otherwise the level below. */
interface RuleTree {
  [name: string]: RuleTree | null;
}

function checkTree(where: string, rules: unknown, tree: RuleTree): Data {
  // With no prototype, so that a command called "constructor" has no rule until it is given one.
  const checked: Data = Object.create(null);
  for (const [name, rule] of Object.entries(checkObject(where, rules, Object.keys(tree)))) {
    const below = tree[name];
    if (rule === undefined) continue;
    if (!below && typeof rule !== "function") refuse(`${where}.${name}`, "a function", rule);
    // It would go on after its step had ended, at a time that differs from machine to machine.
    if (!below && rule?.constructor.name === "AsyncFunction") {
      throw new TypeError(`${where}.${name} cannot be async. To act later, use world.post with a delay.`);
    }
    checked[name] = below ? checkTree(`${where}.${name}`, rule, below) : rule;
  }
  return checked;
}

/** Checks that every rule is a function, under a name that the definition declares. */
export function checkBehaviour(definition: Definition, groupNames: readonly string[], rules: unknown): Behaviour {
  const each = (names: object = {}, below: RuleTree | null = null): RuleTree =>
    Object.fromEntries(Object.keys(names).map((name) => [name, below]));
  const others = Object.fromEntries(groupNames.map((name) => [name, null]));
  const on = each(definition.messages);
  const hooks = { update: null, updateAll: null, lateUpdate: null, interested: null };
  if ((rules as Behaviour | undefined)?.migrate && definition.version === undefined) {
    throw new TypeError(
      "rules.migrate runs only for saves of a lower version. Give the definition a `version`, such as 2.",
    );
  }
  return checkTree("rules", rules, {
    start: null,
    update: null,
    migrate: null,
    commands: each(definition.commands),
    queries: each(definition.queries),
    on,
    kinds: each(definition.kinds, { ...hooks, touch: others, touching: others, leave: others, on }),
  });
}
