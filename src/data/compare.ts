import { shallowCopy } from "./copy.ts";
import {
  type Data,
  hasHoles,
  isBare,
  isPlainObject,
  type TypedArray,
  typedArrayType,
  WORTH_REMEMBERING,
} from "./plain.ts";

type Key = string | number;
type List = unknown[];

/** A change to one part of an object or a list. A part with no patch was removed. */
type Part = [key: Key, patch?: Patch];

/** A change to plain data: a new value, or changes to some of its parts. */
export type Patch = { value: unknown } | { parts: Part[]; length?: number };

/** Finds how `live` differs from `old`. It goes no deeper than `old`, so only that has to be known to be plain. */
class Comparer {
  private work = 0;
  private known: Map<object, Map<unknown, Patch | undefined>> | undefined;
  /** Makes the value that a patch carries. Without it, the first difference is enough. */
  private readonly take: ((value: unknown) => unknown) | undefined;

  constructor(take?: (value: unknown) => unknown) {
    this.take = take;
  }

  /** It allocates nothing for small parts that are unchanged. */
  compare(old: unknown, live: unknown): Patch | undefined {
    const before = this.work++;
    if (Object.is(old, live)) return undefined;
    if (typeof old !== "object" || old === null || !isAlike(old, live)) return this.whole(live);
    const known = this.known?.get(old);
    if (known?.has(live)) return known.get(live);
    const patch = this.compareParts(old, live as object);
    if (this.work - before > WORTH_REMEMBERING) {
      this.known ??= new Map();
      this.known.set(old, (known ?? new Map()).set(live, patch));
    }
    return patch;
  }

  protected whole(value: unknown): Patch {
    return { value: this.take?.(value) };
  }

  protected compareParts(old: object, live: object): Patch | undefined {
    const isList = Array.isArray(old);
    if (!isList && !ArrayBuffer.isView(old)) {
      const parts = this.compareKeys(old, live);
      return parts && { parts };
    }
    const [before, after] = [old as List, live as List];
    const { length } = after;
    if (before.length !== length && !this.take) return { parts: [["length"]] };
    if (before.length !== length && !isList) return this.whole(live);
    const sparse = isList && (hasHoles(before) || hasHoles(after));
    // Past this many changes, the whole list is the smaller message.
    const most = length / (isList ? 2 : 16) + 1;
    const parts = sparse ? this.compareKeys(old, live) : this.compareItems(before, after, most);
    if (parts && parts.length > most) return this.whole(live);
    return parts || before.length !== length ? { parts: parts ?? [], length } : undefined;
  }

  private compareKeys(old: object, live: object): Part[] | undefined {
    let parts: Part[] | undefined;
    let missing = 0;
    for (const _ in old) missing++;
    for (const key in live) {
      const known = Object.hasOwn(old, key);
      if (known) missing--;
      const part = (live as Data)[key];
      const patch = known ? this.compare((old as Data)[key], part) : this.whole(part);
      if (!patch) continue;
      parts ??= [];
      parts.push([key, patch]);
      if (!this.take) return parts;
    }
    if (missing === 0) return parts;
    const removed = Object.keys(old).filter((key) => !Object.hasOwn(live, key));
    return (parts ?? []).concat(removed.map((key): Part => [key]));
  }

  private compareItems(old: List, live: List, most: number): Part[] | undefined {
    let parts: Part[] | undefined;
    this.work += live.length;
    for (let i = 0; i < live.length; i++) {
      if (i < old.length && Object.is(old[i], live[i])) continue;
      const patch = i < old.length ? this.compare(old[i], live[i]) : this.whole(live[i]);
      if (!patch) continue;
      parts ??= [];
      if (parts.push([i, patch]) > most || !this.take) break;
    }
    return parts;
  }
}

/** Also tells apart what is equal in value but not to a rule: prototypes, the order of keys, and which parts are one. */
class ShapeComparer extends Comparer {
  private readonly partners = new Map<object, object>();
  private readonly taken = new Set<object>();

  protected override compareParts(old: object, live: object): Patch | undefined {
    if (this.partners.get(old) === live) return undefined;
    let same = this.pair(old, live);
    if (ArrayBuffer.isView(old)) {
      const { buffer, byteOffset } = live as TypedArray;
      same &&= this.pair(old.buffer, buffer) && old.byteOffset === byteOffset;
    } else if (!Array.isArray(old)) {
      const keys = Object.keys(live);
      same &&= isBare(old) === isBare(live) && Object.keys(old).every((key, i) => key === keys[i]);
    }
    return same ? super.compareParts(old, live) : this.whole(live);
  }

  /** False if either has been met beside another. */
  private pair(old: object, live: object): boolean {
    if (this.partners.has(old) || this.taken.has(live)) return this.partners.get(old) === live;
    this.partners.set(old, live);
    this.taken.add(live);
    return true;
  }
}

function isAlike(old: object, live: unknown): boolean {
  if (Array.isArray(old)) return Array.isArray(live);
  if (ArrayBuffer.isView(old)) return typedArrayType(old) === typedArrayType(live);
  return isPlainObject(live);
}

/** What turns `old` into `live`, or undefined if they are the same. `take` copies the values that the patch carries. */
export function patchBetween(old: unknown, live: unknown, take: (value: unknown) => unknown): Patch | undefined {
  return new Comparer(take).compare(old, live);
}

/** The data after a patch. `old` is left as it was, and what did not change keeps its identity. */
export function applyPatch(old: unknown, patch: Patch, done = new Map<Patch, unknown>()): unknown {
  if ("value" in patch) return patch.value;
  if (done.has(patch)) return done.get(patch);
  const next = shallowCopy(old as object);
  if (Array.isArray(next)) next.length = patch.length as number;
  for (const [key, part] of patch.parts) {
    if (part) next[key] = applyPatch((old as Data)[key], part, done);
    else delete next[key];
  }
  done.set(patch, next);
  return next;
}

/** The keys that lead to the first difference, or undefined if there is none. Key order does not count. */
export function firstDifference(a: unknown, b: unknown): Key[] | undefined {
  let patch = new Comparer().compare(a, b);
  if (!patch) return undefined;
  const path: Key[] = [];
  for (; patch && "parts" in patch; patch = patch.parts[0][1]) path.push(patch.parts[0][0]);
  return path;
}

/** Whether the two have the same values. Prototypes and key order do not count, nor which parts are one. */
export function sameData(a: unknown, b: unknown): boolean {
  return Object.is(a, b) || new Comparer().compare(a, b) === undefined;
}

/** Whether no rule could tell the two apart. They must have no part in common. */
export function sameShape(a: unknown, b: unknown): boolean {
  return new ShapeComparer().compare(a, b) === undefined;
}
