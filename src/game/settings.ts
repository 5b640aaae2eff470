// The names that `start` and `configure` take, and the checks on those that concern the picture.
import { checkDrawSettings } from "../frame/options.ts";
import type { PictureSettings } from "../protocol/messages.ts";
import { refuse } from "../world/define/checks.ts";

export const PICTURE_SETTINGS = ["fit", "background", "letterbox", "debug", "displayRate", "interpolation", "maxFps"];

export const GAME_OPTIONS = /* @__PURE__ */ PICTURE_SETTINGS.concat([
  ...["seed", "history", "historyBytes", "speed", "paused"],
  ...["controls", "whenHidden", "onError", "signal"],
]);

/** Picks the settings that are given, and throws on a bad one. */
export function checkSettings(given: PictureSettings): PictureSettings {
  const settings: PictureSettings = checkDrawSettings(given);
  const { interpolation, maxFps } = given;
  if (interpolation !== undefined) {
    if (typeof interpolation !== "boolean") refuse("interpolation", "true or false", interpolation);
    settings.interpolation = interpolation;
  }
  if (maxFps !== undefined) {
    if (typeof maxFps !== "number" || !(maxFps > 0)) refuse("maxFps", "a number above 0", maxFps);
    settings.maxFps = maxFps;
  }
  return settings;
}
