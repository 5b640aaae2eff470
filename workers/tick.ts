// The tick task: it counts time, and tells the movement task when steps are due.
import type { RunningTask, TickCalls, TickSetup } from "../src/protocol/calls.ts";
import { type Host, smoothed } from "../src/protocol/host.ts";
import { Link } from "../src/protocol/link.ts";
import type { MainToTick, MovementToTick, TickToMovement, WorkerToMain } from "../src/protocol/messages.ts";
import { answerer } from "../src/protocol/remote.ts";
import { GameClock } from "../src/time/game-clock.ts";
import { TickCounter } from "../src/time/tick-counter.ts";
import { ticksPerStep } from "../src/time/ticks.ts";

export function runTick(setup: TickSetup, main: Link<MainToTick, WorkerToMain>, host: Host): RunningTask {
  const movement = new Link<MovementToTick, TickToMovement>(setup.movement);
  const clock = new GameClock(ticksPerStep(setup.stepRate), setup.speed, host.now());
  const counter = new TickCounter(setup.counter);
  let [moving, missed] = [false, false];
  let tickMs = 0;
  let cancelSleep: (() => void) | undefined;
  let endRamp: (() => void) | undefined;
  clock.hold("paused", true);

  /** Counts the time up to now, makes a change if there is one, tells movement, and sleeps until the next step. */
  function tick(change?: (nowMs: number) => void): void {
    const nowMs = host.now();
    clock.advance(nowMs);
    change?.(nowMs);
    const { reading, overloaded, droppedSeconds, sleepMs } = clock;
    counter.write(reading);
    missed = moving;
    if (!moving) movement.post({ type: "due", reading, overloaded, droppedSeconds, tickMs });
    moving = true;
    if (clock.speed.msLeft(nowMs) === 0) endRamp?.();
    cancelSleep?.();
    cancelSleep = sleepMs < Infinity ? host.after(sleepMs, () => tick()) : undefined;
    tickMs = smoothed(tickMs, host.now() - nowMs);
  }

  movement.on({
    hello: (hello) => movement.post(hello),
    moved(slice) {
      moving = false;
      clock.overload.record(slice, clock.speed.at(host.now()));
      // Movement reads its other ports while this answer travels, which is how it keeps answering when behind.
      if (slice.behind || missed) tick();
    },
    wake: () => tick(),
    halt: ({ orders }) => orders === clock.reading.orders && tick(() => clock.hold("paused", true)),
    flooded: ({ flooded }) => tick(() => clock.hold("flooded", flooded)),
  });

  const calls: TickCalls = {
    setSpeed: (speed, rampSeconds) =>
      new Promise((resolve) => {
        endRamp?.();
        endRamp = resolve;
        tick((nowMs) => clock.speed.ramp(speed, nowMs, rampSeconds * 1000));
      }),
    order: (paused) => tick(() => clock.order(paused)),
  };
  main.on({ call: answerer(main, calls), hidden: ({ hidden }) => tick(() => clock.hold("hidden", hidden)) });

  return {
    close() {
      cancelSleep?.();
      movement.close();
    },
  };
}
