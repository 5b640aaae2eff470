// Random plain data with every shape that the engine has to keep, and a description of data that does not use the engine.
import fc from "fast-check";

const TEXTS = ["", "a", "\ufeff", `\ufeff${"b".repeat(300)}`, "\ud800", `${"c".repeat(300)}\udc00`, "🙂".repeat(150)];
const KEYS = [...TEXTS, "b", "0", "7", "-1", "length", "constructor", "toString", "$ref", "value", "parts"];
const NUMBERS = [0, -0, 1, -1.5, Number.NaN, Infinity, -Infinity, 2 ** 53 + 2, 5e-324, 2 ** 32];
const SIMPLE = [...NUMBERS, ...TEXTS, true, false, null, undefined];
const TYPES = [Uint8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float32Array, Float64Array];

/** Builds parts one after another, each of earlier ones, so that many are shared. The same numbers give the same data. */
export function buildData(numbers: number[]): unknown[] {
  let at = 0;
  const below = (limit) => numbers[at++ % numbers.length] % limit;
  const oneOf = (list) => list[below(list.length)];
  const buffers = [0, 1].map((n) => Uint8Array.from({ length: 32 }, (_, i) => (i * 7 + n) % 64).buffer);
  const parts = [];
  const item = () => (parts.length > 0 && below(2) ? oneOf(parts) : oneOf(SIMPLE));
  const filled = (into, key) => {
    for (let left = below(4); left > 0; left--) into[key()] = item();
    return into;
  };
  const makers = [
    () => Array.from({ length: below(4) }, item),
    () => filled(new Array(below(5)), () => oneOf([0, 2, 3, 5000])),
    () => filled({}, () => oneOf(KEYS)),
    () => filled(Object.create(null), () => oneOf(KEYS)),
    () => new (oneOf(TYPES))(oneOf(buffers)),
    () => new (oneOf(TYPES))(oneOf(buffers), 8 * below(3), below(3)),
    () => Float64Array.from(NUMBERS),
  ];
  for (let left = 1 + below(10); left > 0; left--) parts.push(oneOf(makers)());
  return [parts.at(-1), item(), item()];
}

export const recipes = fc.array(fc.noBias(fc.nat(5039)), { minLength: 60, maxLength: 60 });

/** All that a rule can find out about some data. Without `layout`, not where typed arrays lie in their buffers. */
export function shapeOf(root: unknown, layout = true): unknown {
  const numbers = new Map();
  const number = (part) => numbers.get(part) ?? numbers.set(part, numbers.size).size - 1;
  const shape = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (numbers.has(value)) return { sameAs: number(value) };
    const head = { number: number(value), type: Object.getPrototypeOf(value)?.constructor.name };
    if (ArrayBuffer.isView(value)) {
      const place = layout && [value.byteOffset, [...new Uint8Array(value.buffer)]];
      return { ...head, items: [...value], buffer: number(value.buffer), place };
    }
    const entries = Object.entries(value).map(([key, part]) => [key, shape(part)]);
    return { ...head, length: Array.isArray(value) && value.length, entries };
  };
  return shape(root);
}

/** Arrays within arrays, `levels` of them. */
export function nested(levels: number, core: unknown = 1): unknown {
  return levels === 0 ? core : [nested(levels - 1, core)];
}

/** A part for each level, and twice as many places with each. */
export function doubled(levels: number, pair = (half: unknown): unknown => [half, half], core: unknown = [1]): unknown {
  return levels === 0 ? core : pair(doubled(levels - 1, pair, core));
}
