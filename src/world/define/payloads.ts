import { admitData, cloneData } from "../../data/copy.ts";
import { type Data, isPlainObject } from "../../data/plain.ts";
import type { Payloads } from "../api/types/definition.ts";
import { checkObject, fitsDefault, refuseMisfit, unknownName } from "./checks.ts";

/** Refuses a value of another type than its default, and so too for the keys that the two share, at any depth. */
export function checkFit(where: string, value: unknown, initial: unknown): void {
  if (!fitsDefault(value, initial)) refuseMisfit(where, value, initial);
  if (!isPlainObject(value) || !isPlainObject(initial)) return;
  for (const key in initial)
    if (Object.hasOwn(value, key) && value[key] !== undefined) checkFit(`${where}.${key}`, value[key], initial[key]);
}

/** Copies the given values over `into`, each checked against its default. */
function overlay(into: Data, defaults: Data, values: unknown, what: string, name: string): Data {
  const given = isPlainObject(values) ? values : checkObject(`The payload of ${what} ${name}`, values);
  for (const key in given) {
    const value = given[key];
    if (!Object.hasOwn(defaults, key)) unknownName(`field of ${what} ${name}:`, key, Object.keys(defaults));
    if (value === undefined) continue;
    const simple =
      typeof value !== "object" && typeof value === typeof defaults[key] && fitsDefault(value, defaults[key]);
    if (!simple) checkFit(`${name}.${key}`, value, defaults[key]);
    into[key] = simple ? value : admitData(value, `${name}.${key}`);
  }
  return into;
}

/** A deep copy of a payload that has been checked. Most hold only numbers, and spreading copies those fastest. */
export function copyPayload(payload: Data): Data {
  const copy = { ...payload };
  for (const key in payload) if (typeof payload[key] === "object") copy[key] = cloneData(payload[key]);
  return copy;
}

/** A fresh payload: the defaults of the command, event, message or query `name`, under the given values. */
export function fillPayload(what: string, declared: Payloads | undefined, name: string, payload: unknown): Data {
  if (!declared || !Object.hasOwn(declared, name)) unknownName(what, name, Object.keys(declared ?? {}));
  const defaults = declared[name] as Data;
  return overlay(copyPayload(defaults), defaults, payload, what, name);
}

/** A checked copy of some controls' values. */
export function checkInput(declared: object | undefined, values: unknown): Data {
  return overlay({}, (declared ?? {}) as Data, values, "the", "input");
}
