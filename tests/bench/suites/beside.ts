// The scenes that run in Node, with the working tree's engine beside that of a commit.

import { type ChildProcess, fork } from "node:child_process";
import { figure } from "../report.ts";
import { percentile } from "../samples.ts";
import { type WideScene, wideScenes } from "../scenes/wide.ts";
import type { Scene } from "./scene.ts";

/** A process keeps the luck that it had with the compiler, so each engine gets several. */
const ROUNDS = 3;
const TURNS = 6;
const TURN_MS = 30;
const WARM_UP_MS = 400;
/** The most that a scene may slow. */
const TOLERANCE = 1.1;

/** The headline scenes that are not wide ones too. */
const headlines: Record<string, WideScene> = {
  "two-bodies": { world: "twoBodies", size: 2, timed: "step" },
  "swarm-1k": { world: "swarm", size: 1000, timed: "step" },
  "bounce-1k": { world: "bounce", size: 1000, timed: "step" },
  history: { world: "swarm", size: 1000, timed: "step", history: 60 },
  sprites: { world: "sprites", size: 100_000, timed: "step" },
};

function answerOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    child.removeAllListeners("exit").once("exit", () => reject(new Error("Its process ended")));
    child.once("message", resolve);
  });
}

/** For each turn, the milliseconds that an action took in each script. All run the same steps of the scene. */
async function timeRound(scripts: string[], scene: WideScene, warmUpMs: number): Promise<number[][]> {
  const children = scripts.map((script) => fork(script, [JSON.stringify(scene)]));
  let times = 1;
  async function takeTurn() {
    const took: number[] = [];
    for (const child of children) {
      child.send(times);
      took.push(await answerOf(child));
    }
    return took;
  }
  try {
    await Promise.all(children.map(answerOf));
    for (let spent = 0; spent < warmUpMs; ) {
      const slowest = Math.max(...(await takeTurn()));
      spent += slowest;
      if (slowest < TURN_MS) times *= 2;
    }
    const turns: number[][] = [];
    while (turns.length < TURNS) turns.push((await takeTurn()).map((ms) => ms / times));
    return turns;
  } finally {
    for (const child of children) child.kill();
  }
}

function sceneBeside(commit: string, name: string, scene: WideScene): Scene {
  return {
    name,
    async run(lab, quick) {
      const scripts = [await lab.bundle("turns-entry"), await lab.bundle("turns-entry", commit)];
      const turns: number[][] = [];
      for (let round = 0; round < (quick ? 1 : ROUNDS); round++)
        turns.push(...(await timeRound(scripts, scene, quick ? WARM_UP_MS / 4 : WARM_UP_MS)));
      const over = (figureOf: (turn: number[]) => number, share = 0.5) => percentile(turns.map(figureOf), share);
      const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => over(([ours, theirs]) => theirs / ours, share));
      return [
        {
          name: `${name}, ${figure(scene.size)}`,
          unit: `ms/${scene.timed}`,
          ours: { median: over(([ours]) => ours) },
          peer: { name: commit, median: over(([, theirs]) => theirs), ratio },
          target: { text: `${figure(1 / TOLERANCE)}x or better`, met: ratio >= 1 / TOLERANCE },
          note: `half of the turns ${figure(low)}x to ${figure(high)}x`,
        },
      ];
    },
  };
}

export function scenesBeside(commit: string): Scene[] {
  const wide = Object.entries(wideScenes).filter(([, { timed }]) => timed !== "frame");
  return [
    ...[...Object.entries(headlines), ...wide].map(([name, scene]) => sceneBeside(commit, name, scene)),
    ...wide.map(([name, scene]) => sceneBeside(commit, `${name}-x10`, { ...scene, size: scene.size * 10 })),
  ];
}
