import type { Data } from "../data/plain.ts";
import type { Session } from "../history/session.ts";
import type { MovementCalls } from "../protocol/calls.ts";
import type { FaultMessage } from "../protocol/messages.ts";
import { answerer } from "../protocol/remote.ts";
import { toFault } from "../protocol/task-error.ts";
import type { MainLink, Outbox } from "./outbox.ts";
import type { Stepper } from "./stepper.ts";
import { Turns } from "./turns.ts";

/**
 * What a request does to the world. Input counts as "read", since nothing shows it before the next step. "export" and
 * "travel" work even after a rule has thrown.
 */
export type Effect = "read" | "export" | "change" | "travel";

/**
 * Takes what main asks of the world, between steps. Each request has its turn when the one before has been answered,
 * and is accepted or refused only then. So it comes out the same whether or not main awaited those before it.
 */
export class Desk {
  /** What the player's devices say now. A load brings back the input of the past, and these must replace it. */
  private readonly controls: Data = {};

  constructor(
    private readonly session: Session,
    private readonly stepper: Stepper,
    private readonly outbox: Outbox,
    private readonly main: MainLink,
  ) {}

  /** Begins to take messages, and to answer these calls. */
  open(calls: MovementCalls): void {
    const { session, stepper, outbox, main } = this;
    const turns = new Turns();
    const answer = answerer(main, calls);
    const unanswered = (effect: Effect, work: () => unknown): void =>
      turns.take(() => {
        try {
          this.perform(effect, work, false);
        } catch (refusal) {
          // A failure has been reported already.
          if ((refusal as FaultMessage).outcome === "refused") main.post(refusal as FaultMessage);
        }
      });
    const setInput = (values: Data, bound: Data): void => {
      turns.take(() => Object.assign(this.controls, bound));
      unanswered("read", () => session.apply({ type: "input", values }));
    };
    main.on({
      call: (call) => turns.take(() => answer(call)),
      command: (command) => unanswered("change", () => session.apply(command)),
      input: ({ values, bound }) => setInput(values, bound),
      controls: ({ values }) => setInput(values, values),
      debug: ({ debug }) => unanswered("export", () => outbox.setDebug(debug)),
      interrupt: () => {
        stepper.pausesWaiting++;
        turns.take(() => stepper.pausesWaiting--);
      },
    });
  }

  /** Does some work on the world, and tells the others what came of it. What it throws is ready to cross to main. */
  readonly perform = <Result>(effect: Effect, work: () => Result, answered = true): Result => {
    const { session, stepper, outbox } = this;
    try {
      if (stepper.state === "failed" && (effect === "read" || effect === "change")) throw session.failure;
      const result = work();
      if (effect === "travel") session.apply({ type: "input", values: this.controls });
      if (effect === "travel" || effect === "change") outbox.touch(effect === "travel");
      return result;
    } catch (error) {
      const outcome = error === session.failure ? "halted" : "refused";
      throw { type: "fault", outcome, fault: toFault(error) } satisfies FaultMessage;
    } finally {
      stepper.heedWorld();
      outbox.flush(answered);
    }
  };
}
