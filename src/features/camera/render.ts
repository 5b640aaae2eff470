import type { Frame } from "../../frame/layout.ts";
import type { DisplayState } from "../../render/display-state.ts";
import { mix, type Viewport } from "../../render/viewport.ts";
import { keepInside } from "./world/camera.ts";

/** Points the picture for a moment within a frame's step. */
export function aim(viewport: Viewport, frame: Frame, blend: number, display: DisplayState): void {
  const { camera, view, step, dt } = frame;
  const { pose, clip, resting } = viewport;
  pose.zoom = mix(camera.fromZoom, camera.zoom, blend) * display.zoom;
  const halfShown = (axis: number): number => clip[axis + 2] / viewport.scaleAt(1) / 2;
  const hold = (centre: number, axis: number): number => keepInside(centre, halfShown(axis), camera.bounds, axis);

  /** The world's camera, let on toward where it would be with no bounds by as much as the canvas crops the view. */
  function track(axis: number, moment: number): number {
    const [from, to, fromPast, past, slip] = axis
      ? [camera.fromY, camera.y, camera.fromPastY, camera.pastY, camera.slipY]
      : [camera.fromX, camera.x, camera.fromPastX, camera.pastX, camera.slipX];
    const held = from === to ? to : mix(from - slip, to, moment);
    const free = mix(from + fromPast - slip, to + past, moment);
    const room = Math.max(0, view[axis] / mix(camera.fromZoom, camera.zoom, moment) / 2 - halfShown(axis));
    return hold(Math.min(Math.max(free, held - room), held + room), axis);
  }

  // The shake's direction is a function of display time, so it slows and pauses with the game.
  const left = step < camera.shakeStep ? 0 : 1 - (step - 1 + blend - camera.shakeStep) / camera.shakeSteps;
  const shake = left > 0 ? camera.shakeStrength * Math.min(left, 1) : 0;
  const age = display.time - camera.shakeStep * dt;
  pose.x = hold(track(0, blend) + display.offsetX + shake * Math.sin(age * 83), 0);
  pose.y = hold(track(1, blend) + display.offsetY + shake * Math.sin(age * 127), 1);
  for (const axis of [0, 1])
    resting[axis] = camera.locked && Math.abs(track(axis, 1) - track(axis, 0)) < frame.moveUnit / 2;
}
