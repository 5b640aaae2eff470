import { anchorOf, type Frame } from "../frame/layout.ts";
import type { DrawnView, Fit } from "../frame/options.ts";
import { keepInside, layerCamera, layerZoom } from "../world/camera.ts";
import type { DisplayState } from "./display-state.ts";

/** An edge falls on the pixel `floor(edge + ROUNDING)`. It is just over a half, so that the common tie is no toss-up. */
export const ROUNDING = 0.5 + 1 / 128;

/** Mixes two values, and gives exactly `to` at a blend of 1. */
export function mix(from: number, to: number, blend: number): number {
  return to - (to - from) * (1 - blend);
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
  private readonly camera = { x: 0, y: 0, zoom: 1 };
  readonly shown: DrawnView = { left: 0, top: 0, width: 1, height: 1, camera: this.camera };
  /** By axis, whether the camera is locked on an object and at rest. */
  private readonly resting = [false, false];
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

  /** Points the camera for a moment within a frame's step. */
  aim(frame: Frame, blend: number, display: DisplayState): void {
    const { camera, step, dt } = frame;
    this.frame = frame;
    this.camera.zoom = mix(camera.fromZoom, camera.zoom, blend) * display.zoom;
    // The shake's direction is a function of display time, so it slows and pauses with the game.
    const left = step < camera.shakeStep ? 0 : 1 - (step - 1 + blend - camera.shakeStep) / camera.shakeSteps;
    const shake = left > 0 ? camera.shakeStrength * Math.min(left, 1) : 0;
    const age = display.time - camera.shakeStep * dt;
    this.camera.x = this.hold(this.track(0, blend) + display.offsetX + shake * Math.sin(age * 83), 0);
    this.camera.y = this.hold(this.track(1, blend) + display.offsetY + shake * Math.sin(age * 127), 1);
    for (const axis of [0, 1]) {
      this.resting[axis] = camera.locked && Math.abs(this.track(axis, 1) - this.track(axis, 0)) < frame.moveUnit / 2;
    }

    const { shown } = this;
    const scale = this.scaleAt(1);
    shown.left = -this.pixelOf(0, 0, 1) / scale;
    shown.top = -this.pixelOf(0, 1, 1) / scale;
    shown.width = this.width / scale;
    shown.height = this.height / scale;
  }

  /** Pixels for each world unit in a layer. The less it scrolls with the camera, the less it zooms. */
  scaleAt(parallax: number): number {
    return this.scale * layerZoom(this.camera.zoom, parallax);
  }

  /** Where a place in a layer falls on the canvas. */
  pixelOf(place: number, axis: number, parallax: number): number {
    const { clip, camera } = this;
    const centre = layerCamera(axis ? camera.y : camera.x, this.frame.view[axis], parallax);
    return clip[axis] + clip[axis + 2] / 2 + (place - centre) * this.scaleAt(parallax);
  }

  /** Where the point from which a layer's records are measured falls on the canvas. */
  originOf(axis: number, parallax: number): number {
    return this.pixelOf(anchorOf(this.frame, axis, parallax), axis, parallax);
  }

  /**
   * How far pixel art moves a layer's scenery, so that it scrolls by whole pixels and keeps its shape. What moves is not
   * nudged, or it would jitter as the camera follows it. Nor is anything when a locked camera rests, or its object
   * would twitch on stopping.
   */
  nudgeOf(axis: number, parallax: number): number {
    const zero = this.pixelOf(0, axis, parallax);
    return this.resting[axis] ? 0 : Math.ceil(zero - ROUNDING) - zero;
  }

  /** The world's camera, let on toward where it would be with no bounds by as much as the canvas crops the view. */
  private track(axis: number, blend: number): number {
    const { camera, view } = this.frame;
    const [from, to, fromPast, past, slip] = axis
      ? [camera.fromY, camera.y, camera.fromPastY, camera.pastY, camera.slipY]
      : [camera.fromX, camera.x, camera.fromPastX, camera.pastX, camera.slipX];
    const held = from === to ? to : mix(from - slip, to, blend);
    const free = mix(from + fromPast - slip, to + past, blend);
    const room = Math.max(0, view[axis] / mix(camera.fromZoom, camera.zoom, blend) / 2 - this.halfShown(axis));
    return this.hold(Math.min(Math.max(free, held - room), held + room), axis);
  }

  private hold(centre: number, axis: number): number {
    return keepInside(centre, this.halfShown(axis), this.frame.camera.bounds, axis);
  }

  private halfShown(axis: number): number {
    return this.clip[axis + 2] / this.scaleAt(1) / 2;
  }
}
