import { sameData } from "../data/compare.ts";
import { copyData } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import type { Session } from "../history/session.ts";
import { addEvents, emptyBatch } from "../protocol/event-batch.ts";
import type { Host } from "../protocol/host.ts";
import type { Report } from "../protocol/messages.ts";
import { applyPatch, diff, type Patch } from "../protocol/state-patch.ts";

/** With this many events waiting for main, the clock stops until main has caught up. */
const MAX_WAITING_EVENTS = 100_000;
/** Waking main is most of what a game costs it, so reports of nothing but time and figures are this far apart. */
const QUIET_MS = 60;
/** Comparing a large state holds the steps up, so afterwards they get this many times as long. */
const REST = 4;

/** The parts of a report that are not the world's. */
export type Status = Pick<Report, "paused" | "orders" | "figures" | "drawn">;

/**
 * Gathers what the movement task has to tell main. While main has a report to read, the next one grows here, so
 * a blocked page finds one message waiting and not thousands.
 */
export class Reporter {
  /** The state as main has it. */
  state: Data;
  /** Whether there is anything to say. */
  news = true;
  private changed = false;
  private events = emptyBatch();
  private travelled = false;
  private unread = 0;
  private last: Status | undefined;
  private compareMs = 0;
  private restUntilMs = -Infinity;
  private cancelQuiet: (() => void) | undefined;

  constructor(
    private readonly session: Session,
    private readonly host: Host,
    private readonly status: () => Status,
    private readonly post: (report: Report) => void,
  ) {
    this.state = copyData(session.state(), "state");
  }

  get flooded(): boolean {
    return this.events.count >= MAX_WAITING_EVENTS;
  }

  /** Whether a report would come too soon after a costly one. Only a caller that will soon ask again may heed it. */
  get resting(): boolean {
    return this.host.now() < this.restUntilMs;
  }

  /** Takes over the events since the last time. Those of a timeline that has been left are forgotten. */
  collect(travelled: boolean): void {
    if (travelled) [this.events, this.travelled] = [emptyBatch(), true];
    addEvents(this.events, this.session.takeEvents());
    this.changed = this.news = true;
  }

  markRead(): void {
    this.unread--;
  }

  /** Sends a report, if there is news and main is ready for it. An `urgent` one waits for nothing. */
  offer(urgent: boolean): void {
    if (!this.news || (this.unread > 0 && !urgent)) return;
    const { session, events, travelled, last } = this;
    const [state, status] = [this.patch(), this.status()];
    const matters = urgent || state || events.count > 0 || travelled || status.paused !== last?.paused;
    if (!matters && this.cancelQuiet && sameData(status.drawn?.view, last?.drawn?.view)) return;
    [this.events, this.travelled, this.news, this.last] = [emptyBatch(), false, false, status];
    this.unread++;
    this.cancelQuiet ??= this.host.after(QUIET_MS, () => {
      this.cancelQuiet = undefined;
      // A change that is still untold waits for main or for a rest to end, and either brings an offer.
      if (!this.changed) this.offer(false);
    });
    const { stepCount, time, timeline } = session;
    this.post({ type: "report", stepCount, time, state, events, timeline, travelled, ...status });
  }

  close(): void {
    this.cancelQuiet?.();
  }

  /** The lesser of two costs counts, so that a collection or a breakpoint is not taken for a large state. */
  private rest(compareMs: number): void {
    this.restUntilMs = this.host.now() + REST * Math.min(compareMs, this.compareMs);
    this.compareMs = compareMs;
  }

  private patch(): Patch | undefined {
    if (!this.changed) return undefined;
    try {
      const startMs = this.host.now();
      const patch = diff(this.state, this.session.state());
      if (patch) this.state = applyPatch(this.state, patch) as Data;
      this.changed = false;
      this.rest(this.host.now() - startMs);
      return patch;
    } catch (error) {
      // After a failure, state that is not plain data is no second error.
      if (this.session.failure === undefined) throw error;
      return undefined;
    }
  }
}
