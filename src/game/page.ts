import type { SourceKey } from "./bindings.ts";
import { followSize } from "./canvas.ts";
import { listenToGamepads } from "./gamepad.ts";
import { listenToKeys } from "./keyboard.ts";
import type { PageListener } from "./platform.ts";
import { listenToElement, listenToPointer } from "./pointer.ts";

/**
 * Tells a game of the page's devices, size and visibility until `signal` aborts.
 * Returns a function to call when the view has moved.
 */
export function listenToPage(
  { board, toWorld, setHidden, resize }: PageListener,
  canvas: HTMLCanvasElement | undefined,
  keysFrom: HTMLElement | undefined,
  signal: AbortSignal,
): () => void {
  /** How to stop listening to each element, to the gamepads, and to the canvas for one set of bindings. */
  const devices = new Map<SourceKey, AbortController>();
  let viewMoved: (() => void) | undefined;

  /**
   * Only what is bound is listened to, so a game with no pointer controls leaves touch scrolling alone.
   * What stays bound is left alone too, so a finger keeps its hold while another control is rebound.
   */
  function listenToDevices(): void {
    const wanted = new Map<SourceKey, (signal: AbortSignal) => void>();
    const pointing: string[] = [];
    for (const key of signal.aborted ? [] : board.sources) {
      if (typeof key !== "string") wanted.set(key, (signal) => listenToElement(board, key as HTMLElement, signal));
      else if (key.startsWith("Gamepad")) wanted.set("Gamepad", (signal) => listenToGamepads(board, signal));
      else if (/^(Mouse|Pointer|Touch)/.test(key)) pointing.push(key);
    }
    if (canvas && !signal.aborted)
      wanted.set(pointing.sort().join(), (signal) => (viewMoved = listenToPointer(board, canvas, toWorld, signal)));
    for (const [key, device] of devices) if (!wanted.has(key) && devices.delete(key)) device.abort();
    for (const [key, listen] of wanted) {
      if (devices.has(key)) continue;
      const device = new AbortController();
      devices.set(key, device);
      listen(device.signal);
    }
  }

  board.onBind = listenToDevices;
  listenToDevices();
  signal.addEventListener("abort", listenToDevices);
  listenToKeys(board, keysFrom, signal);
  window.addEventListener("blur", () => board.releaseAll(), { signal });
  document.addEventListener("visibilitychange", () => setHidden(document.visibilityState === "hidden"), { signal });
  if (document.visibilityState === "hidden") setHidden(true);
  if (canvas) followSize(canvas, resize, signal);
  return () => viewMoved?.();
}
