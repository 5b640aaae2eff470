import type { MovementSetup } from "../protocol/calls.ts";
import type { Host } from "../protocol/host.ts";
import { Link } from "../protocol/link.ts";
import type { Due, MovementToTick, TickToMovement } from "../protocol/messages.ts";
import { TickCounter } from "../time/tick-counter.ts";
import type { Stepper } from "./stepper.ts";

/** While the clock runs, tick speaks several times in this long. */
const SILENCE_MS = 100;
/** How often the counter is read while tick cannot be heard. */
const POLL_MS = 4;

/**
 * How the movement task waits for tick, and answers it.
 *
 * In WebKit a port between two workers passes through the page's thread, and stops while that is blocked. So where the
 * counter is in shared memory, movement reads it on a timer of its own whenever tick falls silent. `Atomics.waitAsync`
 * would not do, as it does not wake a worker there.
 */
export class TickLine {
  readonly link: Link<TickToMovement, MovementToTick>;
  /** What tick last said besides the count. */
  news: Omit<Due, "type" | "reading"> = { overloaded: false, droppedSeconds: 0, tickMs: 0 };
  private readonly counter: TickCounter;
  /** Whether there is a counter to read, and still a reason to. */
  private polls: boolean;
  private awaited: { done(): boolean; resolve(): void } | undefined;
  private cancelPoll: (() => void) | undefined;
  /** What tick has been told: the order after which the world stopped itself, and whether main is flooded. */
  private haltedOrders = 0;
  private flooded = false;

  /** `move` does one slice of work, and returns how many steps it ran. */
  constructor(
    setup: MovementSetup,
    private readonly stepper: Stepper,
    private readonly host: Host,
    private readonly move: () => number,
  ) {
    this.link = new Link(setup.tick);
    this.counter = new TickCounter(setup.counter);
    this.polls = setup.counter !== undefined;
    this.link.on({ due: (due) => this.hear(due) });
  }

  /** Resolves after the first slice that makes `done` true. */
  async until(done: () => boolean): Promise<void> {
    if (done()) return;
    if (this.stepper.behind) this.link.post({ type: "wake" });
    await new Promise<void>((resolve) => {
      this.awaited = { done, resolve };
      this.pollAfter(this.stepper.behind ? SILENCE_MS : POLL_MS);
    });
  }

  /** Tells tick if its clock runs for a world that has stopped, and when main begins or ceases to be flooded. */
  tell(flooded: boolean): void {
    const { state, orders, backlog } = this.stepper;
    const idle = state !== "running" && backlog.reading.rate > 0 && backlog.reading.orders === orders;
    if (idle && this.haltedOrders !== orders) {
      this.haltedOrders = orders;
      this.link.post({ type: "halt", orders });
    }
    if (flooded !== this.flooded) this.link.post({ type: "flooded", flooded });
    this.flooded = flooded;
    if (!this.cancelPoll) this.pollAfter(SILENCE_MS);
  }

  close(): void {
    this.polls = false;
    this.cancelPoll?.();
    this.link.close();
  }

  private hear(due: Due): void {
    const startMs = this.host.now();
    this.news = due;
    this.stepper.count(this.counter.read(due.reading), due.overloaded);
    const steps = this.work();
    const behind = steps > 0 && this.stepper.behind && !this.flooded;
    this.link.post({ type: "moved", steps, busyMs: this.host.now() - startMs, behind });
    this.pollAfter(SILENCE_MS);
  }

  private readonly poll = (): void => {
    const { stepper } = this;
    const before = stepper.backlog.reading;
    const reading = this.counter.read(before);
    if (reading.atMs !== before.atMs || reading.orders !== before.orders || stepper.behind) {
      stepper.count(reading, this.news.overloaded);
      this.work();
    }
    const idle = this.flooded || (reading.rate === 0 && !this.awaited);
    this.pollAfter(idle ? SILENCE_MS : stepper.behind ? 0 : POLL_MS);
  };

  private work(): number {
    const steps = this.move();
    if (this.awaited?.done()) {
      this.awaited.resolve();
      this.awaited = undefined;
    }
    return steps;
  }

  private pollAfter(ms: number): void {
    this.cancelPoll?.();
    const waiting = this.awaited || this.stepper.state === "running";
    this.cancelPoll = this.polls && waiting ? this.host.after(ms, this.poll) : undefined;
  }
}
