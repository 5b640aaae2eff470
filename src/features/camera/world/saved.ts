import { type Data, isPlainObject } from "../../../data/plain.ts";
import { expect, isCount, isListOf } from "../../../saves/check-snapshot.ts";
import { checkNumber } from "../../../world/define/checks.ts";
import type { SavedPart } from "../../../world/feature.ts";
import type { Camera, CameraState } from "./camera.ts";

export function stateOf(camera: Camera): Required<CameraState> {
  const { x, y, zoom, fromX, fromY, fromZoom, bounds, target, lag } = camera;
  const { offsetX, offsetY, fromOffsetX, fromOffsetY, pastX, pastY, fromPastX, fromPastY } = camera;
  // biome-ignore format: a line for each would say no more.
  return {
    x, y, zoom, fromX, fromY, fromZoom, bounds, target, lag,
    offsetX, offsetY, fromOffsetX, fromOffsetY, pastX, pastY, fromPastX, fromPastY,
  };
}

export const saved: SavedPart<Camera, CameraState> = {
  capture(camera) {
    const state = stateOf(camera);
    for (const [name, value] of Object.entries(state))
      if (typeof value === "number") checkNumber(`The camera's ${name}`, value);
    return state;
  },
  restore(camera, state) {
    camera.forgetOvershoot();
    Object.assign(camera, state, { shakeStrength: 0 });
    camera.setAwake(true);
  },
  check(state) {
    expect(isPlainObject(state), "camera");
    const { bounds, ...numbers } = state;
    for (const [name, value] of Object.entries(numbers)) expect(Number.isFinite(value), `camera's ${name}`);
    expect(state.zoom > 0 && state.fromZoom > 0, "camera's zoom");
    expect(state.lag >= 0 && isCount(state.target), "camera's target");
    expect(
      !bounds || (isListOf(bounds, Number.isFinite) && bounds.length === 4),
      "camera's bounds",
      "they are not 4 numbers",
    );
  },
  migrate(state, fresh) {
    const both: Data = { ...fresh, ...state };
    return Object.fromEntries(Object.keys(fresh).map((key) => [key, both[key]])) as unknown as CameraState;
  },
  hashed: ({ pastX, pastY, fromPastX, fromPastY, ...readable }) => readable,
};
