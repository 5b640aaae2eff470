// How the world lies in the picture: the one transform that frames, drawing and `pick` share.

/** The point at the centre of the picture, and the magnification. */
export interface Pose {
  x: number;
  y: number;
  zoom: number;
}

/** A world's pose at the end of a step. */
export interface StepPose extends Readonly<Pose> {
  /** The zoom when the step began. */
  readonly fromZoom: number;
}

/**
 * What is at the centre of the picture along one axis, in a layer with this parallax. At 0 it is what would be there
 * with the world's origin in the top left corner of the view.
 */
export function layerCentre(centre: number, viewSize: number, parallax: number): number {
  return centre * parallax + (viewSize / 2) * (1 - parallax);
}

/** How far a layer with this parallax is magnified when the world is at `zoom`. */
export function layerZoom(zoom: number, parallax: number): number {
  return 1 + (zoom - 1) * Math.max(0, Math.min(parallax, 1));
}
