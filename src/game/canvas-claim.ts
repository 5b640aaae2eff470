// The page's canvas: which game has it, and how that game's render task comes to draw on it.
import type { MainToSurface } from "../protocol/messages.ts";
import { Keeper } from "./keeper.ts";
import { restyle } from "./restyle.ts";

/** Marks are kept on the element, where they outlive a hot reload of this module. */
const KEEPER = /* @__PURE__ */ Symbol.for("fourstroke.keeper");
const CLAIM = /* @__PURE__ */ Symbol.for("fourstroke.claim");
const SIZING = /* @__PURE__ */ Symbol.for("fourstroke.sizing");

type Size = readonly [number, number];

type Marked = HTMLCanvasElement & {
  [KEEPER]?: Keeper;
  /** The game that has the canvas, or is starting on it. */
  [CLAIM]?: Promise<{ stop(): void }>;
  /** The size that its attributes gave before any game, and the aspect ratio that a game has set. */
  [SIZING]?: { given: Size | undefined; ratio?: string };
};

/** A game's hold on its canvas. */
export interface Hold {
  /** Turns false when a later start is waiting, so that this one need not use the canvas up. */
  isWanted(): boolean;
  /** To be called when the game is over, or the canvas would keep all of it in memory. */
  release(): void;
}

/**
 * Runs `launch` once the canvas is free. A game that has it is stopped, and one that is still starting finishes
 * first.
 */
export function claimCanvas<Game extends { stop(): void }>(
  canvas: Marked,
  launch: (hold: Hold) => Promise<Game>,
): Promise<Game> {
  const freed = canvas[CLAIM]?.then((game) => game.stop()).catch(() => {});
  const isWanted = (): boolean => canvas[CLAIM] === claim;
  const release = (): void => {
    if (isWanted()) delete canvas[CLAIM];
  };
  const claim: Promise<Game> = Promise.resolve(freed)
    .then(() => recallKeeper(canvas))
    .then(() => launch({ isWanted, release }))
    .catch((error) => {
      release();
      throw error;
    });
  canvas[CLAIM] = claim;
  return claim;
}

/** The worker that has the canvas, if a game has been started on it. */
export function keeperOf(canvas: Marked | undefined): Keeper | undefined {
  return canvas?.[KEEPER];
}

/** Waits until the canvas's keeper, if it has one, is done with the game before. */
async function recallKeeper(canvas: Marked): Promise<void> {
  if ((await canvas[KEEPER]?.recall()) !== false) return;
  throw new Error("An earlier game's render worker has this canvas, and no longer answers. Use a new <canvas>.");
}

/** Lets a render worker draw on the canvas until `signal` aborts: its keeper directly, and any other through that. */
export function takeCanvas(canvas: Marked, worker: Worker, view: Size, signal: AbortSignal): void {
  signal.throwIfAborted();
  if (worker !== canvas[KEEPER]?.worker) {
    const target = canvas[KEEPER]?.lend(signal) ?? transferControl(canvas);
    worker.postMessage({ type: "surface", target } satisfies MainToSurface, [target]);
    canvas[KEEPER] ??= new Keeper(worker, canvas);
  }
  fixNaturalSize(canvas, view);
}

/**
 * A canvas with no CSS size is as large as its picture, and the picture is about to follow the canvas's size times the
 * pixel ratio. Fixing the natural size breaks that loop.
 */
function fixNaturalSize(canvas: Marked, view: Size): void {
  const sized = canvas.hasAttribute("width") || canvas.hasAttribute("height");
  canvas[SIZING] ??= { given: sized ? [canvas.width, canvas.height] : undefined };
  const sizing = canvas[SIZING];
  const [width, height] = sizing.given ?? view;
  restyle(canvas, { contain: "size", "contain-intrinsic-size": `${width}px ${height}px` });
  if (canvas.style.aspectRatio === sizing.ratio) restyle(canvas, { "aspect-ratio": "" });
  if (/^\d/.test(getComputedStyle(canvas).aspectRatio)) return;
  restyle(canvas, { "aspect-ratio": `${width} / ${height}` });
  sizing.ratio = canvas.style.aspectRatio;
}

function transferControl(canvas: HTMLCanvasElement): OffscreenCanvas {
  try {
    return canvas.transferControlToOffscreen();
  } catch (cause) {
    const advice = "The game needs one of its own: call no getContext on it, and draw with defineDisplay instead.";
    throw new Error(`The canvas is in use already. ${advice}`, { cause });
  }
}
