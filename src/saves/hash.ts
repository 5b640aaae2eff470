import { type Data, hasHoles, isTypedArray, type TypedArray, typedArrayType } from "../data/plain.ts";
import type { AnyFeature } from "../world/feature.ts";
import type { Runtime } from "../world/runtime.ts";
import type { Snapshot } from "./snapshot.ts";

/** Marks the type of each value, so that 1, "1" and [1] differ. Replays store hashes: these numbers never change. */
const TAG = { undefined: 1, null: 2, false: 3, true: 4, number: 5, string: 6, array: 7, object: 8, typed: 9 } as const;

const NAN_HIGH_WORD = 0x7ff80000;

/**
 * Data is hashed place by place, so which parts are one makes no difference: a game's constant in two places is one, and
 * after a load a third place that gets the constant is not. Past about this many arrays and objects, it goes by parts.
 */
const MAX_WEIGHT = 4_194_304;

function stir(hash: number, word: number, factor: number): number {
  const mixed = Math.imul(hash ^ word, factor);
  return mixed ^ (mixed >>> 15);
}

/** 64 bits over plain data. It tells states apart; it is no defence against someone who wants a collision. */
class Digest {
  /** How much more it will take in. Below 0 it has passed over some of the data. */
  room: number;
  private readonly halves = new Int32Array([0x243f6a88, 0x13198a2e]);
  private readonly number = new Float64Array(1);
  private readonly words = new Int32Array(this.number.buffer);

  constructor(room: number) {
    this.room = room;
  }

  toString(): string {
    for (let round = 0; round < 3; round++) this.word(this.halves[0] + this.halves[1]);
    return [...this.halves].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }

  add(value: unknown): this {
    if (typeof value === "number") {
      this.word(TAG.number);
      this.number[0] = value;
      this.doubles(this.number, this.words);
    } else if (typeof value === "string") {
      if (!this.takes(value.length / 16)) return this;
      this.open(TAG.string, value.length);
      for (let i = 0; i < value.length; i++) this.word(value.charCodeAt(i));
    } else if (typeof value !== "object" || value === null) this.word(TAG[`${value as boolean | null | undefined}`]);
    else if (Array.isArray(value)) {
      // Holes cost a file nothing, so they weigh more than items.
      if (!this.takes(1 + value.length / (hasHoles(value) ? 1 : 16))) return this;
      this.open(TAG.array, value.length);
      for (let i = 0; i < value.length; i++) this.add(value[i]);
    } else if (isTypedArray(value)) {
      if (this.takes(1 + value.length / 64)) this.typedArray(value);
    } else if (this.takes(1)) {
      const keys = Object.keys(value).sort();
      this.open(TAG.object, keys.length);
      for (const key of keys) this.add(key).add((value as Data)[key]);
    }
    return this;
  }

  private takes(weight: number): boolean {
    this.room -= weight;
    return this.room >= 0;
  }

  private open(tag: number, length: number): void {
    this.word(tag);
    this.word(length);
  }

  private word(word: number): void {
    this.halves[0] = stir(this.halves[0], word, 0x85ebca6b);
    this.halves[1] = stir(this.halves[1], word, 0xc2b2ae35);
  }

  private typedArray(values: TypedArray): void {
    this.open(TAG.typed + typedArrayType(values), values.length);
    if (values instanceof Float64Array || values instanceof Float32Array) {
      const doubles = values instanceof Float64Array ? values : new Float64Array(values);
      this.doubles(doubles, new Int32Array(doubles.buffer, doubles.byteOffset, 2 * doubles.length));
    } else for (let i = 0; i < values.length; i++) this.word(values[i]);
  }

  /** `words` are the bits of `values`. Those of a NaN differ between machines, so all NaNs count as one. */
  private doubles(values: Float64Array, words: Int32Array): void {
    let first = this.halves[0];
    let second = this.halves[1];
    for (let i = 0; i < values.length; i++) {
      const isNumber = !Number.isNaN(values[i]);
      const low = isNumber ? words[2 * i] : 0;
      const high = isNumber ? words[2 * i + 1] : NAN_HIGH_WORD;
      first = stir(stir(first, low, 0x85ebca6b), high, 0x85ebca6b);
      second = stir(stir(second, low, 0xc2b2ae35), high, 0xc2b2ae35);
    }
    this.halves[0] = first;
    this.halves[1] = second;
  }
}

