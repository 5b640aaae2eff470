import { describe, expect, test } from "vitest";
import { make } from "../make.ts";

const kinds = {
  ball: { radius: 10 },
  crate: { width: 4, height: 4 },
  dart: {
    points: [
      [1, 0],
      [0, 1],
      [0, 0],
    ],
  },
  dot: {},
};

describe.each([
  ["ball", "width", "It is a circle: set its radius"],
  ["ball", "height", "It is a circle: set its radius"],
  ["dart", "width", "It is a polygon: set its radius"],
  ["crate", "radius", "It is a box: set its width and height"],
])("a %s has no %s", (kind, size, advice) => {
  test("to set from outside, which leaves it as it was", () => {
    const { sim, world } = make({ kinds });
    const object = world.spawn(kind);
    const hash = sim.hash();
    expect(() => (object[size] = 40)).toThrow(advice);
    expect(() => world.spawn(kind, { [size]: 40 })).toThrow(advice);
    expect(() => sim.spawn(kind, { [size]: 40 })).toThrow(advice);
    expect(() => sim.set(object.id, { [size]: 40 })).toThrow(advice);
    expect([object[size], sim.hash()]).toEqual([0, hash]);
  });

  test.each([{ update: (object) => (object[size] += 40) }, { updateAll: (columns) => (columns[size][0] = 40) }])(
    "to set in a rule",
    (rules) => {
      const { sim } = make({ kinds }, { kinds: { [kind]: rules } });
      sim.spawn(kind);
      expect(() => sim.step()).toThrow(advice);
    },
  );
});

describe("an object whose kind has no shape", () => {
  const misfits = [
    [{ width: 40 }, "has no height"],
    [{ height: 40 }, "has no width"],
    [{ width: 4, height: 4, radius: 2 }, "is a box was given a radius"],
  ] as const;
  const updating = (values) =>
    make({ kinds }, { kinds: { dot: { update: (dot) => void Object.assign(dot, values) } } });

  test.each(misfits)("cannot be spawned or set to %j", (values, message) => {
    const { sim, world } = make({ kinds });
    const id = sim.spawn("dot");
    expect(() => world.spawn("dot", values)).toThrow(message);
    expect(() => sim.spawn("dot", values)).toThrow(message);
    expect(() => sim.set(id, values)).toThrow(message);
    sim.step();
    expect([world.count(), sim.get(id).width]).toEqual([1, 0]);
  });

  test.each(misfits)("cannot be left at %j by a rule, which is blamed", (values, message) => {
    const { sim } = updating(values);
    sim.spawn("dot");
    const error = { kind: "dot", rule: "update", step: 1, message: expect.stringContaining(message) };
    expect(() => sim.step()).toThrow(expect.objectContaining(error));
    expect(() => make({ kinds }, { start: (world) => void Object.assign(world.spawn("dot"), values) })).toThrow(
      message,
    );
  });

  test.each([
    [{}, { width: 40, height: 20 }],
    [{}, { height: 0, width: 40 }],
    [{}, { radius: 5 }],
    [{ width: 4, height: 4 }, { width: 9 }],
    [{ width: 4, height: 0 }, { height: 9 }],
    [
      { width: 4, height: 4 },
      { radius: 5, width: 0, height: 0 },
    ],
  ])("goes from %j to %j, field by field or at once", (from, to) => {
    const { sim } = updating(to);
    const ids = [sim.spawn("dot", from), sim.spawn("dot", from)];
    sim.set(ids[1], to);
    sim.step(2);
    expect(ids.map((id) => sim.get(id))).toMatchObject([to, to]);
  });
});
