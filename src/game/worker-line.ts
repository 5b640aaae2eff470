import type { Remote } from "comlink";
import type { WorkerCalls } from "../protocol/calls.ts";
import { Link } from "../protocol/link.ts";
import type { MainToWorker, WorkerToMain } from "../protocol/messages.ts";
import { caller } from "../protocol/remote.ts";
import type { Fault, WorkerTask } from "../protocol/task-error.ts";
import type { WorkerHandle } from "./platform.ts";

const MISHAPS = ["error", "messageerror", "terminated"];

/** Main's line to one worker: its messages, its calls, and how long it has been silent. */
export class WorkerLine<In extends { type: string } = never, Out = never, Calls = unknown> {
  readonly link: Link<In | WorkerToMain, Out | MainToWorker>;
  readonly remote: Remote<Calls> & Remote<WorkerCalls>;
  /** Whether the worker has called `serve`. */
  ready = false;
  /** What it said its script was. */
  script: string | undefined;
  /** Beats of the watchdog since it last answered. */
  silence = 0;
  private worker: WorkerHandle | undefined;

  constructor(
    readonly task: WorkerTask,
    worker: WorkerHandle,
    private readonly onCrash: (fault: Fault) => void,
  ) {
    this.worker = worker;
    this.link = new Link(worker);
    this.remote = caller(this.link as never) as typeof this.remote;
    for (const type of MISHAPS) worker.addEventListener(type, this.onError);
  }

  close(): void {
    // Terminating is enough in a browser. Where workers are simulated, their timers would run on.
    this.link.post({ type: "close" });
    this.link.close();
    for (const type of MISHAPS) this.worker?.removeEventListener(type, this.onError);
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** Once `serve` has run, a worker reports its own errors. These are the ones from before. */
  private readonly onError = (event: Event): void => {
    event.preventDefault();
    const { message, filename, lineno, colno } = event as ErrorEvent;
    const place = filename ? `    at ${filename}:${lineno}:${colno}` : undefined;
    const advice = /import.*module/i.test(message) ? ` ${AS_MODULE}` : "";
    const thrown = `The worker script threw while loading: ${message?.replace(/^Uncaught /, "")}${advice}`;
    if (event.type === "messageerror") this.onCrash({ message: "A message from its worker could not be read." });
    else if (event.type === "terminated") this.onCrash({ message: "Its worker was closed or terminated." });
    else this.onCrash(message ? { message: thrown, stack: place } : { message: NOT_LOADED });
  };
}

/** Chromium reports an `import` in a classic worker as a syntax error, and Firefox as a script that did not load. */
const AS_MODULE = 'Make the Worker with { type: "module" }.';

const NOT_LOADED =
  "Its worker script did not load. A bundler finds it only if `new Worker(new URL(..., import.meta.url))` is written " +
  "as one expression. Check its path and its imports too, and that it has the page's Cross-Origin-Embedder-Policy " +
  `header. ${AS_MODULE}`;
