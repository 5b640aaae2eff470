// Mixes random speeds, pauses, rewinds, saves, resizes and blocked threads in Chromium. It fails if an event is lost,
// doubled or out of order, if a round's replay ends on another hash in Node, or if memory grows.
//
//   npm run soak -- [--seconds 600] [--seed 1] [--no-isolation]

import { equal, ok } from "node:assert/strict";
import { parseArgs } from "node:util";
import { createSimulation } from "../../src/index.ts";
import world from "../messages/world.ts";
import { buildSite } from "../setup/built-site.ts";
import { launch } from "../setup/launch.ts";

const ROUND_SECONDS = 5;
/** Compiled code and tables that have grown account for this much, and a leak soon passes it. */
const GROWTH_BYTES = 3e6;

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "600" },
    seed: { type: "string", default: "1" },
    "no-isolation": { type: "boolean" },
  },
});
const [seconds, seed] = [Number(values.seconds), Number(values.seed)];
ok(seconds > 0 && Number.isInteger(seed), "--seconds takes a number above 0, and --seed a whole number.");

/** The bytes that the page and its workers hold after a collection. */
async function memoryOf(page, session) {
  let bytes = 0;
  for (const client of [session, ...page.workers().map((worker) => worker.client)]) {
    await client.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await client.send("Runtime.getHeapUsage");
    bytes += usedSize + backingStorageSize;
  }
  return bytes;
}

function hashOfReplay({ replay, stepCount }) {
  const simulation = createSimulation(world);
  simulation.playReplay(Uint8Array.from(replay));
  simulation.step(stepCount - simulation.world.stepCount);
  return simulation.hash();
}

const site = await buildSite("tests/soak", ["page.ts"]);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  const uncaught = [];
  page.on("pageerror", (error) => uncaught.push(String(error)));
  await page.goto(`${site.urls[values["no-isolation"] ? "plain" : "isolated"]}blank.html`);
  await page.evaluate(`import("/page.js").then((module) => (window.fixture = module).begin(${seed}))`);
  const session = await page.createCDPSession();
  const memory = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end; ) {
    const round = await page.evaluate(`fixture.round(${ROUND_SECONDS})`);
    equal([...round.faults, ...uncaught].join("\n"), "");
    equal(hashOfReplay(round), round.hash, "The replay ended on another hash.");
    memory.push(await memoryOf(page, session));
    const { acts, events, stats } = round;
    const megabytes = (memory.at(-1) / 1e6).toFixed(1);
    console.log(`${acts} acts, ${stats.steps} steps, ${stats.frames} frames, ${events} events, ${megabytes} MB`);
  }
  const third = Math.ceil(memory.length / 3);
  const growth = Math.min(...memory.slice(-third)) - Math.max(...memory.slice(0, third));
  ok(growth < GROWTH_BYTES, `Memory grew by ${(growth / 1e6).toFixed(1)} MB.`);
  console.log(`Clean after ${seconds} s with seed ${seed}.`);
} finally {
  await browser.close();
  await site.close();
}
