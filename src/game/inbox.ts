import { freezeData } from "../data/guard.ts";
import type { Data } from "../data/plain.ts";
import type { TimelineRange } from "../history/types.ts";
import type { Description } from "../protocol/calls.ts";
import { eventsOf } from "../protocol/event-batch.ts";
import type { Report } from "../protocol/messages.ts";
import { applyPatch } from "../protocol/state-patch.ts";
import { Listeners, NamedListeners } from "../world/api/listeners.ts";
import type { GameEvent } from "../world/api/types/outside.ts";

/** Main's copy of what movement has reported, and the listeners that hear of it: state first, then events. */
export class Inbox {
  state: Data;
  timeline: TimelineRange;
  /** The latest report, if one has come. */
  last: Report | undefined;
  readonly watchers: Listeners<[Data]>;
  readonly listeners: NamedListeners<[payload: object, step: number]>;
  private events: GameEvent[] = [];
  private next = 0;
  /** Calls in flight that may begin a new timeline. */
  private travels = 0;

  constructor(
    { state, timeline, events }: Description,
    onThrow: (error: unknown) => void,
    private readonly over: AbortSignal,
  ) {
    this.state = freezeData(state);
    this.timeline = timeline;
    this.watchers = new Listeners(onThrow);
    this.listeners = new NamedListeners("event", [...events, "collision"], onThrow);
  }

  /** Whether a call that may replace the world is still unanswered. */
  get travelling(): boolean {
    return this.travels > 0;
  }

  read(report: Report): void {
    const waiting = report.travelled ? [] : this.events.slice(this.next);
    [this.events, this.next] = [waiting.concat(eventsOf(report.events)), 0];
    this.last = report;
    this.timeline = report.timeline;
    if (report.state) {
      this.state = freezeData(applyPatch(this.state, report.state) as Data);
      this.watchers.tell(this.state);
    }
    this.dispatch();
  }

  /**
   * Keeps events back during a load or a rewind. If it succeeds they are from a timeline that is gone, and their ids
   * would mean other objects. If it is refused they are delivered after all.
   */
  async travel(begin: () => Promise<void>): Promise<void> {
    this.travels++;
    try {
      await begin();
    } finally {
      this.travels--;
      this.dispatch();
    }
  }

  private dispatch(): void {
    while (this.next < this.events.length && this.travels === 0 && !this.over.aborted) {
      const { name, payload, step } = this.events[this.next++];
      this.listeners.of(name).tell(payload, step);
    }
  }
}
