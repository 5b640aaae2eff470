// Plain data as values that MessagePack leaves as they are. All else becomes an extension, or an array that begins with one.
//
// Arrays, objects, typed arrays and long strings are numbered in the order in which they end, and one that comes up
// again is stored as its number. So a reference leads only to what is complete, and no file can hold a cycle.
import { ExtData } from "@msgpack/msgpack";
import {
  type Data,
  hasHoles,
  holes,
  isBare,
  MAX_SPARSE_LENGTH,
  MAX_WRAPPED_DEPTH,
  TYPED_ARRAYS,
  type TypedArray,
  typedArrayType,
} from "../data/plain.ts";

// The types of extension. That of a typed array which fills its buffer is its place in TYPED_ARRAYS.
const UNDEFINED = 64;
const NEGATIVE_ZERO = 65;
/** As 16-bit units: a string with half of a surrogate pair, or one that begins with a byte order mark. */
const ODD_STRING = 66;
/** The number of an earlier part. */
const REFERENCE = 67;
/** Begins an array of: the length, then each index and its item. */
const SPARSE = 68;
/** Begins an array of each key and its value, for an object with an odd string as a key. */
const ENTRIES = 69;
/** The same, for an object with no prototype. */
const BARE = 70;
/** Begins an array of: a typed array on the same buffer, then the type, the offset in bytes and the length. */
const VIEW = 71;

/** Strings of this length or more are numbered. */
const LONG_STRING = 256;
/** Room for a number and a short key. */
const BYTES_A_VALUE = 24;

function extension(type: number, { buffer, byteOffset, byteLength }: ArrayBufferView = new Uint8Array()): ExtData {
  return new ExtData(type, new Uint8Array(buffer, byteOffset, byteLength));
}

function isOdd(text: string): boolean {
  return text.charCodeAt(0) === 0xfeff || !text.isWellFormed();
}

function isNumbered(value: unknown): boolean {
  return typeof value === "string" ? value.length >= LONG_STRING : typeof value === "object" && value !== null;
}

class Packer {
  /** Rather more than MessagePack will need for what has been packed, as a rule. */
  bytes = 0;
  private readonly numbers = new Map<unknown, number>();
  /** For each buffer, the typed array that has its bytes. */
  private readonly bases = new Map<ArrayBufferLike, TypedArray>();

  pack(value: unknown): unknown {
    this.bytes += BYTES_A_VALUE;
    if (!isNumbered(value)) return this.simple(value);
    const number = this.numbers.get(value);
    if (number !== undefined) return extension(REFERENCE, Uint32Array.of(number));
    const packed = typeof value === "string" ? this.simple(value) : this.part(value as object);
    this.numbers.set(value, this.numbers.size);
    return packed;
  }

  private simple(value: unknown): unknown {
    if (typeof value === "string") this.bytes += value.length;
    return packSimple(value);
  }

  private part(value: object): unknown {
    if (ArrayBuffer.isView(value)) return this.typedArray(value as TypedArray);
    if (Array.isArray(value)) {
      if (!hasHoles(value)) return this.items(value);
      return this.entries([extension(SPARSE), value.length], value, Number);
    }
    if (isBare(value)) return this.entries([extension(BARE)], value, packSimple);
    for (const key in value) if (isOdd(key)) return this.entries([extension(ENTRIES)], value, packSimple);
    const fields: Data = {};
    for (const key in value) fields[key] = this.pack((value as Data)[key]);
    return fields;
  }

  /** Most lists hold only what packs as itself, and need no copy. */
  private items(list: unknown[]): unknown[] {
    let packed = list;
    for (let i = 0; i < list.length; i++) {
      const item = this.pack(list[i]);
      if (Object.is(item, list[i])) continue;
      if (packed === list) packed = [...list];
      packed[i] = item;
    }
    return packed;
  }

  private entries(list: unknown[], value: object, packKey: (key: string) => unknown): unknown[] {
    for (const key in value) list.push(packKey(key), this.pack((value as Data)[key]));
    return list;
  }

  private typedArray(view: TypedArray): unknown {
    const { buffer, byteOffset, byteLength, length } = view;
    const base = this.bases.get(buffer) ?? (byteLength === buffer.byteLength ? view : new Uint8Array(buffer));
    this.bases.set(buffer, base);
    if (base !== view) return [extension(VIEW), this.pack(base), typedArrayType(view), byteOffset, length];
    this.bytes += byteLength;
    return extension(typedArrayType(view), view);
  }
}

