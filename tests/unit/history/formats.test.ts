// The fixtures stand for what players have stored. They are never written again: a new format adds files of its own.
import { readFileSync } from "node:fs";
import { ExtData } from "@msgpack/msgpack";
import { describe, expect, test } from "vitest";
import { unpack } from "../../../src/saves/packing.ts";
import { make } from "../make.ts";
import { hoard } from "./fixtures/hoard.ts";

const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const TITLE = `\ufeff${"a".repeat(300)}`;

test("a save of format 1 opens with its text, its payloads and what was shared", () => {
  const { sim, world } = make(hoard.definition, hoard.rules);
  sim.load(read("format-1-hoard.save"));
  expect([world.state.title, sim.hash()]).toEqual([TITLE, "924eb81bd4cc2456"]);
  sim.step(95);
  expect(world.state.log).toEqual([{ left: -90 }, { gem: 1 }]);
});

test("a replay of format 1 keeps what was shared in a world that was changed directly", () => {
  const { sim } = make(hoard.definition, hoard.rules);
  sim.playReplay(read("format-1-hoard.replay"));
  sim.step(100);
  expect([sim.hash(), sim.timeline.divergence]).toEqual(["f582f82715ccbe7f", undefined]);
});

test("a payload in a save of format 1 gains the keys of a later version's default", () => {
  const messages = { drop: { loot: { cursed: false } } };
  const { sim, world } = make({ ...hoard.definition, version: 2, messages }, { on: { drop: hoard.rules.on.drop } });
  sim.load(read("format-1-hoard.save"));
  sim.step(60);
  expect(world.state.log[1]).toEqual({ gem: 1, cursed: false });
});

test("a save of format 2 opens with every shape of data, and with the remainder of its timer", () => {
  const { sim, world } = make(hoard.definition, hoard.rules);
  sim.load(read("format-2.save"));
  const [order, view, bytes, sparse, bare, odd] = world.state.log;
  expect([sim.hash(), world.get(2).orders[0] === order]).toEqual(["2a087946ba284fee", true]);
  expect([view.buffer === bytes.buffer, [...view], Object.entries(sparse)]).toEqual([true, [2, 3, 4], [["2", -0]]]);
  expect([Object.getPrototypeOf(bare), bare.title, Object.keys(odd)]).toEqual([null, TITLE, ["\ud800"]]);
  sim.step(95);
  expect(world.state.rings).toBe(50);
});

test("a replay of format 2 plays to its end", () => {
  const { sim, world } = make(hoard.definition, hoard.rules);
  sim.playReplay(read("format-2.replay"));
  sim.step(sim.timeline.last);
  expect([world.state.rings, sim.hash()]).toEqual([1050, "4ad9617096e23dd1"]);
});

describe("packed data is refused where it holds", () => {
  const mark = (type, ...bytes) => new ExtData(type, Uint8Array.from(bytes));
  const reference = (number) => mark(67, number, 0, 0, 0);
  test.each([
    ["a reference to what holds it", [reference(0)], "a reference to nothing"],
    ["a chain of references", [[], ...Array.from({ length: 99 }, (_, i) => [reference(i)])], "nests too deep"],
    ["an endless array of holes", [mark(68), 2 ** 32 - 1], "a bad length"],
    ["an item beyond its array", [mark(68), 2, 5, "x"], "a bad length or index"],
    ["a key that sets the prototype", [mark(69), "__proto__", {}], "a bad key"],
    ["a view on no buffer", [mark(71), 1e9, 1, 0, 1], "a view on nothing"],
    ["a view beyond its buffer", [mark(71), mark(1, 0), 1, 0, 1e9], /length/],
  ])("%s", (_, packed, message) => {
    expect(() => unpack(packed)).toThrow(message);
  });
});
