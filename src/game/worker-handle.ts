import type { Keeper } from "./keeper.ts";
import type { WorkerHandle } from "./platform.ts";

/**
 * Main's hold on one of the page's workers. The one that has become its canvas's keeper is not ended with the game.
 *
 * No event tells a page that a worker has been terminated, so while the game has it, the worker's `terminate` raises
 * one. A Web Lock that the worker held would tell too, but it keeps the page out of the back-forward cache.
 */
export function handleOf(worker: Worker, keeper: () => Keeper | undefined): WorkerHandle {
  const { terminate } = worker;
  const listeners = new Map<string, (event: Event) => void>();
  // A simulated worker delivers within `postMessage`. This keeps main's listeners out of the middle of its work.
  const receive = (event: Event): void => void Promise.resolve().then(() => listeners.get("message")?.(event));
  worker.terminate = () => listeners.get("terminated")?.(new Event("terminated"));
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    addEventListener(type, listener) {
      listeners.set(type, listener);
      worker.addEventListener(type, type === "message" ? receive : listener);
    },
    removeEventListener(type, listener) {
      listeners.delete(type);
      worker.removeEventListener(type, type === "message" ? receive : listener);
    },
    terminate() {
      worker.terminate = terminate;
      if (keeper()?.worker === worker) keeper()?.recall();
      else worker.terminate();
    },
  };
}
