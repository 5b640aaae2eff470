import { checkView } from "../../../world/api/view.ts";
import { checkNumber, checkNumbers, checkObject } from "../../../world/define/checks.ts";
import type { Camera as RuleCamera } from "../types.ts";
import type { Camera } from "./camera.ts";

type Property = "x" | "y" | "zoom" | "bounds";

/** What rules get as `world.camera`. */
export function controlsOf(camera: Camera): RuleCamera {
  const { access, clock } = camera.host;
  const between = (): boolean => clock.started === clock.finished;
  const willChange = (): void => {
    access.write();
    camera.setAwake(true);
  };
  const property = <K extends Property>(key: K, check: (value: unknown) => unknown): PropertyDescriptor => ({
    enumerable: true,
    get: () => camera[key],
    set: (value: unknown) => {
      const checked = check(value) as Camera[K];
      willChange();
      camera[key] = checked;
      if (key === "x") camera.pastX = 0;
      if (key === "y") camera.pastY = 0;
      if (between()) camera.settle();
    },
  });
  const methods: Omit<RuleCamera, Property> = {
    follow(object, options) {
      const target = object === undefined ? undefined : checkView("What the camera follows", object);
      const { lag = 0, offset = [0, 0] } = checkObject("follow's options", options, ["lag", "offset"]);
      const [offsetX, offsetY] = checkNumbers("The camera's offset", offset, 2);
      const seconds = checkNumber("The camera's lag", lag, 0);
      willChange();
      Object.assign(camera, { offsetX, offsetY, lag: seconds });
      const isNew = target?.id !== camera.target;
      if (isNew || between()) Object.assign(camera, { fromOffsetX: offsetX, fromOffsetY: offsetY });
      if (target?.alive && isNew && between()) camera.lockOn(target);
      camera.target = target?.alive ? target.id : 0;
    },
    teleport(x, y) {
      checkNumbers("camera.teleport's arguments", [x, y], 2);
      willChange();
      camera.x = x;
      camera.y = y;
      camera.pastX = camera.pastY = 0;
      camera.settle();
    },
    shake(strength, seconds = 0.3) {
      checkNumbers("camera.shake's arguments", [strength, seconds], 2, 0);
      access.write();
      // A small shake does not cut a large one short.
      if (strength < camera.shakeStrength * (1 - (clock.started - camera.shakeStep) / camera.shakeSteps)) return;
      camera.shakeStrength = strength;
      camera.shakeStep = clock.started;
      camera.shakeSteps = clock.stepsIn(seconds);
    },
  };
  return Object.defineProperties(methods, {
    x: property("x", (value) => checkNumber("camera.x", value)),
    y: property("y", (value) => checkNumber("camera.y", value)),
    zoom: property("zoom", (value) => checkNumber("camera.zoom", value, Number.MIN_VALUE)),
    bounds: property("bounds", (value) => value && Object.freeze(checkNumbers("camera.bounds", value, 4))),
  }) as RuleCamera;
}
