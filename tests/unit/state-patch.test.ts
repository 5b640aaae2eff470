import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sameData } from "../../src/data/compare.ts";
import { copyData } from "../../src/data/copy.ts";
import { freezeData } from "../../src/data/guard.ts";
import { applyPatch, diff } from "../../src/protocol/state-patch.ts";
import { runs } from "./make.ts";
import { buildData, doubled, recipes } from "./random-data.ts";

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, -0, 1, Number.NaN, "", "a", true, null, undefined),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("a", "b", "length", "value", "toString"), tie("data")),
    fc.uint8Array({ minLength: 2, maxLength: 3, max: 1 }),
    fc.float32Array({ minLength: 2, maxLength: 2 }),
  ),
}));

test("a patch turns any data into any other, and leaves the old as it was", () => {
  fc.assert(
    fc.property(data, data, (old, live) => {
      const before = copyData(old, "old");
      const patch = diff(old, live);
      expect(patch === undefined).toBe(sameData(old, live));
      expect(sameData(patch ? applyPatch(old, structuredClone(patch)) : old, live)).toBe(true);
      expect(sameData(old, before)).toBe(true);
    }),
    runs(5000),
  );
});

test("one change in a large state makes a small patch, and the rest keeps its identity", () => {
  const old = { fog: new Uint8Array(100_000), log: Array.from({ length: 1000 }, (_, i) => ({ i })), shop: { gold: 1 } };
  const live = copyData(old, "state");
  live.fog[500] = 1;
  live.log.push({ i: -1 });
  const patch = diff(old, live);
  expect(JSON.stringify(patch).length).toBeLessThan(200);
  const next = applyPatch(old, patch);
  expect(next).toEqual(live);
  expect(next.shop).toBe(old.shop);
});

test("what is not plain data is refused by its path", () => {
  expect(() => diff({ a: { b: 1 } }, { a: { b: new Map() } })).toThrow("state.a.b is a Map");
  const loop = { a: {} };
  loop.a = loop;
  expect(() => diff({ a: { a: 1 } }, loop)).toThrow("contains itself");
});

test("a patch carries holes and odd keys, and says when there is no change", () => {
  fc.assert(
    fc.property(recipes, recipes, (first, second) => {
      // The same beginning gives data that is partly the same.
      const [old, live] = [buildData(first), buildData([...first.slice(0, 12), ...second])];
      const next = applyPatch(old, structuredClone(diff(old, live) ?? { parts: [], length: 3 }));
      expect(isDeepStrictEqual(structuredClone(next), structuredClone(live))).toBe(true);
      expect(diff(next, live)).toBeUndefined();
    }),
    runs(200),
  );
});

test("a part that has very many places is compared, sent and patched once", () => {
  const core = [1];
  const live = doubled(50, undefined, core);
  const old = freezeData(applyPatch(0, structuredClone(diff(0, live))));
  expect(diff(old, live) === undefined).toBe(true);
  core[0] = 2;
  const next = freezeData(applyPatch(old, structuredClone(diff(old, live))));
  expect([sameData(next, live), sameData(next, old)]).toEqual([true, false]);
});
