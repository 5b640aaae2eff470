// What each real thread does in races.test.ts, which bundles this file with and without the protections.
import { parentPort, workerData } from "node:worker_threads";
import { FramePool } from "../../../src/movement/frame-pool.ts";
import { realHost } from "../../../src/protocol/host.ts";
import { Link } from "../../../src/protocol/link.ts";
import { TickCounter } from "../../../src/time/tick-counter.ts";
import { runRender } from "../../../workers/render.ts";

const { role, memory, port, enough } = workerData;
const readingOf = (n) => ({ ticks: BigInt(n) << 20n, atMs: n / 2, rate: n + 0.25, orders: n });
const seen = { whole: 0, torn: 0 };

/** Counts a sighting, and reports at the first torn one, or after enough whole ones. */
function see(whole) {
  seen[whole ? "whole" : "torn"]++;
  const finished = !whole || seen.whole >= enough;
  if (finished) parentPort.postMessage(seen);
  return finished;
}

const roles = {
  writeCounter() {
    const counter = new TickCounter(memory);
    for (let n = 1; ; n++) counter.write(readingOf(n));
  },

  readCounter() {
    const counter = new TickCounter(memory);
    for (let last = 0; ; ) {
      const { ticks, atMs, rate, orders } = counter.read(readingOf(last));
      const expected = readingOf(orders);
      const whole = ticks === expected.ticks && atMs === expected.atMs && rate === expected.rate && orders >= last;
      if ((orders !== last || !whole) && orders > 0 && see(whole)) return;
      last = orders;
    }
  },

  /** Fills every word of each frame with the frame's number, as fast as the pool allows. */
  writeFrames() {
    const link = new Link(port);
    const pool = new FramePool(link, true);
    let serial = 0;
    const writer = {
      bytesNeeded: () => 64 * 1024,
      write: (buffer) => ({ buffer: new Int32Array(buffer).fill(++serial).buffer, serial, step: serial, dt: 1 }),
    };
    link.on({ done: ({ buffer }) => pool.takeBack(buffer) });
    const offer = () => {
      pool.stale = true;
      pool.offer(writer, serial + 1, { ticks: BigInt(serial) * 11_760_000n, atMs: 0, rate: 1, orders: 0 }, false, {});
      setImmediate(offer);
    };
    offer();
  },

  drawFrames() {
    const ignore = () => {};
    const draw = ({ buffer, serial }) => see(new Int32Array(buffer).every((word) => word === serial));
    const host = { ...realHost(), now: () => 0, nextFrame: (callback) => setImmediate(callback, 0) };
    const setup = { movement: port, stepRate: 60, size: {}, settings: {} };
    runRender(setup, { on: ignore }, host, { draw, receive: ignore, resize: ignore });
  },
};

roles[role]();
