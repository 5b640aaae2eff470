import type { Camera as RuleCamera } from "./api/types/world.ts";
import { checkView } from "./api/view.ts";
import { checkNumber, checkNumbers, checkObject } from "./define/checks.ts";
import type { Handle, Host } from "./storage/table.ts";

/** Where a camera points, and its magnification. */
export interface CameraPose {
  x: number;
  y: number;
  zoom: number;
}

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

/** The part of a saved camera that is hashed. */
export function hashedCamera({ pastX, pastY, fromPastX, fromPastY, ...hashed }: CameraState): CameraState {
  return hashed;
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

  private readonly host: Host;
  private readonly view: readonly number[];

  constructor(size: readonly number[], view: readonly number[], host: Host) {
    this.host = host;
    this.view = view;
    this.x = this.fromX = size[0] / 2;
    this.y = this.fromY = size[1] / 2;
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
  track(dt: number): void {
    const target = this.followed();
    if (target && this.lag === 0) this.lockOn(target);
    else if (target && dt > 0) this.trail(target, dt / (this.lag + dt));
    if (target || this.bounds) this.confine();
    else this.forgetOvershoot();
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

  capture(): Required<CameraState> {
    const { x, y, zoom, fromX, fromY, fromZoom, bounds, target, lag, offsetX, offsetY, fromOffsetX, fromOffsetY } =
      this;
    const { pastX, pastY, fromPastX, fromPastY } = this;
    return {
      x,
      y,
      zoom,
      fromX,
      fromY,
      fromZoom,
      bounds,
      target,
      lag,
      offsetX,
      offsetY,
      fromOffsetX,
      fromOffsetY,
      pastX,
      pastY,
      fromPastX,
      fromPastY,
    };
  }

  restore(saved: CameraState): void {
    this.forgetOvershoot();
    Object.assign(this, saved, { shakeStrength: 0 });
  }

  /** What rules get as `world.camera`. */
  forRules(): RuleCamera {
    const { access, clock } = this.host;
    const between = (): boolean => clock.started === clock.finished;
    const property = <K extends "x" | "y" | "zoom" | "bounds">(
      key: K,
      check: (value: unknown) => unknown,
    ): PropertyDescriptor => ({
      enumerable: true,
      get: () => this[key],
      set: (value: unknown) => {
        const checked = check(value) as this[K];
        access.write();
        this[key] = checked;
        if (key === "x") this.pastX = 0;
        if (key === "y") this.pastY = 0;
        if (between()) this.settle();
      },
    });
    const methods: Omit<RuleCamera, "x" | "y" | "zoom" | "bounds"> = {
      follow: (object, options) => {
        const target = object === undefined ? undefined : checkView("What the camera follows", object);
        const { lag = 0, offset = [0, 0] } = checkObject("follow's options", options, ["lag", "offset"]);
        const [offsetX, offsetY] = checkNumbers("The camera's offset", offset, 2);
        const seconds = checkNumber("The camera's lag", lag, 0);
        access.write();
        Object.assign(this, { offsetX, offsetY, lag: seconds });
        const isNew = target?.id !== this.target;
        if (isNew || between()) Object.assign(this, { fromOffsetX: offsetX, fromOffsetY: offsetY });
        if (target?.alive && isNew && between()) this.lockOn(target);
        this.target = target?.alive ? target.id : 0;
      },
      teleport: (x, y) => {
        checkNumbers("camera.teleport's arguments", [x, y], 2);
        access.write();
        this.x = x;
        this.y = y;
        this.pastX = this.pastY = 0;
        this.settle();
      },
      shake: (strength, seconds = 0.3) => {
        checkNumbers("camera.shake's arguments", [strength, seconds], 2, 0);
        access.write();
        // A small shake does not cut a large one short.
        if (strength < this.shakeStrength * (1 - (clock.started - this.shakeStep) / this.shakeSteps)) return;
        this.shakeStrength = strength;
        this.shakeStep = clock.started;
        this.shakeSteps = clock.stepsIn(seconds);
      },
    };
    return Object.defineProperties(methods, {
      x: property("x", (value) => checkNumber("camera.x", value)),
      y: property("y", (value) => checkNumber("camera.y", value)),
      zoom: property("zoom", (value) => checkNumber("camera.zoom", value, Number.MIN_VALUE)),
      bounds: property("bounds", (value) => value && Object.freeze(checkNumbers("camera.bounds", value, 4))),
    }) as RuleCamera;
  }

  private lockOn({ $table: table, $row: row }: Handle): void {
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

  private forgetOvershoot(): void {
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

/**
 * Where the camera is along one axis for a layer with this parallax. At 0 it stays where it would
 * be with the world's origin in the top left corner of the view.
 */
export function layerCamera(camera: number, viewSize: number, parallax: number): number {
  return camera * parallax + (viewSize / 2) * (1 - parallax);
}

/** How far a layer with this parallax is magnified when the camera is at `zoom`. */
export function layerZoom(zoom: number, parallax: number): number {
  return 1 + (zoom - 1) * Math.max(0, Math.min(parallax, 1));
}
