import type { Data } from "../../data/plain.ts";
import type { Handle } from "../storage/table.ts";

/** The shortest interval of a repeating post. */
export const MIN_EVERY_STEPS = 1e-5;
/** The `due` of a message with no delay. */
export const AT_ONCE = -1;

/** A message that is still to come. It is data, so it is saved and rewound with the rest. */
export interface Post {
  readonly id: number;
  /** An object, the name of a kind, or "all". */
  readonly to: Handle | string;
  readonly message: string;
  /** Never changed: each delivery gets a copy. */
  readonly payload: Data;
  /** It arrives in the first step that reaches this count: of the object's own time where it is for one object. */
  due: number;
  /** What rounding has left out of `due`. Without it, adding up a fraction would drift. */
  carry: number;
  /** Steps between repeats, which need not be whole, or 0. */
  readonly every: number;
  /** Cancelled, or delivered for the last time. */
  over: boolean;
}

/** Some steps as a post's `every`. What misses a whole number only by rounding is that number. */
export function intervalOf(steps: number): number {
  const whole = Math.round(steps);
  if (Math.abs(steps - whole) < 1e-12 * whole) return whole;
  return Math.min(Math.max(steps, MIN_EVERY_STEPS), Number.MAX_VALUE);
}

export function isDeliverable({ to }: Post): boolean {
  return typeof to === "string" || to.alive;
}
