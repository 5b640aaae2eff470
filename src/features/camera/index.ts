import type { Feature } from "../feature.ts";
import { packCamera } from "./frame.ts";
import { aim } from "./render.ts";
import { Camera } from "./world/camera.ts";
import { controlsOf } from "./world/controls.ts";
import { saved } from "./world/saved.ts";

/** Steers the picture: following, bounds, zoom and shake. */
export const camera: Feature<Camera> = {
  name: "camera",
  create: (world) => new Camera(world),
  members: (live) => ({ camera: controlsOf(live) }),
  saved,
  frame: packCamera,
  render: () => ({ aim }),
};
