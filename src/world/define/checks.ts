// The checks on what users hand over. Each error names the value and says what it should have been.
import { type Data, describe, isPlainObject } from "../../data/plain.ts";

export function refuse(where: string, expected: string, value: unknown): never {
  throw new TypeError(`${where} must be ${expected}, not ${describe(value)}.`);
}

export function unknownName(what: string, name: unknown, known: Iterable<string>): never {
  const names = [...known].join(", ");
  throw new Error(`Unknown ${what} ${describe(name)}. ${names ? `Use one of: ${names}.` : "None is declared."}`);
}

export function checkNumber(where: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (!Number.isFinite(value) || (value as number) < min || (value as number) > max) {
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of ${min} or more` : "";
    refuse(where, min === Number.MIN_VALUE ? "a finite number above 0" : `a finite number${range}`, value);
  }
  return value as number;
}

export function checkWhole(where: string, value: unknown, min = 0, max?: number): number {
  if (!Number.isSafeInteger(value) || (value as number) < min || (max !== undefined && (value as number) > max)) {
    const range = max === undefined ? `of ${min} or more` : `from ${min} to ${max}`;
    refuse(where, `a whole number ${range}`, value);
  }
  return value as number;
}

export function checkNumbers(where: string, value: unknown, length: number, min?: number): number[] {
  if (!Array.isArray(value) || value.length !== length) refuse(where, `an array of ${length} numbers`, value);
  return value.map((item, i) => checkNumber(`${where}[${i}]`, item, min));
}

/** Checks that `value` is a plain object, with no key outside `known` where that is given. Absent counts as empty. */
export function checkObject(where: string, value: unknown, known?: readonly string[]): Data {
  if (value === undefined) return {};
  if (!isPlainObject(value))
    refuse(where, typeof value === "object" && value ? "a plain object, such as { x, y }" : "an object", value);
  if (known) for (const key in value) if (!known.includes(key)) unknownName(`key in ${where}:`, key, known);
  return value;
}

/** Whether `value` can stand where `initial` is the default. Infinity can only where it is the default. */
export function fitsDefault(value: unknown, initial: unknown): boolean {
  if (initial == null) return true;
  if (typeof initial === "number") {
    return Number.isFinite(value) || (!Number.isFinite(initial) && typeof value === "number" && !Number.isNaN(value));
  }
  // The types allow a default such as `"none" as string | null`.
  if (value == null) return typeof initial !== "boolean";
  return typeof value === typeof initial && Array.isArray(value) === Array.isArray(initial);
}

export function refuseMisfit(where: string, value: unknown, initial: unknown): never {
  const type = typeof initial;
  refuse(where, type === "number" ? "a finite number" : type === "object" ? describe(initial) : `a ${type}`, value);
}

/** A prototype that turns a write to any property that its heirs lack into an error. Other access never reaches it. */
export function refusingWrites(refuseKey: (key: string, heir: object) => never): object {
  return new Proxy({}, { set: (_, key, __, heir) => refuseKey(String(key), heir) });
}

/** The bytes of a save or a replay. */
export function checkBytes(bytes: unknown): Uint8Array {
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const mangled = typeof bytes === "string" || Array.isArray(bytes) || isPlainObject(bytes);
  const advice = mangled ? " JSON and localStorage turn bytes into text: keep them in IndexedDB or a file." : "";
  throw new TypeError(`The bytes must be a Uint8Array or an ArrayBuffer, not ${describe(bytes)}.${advice}`);
}
