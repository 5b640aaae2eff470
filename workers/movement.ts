// The movement task: it owns the world, steps it by the ticks elapsed, reports to main and tells render to go.
import { Session } from "../src/history/session.ts";
import { Desk } from "../src/movement/desk.ts";
import { type MainLink, Outbox } from "../src/movement/outbox.ts";
import { Stepper } from "../src/movement/stepper.ts";
import { TickLine } from "../src/movement/tick-line.ts";
import { describeWorld, worldCalls } from "../src/movement/world-calls.ts";
import type { MovementSetup, RunningTask } from "../src/protocol/calls.ts";
import type { Host } from "../src/protocol/host.ts";
import type { Link } from "../src/protocol/link.ts";
import type { Hello } from "../src/protocol/messages.ts";
import type { WorldDefinition } from "../src/world/api/types/definition.ts";

/** `painted` says that the game draws with its own code. */
export function runMovement(
  setup: MovementSetup,
  main: MainLink,
  host: Host,
  world: WorldDefinition,
  painted: boolean,
): RunningTask {
  const session = new Session(world, setup.options);
  const stepper = new Stepper(session, host);
  const tick = new TickLine(setup, stepper, host, move);
  const outbox = new Outbox(setup, session, stepper, tick, main, host, painted);
  const desk = new Desk(session, stepper, outbox, main);

  /** Runs whenever time has passed: step, then report to main and tell render to go. */
  function move(): number {
    stepper.heedPauses();
    const steps = outbox.reporter.flooded ? 0 : stepper.runSlice();
    stepper.backlog.measure();
    if (steps > 0) outbox.touch();
    outbox.reporter.news = true;
    outbox.flush();
    return steps;
  }

  /** Pauses, resumes or runs some steps, once tick has had the same order. */
  async function obey(paused: boolean, steps: number): Promise<void> {
    await tick.until(() => stepper.backlog.reading.orders > stepper.orders);
    stepper.obey(paused, steps);
    await tick.until(() => stepper.state !== "stepping");
    // A pause needs one more frame, to bring the picture to rest on the last step.
    if (paused && steps === 0) outbox.touch();
    else outbox.reporter.collect(false);
    // This sends the report, and rejects the call if the world has failed.
    desk.perform("read", () => {});
  }

  desk.open({
    ...worldCalls(session, desk.perform),
    describe: () => describeWorld(world, session, outbox.reporter.state),
    connect: async () => void (await Promise.all([greet(tick.link), outbox.render && greet(outbox.render)])),
    obey,
  });

  return {
    close() {
      tick.close();
      outbox.close();
    },
  };
}

function greet(link: Pick<Link<Hello, Hello>, "on" | "post">): Promise<unknown> {
  return new Promise((hello) => {
    link.on({ hello });
    link.post({ type: "hello" });
  });
}
