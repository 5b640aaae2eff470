import { transfer } from "comlink";
import type { Setup } from "../protocol/calls.ts";
import type { FaultMessage } from "../protocol/messages.ts";
import { type Fault, TaskError, type TaskName, toFault, type WorkerTask } from "../protocol/task-error.ts";
import { Listeners } from "../world/api/listeners.ts";
import type { Platform } from "./platform.ts";
import { WorkerLine } from "./worker-line.ts";

const BEAT_MS = 1000;
/** A task is reported after this many beats with no answer. Beats are counted, so a page that slept blames nobody. */
const STALL_BEATS = 5;

interface PendingCall {
  task: WorkerTask;
  reject(error: unknown): void;
}

/**
 * Looks after a game's workers: starts them, watches them, and ends them.
 *
 * A comlink call hangs for ever if its worker goes, so every call passes through here, where one failure rejects
 * all that is pending and all that follows.
 */
export class Supervisor {
  readonly errors = new Listeners<[TaskError]>((error) => console.error(error));
  /** Until the game has started, a failure rejects `start` and is not also reported. */
  started = false;
  /** The failure that movement last reported, until it reports a new world. Movement alone refuses calls for it. */
  halted: TaskError | undefined;
  private readonly lines: WorkerLine[] = [];
  private readonly pending = new Set<PendingCall>();
  private readonly life = new AbortController();
  private end: ((task: WorkerTask) => unknown) | undefined;
  private cancelBeat: () => void;

  constructor(private readonly platform: Platform) {
    this.cancelBeat = platform.host.after(BEAT_MS, () => this.beat());
  }

  /** Aborts when the game is over. */
  get signal(): AbortSignal {
    return this.life.signal;
  }

  get stalled(): WorkerTask[] {
    return this.lines.filter(({ ready, silence }) => ready && silence > STALL_BEATS).map(({ task }) => task);
  }

  /** Starts a worker, and resolves to its line when it has called `serve`. A message sent before then might be lost. */
  hire(task: WorkerTask, script?: string): Promise<unknown> {
    const hired = this.call(task, () => {
      const line = new WorkerLine(task, this.platform.startWorker(task, script), (fault) => this.crash(task, fault));
      this.lines.push(line);
      return new Promise((resolve) => {
        line.link.on({
          fault: (message) => this.hear(task, message),
          pong: () => (line.silence = 0),
          ready({ script }) {
            [line.ready, line.silence, line.script] = [true, 0, script];
            resolve(line);
          },
        });
      });
    });
    // It may not be awaited until another worker is ready, or at all if that one fails.
    hired.catch(() => {});
    return hired;
  }

  /** Makes a worker one of the tasks. */
  open({ remote }: Pick<WorkerLine, "remote">, setup: Setup, moved: unknown[]): Promise<void> {
    return this.call(setup.task, () => remote.open(transfer(setup, moved as Transferable[])));
  }

  /** Throws if the game is over. */
  check(task: WorkerTask): void {
    if (this.end) throw this.end(task);
  }

  /** Makes a call that cannot hang. `begin` runs at once, so calls leave in the order made. */
  call<Result>(task: WorkerTask, begin: () => Promise<Result>): Promise<Result> {
    const promise = new Promise<Result>((resolve, reject) => {
      this.check(task);
      const answer = begin();
      const call: PendingCall = {
        task,
        reject(error) {
          // The cause has been reported once, or was asked for. A call that nobody awaits need not repeat it.
          promise.catch(() => {});
          reject(error);
        },
      };
      this.pending.add(call);
      const refuse = (thrown: unknown): void => {
        const { outcome, fault = toFault(thrown) } = Object(thrown) as Partial<FaultMessage>;
        if (outcome === "halted") call.reject(this.halted ?? new TaskError(task, fault, true));
        else reject(thrown instanceof TaskError ? thrown : new TaskError(task, fault, false));
      };
      answer.then(resolve, refuse).finally(() => this.pending.delete(call));
    });
    return promise;
  }

  /** Tells the listeners of an error, or the console if there are none. */
  report(error: TaskError, level: "error" | "warn" = "error"): void {
    const unheard = this.errors.empty;
    this.errors.tell(error);
    if (unheard) console[level](error);
    if (unheard && level === "error") this.platform.onUnheard?.(error);
  }

  /** Reports what one of the game's own listeners threw. */
  readonly reportThrown = (thrown: unknown): void => this.report(new TaskError("main", toFault(thrown), false));

  /** Ends the game. Calls reject with what `reason` gives for their task. */
  stop(reason = (task: WorkerTask): unknown => new TaskError(task, { message: "The game was stopped." }, true)): void {
    if (this.end) return;
    this.end = reason;
    this.cancelBeat();
    this.life.abort();
    for (const line of this.lines) line.close();
    for (const call of this.pending) call.reject(reason(call.task));
    this.pending.clear();
  }

  private hear(task: WorkerTask, { outcome, fault }: FaultMessage): void {
    if (outcome === "crashed") {
      this.crash(task, fault);
      return;
    }
    const error = new TaskError(task, fault, outcome === "halted");
    if (outcome === "halted") this.halted = error;
    this.report(error);
  }

  private crash(task: TaskName, fault: Fault): void {
    if (this.end) return;
    const error = new TaskError(task, fault, true);
    this.stop(() => error);
    if (this.started) this.report(error);
  }

  /** The watchdog. An endless loop and a breakpoint look alike, so a silent task is named and left alone. */
  private beat(): void {
    const { host, startTimeout } = this.platform;
    this.cancelBeat = host.after(BEAT_MS, () => this.beat());
    for (const line of this.lines) {
      const seconds = line.silence++;
      if (!line.ready && seconds >= startTimeout) {
        this.crash(line.task, { message: `Its worker has not called serve(self, world) in ${seconds} s.` });
      } else if (line.ready && seconds === 0) line.link.post({ type: "ping" });
      else if (line.ready && seconds === STALL_BEATS) {
        const message = `No answer for ${seconds} seconds: an endless loop, a breakpoint or a very busy machine.`;
        this.report(new TaskError(line.task, { message }, false), "warn");
      }
    }
  }
}
