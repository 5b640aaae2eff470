import type { Drawable } from "../../workers/render.ts";
import { serveTasks } from "../../workers/serve.ts";
import type { PageListener, Platform } from "../game/platform.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { ManualClock } from "./manual-clock.ts";
import { ManualPort, type Wiring } from "./manual-port.ts";

/** A picture that the render task drew. */
export interface DrawnFrame {
  /** When, in real milliseconds. */
  atMs: number;
  /** The game time that it shows, in seconds. Between two steps it is interpolated. */
  time: number;
}

/** Stands in for the browser: its workers are the real tasks, run on this thread by the manual clock. */
export function manualPlatform(
  world: WorldDefinition,
  wiring: Wiring,
  frames: DrawnFrame[],
  sharedMemory: boolean,
  onListen: (listener: PageListener) => void,
): Platform {
  const { clock } = wiring;
  return {
    host: clock.hostOf("main"),
    sharedMemory,
    startTimeout: Infinity,
    startWorker(task) {
      const [worker, scope] = ManualPort.pair("main", task, wiring);
      clock.onThrow[task] = (error) => scope.dispatch("error", { error });
      const openScreen = async (): Promise<Drawable> => recordingScreen(clock, frames);
      serveTasks(scope, world, false, { host: clock.hostOf(task), openScreen });
      return worker;
    },
    openChannel: (task) => ManualPort.pair("movement", task, wiring),
    draws: () => true,
    takeSurface: async ([width, height]) => ({
      size: { width, height, pixelRatio: 1 },
      options: { sprites: {}, pixelArt: false },
    }),
    fractionOf: () => [0, 0],
    listen(listener) {
      onListen(listener);
      return () => {};
    },
  };
}

/** Stands in for the GPU: it notes when each picture is drawn, and what moment it shows. */
function recordingScreen(clock: ManualClock, frames: DrawnFrame[]): Drawable {
  const ignore = (): void => {};
  return {
    view: { left: 0, top: 0, width: 0, height: 0 },
    costs: {},
    onStale: ignore,
    receive: ignore,
    resize: ignore,
    configure: ignore,
    close: ignore,
    draw: (_frame, _blend, time) => void frames.push({ atMs: clock.nowMs, time }),
  };
}
