import type { Packer } from "../../frame/part.ts";
import { slipOf } from "../../frame/records.ts";
import type { Camera, CameraState } from "./world/camera.ts";
import { stateOf } from "./world/saved.ts";

/** The camera over the step that the frame shows. */
interface FrameCamera extends Required<CameraState> {
  /** Whether it follows an object with no lag. */
  locked: boolean;
  /** What rounding adds to the motion of what it follows. Added to its own, it keeps that object steady on the screen. */
  slipX: number;
  slipY: number;
  shakeStrength: number;
  shakeStep: number;
  shakeSteps: number;
}

declare module "../../frame/layout.ts" {
  interface Frame {
    camera: FrameCamera;
  }
}

function describeCamera(camera: Camera, moveUnit: number): FrameCamera {
  const { x, y, fromX, fromY, pastX, pastY, fromPastX, fromPastY, shakeStrength, shakeStep, shakeSteps } = camera;
  // A camera that rules steer may well be following something.
  let [movedX, movedY] = [x + pastX - fromX - fromPastX, y + pastY - fromY - fromPastY];
  const target = camera.followed();
  if (target) {
    const { $table: table, $row: row } = target;
    [movedX, movedY] = [table.x.get(row) - table.fromX.get(row), table.y.get(row) - table.fromY.get(row)];
  }
  const [slipX, slipY] = [slipOf(movedX, moveUnit), slipOf(movedY, moveUnit)];
  const locked = target !== undefined && camera.lag === 0;
  return Object.assign(stateOf(camera), { locked, slipX, slipY, shakeStrength, shakeStep, shakeSteps });
}

export function packCamera(camera: Camera): Packer {
  return {
    pack(frame) {
      frame.camera = describeCamera(camera, frame.moveUnit);
    },
  };
}
