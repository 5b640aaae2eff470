import type { WorkerHandle } from "../game/platform.ts";
import type { TaskName } from "../protocol/task-error.ts";
import type { ManualClock } from "./manual-clock.ts";
import type { Trace } from "./trace.ts";

type Listener = (event: Event) => void;

/** What all the ports of one game have in common. */
export interface Wiring {
  clock: ManualClock;
  trace: Trace;
  /** How long messages take to reach each task. */
  delaysMs: Partial<Record<TaskName, number>>;
}

/** One end of a channel on the manual clock. Like a real one, it clones, keeps order, and queues until started. */
export class ManualPort implements WorkerHandle {
  private peer: ManualPort = this;
  private readonly listeners = new Map<string, Set<Listener>>();
  private early: unknown[] | undefined = [];
  private lastArrivalMs = 0;
  private closed = false;

  private constructor(
    private readonly task: TaskName,
    private readonly wiring: Wiring,
  ) {}

  static pair(a: TaskName, b: TaskName, wiring: Wiring): [ManualPort, ManualPort] {
    const ports = [new ManualPort(a, wiring), new ManualPort(b, wiring)] as [ManualPort, ManualPort];
    [ports[0].peer, ports[1].peer] = [ports[1], ports[0]];
    return ports;
  }

  postMessage(message: unknown, transfer: Transferable[] = []): void {
    if (this.closed) return;
    const { clock, trace, delaysMs } = this.wiring;
    const { peer } = this;
    // These ports cannot be cloned, so the one message that hands them over goes as it is.
    const hasPorts = transfer.some((item) => item instanceof ManualPort);
    const data = hasPorts ? message : structuredClone(message, { transfer });
    const sentMs = clock.timeOf(this.task);
    trace.record(this.task, peer.task, sentMs, data);
    peer.lastArrivalMs = Math.max(peer.lastArrivalMs, sentMs + (delaysMs[peer.task] ?? 0));
    clock.schedule({ task: peer.task, atMs: peer.lastArrivalMs, isTimer: false, run: () => peer.arrive(data) });
  }

  addEventListener(type: string, listener: Listener): void {
    this.listeners.set(type, (this.listeners.get(type) ?? new Set()).add(listener));
    if (type !== "message") return;
    const early = this.early ?? [];
    this.early = undefined;
    for (const data of early) this.arrive(data);
  }

  removeEventListener(type: string, listener: Listener): void {
    this.listeners.get(type)?.delete(listener);
  }

  dispatch(type: string, fields: object): void {
    const event = { type, preventDefault() {}, ...fields } as Event;
    for (const listener of this.listeners.get(type) ?? []) listener(event);
  }

  close(): void {
    this.closed = true;
  }

  terminate(): void {
    this.peer.closed = true;
  }

  private arrive(data: unknown): void {
    if (this.early) this.early.push(data);
    else this.dispatch("message", { data });
  }
}
