import type { Description, MovementCalls, TickCalls } from "../protocol/calls.ts";
import type * as Messages from "../protocol/messages.ts";
import { TickCounter } from "../time/tick-counter.ts";
import type { Platform } from "./platform.ts";
import type { Supervisor } from "./supervisor.ts";
import type { GameOptions } from "./types.ts";
import type { WorkerLine } from "./worker-line.ts";

/** A game's workers, started and joined to each other. The clock has not begun. */
export interface Workers {
  tick: WorkerLine<never, Messages.MainToTick, TickCalls>;
  movement: WorkerLine<Messages.MovementToMain, Messages.MainToMovement, MovementCalls>;
  render: WorkerLine<Messages.RenderToMain, Messages.MainToRender> | undefined;
  description: Description;
}

/** Starts the workers and gives each its task. Movement comes first, because only it knows the world. */
export async function startWorkers(
  supervisor: Supervisor,
  platform: Platform,
  { seed, history, historyBytes, speed = 1 }: GameOptions,
  settings: Messages.PictureSettings,
): Promise<Workers> {
  const counter = platform.sharedMemory ? TickCounter.allocate() : undefined;
  const draws = platform.draws();
  // Workers load side by side, unless there is no canvas: that may be a test, whose simulated workers cannot.
  const loadingTick = draws ? supervisor.hire("tick") : undefined;
  const loadingRender = draws && !platform.hasKeeper ? supervisor.hire("render") : undefined;
  const movement = (await supervisor.hire("movement")) as Workers["movement"];
  const hiredRender = draws ? (loadingRender ?? supervisor.hire("render", movement.script)) : undefined;
  const [toTick, fromTick] = platform.openChannel("tick");
  const [toRender, fromRender] = draws ? platform.openChannel("render") : [];
  supervisor.signal.addEventListener("abort", () => {
    for (const port of [toTick, fromTick, toRender, fromRender]) port?.close?.();
  });
  const [options, debug] = [{ seed, history, historyBytes }, settings.debug ?? false];
  await supervisor.open(
    movement,
    { task: "movement", counter, tick: toTick, render: toRender, options, debug },
    toRender ? [toTick, toRender] : [toTick],
  );
  const description = await supervisor.call("movement", () => movement.remote.describe());
  const { stepRate, view } = description;

  const tick = (await (loadingTick ?? supervisor.hire("tick"))) as Workers["tick"];
  await supervisor.open(tick, { task: "tick", counter, movement: fromTick, stepRate, speed }, [fromTick]);

  const render = (await hiredRender) as Workers["render"];
  if (render && fromRender) {
    render.link.on({
      progress({ loaded, total }) {
        try {
          platform.onProgress?.({ loaded, total });
        } catch (error) {
          supervisor.reportThrown(error);
        }
      },
    });
    const surface = await supervisor.call("render", () => platform.takeSurface(view, supervisor.signal));
    const setup = { task: "render", counter, movement: fromRender, stepRate, settings, ...surface } as const;
    await supervisor.open(render, setup, [fromRender]);
  }

  // In Firefox a port that was just transferred stalls while the page is blocked, until it has carried a message.
  await supervisor.call("movement", () => movement.remote.connect());
  return { tick, movement, render, description };
}
