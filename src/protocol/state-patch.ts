// How `state` crosses to main: only the values that changed, each under its path.
import { Checker } from "../data/check.ts";
import { type Patch, patchBetween } from "../data/compare.ts";
import { Copier } from "../data/copy.ts";
import { MAX_WRAPPED_DEPTH } from "../data/plain.ts";

export { applyPatch, type Patch } from "../data/compare.ts";

/** What turns the state `old` into `live`, or undefined if they are the same. It shares nothing with `live`. */
export function diff(old: unknown, live: unknown): Patch | undefined {
  const checker = new Checker("given");
  const copier = new Copier(true);
  try {
    return patchBetween(old, live, (value) => {
      checker.check(value, "state", MAX_WRAPPED_DEPTH);
      return copier.copy(value);
    });
  } catch (error) {
    // Comparing builds no paths. A check of the whole state fails at the same value, and names it.
    checker.check(live, "state", MAX_WRAPPED_DEPTH);
    throw error;
  }
}
