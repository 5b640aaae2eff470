import { start } from "fourstroke";

let game: Awaited<ReturnType<typeof start>>;

export async function open() {
  game = await start({
    canvas: document.querySelector("canvas"),
    worker: () => new Worker(new URL("./tide-worker.ts", import.meta.url), { type: "module" }),
    paused: true,
    background: 0,
    history: 5,
  });
}

export const invoke = (method, ...args) => game[method](...args);
