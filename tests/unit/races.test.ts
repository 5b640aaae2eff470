// Shared memory on real threads. Each test also runs with its protection cut out, to show that it would notice.
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { MessageChannel, Worker } from "node:worker_threads";
import { build } from "vite";
import { describe, expect, test } from "vitest";
import { TickCounter } from "../../src/time/tick-counter.ts";

async function bundle(cut) {
  let cuts = 0;
  const transform = (code) => (cut && code.includes(cut[0]) && ++cuts ? code.replace(...cut) : undefined);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins: [{ name: "cut", enforce: "pre", transform }],
    build: {
      ssr: fileURLToPath(new URL("threads/roles.ts", import.meta.url)),
      write: false,
      rolldownOptions: { output: { format: "cjs" } },
    },
  });
  expect(cuts).toBe(cut ? 1 : 0);
  return output[0].code;
}

/** Runs a writer and a reader until the reader has seen `enough` whole things, or one torn. */
async function race(writer, reader, enough, cut?) {
  const code = await bundle(cut);
  const memory = TickCounter.allocate();
  const { port1, port2 } = new MessageChannel();
  const threads = [
    [writer, port1],
    [reader, port2],
  ].map(
    ([role, port]) =>
      new Worker(code, { eval: true, execArgv: [], workerData: { role, memory, port, enough }, transferList: [port] }),
  );
  try {
    return (await once(threads[1], "message"))[0];
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

describe("the tick counter", () => {
  test("is never read torn", async () => {
    expect(await race("writeCounter", "readCounter", 20_000)).toEqual({ whole: 20_000, torn: 0 });
  });

  test("is read torn without its sequence number", async () => {
    const cut = ["sequence & 1n || sequence !== Atomics.load(words, SEQUENCE)", "false"];
    expect((await race("writeCounter", "readCounter", 20_000, cut)).torn).toBe(1);
  });
});

describe("a frame", () => {
  test("is never drawn torn", async () => {
    expect(await race("writeFrames", "drawFrames", 1000)).toEqual({ whole: 1000, torn: 0 });
  });

  test('is drawn torn if movement does not wait for "done"', async () => {
    const cut = ["this.stale = this.cut = false;", "this.stale = this.cut = false; this.free.push(frame.buffer);"];
    expect((await race("writeFrames", "drawFrames", 1000, cut)).torn).toBe(1);
  });
});
