import { start } from "fourstroke";

const CANVAS_STYLE = document.querySelector("canvas").style.cssText;

let game: Awaited<ReturnType<typeof start>>;
let line: BroadcastChannel;
const workers: Worker[] = [];
const log = { frames: [], events: [], progress: [], errors: [] };

/** Starts a paused game in place of the last. `setup` goes to the worker, and `options` to `start`. */
export async function open(options = {}, setup = {}) {
  game?.stop();
  line?.close();
  // A used canvas keeps its last picture, which a test could take for the new game's. It keeps a worker too.
  const canvas = Object.assign(document.createElement("canvas"), { style: CANVAS_STYLE });
  document.querySelector("canvas").replaceWith(canvas);
  for (const worker of workers.splice(0)) worker.terminate();
  for (const list of Object.values(log)) list.length = 0;
  const channel = crypto.randomUUID();
  line = new BroadcastChannel(channel);
  line.onmessage = ({ data }) => (data.frame ? log.frames.push(data.frame) : log.events.push(data.event));
  const name = JSON.stringify({ ...setup, channel });
  game = await start({
    canvas,
    worker() {
      workers.push(new Worker(new URL("./worker.ts", import.meta.url), /* @vite-ignore */ { type: "module", name }));
      return workers.at(-1);
    },
    paused: true,
    background: 0,
    onProgress: (progress) => log.progress.push(progress),
    onError: (error) => log.errors.push(error.message),
    ...options,
  });
}

export const invoke = (method, ...args) => game[method](...args);
export const read = (name) => log[name];
export const forgetFrames = () => log.frames.splice(0).length;
export const tellContext = (method) => line.postMessage(method);
export const save = async () => [...(await game.save())];
export const load = (bytes) => game.load(new Uint8Array(bytes));
