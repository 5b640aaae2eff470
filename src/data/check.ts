import {
  type Data,
  describe,
  isBuiltInView,
  isPlainObject,
  isTypedArray,
  MAX_DEPTH,
  MAX_SPARSE_LENGTH,
  type TypedArray,
  WORTH_REMEMBERING,
} from "./plain.ts";

const TOO_DEEP = `nests more than ${MAX_DEPTH} deep, or contains itself`;
const NOT_AN_INDEX = "is not an index of its array. Check the index, or use an object";
const USE_PLAIN = "which is not plain data. Use numbers, strings, booleans, arrays, objects or typed arrays";

/** Carries the path to a fault up through the recursion, so that sound data never pays for building paths. */
class NotPlain {
  path: string;
  readonly reason: string;
  constructor(reason: string, key?: string) {
    this.reason = reason;
    this.path = key === undefined ? "" : `.${key}`;
  }
}

interface Hooks {
  /** Whether an object that is not plain data may pass. */
  readonly excuse?: (value: object) => boolean;
  /** Collects the arrays that are met. */
  readonly lists?: unknown[][];
}

/** The one judge of what is plain data. It remembers the parts that it has passed, so it serves for one moment only. */
export class Checker {
  /** About how many values it has looked at. */
  work = 0;
  private heights: Map<object, number> | undefined;
  private readonly held: boolean;
  private readonly hooks: Hooks | undefined;

  /**
   * A copy reads a getter once, and leaves out a subclass and hidden keys. That does no harm to what is "given", as the
   * world gets the copy. What is "held" is in the world already, and has to be the same as its copy.
   */
  constructor(data: "given" | "held", hooks?: Hooks) {
    this.held = data === "held";
    this.hooks = hooks;
  }

  /** Throws if `value` is not plain data, in an error that calls it `where`. */
  check(value: unknown, where: string, maxDepth = MAX_DEPTH): void {
    try {
      this.heightOf(value, maxDepth + 1);
    } catch (fault) {
      throw fault instanceof NotPlain ? new TypeError(`${where}${fault.path} ${fault.reason}.`) : fault;
    }
  }

  /** How many levels it has, of the `room` that is left. */
  private heightOf(value: unknown, room: number): number {
    const before = this.work++;
    const type = typeof value;
    if (value == null || type === "number" || type === "string" || type === "boolean") return 0;
    const known = this.heights?.get(value);
    if ((known ?? 1) > room) throw new NotPlain(TOO_DEEP);
    if (known) return known;
    this.work += 2;
    let height = 1;
    if (Array.isArray(value)) height += this.list(value, room - 1);
    else if (isPlainObject(value)) height += this.object(value, room - 1);
    else if (isTypedArray(value)) this.typedArray(value);
    else if (type !== "object" || !this.hooks?.excuse?.(value)) {
      throw new NotPlain(
        type === "object" && "$table" in (value as object)
          ? 'is a game object. Use its id, or a field declared as ref("kind")'
          : `is ${describe(value)}, ${USE_PLAIN}`,
      );
    }
    if (this.work - before > WORTH_REMEMBERING) {
      this.heights ??= new Map();
      this.heights.set(value, height);
    }
    return height;
  }

  private part(key: string | number, value: unknown, room: number): number {
    try {
      return this.heightOf(value, room);
    } catch (fault) {
      if (fault instanceof NotPlain) fault.path = `.${key}${fault.path.slice(0, 60)}`;
      throw fault;
    }
  }

  private list(list: unknown[], room: number): number {
    if (this.held && !Array.isArray(Object.getPrototypeOf(list))) refuseClass(list);
    this.hooks?.lists?.push(list);
    let height = 0;
    // Listing the values is the quickest way to count the keys.
    if (!list.includes(undefined) && Object.values(list).length === list.length) {
      for (let i = 0; i < list.length; i++) height = Math.max(height, this.part(i, list[i], room));
      return height;
    }
    const keys = Object.keys(list);
    for (const key of keys) {
      const index = Number(key) >>> 0;
      if (String(index) !== key || index >= list.length) throw new NotPlain(NOT_AN_INDEX, key);
      height = Math.max(height, this.part(key, list[index], room));
    }
    if (keys.length < list.length && list.length > MAX_SPARSE_LENGTH)
      throw new NotPlain(`is an array with holes that is longer than ${MAX_SPARSE_LENGTH}. Use an object`);
    return height;
  }

  private object(object: Data, room: number): number {
    let height = 0;
    let count = 0;
    for (const key in object) {
      if (key === "$table")
        throw new NotPlain("comes from spreading a game object, which copies no fields. Name them", key);
      if (key === "__proto__") throw new NotPlain("is a key that plain data cannot have", key);
      if (this.held && Object.getOwnPropertyDescriptor(object, key)?.writable === undefined)
        throw new NotPlain("is a getter or is inherited, which a save would not keep. Store its value", key);
      height = Math.max(height, this.part(key, object[key], room));
      count++;
    }
    if (this.held && Object.getOwnPropertyNames(object).length + Object.getOwnPropertySymbols(object).length > count)
      throw new NotPlain("has a key that is a symbol or is not enumerable, which a save would not keep");
    return height;
  }

  /** Listing a long one's keys is slow, so that is done once, and then it is closed to new keys. */
  private typedArray(view: TypedArray): void {
    if (!this.held) return;
    if (!isBuiltInView(view)) refuseClass(view);
    if ((view.buffer as ArrayBuffer).resizable)
      throw new NotPlain("has a buffer that can be resized, which a save would not keep. Use one of a fixed length");
    if (!Object.isExtensible(view)) return;
    if (Object.values(view).length > view.length) throw new NotPlain(NOT_AN_INDEX, Object.keys(view).at(-1));
    Object.preventExtensions(view);
  }
}

function refuseClass(value: object): never {
  throw new NotPlain(`is a ${value.constructor?.name}, ${USE_PLAIN}`);
}
