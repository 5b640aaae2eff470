import type { SourceKey } from "./bindings.ts";
import type { ControlBoard, Level } from "./control-board.ts";
import { onInterruption } from "./interruptions.ts";
import { restyle } from "./restyle.ts";

/** A point of the page, as pointer events give it. */
export interface ClientPoint {
  clientX: number;
  clientY: number;
}

/** The bits of `PointerEvent.buttons`. */
const MOUSE_BUTTONS = [
  ["MouseLeft", 1],
  ["MouseRight", 2],
  ["MouseMiddle", 4],
] as const;
const STICK_DEAD_ZONE = 0.1;
const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;
/** A finger that steers the game must not also scroll, zoom or select. */
const NO_GESTURES = { "touch-action": "none", "user-select": "none", "-webkit-user-select": "none" };

/** A stick's two axes with a round dead zone taken out, so that they start from 0 and reach 1. */
export function outsideDeadZone(x: number, y: number, deadZone: number): [number, number] {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return [0, 0];
  const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
  return [x * scale, y * scale];
}

/** Where a point lies across an element's content, from 0 to 1, whatever its border, padding and CSS scale. */
export function fractionOf(element: HTMLElement, { clientX, clientY }: ClientPoint): [number, number] {
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const inset = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
    Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const along = (offset: number, shown: number, laidOut: number, before: number, after: number): number =>
    ((offset / shown) * laidOut - before) / (laidOut - before - after) || 0;
  return [
    along(clientX - box.left, box.width, element.offsetWidth, inset("left"), inset("right")),
    along(clientY - box.top, box.height, element.offsetHeight, inset("top"), inset("bottom")),
  ];
}

/**
 * Keeps the pointers that went down on something until they come up, and calls back after each change. They are in the
 * order in which they landed, each with its latest event. `event` is left out when the mouse is taken to have let go.
 */
function followPointers(
  isOn: (event: PointerEvent) => boolean,
  changed: (held: PointerEvent[], event?: PointerEvent) => void,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, PointerEvent>();

  function forget(lost: (held: PointerEvent) => boolean): void {
    for (const [id, held] of pressed) if (lost(held)) pressed.delete(id);
  }

  function follow(event: PointerEvent): void {
    const { type, pointerId, pointerType } = event;
    const ours = pressed.has(pointerId);
    if (!ours && !isOn(event)) return;
    // A primary finger is the only one on the screen, so any other was lifted unheard.
    if (type === "pointerdown" && event.isPrimary) forget((held) => held.pointerType === pointerType);
    if (type === "pointerup" || type === "pointercancel") pressed.delete(pointerId);
    // A second mouse button comes as a move.
    else if (ours || type === "pointerdown") pressed.set(pointerId, event);
    changed([...pressed.values()], event);
  }

  function letGo(lost: (held: PointerEvent) => boolean): void {
    forget(lost);
    changed([...pressed.values()]);
  }

  for (const type of POINTER_EVENTS) window.addEventListener(type, follow, { signal, capture: true });
  window.addEventListener("blur", () => pressed.clear(), { signal });
  // A finger that a menu interrupts is cancelled.
  onInterruption(() => letGo((held) => !isFinger(held)), signal);
  signal.addEventListener("abort", () => letGo(() => true));
}

function isFinger({ pointerType }: PointerEvent): boolean {
  return pointerType === "touch";
}

/**
 * Feeds the mouse and fingers on the canvas to the board until `signal` aborts.
 * Returns a function to call when the view has moved, since a pointer at rest is then over another place.
 */
export function listenToPointer(
  board: ControlBoard,
  canvas: HTMLCanvasElement,
  toWorld: (point: ClientPoint) => { x: number; y: number },
  signal: AbortSignal,
): () => void {
  const { sources } = board;
  const aims = sources.has("PointerX") || sources.has("PointerY");
  const clicks = MOUSE_BUTTONS.some(([name]) => sources.has(name));
  let last: ClientPoint | undefined;
  /** The finger that landed first. The others do not move the pointer while it stays. */
  let leader: PointerEvent | undefined;

  function position(): [SourceKey, number][] {
    const point = aims && last && toWorld(last);
    if (!point || !Number.isFinite(point.x + point.y)) return [];
    return [
      ["PointerX", point.x],
      ["PointerY", point.y],
    ];
  }

  function follow(held: PointerEvent[], event?: PointerEvent): void {
    const leads = (finger = leader): boolean => finger?.pointerId === event?.pointerId;
    const first = held.find(isFinger);
    if (event && event.type !== "pointercancel" && (!isFinger(event) || leads() || leads(first))) last = event;
    leader = first;
    const buttons = held.reduce((all, pointer) => (isFinger(pointer) ? all : all | pointer.buttons), 0);
    board.set([
      ...position(),
      ...MOUSE_BUTTONS.map(([name, bit]) => [name, buttons & bit ? 1 : 0] as const),
      ["Touch", first ? 1 : 0],
    ]);
  }

  if (aims || clicks || sources.has("Touch"))
    followPointers((event) => event.composedPath()[0] === canvas, follow, signal);
  if (aims || sources.has("Touch")) restyle(canvas, NO_GESTURES, signal);
  if (sources.has("MouseRight")) canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  if (sources.has("MouseMiddle")) {
    canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault(), { signal });
  }
  return () => aims && board.set(position());
}

/** Makes an element an on-screen button or stick until `signal` aborts. The finger that has been on it longest steers. */
export function listenToElement(board: ControlBoard, element: HTMLElement, signal: AbortSignal): void {
  function level({ clientX, clientY }: PointerEvent): Level {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [across, down] = [((clientX - left) / width) * 2 - 1, ((clientY - top) / height) * 2 - 1];
    const [x, y] = Number.isFinite(across + down) ? outsideDeadZone(across, down, STICK_DEAD_ZONE) : [0, 0];
    return { value: 1, x, y };
  }

  followPointers(
    (event) => event.type === "pointerdown" && event.composedPath().includes(element),
    ([first]) => board.set([[element, first ? level(first) : 0]]),
    signal,
  );
  // A long press would open a menu.
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  restyle(element, NO_GESTURES, signal);
}
