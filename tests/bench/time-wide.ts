// Times one wide scene. A simulation and a game have the same methods, so one function serves both.

import { createSimulation } from "fourstroke";
import { check, type Spread, sleep, spreadOf } from "./samples.ts";
import { worlds } from "./scenes/catalogue.ts";
import type { WideScene } from "./scenes/wide.ts";

export interface WideResult extends Spread {
  /** For a step, how many pairs, searches, spawns or the like it dealt with. */
  work?: number;
}

const SEEKABLE_STEPS = 600;

/** Repeats an action for some time, and at least three times. One that returns a promise is awaited. */
async function timeFor(ms: number, action: (index: number) => unknown) {
  const samples: number[] = [];
  for (const end = performance.now() + ms; samples.length < 3 || performance.now() < end; ) {
    const began = performance.now();
    const result = action(samples.length);
    if (result instanceof Promise) await result;
    samples.push(performance.now() - began);
  }
  return samples;
}

export function openSimulation({ world, size }: WideScene, options: object) {
  return createSimulation(worlds[world](size), options);
}

/** Opens a scene, and gives the action that it times. `open` gives a simulation or a paused game. */
export async function prepare(scene: WideScene, open = openSimulation) {
  const options = { seed: 1, ...(scene.history && { history: scene.history }) };
  let subject = await open(scene, options);
  let heard = 0;
  if (scene.world === "events") subject.on("ping", () => heard++);
  if (scene.world === "largeState") subject.watch?.(() => heard++);
  await subject.step(scene.timed === "seek" ? SEEKABLE_STEPS : 10);

  const saved = scene.timed === "load" && (await subject.save());
  const action: (index: number) => unknown = {
    step: () => subject.step(1),
    save: () => subject.save(),
    load: () => subject.load(saved),
    hash: () => subject.hash(),
    seek: (index) => subject.seek((index * 367 + 100) % SEEKABLE_STEPS),
    async start() {
      await subject.stop?.();
      subject = await open(scene, options);
      await subject.step(1);
    },
  }[scene.timed];
  return { subject, action, workDone: () => (subject.world ?? subject).state.work, heard: () => heard };
}

/** Warms up for `ms`, and then measures for as long. */
export async function timeWide(scene: WideScene, ms: number, open = openSimulation): Promise<WideResult> {
  const { subject, action, workDone, heard } = await prepare(scene, open);
  if (scene.timed === "frame") return timeFrames(subject, ms);
  await timeFor(ms, action);
  if (scene.timed !== "step") return spreadOf(await timeFor(ms, action));
  const workBefore = workDone();
  const samples = await timeFor(ms, action);
  check(workDone() > workBefore, "the scene did no work");
  if (scene.world === "events") check(heard() === workDone(), `${heard()} of ${workDone()} events arrived`);
  return { ...spreadOf(samples), work: (workDone() - workBefore) / samples.length };
}

/** All that the threads do for one picture: a step with the writing of its frame, and then the drawing. */
async function timeFrames(game, ms: number) {
  const samples: number[] = [];
  for (const end = performance.now() + ms * 2; samples.length < 20 || performance.now() < end; ) {
    const [{ frames }, began] = [game.stats, performance.now()];
    await game.step(1);
    const stepMs = performance.now() - began;
    while (game.stats.frames === frames) await sleep(5);
    samples.push(stepMs + game.stats.drawMs);
  }
  return spreadOf(samples.slice(samples.length / 2));
}
