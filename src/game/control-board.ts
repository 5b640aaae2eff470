import type { Data } from "../data/plain.ts";
import { checkObject } from "../world/define/checks.ts";
import { parseBinding, type Source, type SourceKey } from "./bindings.ts";

/** What a device says of a button or an axis. An element also says where it is pressed. */
export type Level = Partial<Record<Source["part"], number>>;

/** A trigger counts as a pressed button from this far in. */
const PRESSED = 0.5;

function isPointer(key: SourceKey): boolean {
  return key === "PointerX" || key === "PointerY";
}

function isPlace(sources: Source[]): boolean {
  return sources.some(({ key }) => isPointer(key));
}

/**
 * Turns what the devices say into the world's `input` fields. It knows nothing of the page.
 *
 * Every change is sent at once and in order, and the world queues presses, so no tap is too short.
 */
export class ControlBoard {
  /** Called after the bindings have changed, so that devices listen only to what is bound. */
  onBind: (() => void) | undefined;
  private readonly bindings = new Map<string, Source[]>();
  private readonly levels = new Map<SourceKey, Level>();
  /** What the devices alone make of each bound control. */
  private readonly heard: Data = {};
  /** What the game has set by itself. */
  private readonly own: Data = {};
  /** The two together, as the world has been told. */
  private readonly sent: Data = {};

  /** `send` tells the world, and `tell` hears what a device does to a control. */
  constructor(
    private readonly input: Data,
    private readonly send: (values: Data) => void,
    private readonly tell?: (control: string, value: unknown) => void,
  ) {}

  /** Every bound key, button, axis and element. */
  get sources(): Set<SourceKey> {
    return new Set([...this.bindings.values()].flat().map(({ key }) => key));
  }

  bind(controls: unknown): void {
    const given = Object.entries(checkObject("controls", controls)).filter(([, binding]) => binding !== undefined);
    const parsed = given.map(([name, binding]) => [name, parseBinding(this.input, name, binding)] as const);
    for (const [name, sources] of parsed) this.bindings.set(name, sources);
    this.update();
    this.onBind?.();
  }

  /** Takes what one device event has changed, and sends the controls that it changes together. */
  set(changes: Iterable<readonly [SourceKey, Level | number]>): void {
    for (const [key, level] of changes) {
      if (level === 0 && !isPointer(key)) this.levels.delete(key);
      else this.levels.set(key, typeof level === "number" ? { value: level } : level);
    }
    this.update();
  }

  /** Lets go of everything. The page hears nothing of a key that is released while another window has the focus. */
  releaseAll(): void {
    this.set([...this.levels.keys()].filter((key) => !isPointer(key)).map((key) => [key, 0]));
  }

  /**
   * Takes checked values from a source of the game's own, which counts beside the devices as one more.
   * Returns what the world is to be told, and the part of that which is for bound controls.
   */
  setOwn(given: Data): { values: Data; bound: Data } {
    const bound: Data = {};
    for (const name in given) {
      this.own[name] = given[name];
      const sources = this.bindings.get(name);
      if (sources) bound[name] = this.sent[name] = this.valueOf(name, sources, given[name]);
    }
    return { values: { ...given, ...bound }, bound };
  }

  private update(): void {
    const changed: Data = {};
    const heard: [string, unknown][] = [];
    for (const [name, sources] of this.bindings) {
      const fromDevices = this.valueOf(name, sources);
      if (fromDevices !== this.heard[name]) {
        this.heard[name] = fromDevices;
        heard.push([name, fromDevices]);
        if (isPlace(sources)) this.own[name] = undefined;
      }
      const value = this.valueOf(name, sources, this.own[name]);
      if (value !== this.sent[name]) changed[name] = this.sent[name] = value;
    }
    if (Object.keys(changed).length > 0) this.send(changed);
    for (const [name, value] of heard) this.tell?.(name, value);
  }

  /** The strongest push each way decides, so two keys for one direction are no faster than one. */
  private valueOf(name: string, sources: Source[], own?: unknown): unknown {
    const rest = this.input[name];
    // A place is not a push, and has no rest: whoever named one last decides.
    if (own !== undefined && isPlace(sources)) return own;
    const pushes = sources.flatMap(({ key, part, sign }) => {
      const level = this.levels.get(key)?.[part];
      return level === undefined ? [] : [level * sign];
    });
    if (typeof rest === "boolean") return own === true || Math.max(...pushes) >= PRESSED;
    if (own !== undefined && own !== rest) pushes.push(own as number);
    return pushes.length > 0 ? Math.min(0, ...pushes) + Math.max(0, ...pushes) : rest;
  }
}
