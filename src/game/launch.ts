import { MAX_SPEED } from "../time/multiplier.ts";
import { checkNumber, refuse } from "../world/define/checks.ts";
import { createGame } from "./game.ts";
import type { Platform } from "./platform.ts";
import { checkSettings } from "./settings.ts";
import { Supervisor } from "./supervisor.ts";
import type { Game, GameOptions } from "./types.ts";
import { startWorkers } from "./workers.ts";

/** Starts a game on a platform. If anything goes wrong, it leaves no task running. */
export async function launch<D>(options: GameOptions<D>, platform: Platform): Promise<Game<D>> {
  const { speed = 1, paused = false, whenHidden = "pause", signal, onError } = options;
  checkNumber("speed", speed, 0, MAX_SPEED);
  if (typeof paused !== "boolean") refuse("paused", "true or false", paused);
  if (whenHidden !== "pause" && whenHidden !== "run") refuse("whenHidden", '"pause" or "run"', whenHidden);
  const settings = checkSettings(options);
  signal?.throwIfAborted();

  const supervisor = new Supervisor(platform);
  try {
    if (onError) supervisor.errors.add(onError);
    const abort = (): void => supervisor.stop(supervisor.started ? undefined : () => signal?.reason);
    signal?.addEventListener("abort", abort, { signal: supervisor.signal });
    const workers = await startWorkers(supervisor, platform, options as GameOptions, settings);
    supervisor.check("movement");
    const game = createGame(options as GameOptions, platform, supervisor, workers);
    supervisor.started = true;
    return game as Game<D>;
  } catch (error) {
    supervisor.stop();
    throw error;
  }
}
