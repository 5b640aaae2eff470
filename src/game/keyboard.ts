import type { ControlBoard } from "./control-board.ts";
import { onInterruption } from "./interruptions.ts";
import { noteKeyCode } from "./key-codes.ts";

const NOT_FOR_TYPING = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;
/** The keys that work a focused control. */
const OPERATING = /^(Space|(Numpad)?Enter|Arrow\w+|Home|End|Page\w+)$/;
const PRESSING = /^(Space|(Numpad)?Enter)$/;

/** Autofill sends "keydown" and "keyup" events that name no key. */
function isKey(event: KeyboardEvent): boolean {
  return typeof event.code === "string";
}

/** Apple's systems tell of Caps Lock's light and not of its key: one event as it goes on, and one as it goes off. */
function isToggle({ code }: KeyboardEvent): boolean {
  return code === "CapsLock" && /Mac/.test(navigator.platform + navigator.userAgent);
}

function takesText(element: HTMLElement): boolean {
  if (element.localName === "input") return !NOT_FOR_TYPING.test((element as HTMLInputElement).type);
  return element.localName === "textarea" || element.isContentEditable;
}

function isWorkedBy(element: HTMLElement, code: string): boolean {
  if (element.matches("input, select, [role=slider], [role=radio], [role=tab]")) return OPERATING.test(code);
  return element.matches("button, a[href], summary, [role=button]") && PRESSING.test(code);
}

/** Feeds keys to the board until `signal` aborts. A bound key steers the game and does nothing else. */
export function listenToKeys(board: ControlBoard, from: HTMLElement | undefined, signal: AbortSignal): void {
  const options = { signal };
  const down = new Set<string>();
  /** The control that the keyboard brought the focus to. One that was merely clicked leaves the keys to the game. */
  let tabbedTo: EventTarget | undefined;
  /** What had the focus when the window lost it. */
  let left: Element | null = null;

  function isForPage(event: KeyboardEvent): boolean {
    const target = event.composedPath()[0];
    if (
      target instanceof HTMLElement &&
      (takesText(target) || (target === tabbedTo && isWorkedBy(target, event.code)))
    ) {
      return true;
    }
    // A shortcut of the browser's, unless the game uses that modifier itself.
    const { sources } = board;
    const modifiers = { Control: event.ctrlKey, Alt: event.altKey, Meta: event.metaKey };
    return Object.entries(modifiers).some(
      ([name, held]) => held && !sources.has(`${name}Left`) && !sources.has(`${name}Right`),
    );
  }

  function press(event: KeyboardEvent): void {
    if (!isKey(event) || isForPage(event)) return;
    if (board.sources.has(event.code)) event.preventDefault();
    down.add(event.code);
    board.set([[event.code, 1]]);
    if (isToggle(event)) letGo([event.code]);
  }

  function letGo(codes: string[]): void {
    for (const code of codes) down.delete(code);
    board.set(codes.map((code) => [code, 0]));
  }

  function release(event: KeyboardEvent): void {
    if (!isKey(event)) return;
    if (isToggle(event) && (!from || event.composedPath().includes(from))) press(event);
    // Firefox clicks a focused button when Space comes up, whatever became of its going down.
    if (down.has(event.code) && board.sources.has(event.code)) event.preventDefault();
    // macOS sends no keyup for keys that are let go while Command is held.
    letGo(event.code.startsWith("Meta") ? [...down] : [event.code]);
  }

  function focus(event: FocusEvent): void {
    // The focus comes back with the window, and may then look as if the keyboard had brought it.
    const returns = event.target === left;
    left = null;
    if (returns) return;
    const target = event.composedPath()[0];
    tabbedTo = target instanceof Element && target.matches(":focus-visible") ? target : undefined;
  }

  function click(event: PointerEvent): void {
    if (tabbedTo && event.composedPath().includes(tabbedTo)) tabbedTo = undefined;
  }

  const first = { signal, capture: true };
  window.addEventListener("keydown", (event) => noteKeyCode(event.code), first);
  ((from ?? window) as HTMLElement).addEventListener("keydown", press, options);
  window.addEventListener("keyup", release, first);
  window.addEventListener("focusin", focus, options);
  window.addEventListener("pointerdown", click, first);
  window.addEventListener("blur", () => (left = document.activeElement), options);
  onInterruption(() => letGo([...down]), signal);
}
