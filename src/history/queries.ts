import { copyData } from "../data/copy.ts";
import { site } from "../world/api/access.ts";
import { View } from "../world/api/view.ts";
import { fillPayload } from "../world/define/payloads.ts";
import type { Runtime } from "../world/runtime.ts";

function copyView(value: object): unknown {
  return value instanceof View ? value.toJSON() : undefined;
}

/** Runs a query's rule with writing forbidden, and gives a copy of its answer. */
export function answer(world: Runtime, name: string, payload: unknown): unknown {
  const { access, definition, behaviour, ruleWorld } = world;
  const filled = fillPayload("query", definition.queries, name, payload);
  const rule = behaviour.queries?.[name];
  if (!rule) throw new Error(`The query "${name}" has no rule. Add one under \`queries\`.`);
  access.site = site(`queries.${name}`);
  try {
    return access.reading(() => copyData(rule(filled, ruleWorld), "The answer", copyView));
  } catch (error) {
    throw access.blame(error, world.stepCount);
  }
}
