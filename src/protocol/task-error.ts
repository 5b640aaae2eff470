/** One of the three workers. */
export type WorkerTask = "tick" | "movement" | "render";

/** One of the four tasks. */
export type TaskName = WorkerTask | "main";

/** What the render task says when it gets no context. */
export const NO_WEBGL = "WebGL2 is not available. Turn on hardware acceleration in the browser, or use a newer one.";

/** An error as it crosses a port. Cloning an Error would lose its own fields. */
export interface Fault {
  message: string;
  stack?: string;
  kind?: string;
  rule?: string;
  step?: number;
}

export function toFault(thrown: unknown): Fault {
  if (!(thrown instanceof Error)) return { message: String(thrown) };
  const { message, stack } = thrown;
  if (thrown.name !== "RuleError") return { message, stack };
  const { kind, rule, step } = thrown as Fault;
  return { message, stack, kind, rule, step };
}

/** Something went wrong in one of a game's tasks. Its `stack` is that of the code that threw. */
export class TaskError extends Error {
  override readonly name = "TaskError";
  /** Where it happened. */
  readonly task: TaskName;
  /** Whether the game has stopped because of it. */
  readonly fatal: boolean;
  /** The kind whose rule threw, if one did. */
  readonly kind: string | undefined;
  /** The rule that threw, such as "update" or "touch.rock". */
  readonly rule: string | undefined;
  /** The step in which the rule threw. */
  readonly step: number | undefined;

  constructor(task: TaskName, { message, stack, kind, rule, step }: Fault, fatal: boolean) {
    super(`Fourstroke's ${task} task: ${message}`);
    this.task = task;
    this.fatal = fatal;
    this.kind = kind;
    this.rule = rule;
    this.step = step;
    if (stack) this.stack = `${this.name}: ${this.message}\n${stack}`;
  }
}
