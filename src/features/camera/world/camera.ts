import type { Runtime } from "../../../world/runtime.ts";
import { Stage } from "../../../world/step/stage-parts.ts";
import type { Handle, Host } from "../../../world/storage/table.ts";
import type { Camera as RuleCamera } from "../types.ts";

/**
 * How much further the camera would have gone but for its bounds, at the step's end and start. A screen that crops the
 * view has room to go there. No rule can read it, so it is saved but not hashed.
 */
interface Overshoot {
  pastX: number;
  pastY: number;
  fromPastX: number;
  fromPastY: number;
}

/** The part of the camera that is saved. */
export interface CameraState extends Partial<Overshoot> {
  x: number;
  y: number;
  zoom: number;
  /** Where this step began, for interpolation. */
  fromX: number;
  fromY: number;
  fromZoom: number;
  bounds: RuleCamera["bounds"];
  /** The id of the object that it follows, or 0. */
  target: number;
  lag: number;
  /** From what it follows to the centre of the picture. */
  offsetX: number;
  offsetY: number;
  fromOffsetX: number;
  fromOffsetY: number;
}

/** The world's camera. It moves in steps, like an object, so that the two are interpolated alike. */
export class Camera implements CameraState {
  x: number;
  y: number;
  zoom = 1;
  fromX: number;
  fromY: number;
  fromZoom = 1;
  bounds: RuleCamera["bounds"] = undefined;
  target = 0;
  lag = 0;
  offsetX = 0;
  offsetY = 0;
  fromOffsetX = 0;
  fromOffsetY = 0;
  pastX = 0;
  pastY = 0;
  fromPastX = 0;
  fromPastY = 0;
  // A request to the display, which no rule can read back.
  shakeStrength = 0;
  shakeStep = 0;
  shakeSteps = 0;

  /** Whatever changes the camera wakes it, and it goes to sleep once it has come to rest with nothing to follow. */
  readonly setAwake: (awake: boolean) => void;
  readonly host: Host;
  private readonly view: readonly number[];

  constructor(world: Runtime) {
    this.host = world.population;
    this.view = world.view;
    this.x = this.fromX = world.pose.x;
    this.y = this.fromY = world.pose.y;
    world.pose = this;
    this.setAwake = world.stages.join(
      [Stage.insert, () => this.settle()],
      [Stage.remove, () => this.track(world.dt)],
      [Stage.betweenSteps, () => this.track(0)],
    );
  }

  /** Forgets the last step's path. */
  settle(): void {
    this.fromX = this.x;
    this.fromY = this.y;
    this.fromZoom = this.zoom;
    this.fromOffsetX = this.offsetX;
    this.fromOffsetY = this.offsetY;
    this.fromPastX = this.pastX;
    this.fromPastY = this.pastY;
  }

  followed(): Handle | undefined {
    return this.target === 0 ? undefined : this.host.find(this.target);
  }

  /** Follows and keeps within bounds, once the objects have come to rest; `dt` is 0 between steps. */
  private track(dt: number): void {
    const target = this.followed();
    if (target && this.lag === 0) this.lockOn(target);
    else if (target && dt > 0) this.trail(target, dt / (this.lag + dt));
    if (target || this.bounds) this.confine();
    else this.forgetOvershoot();
    if (!target && this.isSettled()) this.setAwake(false);
  }

  /** Whether `settle` would change no bit of it: the hash tells 0 from -0. */
  private isSettled(): boolean {
    return (
      Object.is(this.fromX, this.x) &&
      Object.is(this.fromY, this.y) &&
      this.fromZoom === this.zoom &&
      Object.is(this.fromOffsetX, this.offsetX) &&
      Object.is(this.fromOffsetY, this.offsetY) &&
      Object.is(this.fromPastX, this.pastX) &&
      Object.is(this.fromPastY, this.pastY)
    );
  }

  private confine(): void {
    const { x, y, fromX, fromY } = this;
    this.x = this.hold(x, this.zoom, 0);
    this.y = this.hold(y, this.zoom, 1);
    this.fromX = this.hold(fromX, this.fromZoom, 0);
    this.fromY = this.hold(fromY, this.fromZoom, 1);
    this.pastX = finite(this.pastX + (x - this.x));
    this.pastY = finite(this.pastY + (y - this.y));
    this.fromPastX = finite(this.fromPastX + (fromX - this.fromX));
    this.fromPastY = finite(this.fromPastY + (fromY - this.fromY));
  }

  lockOn({ $table: table, $row: row }: Handle): void {
    this.x = table.x.get(row) + this.offsetX;
    this.y = table.y.get(row) + this.offsetY;
    this.fromX = table.fromX.get(row) + this.fromOffsetX;
    this.fromY = table.fromY.get(row) + this.fromOffsetY;
    this.forgetOvershoot();
  }

  private trail({ $table: table, $row: row }: Handle, share: number): void {
    // Where the object has teleported or wrapped, the camera cuts with it.
    const jumpX = table.jumpX(row);
    const jumpY = table.jumpY(row);
    this.fromX += jumpX;
    this.fromY += jumpY;
    this.x += jumpX + (table.x.get(row) + this.offsetX - this.x - jumpX) * share;
    this.y += jumpY + (table.y.get(row) + this.offsetY - this.y - jumpY) * share;
    this.pastX *= 1 - share;
    this.pastY *= 1 - share;
  }

  forgetOvershoot(): void {
    this.pastX = this.pastY = this.fromPastX = this.fromPastY = 0;
  }

  private hold(centre: number, zoom: number, axis: number): number {
    return finite(keepInside(centre, finite(this.view[axis] / zoom / 2), this.bounds, axis));
  }
}

/** A sum of numbers that were each accepted may overflow, and a camera that is not finite could not be loaded. */
function finite(value: number): number {
  return Math.min(Math.max(value, -1e300), 1e300);
}

/** Moves the centre of a view that reaches `half` either way until it is inside bounds, or else in their middle. */
export function keepInside(centre: number, half: number, bounds: RuleCamera["bounds"], axis: number): number {
  if (!bounds) return centre;
  const min = bounds[axis] + half;
  const max = bounds[axis + 2] - half;
  return min > max ? (min + max) / 2 : Math.min(Math.max(centre, min), max);
}
