import { Checker } from "../../data/check.ts";
import { sameShape } from "../../data/compare.ts";
import { Copier } from "../../data/copy.ts";
import { readOnly } from "../../data/guard.ts";
import { MAX_WRAPPED_DEPTH } from "../../data/plain.ts";
import { RuleError } from "./rule-error.ts";

/** A step or a command is running. */
export const RUNNING = 0;
/** Nothing is running: whoever holds the world, such as a test, is using it directly. */
export const OUTSIDE = 1;
/** A rule that may only read is running. */
export const READING = 2;

/** One of the game's rules, as an error names it. */
export interface Site {
  readonly kind: string | undefined;
  readonly rule: string;
}

export function site(rule: string, kind?: string): Site {
  return { kind, rule };
}

/** Who is using the world: it decides whether they may write, and whom to blame for an error. */
export class Access {
  mode = OUTSIDE;
  /** The rule that is running. */
  site = site("start");
  /** Whether changes from outside have to be noticed, as they do when a history is kept. */
  watching = false;
  /** Called before the first change from outside since `takeEdited`. */
  beforeEdit: (() => void) | undefined;
  /** It has a copy of all that has been lent since `takeEdited`, as that was when it was lent. */
  copier = new Copier();

  private edited = false;
  /** Plain data handed to the outside, which can change it unseen, with copies to compare. */
  private readonly lent = new Map<object, object>();

  /** To be called before anything in the world changes. */
  write(): void {
    if (this.mode === RUNNING) return;
    if (this.mode === READING) refuseWrite();
    if (!this.edited) this.beforeEdit?.();
    this.edited = true;
  }

  /** Plain data of the world's, as the present user may have it. */
  lend<T>(value: T): T {
    if (this.mode === RUNNING || typeof value !== "object" || value === null) return value;
    if (this.mode === READING) return readOnly(value, refuseWrite);
    if (!this.watching || this.lent.has(value)) return value;
    checkLent([value]);
    this.lent.set(value, this.copier.copy(value));
    return value;
  }

  /** Whether the outside has changed the world since this was last asked. */
  takeEdited(): boolean {
    const { lent } = this;
    const edited = this.edited || (lent.size > 0 && !sameShape([...lent.values()], [...lent.keys()]));
    // Before anything is forgotten, so that the edit is still noticed once it has been put right.
    if (edited) checkLent(lent.keys());
    if (edited || lent.size > 0) this.forgetEdits();
    return edited;
  }

  forgetEdits(): void {
    this.edited = false;
    this.lent.clear();
    this.copier = new Copier();
  }

  /** Runs `work` with writing forbidden. */
  reading<T>(work: () => T): T {
    const { mode } = this;
    this.mode = READING;
    try {
      return work();
    } finally {
      this.mode = mode;
    }
  }

  blame(cause: unknown, step: number): RuleError {
    return new RuleError(this.site.kind, this.site.rule, step, cause);
  }
}

function checkLent(values: Iterable<object>): void {
  const checker = new Checker("held");
  for (const value of values) checker.check(value, "The data", MAX_WRAPPED_DEPTH);
}

function refuseWrite(): never {
  throw new Error("The world cannot be changed here: queries, `interested` and `where` may only read it.");
}
