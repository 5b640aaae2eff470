import { copyData } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import { captureValues } from "../saves/capture.ts";
import { restore } from "../saves/restore.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import { checkValue, settableField, type View } from "../world/api/view.ts";
import { checkObject, checkWhole, unknownName } from "../world/define/checks.ts";
import { checkInput, copyPayload, fillPayload } from "../world/define/payloads.ts";
import type { Runtime } from "../world/runtime.ts";
import { runBetweenSteps } from "../world/step/step.ts";
import { checkSizes } from "../world/storage/sizes.ts";
import type { Table } from "../world/storage/table.ts";
import { type Amendment, amend } from "./amendment.ts";

/** Everything that the outside can do to a world. Each applies between two steps. */
export type Action =
  | { type: "input"; values: unknown }
  /** A pause has ended: the last `count` changes of input that no step has seen become one. */
  | { type: "mergeInput"; count: number }
  | { type: "command"; name: string; payload?: unknown }
  | { type: "spawn"; kind: string; values?: unknown }
  | { type: "set"; id: number; values: unknown }
  | { type: "destroy"; id: number };

/** An action, or changes that a holder of the world made to it directly: as a difference, or as their whole result. */
export type Change = Action | ({ type: "amend" } & Amendment) | { type: "edit"; world: Snapshot };

/** The values with objects in place of ids, as rules would give them. */
function withObjects({ population }: Runtime, table: Table, values: unknown, row?: number): Data {
  const resolved = { ...checkObject("The values", values) };
  for (const [name, value] of Object.entries(resolved)) {
    const field = settableField(table, name);
    if (value == null && (field.type === "ref" || value === undefined)) continue;
    if (field.type === "ref") resolved[name] = population.find(checkWhole(`${table.kind.name}.${name}`, value));
    checkValue(table, field, resolved[name]);
  }
  checkSizes(table, resolved, row);
  return resolved;
}

/** A copy of the action that `perform` will accept, or an error. The world is not touched. */
export function checkAction(world: Runtime, action: Action): Action {
  const { definition, population } = world;
  switch (action.type) {
    case "input":
      return { type: "input", values: checkInput(definition.input, action.values) };
    case "mergeInput":
      return { type: "mergeInput", count: checkWhole("The changes to merge", action.count) };
    case "command": {
      const payload = fillPayload("command", definition.commands, action.name, action.payload);
      if (world.behaviour.commands?.[action.name]) return { ...action, payload };
      throw new Error(`The command "${action.name}" has no rule. Add one under \`commands\`.`);
    }
    case "spawn":
      population.checkRoom(action.kind);
      withObjects(world, population.kind(action.kind).nursery, action.values);
      return copyData(action, "spawn");
    case "set":
    case "destroy": {
      const object = population.find(checkWhole("An id", action.id));
      if (action.type === "destroy") return { type: "destroy", id: action.id };
      // With no object there is nothing to check the values against, and no use for them.
      if (!object) return { type: "set", id: action.id, values: {} };
      withObjects(world, object.$table, action.values, object.$row);
      return copyData(action, action.type);
    }
    default:
      return unknownName("action", (action as Action).type, ["input", "command", "spawn", "set", "destroy"]);
  }
}

/** Carries out a checked change. Returns a spawned object's id, or whether the object in question was alive. */
export function perform(world: Runtime, change: Change): number | boolean | undefined {
  const { population, behaviour, ruleWorld } = world;
  let result: number | boolean | undefined;
  if (change.type === "input") world.input.set(change.values as Data);
  else if (change.type === "mergeInput") world.input.merge(change.count);
  else if (change.type === "amend") restore(world, amend(captureValues(world), change));
  else if (change.type === "edit") restore(world, change.world);
  else if (change.type === "command") {
    const { name, payload } = change;
    runBetweenSteps(world, `commands.${name}`, () =>
      behaviour.commands?.[name]?.(copyPayload(payload as Data), ruleWorld),
    );
  } else {
    runBetweenSteps(world, change.type, () => {
      if (change.type === "spawn") {
        result = population.spawn(
          change.kind,
          withObjects(world, population.kind(change.kind).nursery, change.values),
        ).id;
        return;
      }
      const object = population.find(change.id) as View | undefined;
      result = object !== undefined;
      if (!object) return;
      if (change.type === "destroy") return population.destroy(object);
      const values = withObjects(world, object.$table, change.values, object.$row);
      population.set(object, values);
      if ("x" in values || "y" in values)
        object.teleport(object.$table.x.get(object.$row), object.$table.y.get(object.$row));
    });
  }
  return result;
}
