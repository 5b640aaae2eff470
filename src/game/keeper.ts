// A canvas can be handed to a worker only once, so that worker outlives its game. It is the render task of later games
// with the same script, and shows the pictures of the others.
import type { MainToSurface, MainToWorker } from "../protocol/messages.ts";

/** A keeper is given up after this many seconds with no answer. They are counted, so a page that slept blames nobody. */
const PATIENCE_SECONDS = 10;

const orphans = /* @__PURE__ */ new FinalizationRegistry<Worker>((worker) => worker.terminate());

/** The worker that has a canvas. It must not refer to the canvas, because it ends when that has been collected. */
export class Keeper {
  /** The script whose games it can draw, as of the last `recall`. */
  script: string | undefined;
  private lost = false;

  constructor(
    readonly worker: Worker,
    canvas: HTMLCanvasElement,
  ) {
    orphans.register(canvas, worker);
  }

  /** Resolves to whether the worker still answers. One that does not is ended, as it may be in an endless loop. */
  recall(): Promise<boolean> {
    const { worker } = this;
    return new Promise((resolve) => {
      if (this.lost) return resolve(false);
      let seconds = 0;
      const hear = ({ data }: MessageEvent): void => {
        if (data?.type !== "ready") return;
        this.script = data.script;
        finish();
      };
      const timer = setInterval(() => {
        if (++seconds < PATIENCE_SECONDS) return;
        this.lost = true;
        worker.terminate();
        finish();
      }, 1000);
      const finish = (): void => {
        clearInterval(timer);
        worker.removeEventListener("message", hear);
        resolve(!this.lost);
      };
      worker.addEventListener("message", hear);
      this.post({ type: "recall" });
    });
  }

  /** Gives a port whose pictures the keeper shows, until `signal` aborts. */
  lend(signal: AbortSignal): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.post({ type: "show", port: port1 }, [port1]);
    signal.addEventListener("abort", () => this.post({ type: "close" }));
    return port2;
  }

  private post(message: MainToWorker | MainToSurface, transfer: Transferable[] = []): void {
    this.worker.postMessage(message, transfer);
  }
}
