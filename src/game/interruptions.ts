/**
 * Calls back when the browser opens a context menu or begins a drag, until `signal` aborts. Either takes the keys and
 * the mouse from the page without a "blur", so the page never hears of what is let go meanwhile.
 */
export function onInterruption(interrupted: () => void, signal: AbortSignal): void {
  function watch(event: Event): void {
    const waiting = new AbortController();
    const decide = (): void => {
      if (!waiting.signal.aborted && !signal.aborted && !event.defaultPrevented) interrupted();
      waiting.abort();
    };
    // Any listener may still prevent it. One added now is the last to hear, and the timer is for an event that is stopped.
    window.addEventListener(event.type, decide, { signal: waiting.signal });
    setTimeout(decide);
  }

  /** With Shift, Firefox opens its menu whatever the page wants, and sends no "contextmenu". */
  function press({ button, shiftKey }: MouseEvent): void {
    if (button === 2 && shiftKey && navigator.userAgent.includes("Firefox")) interrupted();
  }

  window.addEventListener("mousedown", press, { signal, capture: true });
  for (const type of ["contextmenu", "dragstart"]) window.addEventListener(type, watch, { signal, capture: true });
}
