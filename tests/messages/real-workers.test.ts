// A game's own worker entry under @vitest/web-worker, on real timers and real ports.
import "@vitest/web-worker";
import { transfer } from "comlink";
import { createSimulation, start } from "fourstroke";
import { expect, onTestFinished, test, vi } from "vitest";
import { Link } from "../../src/protocol/link.ts";
import { caller } from "../../src/protocol/remote.ts";
import { Trace } from "../../src/testing/trace.ts";
import world from "./world.ts";

vi.mock("../../src/render/screen.ts", () => ({
  openScreen: async () => ({ receive() {}, draw() {}, resize() {}, close() {}, view: {} }),
}));

/** A worker whose messages with main are noted in `trace`. */
function tracedWorker(task, trace) {
  const worker = new Worker(new URL("./worker-entry.ts", import.meta.url), { type: "module" });
  const posted = new WeakSet();
  const post = worker.postMessage.bind(worker);
  worker.addEventListener("message", ({ data }) => trace.record(task, "main", 0, data));
  worker.postMessage = (message, transfer) => {
    // The simulation posts a message again if it came while the script was loading.
    if (!posted.has(message)) trace.record("main", task, 0, message);
    posted.add(message);
    post(message, transfer);
  };
  return worker;
}

/** The names of the messages on a route, without those whose number depends on the machine's speed. */
const said = (trace, route) =>
  trace.entries
    .filter((entry) => entry.route === route)
    .map(({ message }) => message.name ?? message.type)
    .filter((name) => !/^(ping|pong|read)$/.test(name));

async function startTraced(options) {
  const trace = new Trace();
  const game = await start<typeof world>({ worker: (task) => tracedWorker(task, trace), ...options });
  onTestFinished(() => game.stop());
  return { game, trace };
}

test("the entry becomes the task that main names, and a step crosses the ports in order", async () => {
  const { game, trace } = await startTraced({ paused: true, seed: 2 });
  expect(said(trace, "mainToMovement")).toEqual(["open", "describe", "connect", "obey"]);
  expect(said(trace, "movementToMain").slice(0, 4)).toEqual(["ready", "open", "describe", "connect"]);
  game.speed = 2;
  game.send("crowd", { count: 10 });
  await game.step(60);
  expect(said(trace, "mainToTick")).toEqual(["open", "order", "setSpeed", "order"]);
  expect(said(trace, "mainToMovement").slice(4)).toEqual(["crowd", "obey"]);
  expect(said(trace, "movementToMain").join()).toMatch(/report,obey(,report)*$/);
  const simulation = createSimulation(world, { seed: 2 });
  simulation.send("crowd", { count: 10 });
  simulation.step(60);
  expect(await game.hash()).toBe(simulation.hash());
  expect(game.stats).toMatchObject({ steps: 60, frames: 0, sharedMemory: true });
});

test("the clock runs on real timers, and stop ends them", async () => {
  const { game, trace } = await startTraced({ speed: 50 });
  game.send("alarm", { seconds: 3 });
  await new Promise((resolve) => game.on("rang", resolve));
  expect(game.time).toBeGreaterThanOrEqual(3);
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  game.stop();
  expect([said(trace, "mainToTick").at(-1), said(trace, "mainToMovement").at(-1)]).toEqual(["close", "close"]);
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(timers).toHaveBeenCalledTimes(1);
});

/** Starts the entry as one task by hand, so that the test can stand at the other end of its ports. */
async function openTask(setup, ports) {
  const worker = new Worker(new URL("./worker-entry.ts", import.meta.url), { type: "module" });
  await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
  const remote = caller(new Link(worker));
  await remote.open(transfer(setup, ports));
  onTestFinished(() => worker.postMessage({ type: "close" }));
  return remote;
}

function tap() {
  const { port1, port2 } = new MessageChannel();
  const heard = [];
  port1.onmessage = ({ data }) => heard.push(data);
  onTestFinished(() => port1.close());
  const next = (type) =>
    vi.waitUntil(() => heard.find((message) => message.type === type), { timeout: 30_000, interval: 2 });
  return { port: port2, heard, next, say: (message, moved?) => port1.postMessage(message, moved) };
}

const STEP_TICKS = 11_760_000n;

test('tick says "due" once until it hears "moved", and counts the orders', async () => {
  const movement = tap();
  const tick = await openTask({ task: "tick", movement: movement.port, stepRate: 60, speed: 1 }, [movement.port]);
  await tick.order(true);
  await tick.order(true);
  movement.say({ type: "hello" });
  await movement.next("hello");
  expect(movement.heard).toMatchObject([
    { type: "due", reading: { ticks: 0n, rate: 0, orders: 1 } },
    { type: "hello" },
  ]);
  movement.heard.length = 0;
  movement.say({ type: "moved", steps: 3, busyMs: 1, behind: false });
  expect((await movement.next("due")).reading.orders).toBe(2);
});

test('movement steps by the ticks in "due", answers "moved", and tells render to "go"', async () => {
  const [tick, render] = [tap(), tap()];
  const setup = { task: "movement", tick: tick.port, render: render.port, options: {} };
  const movement = await openTask(setup, [tick.port, render.port]);
  const reading = { ticks: 0n, atMs: 0, rate: 1, orders: 1 };
  tick.say({ type: "due", reading, droppedSeconds: 0 });
  await movement.obey(false, 0);
  await Promise.all([tick.next("moved"), render.next("go")]);
  tick.heard.length = render.heard.length = 0;
  tick.say({ type: "due", reading: { ...reading, ticks: (3n * STEP_TICKS) / 2n }, droppedSeconds: 0 });
  expect(await tick.next("moved")).toMatchObject({ steps: 1, behind: false });
  expect(await render.next("go")).toMatchObject({ slot: 1, cut: false, frame: { step: 1, count: 1 } });
});

test('render draws a frame, says so, and hands its buffer back with "done" when a newer one is shown', async () => {
  vi.stubGlobal("requestAnimationFrame", (callback) => setTimeout(() => callback(performance.now())));
  onTestFinished(() => void vi.unstubAllGlobals());
  const movement = tap();
  await openTask({ task: "render", movement: movement.port, stepRate: 60, size: {} }, [movement.port]);
  const reading = { ticks: 0n, atMs: 0, rate: 0, orders: 1 };
  const go = (slot, bytes) =>
    movement.say({ type: "go", slot, cut: true, reading, costs: {}, frame: { buffer: new ArrayBuffer(bytes) } });
  go(0, 8);
  expect(await movement.next("drawn")).toMatchObject({ frames: 1 });
  go(1, 16);
  expect((await movement.next("done")).buffer.byteLength).toBe(8);
});