function packSimple(value: unknown): unknown {
  if (value === undefined) return extension(UNDEFINED);
  if (Object.is(value, -0)) return extension(NEGATIVE_ZERO);
  if (typeof value !== "string" || !isOdd(value)) return value;
  return extension(ODD_STRING, new Uint16Array(value.split("").map((unit) => unit.charCodeAt(0))));
}

class Unpacker {
  private readonly parts: unknown[] = [];
  /** How many levels each part has. References could otherwise build data of any depth. */
  private readonly heights: number[] = [];
  /** The most levels among the parts that have been read of the present array or object. */
  private height = 0;
  private readonly text = new TextDecoder("utf-8", { ignoreBOM: true });

  unpack(packed: unknown): unknown {
    if (typeof packed !== "object" && !isNumbered(packed)) return packed;
    if (packed instanceof ExtData && packed.type === REFERENCE) {
      const [number] = new Uint32Array(bufferOf(packed));
      this.height = Math.max(this.height, this.heights[number] ?? refuse("a reference to nothing"));
      return this.parts[number];
    }
    const beside = this.height;
    this.height = 0;
    const value = this.value(packed);
    const height = this.height + 1;
    if (height > MAX_WRAPPED_DEPTH) refuse("data that nests too deep");
    this.height = Math.max(beside, height);
    if (!isNumbered(value)) return value;
    this.parts.push(value);
    this.heights.push(height);
    return value;
  }

  private value(packed: unknown): unknown {
    if (typeof packed !== "object" || packed === null) return packed;
    if (Array.isArray(packed)) return this.list(packed);
    if (packed instanceof ExtData) return unpackExtension(packed);
    if (packed instanceof Uint8Array) return this.text.decode(packed);
    const fields: Data = {};
    for (const key in packed) fields[key] = this.unpack((packed as Data)[key]);
    return fields;
  }

  private list(packed: unknown[]): unknown {
    switch (packed[0] instanceof ExtData && packed[0].type) {
      case ENTRIES:
        return this.entries({}, packed, 1);
      case BARE:
        return this.entries(Object.create(null), packed, 1);
      case SPARSE:
        return this.entries(holes(whole(packed[1], MAX_SPARSE_LENGTH)), packed, 2);
      case VIEW: {
        const base = this.unpack(packed[1]);
        if (!ArrayBuffer.isView(base)) refuse("a view on nothing");
        const [type, byteOffset, length] = [2, 3, 4].map((i) => whole(packed[i], Number.MAX_SAFE_INTEGER));
        // It is as deep as any typed array, and no deeper for its base.
        this.height = 0;
        return new TYPED_ARRAYS[type](base.buffer as ArrayBuffer, byteOffset, length);
      }
      default:
        return packed.map((item) => this.unpack(item));
    }
  }

  private entries(into: object, packed: unknown[], first: number): object {
    for (let i = first; i < packed.length; i += 2) {
      const key = packed[i] instanceof ExtData ? unpackExtension(packed[i] as ExtData) : packed[i];
      if (Array.isArray(into)) whole(key, into.length - 1);
      else if (typeof key !== "string" || key === "__proto__") refuse("a bad key");
      (into as Data)[key as string] = this.unpack(packed[i + 1]);
    }
    return into;
  }
}

/** A copy, as a typed array has to start on a multiple of its item's size. */
function bufferOf({ data }: ExtData): ArrayBuffer {
  return new Uint8Array(data as Uint8Array).buffer;
}

function unpackExtension(packed: ExtData): unknown {
  if (packed.type === UNDEFINED) return undefined;
  if (packed.type === NEGATIVE_ZERO) return -0;
  if (packed.type !== ODD_STRING) return new TYPED_ARRAYS[packed.type](bufferOf(packed));
  return Array.from(new Uint16Array(bufferOf(packed)), (unit) => String.fromCharCode(unit)).join("");
}

function whole(value: unknown, max: number): number {
  const sound = Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;
  return sound ? (value as number) : refuse("a bad length or index");
}

function refuse(what: string): never {
  throw new RangeError(`It holds ${what}.`);
}

/** Plain data, as MessagePack can store it unchanged, and about how many bytes that will take. */
export function pack(value: unknown): { packed: unknown; bytes: number } {
  const packer = new Packer();
  return { packed: packer.pack(value), bytes: packer.bytes };
}

/** The data that `pack` was given. It throws for what `pack` cannot have made. */
export function unpack(packed: unknown): unknown {
  return new Unpacker().unpack(packed);
}
