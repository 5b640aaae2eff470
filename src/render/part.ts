// The seam, as the render task sees it.

import type { Frame, Insert } from "../frame/layout.ts";
import type { ScreenOptions } from "../frame/options.ts";
import type { Sprite } from "./art.ts";
import type { Gl } from "./gl.ts";
import type { ScenePart } from "./scene.ts";
import type { Aimer, Viewport } from "./viewport.ts";

/** What a painter draws with. */
export interface Gpu {
  readonly gl: Gl;
  readonly pixelArt: boolean;
  /** A sprite or its stand-in, and the index of its first picture for the shaders. */
  sprite(name: string): { sprite: Sprite; first: number };
  /** Tells main of a fault in the picture. Drawing goes on. */
  warn(error: unknown): void;
}

/** What one feature keeps on the GPU. A lost context gets a new one. */
export interface Painter {
  /** Draws one of the inserts that the feature's packer made. */
  draw?(insert: Insert, viewport: Viewport): void;
  /** Fills the page of stamps, which belongs to one feature. Gives two texels for each stamp of the frame. */
  stamps?(frame: Frame, viewport: Viewport): number[][];
}

/** One feature on one screen. */
export interface Drawer extends Aimer, ScenePart {
  /** Starts to load its files. `start` waits for them, and counts them in its progress. */
  load?(options: ScreenOptions): Promise<unknown>[];
  /** Hears of every frame, in order, whether it will be drawn or not. */
  receive?(frame: Frame): void;
  /** Hears of the frame that is about to be drawn. */
  show?(frame: Frame): void;
  painter?(gpu: Gpu): Painter;
  close?(): void;
}

/** A feature that may draw something. */
export interface RenderFeature {
  readonly name: string;
  render?(): Drawer;
}

/** By the name of the feature, in the order of the list. */
export type Drawers = ReadonlyMap<string, Drawer>;