/** Each part gets a digest of its own, which stands for it wherever it is held. */
function digestByParts(value: object | string, known: Map<object | string, string>): string {
  if (known.has(value)) return known.get(value) as string;
  const digest = new Digest(Infinity);
  if (typeof value === "string" || isTypedArray(value)) digest.add(value);
  else {
    digest.add(Array.isArray(value) && value.length);
    for (const key of Object.keys(value).sort()) {
      const part = (value as Data)[key];
      const hasDigest = typeof part === "string" || (typeof part === "object" && part !== null);
      digest.add(key).add(hasDigest ? digestByParts(part, known) : part);
    }
  }
  const text = digest.toString();
  known.set(value, text);
  return text;
}

function digestOf(value: object): string {
  const digest = new Digest(MAX_WEIGHT).add(value);
  return digest.room >= 0 ? digest.toString() : digestByParts(value, new Map());
}

/** Hashes snapshots, and remembers the large parts that features share between them. */
export class Hasher {
  private readonly features: readonly AnyFeature[];
  private readonly digests = new WeakMap<object, string>();

  constructor(features: readonly AnyFeature[]) {
    this.features = features;
  }

  hash(snapshot: Snapshot): string {
    const hashed = { ...snapshot };
    for (const { name, saved } of this.features) {
      if (saved?.hashed && name in hashed) hashed[name] = saved.hashed(hashed[name], this.digest);
      if (saved && hashed[name] === undefined) delete hashed[name];
    }
    return digestOf(hashed);
  }

  private readonly digest = (part: object): string => {
    if (!this.digests.has(part)) this.digests.set(part, digestOf(part));
    return this.digests.get(part) as string;
  };
}

/**
 * 32 bits of what a divergence shows in first: the random generator, the ids, the positions, the game's own numbers.
 * It is cheap enough to take in every step, which lets a replay name the very step; the full hash, taken less often,
 * catches the rest.
 */
export class Fingerprint {
  private readonly world: Runtime;
  private readonly number = new Float64Array(1);
  private readonly numberWords = new Int32Array(this.number.buffer);
  private readonly views = new WeakMap<Float64Array, Int32Array>();

  constructor(world: Runtime) {
    this.world = world;
  }

  take(): number {
    const { kinds, state, random, population } = this.world;
    let print = stir(random.words[0], population.nextId + 31 * population.rows, 0x85ebca6b);
    for (let i = 0; i < kinds.length; i++) {
      const { table, fields } = kinds[i];
      if (table.count === 0) continue;
      print = stir(print, this.sum(table.x.values, table.count), 0x85ebca6b);
      print = stir(print, this.sum(table.y.values, table.count), 0x85ebca6b);
      for (let j = fields.length - 1; fields[j].own; j--) {
        if (fields[j].type === "data") continue;
        const { values, mask, initial } = table.numbers[fields[j].slot];
        // Counted from the default, so that it is 0 however the column is stored.
        const moved = mask === 0 ? 0 : this.sum(values, table.count) - Math.imul(this.bits(initial), table.count);
        print = stir(print, moved, 0x85ebca6b);
      }
    }
    for (let i = 0; i < state.numbers.length; i++)
      print = (print + this.bits(state.stored[state.numbers[i]] as number)) | 0;
    return print;
  }

  private bits(value: number): number {
    this.number[0] = value;
    return (this.numberWords[0] + this.numberWords[1]) | 0;
  }

  private sum(values: Float64Array, count: number): number {
    let words = this.views.get(values);
    if (!words) {
      words = new Int32Array(values.buffer);
      this.views.set(values, words);
    }
    let sum = 0;
    for (let i = 0; i < 2 * count; i += 2) sum = (sum + words[i] + words[i + 1]) | 0;
    return sum;
  }
}
