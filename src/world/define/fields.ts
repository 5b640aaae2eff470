import { admitData } from "../../data/copy.ts";
import type { Ref } from "../api/types/schema.ts";
import { checkNumber, fitsDefault, refuse, refuseMisfit } from "./checks.ts";

/** One field of a kind: how it is stored, and what it may hold. */
export interface Field {
  readonly name: string;
  /** All but "data" are stored as numbers: a boolean as 0 or 1, a ref as an id or 0. */
  readonly type: "number" | "boolean" | "ref" | "data";
  /** Its place among a table's `numbers`, or among its `data`. */
  readonly slot: number;
  /** The default, as stored. */
  readonly initial: unknown;
  readonly min: number;
  readonly max: number;
  /** Whether the game declared it. */
  readonly own: boolean;
  /** Whether collision has to hear of a change. */
  readonly moves: boolean;
  /** For a ref, the kind that it points at. */
  readonly target: string | undefined;
}

const FINITE = Number.MAX_VALUE;
const ABOVE_ZERO = Number.MIN_VALUE;

/** Built-in fields that rules may set: the default, then the least and the most that a number may be. */
export type FieldDefaults = Readonly<
  Record<string, readonly [initial: number | boolean | string, min?: number, max?: number]>
>;

/** The core's. Features add more. */
export const SETTABLE = {
  x: [0],
  y: [0],
  vx: [0],
  vy: [0],
  angle: [0],
  radius: [0, 0],
  width: [0, 0],
  height: [0, 0],
  spin: [0],
  mass: [1, ABOVE_ZERO],
  gravityScale: [1],
  timeScale: [1, 0],
  lifetime: [Infinity, 0, Infinity],
  tint: [0xffffff, 0, 0xffffff],
  alpha: [1],
  scale: [1],
  z: [0],
  parallax: [1],
  flipX: [false],
  additive: [false],
  visible: [true],
  sprite: [""],
} as const satisfies FieldDefaults;

/** The core's and those of some features: numbers, then booleans, then strings, which is their order in a save. */
export function settableWith(added: (FieldDefaults | undefined)[]): FieldDefaults {
  const all = Object.entries<FieldDefaults[string]>(Object.assign({}, SETTABLE, ...added));
  return Object.fromEntries(
    ["number", "boolean", "string"].flatMap((type) => all.filter(([, [initial]]) => typeof initial === type)),
  );
}

/** The `beganX` and `beganY` of a row that has not jumped in this step. */
export const NO_JUMP = FINITE;

/** The built-in fields that only the engine writes, with their defaults. */
export const INTERNAL = {
  id: 0,
  alive: 1,
  /** The step at which its age was 0, had its time always run at the world's pace. */
  born: 0,
  /** Its age in steps when its sprite last changed. */
  spriteAge: 0,
  /** An id, a negative mark for a terrain or the border, or 0. */
  ground: 0,
  /** While a moving wall presses it against something that does not yield, the normal of that wall. */
  crushX: 0,
  crushY: 0,
  /** Where this step's path began. */
  fromX: 0,
  fromY: 0,
  /** Where the step began, for a row that has teleported or wrapped since. For any other, that is `from`. */
  beganX: NO_JUMP,
  beganY: NO_JUMP,
  previousVx: 0,
  previousVy: 0,
  previousAngle: 0,
  /** The id of what it is attached to, or 0. */
  parent: 0,
  /** The parent's position and angle, and how far it had teleported in this step, when it was last followed. */
  anchorX: 0,
  anchorY: 0,
  anchorAngle: 0,
  anchorJumpX: 0,
  anchorJumpY: 0,
} as const;

const MOVING = ["x", "y", "vx", "vy", "angle", "radius", "width", "height"];

/** The default of a field that holds an object of `kind`. It reads as undefined while it holds none, or a dead one. */
export function ref<const Kind extends string>(kind: Kind): Ref<Kind> {
  return { $ref: kind };
}

export function isRef(value: unknown): value is Ref {
  return typeof value === "object" && value !== null && "$ref" in value;
}

/** Makes fields one after another, giving each the next free slot. */
export class FieldList {
  readonly fields: Field[] = [];
  private numbers = 0;
  private data = 0;

  add(name: string, initial: unknown, own: boolean, min = -FINITE, max = FINITE): Field {
    const scalar = typeof initial === "number" ? "number" : typeof initial === "boolean" ? "boolean" : undefined;
    const type = scalar ?? (isRef(initial) ? "ref" : "data");
    const endless = own && type === "number" && !Number.isFinite(initial);
    const field: Field = {
      name,
      type,
      slot: type === "data" ? this.data++ : this.numbers++,
      initial: type === "data" ? initial : type === "ref" ? 0 : Number(initial),
      min: endless ? -Infinity : min,
      max: endless ? Infinity : max,
      own,
      moves: !own && MOVING.includes(name),
      target: isRef(initial) ? initial.$ref : undefined,
    };
    this.fields.push(field);
    return field;
  }
}

/** The built-in fields, which have the same slots in every kind of a world. */
export function builtInFields(settable: FieldDefaults, defaults: Record<string, unknown> = {}): FieldList {
  const list = new FieldList();
  for (const [name, [initial, min, max]] of Object.entries(settable)) {
    list.add(name, defaults[name] ?? initial, false, min, max);
  }
  for (const [name, initial] of Object.entries(INTERNAL)) list.add(name, initial, false);
  return list;
}

/** `value` as `field` stores it, or an error that calls it `owner.field`. Refs are the caller's to turn into ids. */
export function toStored(owner: string, field: Field, value: unknown): unknown {
  const { type, min, max } = field;
  if (type === "number" || type === "ref") {
    if (typeof value === "number" && value >= min && value <= max) return value;
    return checkNumber(
      `${owner}.${field.name}`,
      value,
      min === -FINITE ? -Infinity : min,
      max === FINITE ? Infinity : max,
    );
  }
  if (type === "boolean")
    return typeof value === "boolean" ? +value : refuse(`${owner}.${field.name}`, "a boolean", value);
  if (typeof value === "string" && typeof field.initial === "string") return value;
  if (!field.own || !fitsDefault(value, field.initial)) refuseMisfit(`${owner}.${field.name}`, value, field.initial);
  return admitData(value, `${owner}.${field.name}`);
}

/** A stored value as plain data: a boolean for 0 or 1, and for a ref its id or undefined. */
export function fromStored(type: unknown, value: unknown): unknown {
  return type === "boolean" ? value !== 0 : type === "ref" ? value || undefined : value;
}
