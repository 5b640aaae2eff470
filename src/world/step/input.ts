import { sameData } from "../../data/compare.ts";
import { copyData } from "../../data/copy.ts";
import { freezeData } from "../../data/guard.ts";
import type { Data } from "../../data/plain.ts";
import { unknownName } from "../define/checks.ts";

/** Everything about the controls, as plain data. */
export interface InputState {
  /** What the present step sees. */
  values: Readonly<Data>;
  /** The changes that no step has seen yet, in order. */
  waiting: Data[];
  pressed: string[];
  released: string[];
}

/** The change of one value: of a control, or of a part of one that is an object or an array. */
interface Move {
  /** The control's name, then the keys that lead to the part. */
  path: string;
  /** Whether it is a whole control that is a number. */
  isAxis: boolean;
  /** Whether it has left rest, come to rest or flipped, and did not merely glide. */
  turns: boolean;
  to: unknown;
}

/** 0 at rest, and otherwise the way in which a control is held: an axis that flips has been pressed anew. */
function direction(value: unknown): number {
  return typeof value === "number" ? Math.sign(value) : value === true ? 1 : 0;
}

/** As `direction`, and any text or object is away from the rest that "" and null are. */
function lean(value: unknown): number {
  return direction(value) || (value ? 1 : 0);
}

function hasParts(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}

/** What `change` would do to the controls, whose values `before` gives. */
function movesOf(change: Data, before: (control: string) => unknown): Move[] {
  const moves: Move[] = [];
  const compare = (path: string, from: unknown, to: unknown, whole: boolean): void => {
    if (hasParts(from) && hasParts(to)) {
      for (const key in { ...from, ...to }) compare(`${path}.${key}`, from[key], to[key], false);
    } else if (!Object.is(from, to)) {
      moves.push({ path, isAxis: whole && typeof to === "number", turns: lean(from) !== lean(to), to });
    }
  };
  for (const control in change) compare(control, before(control), change[control], true);
  return moves;
}

function isButton({ to }: Move): boolean {
  return typeof to === "boolean";
}

/**
 * Whether a move belongs to a later step than the presses that this one has taken. It does if it would undo one. And a
 * step that sees a click also sees the pointer, the tool or whatever else as they were at the click.
 */
function mustWait(move: Move, presses: Move[]): boolean {
  if (move.turns && presses.some(({ path }) => path === move.path)) return true;
  return !(move.turns && (move.isAxis || isButton(move))) && presses.some(isButton);
}

/**
 * The controls. Changes wait in a queue, and a step takes them up to the one that would undo a press that it has taken:
 * so a tap between two steps is not lost, two taps are not merged, and a batch of steps sees one press once.
 */
export class Input {
  state: InputState;
  /** The values once every waiting change has been seen. */
  private coming: Data;
  private changing = false;
  /** The changes queued since `takeQueued` was last called. */
  private queued = 0;

  constructor(defaults: object = {}) {
    this.coming = copyData(defaults as Data, "input");
    this.state = { values: freezeData(this.latest()), waiting: [], pressed: [], released: [] };
  }

  /** Takes checked values. */
  set(values: Data): void {
    const changed = Object.keys(values).filter((control) => !sameData(values[control], this.coming[control]));
    if (changed.length === 0) return;
    const change = copyData(Object.fromEntries(changed.map((control) => [control, values[control]])), "input");
    const { waiting } = this.state;
    const last = waiting.length - 1;
    // Of a pointer's or a stick's glide only the end matters, unless a button went down or up on the way.
    const glides = last >= 0 && !movesOf(change, (control) => this.coming[control]).some(({ turns }) => turns);
    if (glides && !movesOf(waiting[last], (control) => this.valueBefore(last, control)).some(isButton)) {
      Object.assign(waiting[last], change);
    } else {
      waiting.push(change);
      this.queued++;
    }
    Object.assign(this.coming, change);
    this.changing = true;
  }

  latest(): Data {
    return copyData(this.coming, "input");
  }

  /** How many of the waiting changes were queued since this was last asked. */
  takeQueued(): number {
    const count = Math.min(this.queued, this.state.waiting.length);
    this.queued = 0;
    return count;
  }

  /** Replaces the last `count` waiting changes with their outcome, so that the taps among them come to nothing. */
  merge(count: number): void {
    const { waiting } = this.state;
    const outcome: Data = {};
    for (const change of waiting.splice(Math.max(0, waiting.length - count))) Object.assign(outcome, change);
    for (const control in outcome) this.coming[control] = this.valueBefore(waiting.length, control);
    this.set(outcome);
  }

  /** The input stage of a step. */
  advance(): void {
    if (this.changing) this.takeChanges();
  }

  /** Apart from `advance`, as a function with closures allocates even when it returns at once. */
  private takeChanges(): void {
    const { state } = this;
    const { waiting, pressed, released } = state;
    const values = { ...state.values };
    const presses: Move[] = [];
    pressed.length = released.length = 0;
    this.changing = waiting.length > 0;
    while (waiting.length > 0) {
      const moves = movesOf(waiting[0], (control) => values[control]);
      if (moves.some((move) => mustWait(move, presses))) break;
      for (const move of moves) if (move.turns && move.to) presses.push(move);
      const change = waiting.shift() as Data;
      for (const control of Object.keys(change).sort()) {
        const [before, after] = [direction(values[control]), direction(change[control])];
        if (after !== before && before !== 0) released.push(control);
        if (after !== before && after !== 0) pressed.push(control);
        values[control] = change[control];
      }
    }
    state.values = freezeData(values);
  }

  /** Whether `control` is in the list of those pressed or released in this step. */
  has(list: "pressed" | "released", control: string): boolean {
    const { values } = this.state;
    if (!Object.hasOwn(values, control)) unknownName("control", control, Object.keys(values));
    return this.changing && this.state[list].includes(control);
  }

  restore(saved: InputState): void {
    this.state = copyData(saved, "input");
    this.coming = copyData(Object.assign({}, freezeData(this.state.values), ...saved.waiting), "input");
    this.changing = true;
  }

  /** A control's value once the waiting changes before this place have been seen. */
  private valueBefore(place: number, control: string): unknown {
    const { waiting, values } = this.state;
    for (let i = place - 1; i >= 0; i--) if (Object.hasOwn(waiting[i], control)) return waiting[i][control];
    return values[control];
  }
}
