import { FrameWriter } from "../frame/writer.ts";
import type { Session } from "../history/session.ts";
import type { MovementSetup } from "../protocol/calls.ts";
import type { Host } from "../protocol/host.ts";
import { Link } from "../protocol/link.ts";
import type * as Messages from "../protocol/messages.ts";
import { toFault } from "../protocol/task-error.ts";
import { FramePool } from "./frame-pool.ts";
import { Reporter, type Status } from "./reporter.ts";
import type { Stepper } from "./stepper.ts";
import type { TickLine } from "./tick-line.ts";

export type MainLink = Link<Messages.MainToMovement, Messages.MovementToMain>;

/** Brings the other tasks up to date: frames for render, reports for main, and word to tick when it should stop. */
export class Outbox {
  readonly reporter: Reporter;
  /** A game with no canvas has no render task. */
  readonly render: Link<Messages.RenderToMovement, Messages.MovementToRender> | undefined;
  private readonly frames: FramePool | undefined;
  private readonly writer: FrameWriter;
  private readonly costs = { tick: 0, movement: 0, main: 0 };
  private drawn: Messages.Drawn | undefined;
  /** Tells a new failure of the session from one that main has heard of. */
  private announced: unknown;

  /** `painted` says that the game draws with its own code, which needs every object in full. */
  constructor(
    setup: MovementSetup,
    private readonly session: Session,
    private readonly stepper: Stepper,
    private readonly tick: TickLine,
    private readonly main: MainLink,
    host: Host,
    private readonly painted: boolean,
  ) {
    this.reporter = new Reporter(
      session,
      host,
      () => this.status(),
      (report) => main.post(report),
    );
    this.render = setup.render && new Link(setup.render);
    this.frames = this.render && new FramePool(this.render, setup.counter !== undefined);
    this.writer = new FrameWriter(session.world);
    this.setDebug(setup.debug);
    this.render?.on({
      done: ({ buffer }) => {
        this.frames?.takeBack(buffer);
        this.flush();
      },
      drawn: (drawn) => {
        [this.drawn, this.reporter.news] = [drawn, true];
        this.flush();
      },
    });
    main.on({
      read: ({ mainMs }) => {
        this.costs.main = mainMs;
        this.reporter.markRead();
        this.flush();
      },
    });
  }

  /** The debug overlay needs every object in full too. */
  setDebug(debug: boolean): void {
    this.writer.detailed = this.painted || debug;
    if (this.frames) this.frames.stale = true;
  }

  /** Notes that the world has changed, and whether by moving to another timeline. */
  touch(travelled = false): void {
    this.reporter.collect(travelled);
    if (!this.frames) return;
    this.frames.stale = true;
    this.frames.cut ||= travelled;
  }

  /** Sends what the others are ready for. An answer to a call must not overtake its report, so that one is `urgent`. */
  flush(urgent = false): void {
    try {
      if (this.session.failure === undefined) this.offer(urgent);
    } catch (error) {
      // State that is not plain data may be first noticed here.
      this.stepper.fail(error);
    }
    if (this.session.failure !== undefined) this.offerFailure(urgent);
    this.announced = this.session.failure;
    this.tick.tell(this.reporter.flooded);
  }

  close(): void {
    this.reporter.close();
    this.render?.close();
  }

  private offer(urgent: boolean): void {
    const { stepper, reporter, costs } = this;
    const { slot, reading } = stepper.backlog;
    const still = stepper.state !== "running" || reading.rate === 0;
    costs.tick = this.tick.news.tickMs;
    costs.movement = stepper.stepMs;
    this.frames?.offer(this.writer, slot, reading, still, costs);
    if (urgent || still || !reporter.resting) reporter.offer(urgent);
  }

  /** A world that has failed is not drawn. Main hears of the failure once, after the events that came before it. */
  private offerFailure(urgent: boolean): void {
    const { failure } = this.session;
    const isNew = failure !== this.announced;
    if (isNew) this.reporter.collect(false);
    this.reporter.offer(urgent || isNew);
    if (isNew) this.main.post({ type: "fault", outcome: "halted", fault: toFault(failure) });
  }

  private status(): Status {
    const { stepper, tick, render, drawn } = this;
    const { orders, steps, stepMs, backlog } = stepper;
    const paused = stepper.state !== "running";
    const messages = {
      tickToMovement: tick.link.received,
      movementToTick: tick.link.sent,
      movementToRender: render?.sent ?? 0,
      renderToMovement: render?.received ?? 0,
    };
    const achievedSpeed = paused ? 0 : backlog.achievedSpeed;
    const droppedSeconds = tick.news.droppedSeconds + backlog.droppedSeconds;
    return { paused, orders, drawn, figures: { steps, achievedSpeed, droppedSeconds, stepMs, messages } };
  }
}
