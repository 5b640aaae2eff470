// The main task: the `game` object, which turns calls into messages, and reports into state and events.
import type { Remote } from "comlink";
import { copyData } from "../data/copy.ts";
import type { Data } from "../data/plain.ts";
import type { MovementCalls } from "../protocol/calls.ts";
import { smoothed } from "../protocol/host.ts";
import type { MainToMovement, Report } from "../protocol/messages.ts";
import { MAX_SPEED, Multiplier } from "../time/multiplier.ts";
import { Listeners, NamedListeners } from "../world/api/listeners.ts";
import { checkBytes, checkNumber, checkObject, checkWhole } from "../world/define/checks.ts";
import { checkInput, fillPayload } from "../world/define/payloads.ts";
import { ControlBoard } from "./control-board.ts";
import { Inbox } from "./inbox.ts";
import type { Platform } from "./platform.ts";
import type { ClientPoint } from "./pointer.ts";
import { Questions } from "./questions.ts";
import { checkSettings, PICTURE_SETTINGS } from "./settings.ts";
import { gatherStats } from "./stats.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Game, GameOptions } from "./types.ts";
import type { Workers } from "./workers.ts";

type World = Remote<MovementCalls>;

export function createGame(options: GameOptions, platform: Platform, supervisor: Supervisor, workers: Workers): Game {
  const { tick, movement, render, description } = workers;
  const { host } = platform;
  const inbox = new Inbox(description, supervisor.reportThrown, supervisor.signal);
  const questions = new Questions((batch) => movement.remote.ask(batch));
  const input = (description.input ?? {}) as Data;
  const controls = new NamedListeners<[value: unknown]>("control", Object.keys(input), supervisor.reportThrown);
  const board = new ControlBoard(
    input,
    (values) => post({ type: "controls", values }),
    (name, value) => supervisor.signal.aborted || controls.of(name).tell(value),
  );
  /** The same ramp as tick's, so that reading `speed` needs no message. */
  const speed = new Multiplier(options.speed ?? 1);
  const pauses = new Listeners<[paused: boolean]>(supervisor.reportThrown);
  let [paused, orders, mainMs] = [true, 0, 0];

  function setPaused(now: boolean): void {
    if (paused === now) return;
    paused = now;
    pauses.tell(now);
  }

  function post(message: MainToMovement): void {
    questions.flush();
    movement.link.post(message);
  }

  /** Throws if the world is known to have failed, and nothing that might revive it is on its way. */
  function checkWorld(): void {
    supervisor.check("movement");
    if (supervisor.halted && !inbox.travelling) throw supervisor.halted;
  }

  function call<Result>(begin: (world: World) => Promise<Result>): Promise<Result> {
    questions.flush();
    return supervisor.call("movement", () => begin(movement.remote));
  }

  function travel(begin: (world: World) => Promise<void>): Promise<void> {
    return call((world) => inbox.travel(() => begin(world)));
  }

  /** Tick stops or starts the count at once, and movement follows in its turn among what main has sent. */
  function order(pause: boolean, steps = 0, interrupts = false): Promise<void> {
    return call((world) => {
      checkWhole("The number of steps", steps, 0, 10_000_000);
      checkWorld();
      orders++;
      tick.remote.order(pause);
      if (interrupts) post({ type: "interrupt" });
      const obeyed = world.obey(pause, steps);
      setPaused(pause);
      return obeyed;
    });
  }

  function setSpeed(to: number, seconds: number): Promise<void> {
    checkNumber("speed", to, 0, MAX_SPEED);
    speed.ramp(to, host.now(), checkNumber("The ramp's seconds", seconds, 0) * 1000);
    return tick.remote.setSpeed(to, seconds);
  }

  function toWorld(point: ClientPoint): { x: number; y: number } {
    for (const key of ["clientX", "clientY"] as const) checkNumber(`toWorld's ${key}`, point?.[key]);
    const view = inbox.last?.drawn?.view ?? description.shown;
    const [across, down] = platform.fractionOf(point);
    return { x: view.left + across * view.width, y: view.top + down * view.height };
  }

  const game: Game = {
    get speed() {
      return speed.at(host.now());
    },
    set speed(to) {
      supervisor.check("tick");
      setSpeed(to, 0);
    },
    rampSpeed: (to, seconds) => supervisor.call("tick", () => setSpeed(to, seconds)),
    get paused() {
      return paused;
    },
    onPause: (listener) => pauses.add(listener),
    pause: () => order(true, 0, true),
    resume: () => order(false),
    step: (count = 1) => order(true, count),

    get time() {
      return inbox.last?.time ?? 0;
    },
    get stepCount() {
      return inbox.last?.stepCount ?? 0;
    },
    get state() {
      return inbox.state;
    },
    get timeline() {
      return inbox.timeline;
    },
    get stats() {
      return gatherStats(inbox.last, workers, platform.sharedMemory, supervisor.stalled);
    },
    watch(listener) {
      listener(inbox.state);
      return inbox.watchers.add(listener);
    },
    on: (event, listener) => inbox.listeners.of(event).add(listener as never),
    onError: (listener) => supervisor.errors.add(listener),

    send(name, payload) {
      checkWorld();
      post({ type: "command", name, payload: fillPayload("command", description.commands, name, payload) });
    },
    setInput(values) {
      // Like a key, it is taken even after a rule has thrown, so that what is held counts once the world is revived.
      supervisor.check("movement");
      post({ type: "input", ...board.setOwn(checkInput(description.input, values)) });
    },
    bind(controls) {
      supervisor.check("movement");
      board.bind(controls);
    },
    onControl: (control, listener) => controls.of(control).add(listener as never),
    toWorld,
    ask: (name, payload) =>
      supervisor.call("movement", () => {
        return questions.ask([name, fillPayload("query", description.queries, name, payload)]) as Promise<never>;
      }),

    spawn: (kind, values) => call((world) => world.spawn(kind, checkValues(values))),
    get: (id, kind) => call((world) => world.get(id, kind) as Promise<never>),
    set: (id, values) => call((world) => world.set(id, checkValues(values))),
    destroy: (id) => call((world) => world.destroy(id)),
    pick: (x, y, kind) => call((world) => world.pick(x, y, kind, inbox.last?.drawn?.view.pose) as Promise<never>),

    hash: () => call((world) => world.hash()),
    save: () => call((world) => world.save()),
    load: (bytes) => travel((world) => world.load(checkBytes(bytes))),
    rewind: (seconds) => travel((world) => world.rewind(seconds)),
    seek: (step) => travel((world) => world.seek(step)),
    exportReplay: () => call((world) => world.exportReplay()),
    playReplay: (bytes) => travel((world) => world.playReplay(checkBytes(bytes))),

    configure(given) {
      supervisor.check("render");
      const settings = checkSettings(checkObject("configure", given, PICTURE_SETTINGS));
      render?.link.post({ type: "configure", settings });
      if (settings.debug !== undefined) post({ type: "debug", debug: settings.debug });
    },
    stop: () => supervisor.stop(),
  };

  board.bind(options.controls);
  const viewMoved = platform.listen(
    {
      board,
      toWorld,
      resize: (size) => render?.link.post({ type: "resize", ...size }),
      setHidden(hidden) {
        if (hidden) board.releaseAll();
        if (options.whenHidden !== "run") tick.link.post({ type: "hidden", hidden });
        render?.link.post({ type: "hidden", hidden });
      },
    },
    supervisor.signal,
  );

  function read(report: Report): void {
    const startMs = host.now();
    const redrawn = report.drawn?.frames !== inbox.last?.drawn?.frames;
    if (report.orders === orders) setPaused(report.paused);
    if (report.travelled) supervisor.halted = undefined;
    inbox.read(report);
    if (redrawn) viewMoved();
    mainMs = smoothed(mainMs, host.now() - startMs);
    movement.link.post({ type: "read", mainMs });
  }
  movement.link.on({ report: read });

  // The first report follows this order, so listeners added as soon as `start` resolves hear every event.
  order(options.paused ?? false);
  return game;
}

function checkValues(values: unknown): Data {
  return copyData(checkObject("An object's values", values), "values");
}
