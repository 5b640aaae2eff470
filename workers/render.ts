// The render task: it takes the frames that movement hands over, draws the one that is due, and hands them back.

import { HELD_FRAMES } from "../src/frame/layout.ts";
import { handOver } from "../src/movement/frame-pool.ts";
import type { RenderSetup, RunningTask } from "../src/protocol/calls.ts";
import { type Host, smoothed } from "../src/protocol/host.ts";
import { Link } from "../src/protocol/link.ts";
import type { Go, MainToRender, MovementToRender, RenderToMain, RenderToMovement } from "../src/protocol/messages.ts";
import { toFault } from "../src/protocol/task-error.ts";
import type { Screen } from "../src/render/screen.ts";
import { PresentationClock } from "../src/time/presentation.ts";
import { type Reading, TickCounter } from "../src/time/tick-counter.ts";
import { ticksPerStep } from "../src/time/ticks.ts";

/** Refreshes come a little early or late, and a cap of 30 must not skip two of a 60 Hz screen's because of it. */
const CAP_SLACK_MS = 2;

/** What the task asks of a screen. */
export type Drawable = Pick<
  Screen,
  "receive" | "draw" | "resize" | "configure" | "view" | "costs" | "onStale" | "onFault" | "close"
>;

export function runRender(
  setup: RenderSetup,
  main: Link<MainToRender, RenderToMain>,
  host: Host,
  screen: Drawable,
): RunningTask {
  const movement = new Link<MovementToRender, RenderToMovement>(setup.movement);
  const counter = new TickCounter(setup.counter);
  const clock = new PresentationClock(ticksPerStep(setup.stepRate));
  const settings = { interpolation: true, maxFps: Infinity, ...setup.settings };
  /** Oldest first. */
  const held: Go[] = [];
  let carried: Reading;
  let last: { go: Go; blend: number } | undefined;
  let [frames, drawMs, earliestMs] = [0, 0, -Infinity];
  let [requested, hidden] = [false, false];

  function receive(go: Go): void {
    screen.receive(go.frame);
    const newest = held.at(-1);
    if (go.cut) clock.skipTo(go.slot);
    else if (go.slot !== newest?.slot) clock.arrived(go.slot, counter.read(go.reading), host.now());
    // A command between two steps gives a newer frame for the same moment.
    if (go.slot === newest?.slot) done(held.pop());
    while (held.length >= (go.cut ? 1 : HELD_FRAMES)) done(held.shift());
    held.push(go);
  }

  function done(go: Go | undefined): void {
    if (go) movement.post({ type: "done", buffer: go.frame.buffer }, handOver(go.frame.buffer));
  }

  /** Runs at a refresh of the screen. It asks for the next only while there is motion left to show. */
  function refresh(nowMs: number): void {
    requested = false;
    if (hidden) return;
    const reading = counter.read(carried);
    const capped = nowMs < earliestMs - CAP_SLACK_MS;
    if (!capped) present(reading, nowMs);
    if (capped || reading.rate > 0) request();
  }

  function present(reading: Reading, nowMs: number): void {
    const newest = held[held.length - 1].slot;
    if (!settings.interpolation) clock.skipTo(newest);
    const shown = clock.show(reading, nowMs, newest);
    while (held[0].slot < shown) done(held.shift());
    // At high speed the moment may lie between two frames. The later one then shows the start of its step.
    const blend = Math.max(0, 1 - (held[0].slot - shown));
    if (held[0] !== last?.go || blend !== last.blend) draw(held[0], blend, nowMs);
  }

  function draw(go: Go, blend: number, nowMs: number): void {
    const { frame, costs } = go;
    const startMs = host.now();
    screen.costs = { tick: costs.tick, movement: costs.movement, render: drawMs, main: costs.main };
    screen.draw(frame, blend, Math.max(0, frame.step - 1 + blend) * frame.dt);
    drawMs = smoothed(drawMs, host.now() - startMs);
    const intervalMs = 1000 / settings.maxFps;
    earliestMs = (nowMs - earliestMs < intervalMs ? earliestMs : nowMs) + intervalMs;
    last = { go, blend };
    movement.post({ type: "drawn", frames: ++frames, drawMs, view: screen.view });
  }

  function request(): void {
    if (requested || hidden || held.length === 0) return;
    requested = true;
    host.nextFrame(refresh);
  }

  function redraw(): void {
    last = undefined;
    earliestMs = -Infinity;
    request();
  }

  function follow(message: Exclude<MovementToRender, { type: "hello" }>): void {
    carried = message.reading;
    if (message.type === "go") receive(message);
    request();
  }

  movement.on({ hello: (hello) => movement.post(hello), go: follow, clock: follow });
  main.on({
    hidden(message) {
      hidden = message.hidden;
      redraw();
    },
    resize({ width, height, pixelRatio }) {
      screen.resize(width, height, pixelRatio);
      redraw();
    },
    configure(message) {
      Object.assign(settings, message.settings);
      screen.configure(message.settings);
      redraw();
    },
  });

  screen.onStale = redraw;
  screen.onFault = (error) => main.post({ type: "fault", outcome: "refused", fault: toFault(error) });
  screen.resize(setup.size.width, setup.size.height, setup.size.pixelRatio);

  return {
    close() {
      hidden = true;
      held.length = 0;
      last = undefined;
      movement.close();
      screen.close();
    },
  };
}
