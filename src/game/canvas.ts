// How many device pixels the page gives a canvas. A picture of any other size is stretched, and so blurs.
import type { CanvasSize } from "../protocol/messages.ts";

/**
 * Works out the size of the canvas's content in device pixels. Browsers move each edge to the nearest pixel, so the
 * size depends on the place too. `exact` is the browser's own figure, which only an observer is told.
 */
export function measureCanvas(canvas: HTMLCanvasElement, exact?: ResizeObserverSize): CanvasSize {
  const style = getComputedStyle(canvas);
  const box = canvas.getBoundingClientRect();
  const px = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
  const inset = (side: string): number => px(`border-${side}-width`) + px(`padding-${side}`);
  const along = (length: string, before: "left" | "top", after: string, told = Number.NaN): number => {
    // An element that is not laid out has no length, whatever its style says.
    if (canvas.getClientRects().length === 0) return 1;
    const insets = style.boxSizing === "border-box" ? inset(before) + inset(after) : 0;
    const size = (px(length) - insets) * devicePixelRatio;
    const start = (box[before] + (before === "left" ? scrollX : scrollY) + inset(before)) * devicePixelRatio;
    // Where developer tools emulate a pixel ratio, the browser's figure is still for the real one.
    return Math.max(1, Math.abs(told - size) < 1.5 ? told : Math.round(start + size) - Math.round(start));
  };
  const told = [exact?.inlineSize, exact?.blockSize];
  if (!style.writingMode.startsWith("horizontal")) told.reverse();
  return {
    width: along("width", "left", "right", told[0]),
    height: along("height", "top", "bottom", told[1]),
    pixelRatio: devicePixelRatio,
  };
}

/** Calls back when the canvas's size or the screen's pixel ratio changes, until `signal` aborts. */
export function followSize(canvas: HTMLCanvasElement, onResize: (size: CanvasSize) => void, signal: AbortSignal): void {
  // Safari does not tell of device pixels.
  const box = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? "device-pixel-content-box" : "content-box";
  const observer = new ResizeObserver(([entry]) =>
    onResize(measureCanvas(canvas, entry.devicePixelContentBoxSize?.[0])),
  );
  /** An observer that begins anew reports the present size. */
  const observe = (): void => {
    observer.disconnect();
    observer.observe(canvas, { box });
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, { once: true, signal });
  };
  observe();
  signal.addEventListener("abort", () => observer.disconnect());
}
