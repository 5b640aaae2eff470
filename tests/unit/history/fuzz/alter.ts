// Ways to alter a save or a replay and leave its checksum valid.
import crc32 from "crc-32";
import type { Random } from "../../../../src/math/random.ts";
import { readFile, writeFile } from "../../../../src/saves/file-format.ts";

export type FileType = "save" | "replay";

const HEADER_BYTES = 16;
const NUMBERS = [
  0,
  -0,
  1,
  -1,
  2,
  3,
  0.5,
  7,
  255,
  1e-9,
  5e-324,
  4e6,
  1e9,
  -1e9,
  2 ** 31,
  2 ** 32,
  2 ** 53,
  1e300,
  -1e300,
];
const NAMES = [
  "",
  "all",
  "ball",
  "crate",
  "floor",
  "ring",
  "edit",
  "set",
  "spawn",
  "constructor",
  "toString",
  "length",
];

function pick<T>(random: Random, list: readonly T[]): T {
  return list[Math.floor(random.next() * list.length)];
}

function oddNumber(random: Random): number {
  return pick(random, [...NUMBERS, Number.MAX_VALUE, Infinity, -Infinity, Number.NaN]);
}

function oddValue(random: Random): unknown {
  const others = [
    undefined,
    null,
    true,
    [],
    {},
    [[]],
    [null],
    [1, 2],
    { a: 1 },
    new Float64Array(2),
    new Uint8Array(3),
  ];
  return pick(random, [oddNumber(random), pick(random, NAMES), pick(random, others), pick(random, others)]);
}

function hasParts(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** Goes down by keys at random, so that a small part is hit as often as a large one beside it. */
function pickPlace(random: Random, root) {
  const path = [];
  for (let holder = root; ; holder = holder[path.at(-1)]) {
    const keys = Object.keys(holder);
    const [first, second] = [pick(random, keys), pick(random, keys)];
    const key = hasParts(holder[first]) ? first : second;
    path.push(key);
    if (!hasParts(holder[key]) || random.next() < 0.1) return { holder, key, path: path.join(".") };
  }
}

function alterPlace(random: Random, root): string {
  const { holder, key, path } = pickPlace(random, root);
  const old = holder[key];
  const choice = random.next();
  if (typeof old === "number" && (choice < 0.6 || ArrayBuffer.isView(holder))) {
    holder[key] = pick(random, [
      oddNumber(random),
      oddNumber(random),
      old + 1,
      old - 1,
      holder[Number(key) - 1] ?? -old,
    ]);
  } else if (choice < 0.4) holder[key] = oddValue(random);
  else if (choice < 0.5) holder[key] = old?.slice?.(1) ?? oddValue(random);
  else if (choice < 0.7) {
    const other = pickPlace(random, random.next() < 0.5 ? root : holder);
    holder[key] = structuredClone(other.holder[other.key]);
    return `${path} = a copy of ${other.path}`;
  } else if (choice < 0.8) {
    const name = Array.isArray(holder) ? holder.length : pick(random, NAMES);
    holder[name] = structuredClone(old);
    return `${path} copied to ${name}`;
  } else if (choice < 0.9) {
    delete holder[key];
    return `${path} deleted`;
  } else holder[key] = oddValue(random);
  return `${path} = ${Object.is(holder[key], -0) ? "-0" : typeof holder[key] === "object" ? JSON.stringify(holder[key]) : holder[key]}`;
}

/** Changes one to three values within the content. Returns the bytes, and what was done. */
export function alterContent(random: Random, type: FileType, bytes: Uint8Array): [Uint8Array, string] {
  const content = readFile(type, bytes);
  const changes = Array.from({ length: pick(random, [1, 1, 1, 2, 3]) }, () => alterPlace(random, content));
  return [writeFile(type, content as object), changes.join("; ")];
}

/** The header of `bytes` with another body, and the length and checksum to go with it. */
export function withBody(bytes: Uint8Array, body: ArrayLike<number>): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + body.length);
  file.set(bytes.subarray(0, HEADER_BYTES));
  file.set(body, HEADER_BYTES);
  const header = new DataView(file.buffer);
  header.setUint32(8, body.length, true);
  header.setInt32(12, crc32.buf(file.subarray(HEADER_BYTES)), true);
  return file;
}

/** Flips, replaces, inserts, removes or repeats bytes of the body. */
export function alterBytes(random: Random, _: FileType, bytes: Uint8Array): [Uint8Array, string] {
  const body = [...bytes.subarray(HEADER_BYTES)];
  const below = (limit: number): number => Math.floor(random.next() * limit);
  const changes = Array.from({ length: pick(random, [1, 1, 2, 4]) }, () => {
    const at = below(body.length);
    const [removed, added] = pick(random, [
      [1, [body[at] ^ (1 << below(8))]],
      [1, [body[at] ^ (1 << below(8))]],
      [1, [below(256)]],
      [1, [pick(random, [0, 0x7f, 0x80, 0x90, 0xc0, 0xff])]],
      [below(9), []],
      [below(2), [pick(random, [0xc6, 0xc9, 0xdb, 0xdd, 0xdf]), 0, below(256), 0xff, 0xff]],
      [0, body.slice(at, at + below(40))],
    ] as [number, number[]][]);
    body.splice(at, removed, ...added);
    return `${removed} bytes at ${at} replaced with [${added}]`;
  });
  return [withBody(bytes, body), changes.join("; ")];
}
