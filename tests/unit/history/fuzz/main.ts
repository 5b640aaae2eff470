// Opens altered saves and replays, in a process of its own so that its time and memory can be capped.
// Usage: node tests/setup/run-typescript.js tests/unit/history/fuzz/main.ts <count> [first seed]
// It prints each case to stderr before it tries it, each fault there too, and a report as JSON to stdout.
import assert from "node:assert";
import { readFileSync, writeSync } from "node:fs";
import { createSimulation, describeReplay, ReplayError } from "fourstroke";
import { Random } from "../../../../src/math/random.ts";
import { playYard, yardWorld } from "../fixtures/yard.ts";
import { alterBytes, alterContent, type FileType } from "./alter.ts";

/** What JavaScript says when the engine has tripped over something, where it should have given a reason. */
const RAW =
  /Cannot (read|set|convert|destructure|use|assign|add|create)|is not (a function|iterable|a constructor)|Invalid (typed )?array|out of bounds|call stack|allocation/;
/** The limits that a world meets just the same when a rule gives it such numbers. */
const STATED_LIMIT = /must be a finite number.*not (-?Infinity|NaN)|has overflowed|More than \d+ messages/;

function originals(): [FileType, Uint8Array][] {
  const stored = (name: string): Uint8Array => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  const [fresh, loaded] = [playYard(), playYard()];
  loaded.load(fresh.save());
  return [
    ["save", fresh.save()],
    ["save", stored("format-1-yard.save")],
    ["replay", fresh.exportReplay()],
    ["replay", playYard(loaded).exportReplay()],
    ["replay", stored("format-1-yard.replay")],
  ];
}

/** Runs what was opened, and saves it again. */
function run(sim, type: FileType): string {
  try {
    if (type === "replay") {
      const { first, last } = sim.timeline;
      sim.step(last - first);
      sim.seek(first + 1);
      sim.seek(last);
    }
    sim.step(20);
    const again = createSimulation(yardWorld);
    again.load(sim.save());
    assert.equal(again.hash(), sim.hash());
    return "ran";
  } catch (error) {
    assert.doesNotMatch(error.message, RAW);
    if (type === "replay" && error instanceof ReplayError) return "diverged";
    assert.match(error.message, STATED_LIMIT);
    return "met a limit";
  }
}

function open(type: FileType, bytes: Uint8Array): string {
  const sim = createSimulation(yardWorld, { history: 1 });
  sim.step(2);
  const [hash, timeline, [ball]] = [sim.hash(), sim.timeline, sim.world.all("ball")];
  try {
    if (type === "replay") describeReplay(bytes);
    sim[type === "save" ? "load" : "playReplay"](bytes);
  } catch (error) {
    assert.doesNotMatch(error.message, RAW);
    assert.match(error.message, /^The (file|save|replay) /);
    assert.deepEqual([sim.hash(), sim.timeline, ball.alive], [hash, timeline, true]);
    return "refused";
  }
  return run(sim, type);
}

const [count, firstSeed = 0] = process.argv.slice(2).map(Number);
const files = originals();
const outcomes: Record<string, number> = {};
const faults: string[] = [];
console.warn = () => {};
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const [type, original] = files[seed % files.length];
  const [bytes, change] = (seed % 3 ? alterContent : alterBytes)(new Random(seed), type, original);
  const name = `seed ${seed}, ${type}: ${change.slice(0, 300)}`;
  writeSync(2, `${name}\n`);
  try {
    const outcome = open(type, bytes);
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  } catch (error) {
    faults.push(`${name} -> ${typeof error.actual === "string" ? error.actual : error.message}`);
    writeSync(2, `FAULT ${faults.at(-1)}\n`);
  }
}
console.log(JSON.stringify({ outcomes, faults, peakBytes: 1024 * process.resourceUsage().maxRSS }));
