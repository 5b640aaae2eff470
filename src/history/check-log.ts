// The entries of a replay's log, as far as they can be checked before it is played. Whether an id names an object of
// the right kind shows only then.
import { checkObject, checkWhole, unknownName } from "../world/checks.ts";
import { SETTABLE, toStored } from "../world/fields.ts";
import type { Kind } from "../world/kind.ts";
import type { Runtime } from "../world/runtime.ts";
import { type Action, checkAction } from "./actions.ts";

/** Holds each value to its field's type and range. Which of them go together may differ between engines. */
function checkFields({ name: kind, fields }: Kind, values: unknown): void {
  const settable = fields.filter((field) => field.own || field.name in SETTABLE);
  for (const [name, value] of Object.entries(checkObject("The values", values))) {
    const field =
      settable.findLast((known) => known.name === name) ??
      unknownName(
        `field of kind "${kind}":`,
        name,
        settable.map((known) => known.name),
      );
    if (field.type === "ref") checkWhole(`${kind}.${name}`, value ?? 0);
    else if (value !== undefined) toStored(kind, field, value);
  }
}

function checkFitsSomeKind(kinds: readonly Kind[], values: unknown): void {
  let refusal: unknown;
  for (const kind of kinds) {
    try {
      checkFields(kind, values);
      return;
    } catch (error) {
      refusal = error;
    }
  }
  if (refusal) throw new Error(`No kind takes its values. ${(refusal as Error).message}`);
}

/** Throws if no world of this game could have logged the action. `world` has no objects, and is not changed. */
export function checkLogged(world: Runtime, action: Action, engine: number): void {
  if (action.type === "spawn") checkFields(world.population.kind(action.kind), action.values);
  else checkAction(world, action);
  // Revision 0 logged whatever was set on an object that was gone.
  if (action.type === "set" && engine > 0) checkFitsSomeKind(world.kinds, action.values);
}
