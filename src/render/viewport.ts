import { anchorOf, type Frame } from "../frame/layout.ts";
import type { DrawnView, Fit } from "../frame/options.ts";
import { layerCentre, layerZoom, type Pose } from "../world/pose.ts";
import type { DisplayState } from "./display-state.ts";

/** An edge falls on the pixel `floor(edge + ROUNDING)`. It is just over a half, so that the common tie is no toss-up. */
export const ROUNDING = 0.5 + 1 / 128;

/** Mixes two values, and gives exactly `to` at a blend of 1. */
export function mix(from: number, to: number, blend: number): number {
  return to - (to - from) * (1 - blend);
}

/** What steers the picture. */
export interface Aimer {
  /** Sets the viewport's `pose` and `resting` for a moment within a frame's step. */
  aim?(viewport: Viewport, frame: Frame, blend: number, display: DisplayState): void;
}

/** Where the world falls on the canvas in the frame being drawn. Pixels are the device's, and axis 0 is x. */
export class Viewport {
  /** The canvas's size. */
  width = 1;
  height = 1;
  /** The part of the canvas inside the letterbox, as left, top, width and height. */
  readonly clip: [number, number, number, number] = [0, 0, 1, 1];
  /** Pixels for each world unit at zoom 1. */
  scale = 1;
  /** Set by an `Aimer`. */
  readonly pose: Pose = { x: 0, y: 0, zoom: 1 };
  readonly shown: DrawnView = { left: 0, top: 0, width: 1, height: 1, pose: this.pose };
  /** By axis, whether the picture is locked on an object and at rest. Set by an `Aimer`. */
  readonly resting = [false, false];
  private frame!: Frame;

  /** Fits a view of the world to a canvas. */
  fit([viewWidth, viewHeight]: Frame["view"], width: number, height: number, fit: Fit): void {
    let scale = (fit === "cover" ? Math.max : Math.min)(width / viewWidth, height / viewHeight);
    if (fit === "integer" && scale > 1) scale = Math.floor(scale);
    const { clip } = this;
    clip[2] = fit === "expand" ? width : Math.min(width, Math.round(viewWidth * scale));
    clip[3] = fit === "expand" ? height : Math.min(height, Math.round(viewHeight * scale));
    clip[0] = (width - clip[2]) >> 1;
    clip[1] = (height - clip[3]) >> 1;
    this.width = width;
    this.height = height;
    this.scale = scale;
  }

  /** Points the picture for a moment within a frame's step. */
  aim(frame: Frame, blend: number, display: DisplayState, aimers: Iterable<Aimer>): void {
    this.frame = frame;
    for (const aimer of aimers) aimer.aim?.(this, frame, blend, display);
    const { shown } = this;
    const scale = this.scaleAt(1);
    shown.left = -this.pixelOf(0, 0, 1) / scale;
    shown.top = -this.pixelOf(0, 1, 1) / scale;
    shown.width = this.width / scale;
    shown.height = this.height / scale;
  }

  /** Pixels for each world unit in a layer. The less it scrolls with the world, the less it zooms. */
  scaleAt(parallax: number): number {
    return this.scale * layerZoom(this.pose.zoom, parallax);
  }

  /** Where a place in a layer falls on the canvas. */
  pixelOf(place: number, axis: number, parallax: number): number {
    const { clip, pose } = this;
    const centre = layerCentre(axis ? pose.y : pose.x, this.frame.view[axis], parallax);
    return clip[axis] + clip[axis + 2] / 2 + (place - centre) * this.scaleAt(parallax);
  }

  /** Where the point from which a layer's records are measured falls on the canvas. */
  originOf(axis: number, parallax: number): number {
    return this.pixelOf(anchorOf(this.frame, axis, parallax), axis, parallax);
  }

  /**
   * How far pixel art moves a layer's scenery, so that it scrolls by whole pixels and keeps its shape. What moves is not
   * nudged, or it would jitter as the picture follows it. Nor is anything when a locked picture rests, or its object
   * would twitch on stopping.
   */
  nudgeOf(axis: number, parallax: number): number {
    const zero = this.pixelOf(0, axis, parallax);
    return this.resting[axis] ? 0 : Math.ceil(zero - ROUNDING) - zero;
  }
}
