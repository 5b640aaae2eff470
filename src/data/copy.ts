import { Checker } from "./check.ts";
import {
  type Data,
  hasHoles,
  holes,
  isBare,
  isBuiltInView,
  isPlainObject,
  MAX_DEPTH,
  MAX_WRAPPED_DEPTH,
  TYPED_ARRAYS,
  type TypedArray,
  typedArrayType,
} from "./plain.ts";

/** Copies data that has been checked. What is one among all that a copier is given is one among its copies. */
export class Copier {
  /** Whether it has trimmed two typed arrays that had one buffer, and so has parted them. */
  parted = false;
  private copies: Map<object, unknown> | undefined;
  private readonly trims: boolean;

  /** One that `trims` gives each typed array a buffer of just its size. `ready` holds copies that it need not make. */
  constructor(trims = false, ready?: Map<object, unknown>) {
    this.trims = trims;
    this.copies = ready && new Map(ready);
  }

  copy<T>(value: T): T {
    if (typeof value !== "object" || value === null) return value;
    return (this.copies?.get(value) ?? this.remember(value, this.copyOnce(value))) as T;
  }

  /** For a value that the copier will not meet again. Most have no parts, and then nothing is remembered at all. */
  copyOnce(value: object): unknown {
    if (ArrayBuffer.isView(value)) return this.typedArray(value as TypedArray);
    const isList = Array.isArray(value);
    if (isList && !hasHoles(value)) {
      const items = [...value];
      for (let i = 0; i < items.length; i++) if (typeof items[i] === "object") items[i] = this.copy(items[i]);
      return items;
    }
    const fields: Data = isList ? holes(value.length) : isBare(value) ? Object.create(null) : {};
    for (const key in value) fields[key] = this.copy((value as Data)[key]);
    return fields;
  }

  private remember<T>(original: object, copy: T): T {
    this.copies ??= new Map();
    this.copies.set(original, copy);
    return copy;
  }

  private typedArray(view: TypedArray): TypedArray {
    const Type = TYPED_ARRAYS[typedArrayType(view)] as Float64ArrayConstructor;
    // Node's Buffers lie in a pool, of which the rest is no part of the data.
    if (!isBuiltInView(view)) return new Type(view);
    const { buffer, byteOffset, length } = view;
    const known = this.copies?.get(buffer) as ArrayBuffer | undefined;
    if (!this.trims)
      return new Type(known ?? this.remember(buffer, new Uint8Array(buffer).slice().buffer), byteOffset, length);
    this.parted ||= known !== undefined;
    return this.remember(buffer, new Type(view));
  }
}

/** A deep copy of checked data. A subarray brings its whole buffer only where another typed array needs that too. */
export function cloneData<T>(value: T, ready?: Map<object, unknown>): T {
  if (typeof value !== "object" || value === null) return value;
  const copier = new Copier(true, ready);
  const copy = ready?.get(value) ?? copier.copyOnce(value);
  return (copier.parted ? new Copier(false, ready).copyOnce(value) : copy) as T;
}

/** The copy that a world keeps of a value, or an error that calls it `where`. */
export function admitData<T>(value: T, where: string): T {
  new Checker("given").check(value, where, MAX_DEPTH);
  return cloneData(value);
}

/**
 * A deep copy of data that may have values of a world among its parts. `where` names it in the error for anything that
 * is not plain data and that `convert` declines.
 */
export function copyData<T>(value: T, where: string, convert?: (value: object) => unknown): T {
  if (!convert) {
    new Checker("given").check(value, where, MAX_WRAPPED_DEPTH);
    return cloneData(value);
  }
  const converted = new Map<object, unknown>();
  const excuse = (part: object): boolean => converted.set(part, convert(part)).get(part) !== undefined;
  new Checker("given", { excuse }).check(value, where, MAX_WRAPPED_DEPTH);
  return cloneData(value, converted);
}

/** The most arrays and objects that a default may have, counted once for each place. */
const MAX_DEFAULT_PARTS = 1_000_000;

/** A copy of a checked default. A default is a template: each place gets a part of its own, as in `Array(3).fill([])`. */
export function spellOut<T>(template: T, where: string): T {
  let parts = 0;
  const copy = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (++parts > MAX_DEFAULT_PARTS)
      throw new RangeError(
        `${where} has over ${MAX_DEFAULT_PARTS} arrays and objects. Make so large a value in a rule.`,
      );
    if (ArrayBuffer.isView(value)) return cloneData(value);
    if (Array.isArray(value)) return Array.from(value, copy);
    const fields = shallowCopy(value);
    for (const key in fields) fields[key] = copy(fields[key]);
    return fields;
  };
  return copy(template) as T;
}

/** A copy of one level, which has its parts in common with the original. */
export function shallowCopy(value: object): Data {
  if (Array.isArray(value) && hasHoles(value)) return Object.assign(holes(value.length), value as never);
  if (!isPlainObject(value)) return (value as unknown[]).slice() as never;
  return isBare(value) ? Object.assign(Object.create(null), value) : { ...value };
}
