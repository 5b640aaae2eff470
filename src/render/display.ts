import { checkDisplayRate } from "../frame/options.ts";
import { toFault } from "../protocol/task-error.ts";
import { checkObject, refuse } from "../world/define/checks.ts";
import type { DisplayState } from "./display-state.ts";
import type { Scene } from "./scene.ts";

/** Draws with Canvas 2D. The context comes set up in world units and clipped to the view. */
export type Paint<D = unknown> = (context: OffscreenCanvasRenderingContext2D, scene: Scene<D>) => void;

/** A game's own display logic. It runs in the render worker. */
export interface DisplayRules<D = unknown> {
  /** Display updates a second of game time. Sprite animation and shake follow it. Defaults to 60. */
  rate?: number;
  /** Runs `rate` times a second of game time, catching up before each frame. */
  update?(display: DisplayState): void;
  /** Draws each frame in place of the engine, so the game needs no WebGL. */
  paint?: Paint<D>;
  /** Draws over each frame. */
  overlay?: Paint<D>;
}

/** What `defineDisplay` returns, for `serve`. */
export interface Display extends Readonly<DisplayRules> {
  /** Whether frames must carry each object in full. */
  readonly detailed: boolean;
}

/** Declares display logic and custom drawing. Pass the result to `serve`. `D` is `typeof world`, which checks names. */
export function defineDisplay<D = unknown>(rules: DisplayRules<D>): Display {
  const { rate, ...hooks } = checkObject("the display", rules, ["rate", "update", "paint", "overlay"]);
  if (rate !== undefined) checkDisplayRate("The display's rate", rate);
  for (const [name, hook] of Object.entries(hooks)) {
    if (hook !== undefined && typeof hook !== "function") refuse(`The display's ${name}`, "a function", hook);
  }
  return { ...(rules as DisplayRules), detailed: Boolean(rules.paint ?? rules.overlay) };
}

/** The same display, whose rules report their first error and go on: a fault in a picture must not cost the world. */
export function forgiving(display: Display, report: (error: Error) => void): Display {
  const guard = (name: "update" | "paint" | "overlay"): unknown => {
    const rule = display[name] as ((...args: unknown[]) => void) | undefined;
    if (!rule) return undefined;
    let reported = false;
    return (...args: unknown[]): void => {
      try {
        rule(...args);
      } catch (thrown) {
        const { message, stack } = toFault(thrown);
        if (!reported) report(Object.assign(new Error(`The display's ${name} threw: ${message}`), { stack }));
        reported = true;
      }
    };
  };
  return { ...display, update: guard("update"), paint: guard("paint"), overlay: guard("overlay") } as Display;
}
