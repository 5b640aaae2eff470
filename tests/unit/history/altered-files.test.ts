import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { createSimulation, ReplayError } from "fourstroke";
import { describe, expect, test } from "vitest";
import { readFile, writeFile } from "../../../src/saves/file-format.ts";
import { runs, seedOr } from "../make.ts";
import { playYard, yardWorld } from "./fixtures/yard.ts";
import { withBody } from "./fuzz/alter.ts";

const played = playYard();
const originals = { save: played.save(), replay: played.exportReplay() };

/** The file with the value at a path replaced. `value` may be a function of the content. */
function altered(type, path, value) {
  const content = readFile(type, originals[type]);
  const keys = path.split(".");
  const holder = keys.slice(0, -1).reduce((part, key) => part[key], content);
  holder[keys.at(-1)] = typeof value === "function" ? value(content) : value;
  return writeFile(type, content);
}

function expectRefusal(method, bytes, reason) {
  const sim = createSimulation(yardWorld, { history: 1 });
  sim.step(5);
  const [hash, timeline, [ball]] = [sim.hash(), sim.timeline, sim.world.all("ball")];
  expect(() => sim[method](bytes)).toThrow(reason);
  expect([sim.hash(), sim.timeline, ball.alive]).toEqual([hash, timeline, true]);
}

describe("a file that was altered, and has a valid checksum, is refused with the reason", () => {
  test.each([
    ["state.name", [1, 2], "state.name as another type"],
    ["state.log", {}, "state.log as another type"],
    ["state.rings", Number.NaN, "state.rings"],
    ["input.waiting.1.fire", 0.5, "input.fire"],
    ["objects.ball.own.bag.0", 5, "ball.bag"],
    ["objects.ball.own.hits", Infinity, "ball.hits"],
    ["objects.flag.builtIn.id.0", 1, "two of them have the same id"],
    ["spawned.ball.builtIn.id", 1, "the ids are not in the order"],
    ["objects.crate.builtIn.parent", 3, "they make a cycle"],
    ["objects.crate.builtIn.alive", 0, "a living object has a dead parent"],
    ["objects.crate.count", 3e6, "no value for each of 3000000 objects"],
    ["camera.bounds", [], "camera's bounds"],
    ["camera.zoom", 0, "camera's zoom"],
    ["posts.due.0", -1e9, "a timer was due long ago"],
    ["objects.ball.builtIn.born", -1e9, "a timer was due long ago"],
    ["posts.ids.1", 1, "the ids are not in the order of posting"],
    ["posts.payloads.0", null, "messages"],
    ["contacts.0", null, "contacts"],
    ["tiles.floor.rows", 4e6, "floor: its size and its tiles disagree"],
    ["shared", null, "shared data"],
    ["random", "abcd", "random generator"],
    ["stepCount", 2 ** 53 - 1, "count of steps"],
  ])("a save with %s = %o", (path, value, reason) => {
    expectRefusal("load", altered("save", `world.${path}`, value), reason);
  });

  test("a save with a step rate that no game has", () => {
    expectRefusal("load", altered("save", "game.stepRate", 2 ** 31), "step rate");
  });

  const last = `entries.${readFile("replay", originals.replay).entries.length - 1}`;
  test.each([
    [`${last}.change`, { type: "explode" }, /wrong at step 40.*Unknown action "explode"/],
    [`${last}.change`, { type: "command", name: "drop", payload: { x: "far" } }, /wrong at step 40.*drop.x/],
    [`${last}.change`, { type: "input", values: { jump: true } }, /wrong at step 40.*"jump"/],
    [`${last}.change`, { type: "spawn", kind: "dragon" }, /wrong at step 40.*"dragon"/],
    [`${last}.change`, { type: "spawn", kind: "ball", values: { mass: -1 } }, /wrong at step 40.*ball.mass/],
    [`${last}.change`, { type: "set", id: 1, values: { x: Number.NaN } }, /wrong at step 40.*No kind takes/],
    [`${last}.change`, { type: "destroy", id: "all" }, /wrong at step 40.*An id/],
    [`${last}.change`, { type: "edit", world: {} }, /wrong at step 40.*state/],
    [`${last}.step`, 39, "the steps are not in order"],
    ["entries.1.change", { type: "edit", world: readFile("save", originals.save).world }, "count of steps"],
    ["entries.1.change", { type: "set", id: 1, values: { hits: 1 } }, ReplayError],
    ["hashes.0", [40, 5], "hashes"],
    ["origin", Number.NaN, "beginning"],
    ["engine", "old", "revision of the engine"],
  ])("a replay with %s changed (%#)", (path, value, reason) => {
    expectRefusal("playReplay", altered("replay", path, value), reason);
  });

  test("arrays that announce gigabytes, one inside the other", () => {
    const body = new Uint8Array(1_000_000).map((_, i) => [0xdd, 0, 0x0f, 0, 0][i % 5]);
    expectRefusal("load", withBody(originals.save, body), "cannot be decoded");
  });
});

test("an entry that is for the wrong kind of object is a divergence, at its step", () => {
  const sim = createSimulation(yardWorld);
  const at = readFile("replay", originals.replay).entries.findIndex(({ change }) => change.type === "set");
  sim.playReplay(altered("replay", `entries.${at}.change.values`, { hits: 1 }));
  expect(() => sim.step(40)).toThrow(expect.objectContaining({ constructor: ReplayError, step: 21 }));
});

test("what was set on an object that is gone does not spoil a replay", () => {
  const sim = playYard();
  expect(sim.set(999, { nonsense: 1 })).toBe(false);
  const other = createSimulation(yardWorld);
  other.playReplay(sim.exportReplay());
  other.step(40);
  expect(other.hash()).toBe(sim.hash());
});

test("a file that was altered at random is refused with a reason, or gives a world that runs and saves again", () => {
  const path = (name) => fileURLToPath(new URL(name, import.meta.url));
  const { numRuns } = runs(500);
  const script = [path("../../setup/run-typescript.js"), path("fuzz/main.ts"), String(numRuns), String(seedOr(0))];
  // The caps catch a hang or a huge allocation. The last line of stderr then names the file.
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--max-old-space-size=400", ...script], {
    encoding: "utf8",
    timeout: 120_000 + 100 * numRuns,
    maxBuffer: Infinity,
  });
  expect(status, stderr.slice(-3000)).toBe(0);
  const { outcomes, faults, peakBytes } = JSON.parse(stdout);
  expect(faults).toEqual([]);
  expect(peakBytes).toBeLessThan(800e6);
  for (const outcome of ["refused", "ran", "diverged"]) expect(outcomes[outcome], outcome).toBeGreaterThan(0);
}, 0);
