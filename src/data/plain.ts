// Plain data is what a world may hold: numbers, booleans, strings, null, undefined, and arrays, plain objects and
// typed arrays of these. Because it holds nothing else, a world can be copied, compared, hashed and saved.
//
// A copy has the shape of its original: the holes in an array, the order of keys, the lack of a prototype, and which
// parts and buffers are one. So data is a graph without cycles, and a walk that went into a part once for each place
// that holds it could take exponential time. Every walk remembers the parts that it has been through.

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

/** How deep a value in a world may nest. Data that contains itself ends here too. */
export const MAX_DEPTH = 64;
/** With the levels that the engine puts around such values, as in a snapshot or an action. */
export const MAX_WRAPPED_DEPTH = MAX_DEPTH + 16;
/** The longest array with holes. */
export const MAX_SPARSE_LENGTH = 16_777_216;
/** A walk need not remember a part of fewer values than this: going through it again costs less than the note would. */
export const WORTH_REMEMBERING = 64;

export function typedArrayType(value: unknown): number {
  return ArrayBuffer.isView(value) ? TYPED_ARRAYS.findIndex((type) => value instanceof type) : -1;
}

export function isTypedArray(value: unknown): value is TypedArray {
  return typedArrayType(value) >= 0;
}

/** Whether it is of one of those types itself, and not of a subclass such as Node's Buffer. */
export function isBuiltInView(view: TypedArray): boolean {
  return Object.getPrototypeOf(view) === TYPED_ARRAYS[typedArrayType(view)].prototype;
}

export function isPlainObject(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // Not compared with Object.prototype, which differs between a page and its frames.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether it has no prototype. */
export function isBare(value: object): boolean {
  return Object.getPrototypeOf(value) === null;
}

/** Such an array is walked by its keys, as an object is: it may have far fewer items than places. */
export function hasHoles(list: unknown[]): boolean {
  return list.includes(undefined) && Object.keys(list).length < list.length;
}

/** An array of nothing but holes. `new Array(length)` would take memory for each. */
export function holes(length: number): unknown[] {
  const list: unknown[] = [];
  if (length === 0) return list;
  list[length - 1] = 0;
  delete list[length - 1];
  return list;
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
