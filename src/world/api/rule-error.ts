/** A game's rule threw. `cause` is what it threw, and `stack` leads to the game's own line. */
export class RuleError extends Error {
  override readonly name = "RuleError";
  /** The kind whose rule it was, or undefined for a rule of the world. */
  readonly kind: string | undefined;
  /** The rule, such as "update" or "touch.rock". */
  readonly rule: string;
  /** The step that was running, counted from 1, or the last one finished if none was. */
  readonly step: number;

  constructor(kind: string | undefined, rule: string, step: number, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`In ${rule}${kind ? ` of kind "${kind}"` : ""}, step ${step}: ${reason}`, { cause });
    this.kind = kind;
    this.rule = rule;
    this.step = step;
    if (cause instanceof Error && cause.stack) this.stack = `${this.name}: ${this.message}\n${cause.stack}`;
  }
}
