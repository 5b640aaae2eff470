import { shallowCopy } from "./copy.ts";
import { hasHoles, isPlainObject, isTypedArray } from "./plain.ts";

/** One guard for each part, so that parts which are one are one behind their guards too. */
const guards = /* @__PURE__ */ new WeakMap<object, object>();

/** The same data behind a guard that throws on any change, for rules that may only read. */
export function readOnly<T>(value: T, refuse: () => never): T {
  if (isTypedArray(value)) return value.slice() as T;
  if (!Array.isArray(value) && !isPlainObject(value)) return value;
  let guard = guards.get(value);
  if (guard) return guard as T;
  // A proxy must give a frozen target's own parts, unguarded, so a copy stands in for one.
  guard = new Proxy(Object.isFrozen(value) ? shallowCopy(value) : value, {
    get: (target, key) => readOnly(Reflect.get(target, key), refuse),
    set: refuse,
    defineProperty: refuse,
    deleteProperty: refuse,
    preventExtensions: refuse,
    setPrototypeOf: refuse,
  });
  guards.set(value, guard);
  return guard as T;
}

/** Freezes data, and passes over the parts that are frozen already. Typed arrays cannot be frozen. */
export function freezeData<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  for (const part of Array.isArray(value) && !hasHoles(value) ? value : Object.values(value)) freezeData(part);
  return Object.freeze(value);
}
