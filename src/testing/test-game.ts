import type { Axis, Button } from "../game/bindings.ts";
import { launch } from "../game/launch.ts";
import type { PageListener } from "../game/platform.ts";
import { GAME_OPTIONS } from "../game/settings.ts";
import type { Game, GameOptions } from "../game/types.ts";
import type { TaskName } from "../protocol/task-error.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { EventsOf } from "../world/api/types/outside.ts";
import type { NameIn, SchemaOf } from "../world/api/types/schema.ts";
import { checkNumber, checkObject, unknownName } from "../world/define/checks.ts";
import { ManualClock } from "./manual-clock.ts";
import { type DrawnFrame, manualPlatform } from "./manual-platform.ts";
import type { Wiring } from "./manual-port.ts";
import { type RouteMessages, Trace, type TraceEntry } from "./trace.ts";

/** A known button, or any other code that a browser gives for a key. */
type AnyButton = Button | (string & Record<never, never>);

/** What `startTest` takes: the options of `start` that need no page, and the machine to act out. */
export interface TestOptions<D = WorldDefinition> extends GameOptions<D> {
  /** Whether the tasks share memory, as on a cross-origin isolated page. Defaults to true. */
  sharedMemory?: boolean;
  /** How often the screen refreshes in a second. Defaults to 60. */
  refreshRate?: number;
}

/** A game's four tasks on one thread and a manual clock. All durations are in real seconds. */
export interface TestGame<D = WorldDefinition> {
  /** The same object that `start` gives. */
  readonly game: Game<D>;
  /** Lets real time pass, and all that falls due in it happen. Rejects with an error that no `onError` has heard. */
  advance(seconds: number): Promise<void>;
  /** Advances until the next event of this name, and resolves to its payload. Rejects after `within` seconds (10). */
  nextEvent<E extends NameIn<EventsOf<SchemaOf<D>>>>(event: E, within?: number): Promise<EventsOf<SchemaOf<D>>[E]>;
  /** Holds a key or a button down. */
  press(button: AnyButton): void;
  /** Lets a key or a button go. */
  release(button: AnyButton): void;
  /** Presses and lets go within no time at all. */
  tap(button: AnyButton): void;
  /** Sets a gamepad's axis, or the pointer's place in world units. */
  move(axis: Extract<Exclude<Axis, Button>, string>, value: number): void;
  /** Hides the page, or shows it again. */
  setHidden(hidden: boolean): void;
  /** Keeps a task from running for a while from now, as a blocked thread or a breakpoint does. */
  stall(task: TaskName, seconds: number): void;
  /** Makes every message to a task take this long from now on. */
  delay(task: TaskName, seconds: number): void;
  /** Makes every step take this long from now on. By default, work takes no time. */
  setStepCost(seconds: number): void;
  /** Lets time pass with no task running, as when the machine sleeps. */
  sleep(seconds: number): Promise<void>;
  /** Every message on every port, in the order sent. Set its `length` to 0 to forget them. */
  readonly trace: TraceEntry[];
  /** The messages of one type that have crossed one port. */
  messages<R extends keyof RouteMessages, T extends RouteMessages[R]["type"]>(
    route: R,
    type: T,
  ): Extract<RouteMessages[R], { type: T }>[];
  /** Every picture drawn. */
  readonly frames: DrawnFrame[];
}

/** `nextEvent` looks this often, which is more often than steps come at speed 1. */
const LOOK_MS = 4;
/** More than this in one `advance` is taken for a mistake, as the test would seem to hang. */
const MAX_ADVANCE_SECONDS = 86_400;
const MAX_ADVANCE_STEPS = 10_000_000;

/**
 * Starts a world's real four tasks with no browser, no threads and no real waiting. Time stands still until you
 * `advance` it, but calls on `game` can be awaited at any moment.
 */
export async function startTest<D extends WorldDefinition<SchemaOf<D>>>(
  world: D,
  options: TestOptions<NoInfer<D>> = {},
): Promise<TestGame<D>> {
  checkObject("the options of startTest", options, [...GAME_OPTIONS, "sharedMemory", "refreshRate"]);
  const { sharedMemory = true, refreshRate = 60 } = options;
  const clock = new ManualClock(checkNumber("refreshRate", refreshRate, Number.MIN_VALUE));
  const wiring: Wiring = { clock, trace: new Trace(), delaysMs: {} };
  const frames: DrawnFrame[] = [];
  let page: PageListener;
  const platform = manualPlatform(world as WorldDefinition, wiring, frames, sharedMemory, (listener) => {
    page = listener;
  });
  const unheard: Error[] = [];
  const game = await launch<D>(options, { ...platform, onUnheard: (error) => unheard.push(error) });
  const pass = async (ms: number): Promise<void> => {
    await clock.advance(ms);
    if (unheard.length > 0) throw unheard.splice(0)[0];
  };

  const ms = (seconds: number): number => checkNumber("seconds", seconds, 0) * 1000;
  const known = (task: TaskName): TaskName =>
    Object.hasOwn(clock.paces, task) ? task : unknownName("task", task, Object.keys(clock.paces));
  const set = (key: Button | string, level: number): void => {
    if (!page.board.sources.has(key)) unknownName("binding", key, [...page.board.sources].map(String));
    page.board.set([[key, level]]);
  };
  const stall = (task: TaskName, seconds: number): void => {
    clock.paces[known(task)].busyUntilMs = clock.timeOf(task) + ms(seconds);
  };

  return {
    game,
    frames,
    trace: wiring.trace.entries,
    messages: (route, type) =>
      wiring.trace.entries.flatMap((entry) =>
        entry.route === route && entry.message.type === type ? [entry.message as never] : [],
      ),
    async advance(seconds) {
      const wantedMs = checkNumber("The seconds to advance", seconds, 0, MAX_ADVANCE_SECONDS) * 1000;
      const asked = game.paused ? 0 : seconds * game.speed * (world.definition.stepRate ?? 60);
      const steps = Math.min(asked, wantedMs / clock.paces.movement.stepCostMs);
      if (steps > MAX_ADVANCE_STEPS) {
        throw new RangeError(
          `advance(${seconds}) at speed ${game.speed} would run over ${MAX_ADVANCE_STEPS} steps. Advance by less.`,
        );
      }
      await pass(wantedMs);
    },
    async nextEvent(event, within = 10) {
      const heard: never[] = [];
      const stop = game.on(event, (payload) => heard.push(payload as never));
      try {
        await clock.settle();
        for (let left = ms(within); left > 0 && heard.length === 0; left -= LOOK_MS)
          await pass(Math.min(left, LOOK_MS));
      } finally {
        stop();
      }
      if (heard.length === 0) throw new Error(`No "${event}" event came within ${within} seconds.`);
      return heard[0];
    },
    press: (button) => set(button, 1),
    release: (button) => set(button, 0),
    tap(button) {
      set(button, 1);
      set(button, 0);
    },
    move: (axis, value) => set(axis, checkNumber(axis, value)),
    setHidden: (hidden) => page.setHidden(hidden),
    stall,
    delay(task, seconds) {
      wiring.delaysMs[known(task)] = ms(seconds);
    },
    setStepCost(seconds) {
      clock.paces.movement.stepCostMs = ms(seconds);
    },
    async sleep(seconds) {
      await clock.settle();
      for (const task of Object.keys(clock.paces)) stall(task as TaskName, seconds);
      await pass(ms(seconds));
    },
  };
}
