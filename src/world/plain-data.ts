// Plain data is what a world may hold: numbers, booleans, strings, null, undefined, and arrays, plain objects and
// typed arrays of these. Because it holds nothing else, a world can be copied, compared, hashed and saved.

/** The typed arrays that count as plain data. Saves store a type by its place here, so only append. */
export const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
] as const;

export type TypedArray = InstanceType<(typeof TYPED_ARRAYS)[number]>;
export type Data = Record<string, unknown>;

/** How deep plain data may nest. Data that contains itself ends here too. */
export const MAX_DEPTH = 64;

export function typedArrayType(value: unknown): number {
  return ArrayBuffer.isView(value) ? TYPED_ARRAYS.findIndex((type) => value instanceof type) : -1;
}

export function isTypedArray(value: unknown): value is TypedArray {
  return typedArrayType(value) >= 0;
}

export function isPlainObject(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // Not compared with Object.prototype, which differs between a page and its frames.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return "a BigInt";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  return isPlainObject(value) ? "an object" : "$table" in value ? "a game object" : `a ${value.constructor?.name}`;
}

/** Carries the path to a fault up through the recursion, so that sound data never pays for building paths. */
class NotPlain {
  path = "";
  readonly reason: string;
  constructor(reason: string) {
    this.reason = reason;
  }
}

type Convert = (value: object) => unknown;

function copy(value: unknown, depth: number, convert?: Convert): unknown {
  const type = typeof value;
  if (value == null || type === "number" || type === "string" || type === "boolean") return value;
  if (depth > MAX_DEPTH) throw new NotPlain(`nests more than ${MAX_DEPTH} deep, or contains itself`);
  let key: string | number = 0;
  try {
    if (Array.isArray(value)) {
      const items = [];
      for (; key < value.length; key++) items.push(copy(value[key], depth + 1, convert));
      return items;
    }
    if (isPlainObject(value)) {
      const fields: Data = {};
      for (key in value) {
        if (key === "$table")
          throw new NotPlain("comes from spreading a game object, which copies no fields. Name them");
        if (key === "__proto__") throw new NotPlain("is a key that plain data cannot have");
        fields[key] = copy(value[key], depth + 1, convert);
      }
      return fields;
    }
  } catch (fault) {
    if (fault instanceof NotPlain && fault.path.length < 60) fault.path = `.${key}${fault.path}`;
    throw fault;
  }
  // Not `slice`, which shares memory on Node's Buffer.
  if (isTypedArray(value)) return new (TYPED_ARRAYS[typedArrayType(value)] as Float64ArrayConstructor)(value);
  const converted = type === "object" ? convert?.(value) : undefined;
  if (converted !== undefined) return converted;
  throw new NotPlain(
    type === "object" && "$table" in (value as object)
      ? 'is a game object. Use its id, or a field declared as ref("kind")'
      : `is ${describe(value)}, which is not plain data. Use numbers, strings, booleans, arrays, objects or typed arrays`,
  );
}

/** A deep copy. `where` names the value in the error for anything that is not plain data and `convert` declines. */
export function copyData<T>(value: T, where: string, convert?: Convert): T {
  try {
    return copy(value, 0, convert) as T;
  } catch (fault) {
    throw fault instanceof NotPlain ? new TypeError(`${where}${fault.path} ${fault.reason}.`) : fault;
  }
}

/** The keys that lead to the first difference, or undefined if there is none. Key order does not count. */
export function firstDifference(a: unknown, b: unknown): (string | number)[] | undefined {
  if (Object.is(a, b)) return undefined;
  let keys: Iterable<string | number>;
  if (isPlainObject(a) && isPlainObject(b)) {
    for (const key in b) if (!Object.hasOwn(a, key)) return [key];
    for (const key in a) if (!Object.hasOwn(b, key)) return [key];
    keys = Object.keys(a);
  } else if ((Array.isArray(a) && Array.isArray(b)) || (isTypedArray(a) && typedArrayType(a) === typedArrayType(b))) {
    const [left, right] = [a, b] as ArrayLike<unknown>[];
    if (left.length !== right.length) return ["length"];
    for (let i = 0; i < left.length; i++) {
      const rest = Object.is(left[i], right[i]) ? undefined : firstDifference(left[i], right[i]);
      if (rest) return [i, ...rest];
    }
    keys = [];
  } else return [];
  for (const key of keys) {
    const rest = firstDifference((a as Data)[key], (b as Data)[key]);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

export function sameData(a: unknown, b: unknown): boolean {
  return firstDifference(a, b) === undefined;
}

/** One guard for each part, so that parts which are one are one behind their guards too. */
const guards = /* @__PURE__ */ new WeakMap<object, object>();

/** The same data behind a guard that throws on any change, for rules that may only read. */
export function readOnly<T>(value: T, refuse: () => never): T {
  if (isTypedArray(value)) return value.slice() as T;
  if (!Array.isArray(value) && !isPlainObject(value)) return value;
  let guard = guards.get(value);
  if (guard) return guard as T;
  // A proxy must give a frozen target's own parts, unguarded, so a copy stands in for one.
  const target = !Object.isFrozen(value) ? value : Array.isArray(value) ? value.slice() : { ...value };
  guard = new Proxy(target, {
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
  for (const part of Array.isArray(value) ? value : Object.values(value)) freezeData(part);
  return Object.freeze(value);
}
