// What a control can be bound to, and how a binding as users write it becomes a list of sources.

import type { Data } from "../data/plain.ts";
import { refuse, unknownName } from "../world/define/checks.ts";
import { isKeyCode, type KeyCode } from "./key-codes.ts";

export type { KeyCode };

/** A gamepad's buttons and axes, in the order of the standard mapping. */
export const GAMEPAD_BUTTONS = [
  ...(["A", "B", "X", "Y", "L1", "R1", "L2", "R2", "Select", "Start"] as const),
  ...(["L3", "R3", "Up", "Down", "Left", "Right", "Home"] as const),
] as const;
export const GAMEPAD_AXES = ["LeftX", "LeftY", "RightX", "RightY"] as const;

/** Something that is down or up. "Touch" is a finger on the canvas, and an element is an on-screen button. */
export type Button =
  KeyCode | `Mouse${"Left" | "Middle" | "Right"}` | "Touch" | `Gamepad${(typeof GAMEPAD_BUTTONS)[number]}` | Element;

/** One direction of an on-screen stick: where a finger is on the element, from -1 at one edge to 1 at the other. */
export interface Stick {
  /** The element to press and drag on. */
  stick: Element;
  /** Across or down. */
  axis: "x" | "y";
}

/** Something that gives a number. A pair of buttons gives -1 and 1, and the pointer gives world units. */
export type Axis =
  | `Gamepad${(typeof GAMEPAD_AXES)[number]}`
  | `Pointer${"X" | "Y"}`
  | Stick
  | readonly [negative: Button, positive: Button]
  | Button;

/** A name that is known only when the game runs, such as `event.code` or a binding that the player has stored. */
type Named = string & Record<never, never>;
type LooseButton = Button | Named;
type LooseAxis = Axis | Named | readonly [negative: LooseButton, positive: LooseButton];

/** The bindings of a world's `input` fields: buttons for a boolean, and axes for a number. */
export type Controls<Input> = [keyof Input] extends [never]
  ? Record<string, never>
  : {
      readonly [Name in keyof Input]?: Input[Name] extends boolean
        ? LooseButton | readonly LooseButton[]
        : Input[Name] extends number
          ? LooseAxis | readonly LooseAxis[]
          : never;
    };

/** The names that are spelt out in a binding. */
type NamesIn<Binding> = Binding extends readonly (infer Part)[]
  ? NamesIn<Part>
  : string extends Binding
    ? never
    : Extract<Binding, string>;

/** `Given`, less each control that is not declared, or that spells out a name which does not suit it. */
export type SpeltRight<Given, Input> = {
  [Name in keyof Given]: Name extends keyof Input
    ? NamesIn<Given[Name]> extends (Input[Name] extends boolean ? Button : Axis)
      ? Given[Name]
      : never
    : string extends Name
      ? Given[Name]
      : never;
};

/** A device's name for a button or an axis, or an element. */
export type SourceKey = string | Element;

/** One contribution to a control. An element has three values: whether it is pressed, and where. */
export interface Source {
  key: SourceKey;
  part: "value" | "x" | "y";
  sign: 1 | -1;
}

function isGamepad(names: readonly string[], value: unknown): boolean {
  return names.some((name) => value === `Gamepad${name}`);
}

function isElement(value: unknown): value is Element {
  return (value as Element | null)?.nodeType === 1;
}

function isButton(value: unknown): value is Button {
  if (typeof value !== "string") return isElement(value);
  return isKeyCode(value) || /^(Mouse(Left|Middle|Right)|Touch)$/.test(value) || isGamepad(GAMEPAD_BUTTONS, value);
}

function isPair(value: unknown): value is [Button, Button] {
  return Array.isArray(value) && value.length === 2 && value.every(isButton);
}

function axisSources(where: string, axis: unknown): Source[] {
  if (isPair(axis)) return axis.map((key, i) => ({ key, part: "value", sign: i === 0 ? -1 : 1 }));
  if (isButton(axis) || isGamepad(GAMEPAD_AXES, axis) || axis === "PointerX" || axis === "PointerY") {
    return [{ key: axis as SourceKey, part: "value", sign: 1 }];
  }
  const { stick, axis: part } = (axis ?? {}) as Stick;
  if (isElement(stick) && (part === "x" || part === "y")) return [{ key: stick, part, sign: 1 }];
  const stray = Array.isArray(axis) ? (axis.find((button) => !isButton(button)) ?? axis) : axis;
  refuse(where, 'a pair of buttons such as ["KeyA", "KeyD"], an axis such as "GamepadLeftX", or a list of them', stray);
}

/** The sources behind one control. Throws if the control is not declared, or the binding does not suit it. */
export function parseBinding(input: Data, name: string, binding: unknown): Source[] {
  if (!Object.hasOwn(input, name)) unknownName("control", name, Object.keys(input));
  const where = `controls.${name}`;
  const list = Array.isArray(binding) ? binding : [binding];
  if (typeof input[name] === "number") {
    return (isPair(binding) ? [binding] : list).flatMap((axis) => axisSources(where, axis));
  }
  if (typeof input[name] !== "boolean") refuse(`input.${name}`, "a number or a boolean to be bound", input[name]);
  return list.map((key) => {
    if (!isButton(key)) refuse(where, 'a button such as "KeyA", "Space", "MouseLeft", "GamepadA" or an element', key);
    return { key, part: "value", sign: 1 };
  });
}
