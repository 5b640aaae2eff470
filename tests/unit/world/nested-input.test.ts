import fc from "fast-check";
import { expect, test } from "vitest";
import { make, runs } from "../make.ts";

function watching(input) {
  const seen = [];
  const update = (world) => void seen.push(structuredClone(world.input));
  const queries = { a: (_, world) => world.input.pad.a };
  return { ...make({ kinds: {}, input, queries: { a: {} } }, { update, queries }), seen };
}

test.each([
  [{ a: false }, { a: true }],
  [{ stick: { x: 0 } }, { stick: { x: -1 } }],
  [
    [false, false],
    [false, true],
  ],
  [new Uint8Array(2), Uint8Array.of(0, 1)],
  [[], ["jump"]],
  [null, { x: 0 }],
  ["", "jump"],
])("each tap from %j to %j is seen by one step, also after a load", (rest, down) => {
  const { sim, seen } = watching({ pad: rest });
  for (const pad of [down, rest, down, rest]) sim.setInput({ pad });
  sim.step();
  sim.load(sim.save());
  sim.step(3);
  expect(seen.map(({ pad }) => pad)).toEqual([down, down, rest, rest]);
});

test("buttons inside a control are seen in the same steps as whole controls", () => {
  const buttons = fc.record({ a: fc.boolean(), b: fc.boolean() });
  fc.assert(
    fc.property(fc.array(fc.option(buttons, { freq: 3 }), { maxLength: 30 }), (script) => {
      const flat = watching({ a: false, b: false });
      const nested = watching({ pad: { a: false, b: false } });
      for (const pad of [...script, null, null]) {
        if (pad) [flat.sim.setInput({ ...pad }), nested.sim.setInput({ pad: { ...pad } })];
        else [flat.sim.step(), nested.sim.step()];
      }
      expect(nested.seen.map(({ pad }) => pad)).toEqual(flat.seen);
    }),
    runs(50),
  );
});

test("a glide inside a control takes one step, and a click sees where it was made", () => {
  const { sim, seen } = watching({ pad: { x: 1, down: false } });
  for (const [x, down] of [
    [2, false],
    [3, false],
    [3, true],
    [-4, true],
    [5, false],
    [6, false],
  ])
    sim.setInput({ pad: { x, down } });
  sim.step(4);
  expect([seen[0].pad, seen[3].pad]).toEqual([
    { x: 3, down: true },
    { x: 6, down: false },
  ]);
});

test("a query reads inside a control, and no one can write there", () => {
  const { sim, world } = watching({ pad: { a: false } });
  expect(sim.ask("a")).toBe(false);
  sim.setInput({ pad: { a: true } });
  sim.step();
  expect(sim.ask("a")).toBe(true);
  expect(() => Object.assign(world.input.pad, { a: false })).toThrow(TypeError);
});
