import { describe, expect, test } from "vitest";
import { make } from "../make.ts";
import { workOf } from "./search-work.ts";

const total = ({ boxes, cells, links }) => boxes + cells + links;
const sideFor = (count) => 17 * Math.sqrt(count);
const anywhere = (world, side) => ({ x: world.random(side), y: world.random(side) });

/** The work of some steps, after as many again in which the index settles. */
function workOfSteps(sim, steps) {
  sim.step(steps);
  return total(workOf(() => sim.step(steps)));
}

describe.each([
  ["walls", { solid: ["wall"], restitution: 1 }, {}],
  ["scenery that is only touched", { report: ["wall"] }, {}],
  ["scenery that is searched", {}, { update: (ball, world) => world.within("wall", ball, 10) }],
])("movers among %s cost as much", (_name, ball, rules) => {
  const SIDE = sideFor(1000);
  function workWith(add) {
    const { sim, world } = make(
      {
        size: [SIDE, SIDE],
        kinds: { wall: { width: 5, height: 5, static: true }, ball: { radius: 3, edges: "bounce", ...ball } },
      },
      { kinds: { ball: rules } },
    );
    for (let i = 0; i < 1000; i++) world.spawn("wall", anywhere(world, SIDE));
    for (let i = 0; i < 300; i++) world.spawn("ball", { ...anywhere(world, SIDE), vx: 60, vy: 40 });
    add((values) => world.spawn("wall", { x: 5000, ...values }));
    return workOfSteps(sim, 5);
  }

  test.each([
    ["a large one moves far away", (wall) => wall({ width: 1000, height: 1000, vx: 300 })],
    ["a long one spins", (wall) => wall({ width: 2000, spin: 2 })],
    ["a small one is very fast", (wall) => wall({ vx: 1e6 })],
    ["one lies a billion units off", (wall) => wall({ x: 1e9, y: -1e9, vx: 1 })],
    [
      "thirty of all sizes move",
      (wall) => {
        for (let i = 0; i < 30; i++) wall({ x: 1e5, width: 1.3 ** i, height: 1.3 ** (30 - i), vx: 100 * i });
      },
    ],
  ])("when %s", (_what, add) => {
    expect(workWith(add)).toBeLessThan(1.1 * workWith(() => {}));
  });
});

describe("a crowd ten times as large takes about ten times the work", () => {
  const SEARCHES = {
    nearest: (dot, world) => world.nearest("dot", dot),
    within: (dot, world) => world.within("dot", dot, 20),
    raycast: (dot, world) => world.raycast("dot", dot, { x: dot.x + 900, y: dot.y + 700 }),
  };
  function growth(search, place, after = (_dot, _world, _side) => {}) {
    const [small, large] = [300, 3000].map((count) => {
      const side = sideFor(count);
      const update = (dot, world) => {
        search(dot, world);
        after(dot, world, side);
      };
      const { sim, world } = make({ kinds: { dot: {} } }, { kinds: { dot: { update } } });
      for (let i = 0; i < count; i++) world.spawn("dot", { radius: 4, ...anywhere(world, side), ...place(i, world) });
      return workOfSteps(sim, 1);
    });
    return large / small;
  }

  describe.each(Object.keys(SEARCHES))("where each searches by %s", (name) => {
    test.each([
      ["is set far away", (dot, world, side) => Object.assign(dot, anywhere(world, side))],
      ["teleports", (dot, world, side) => dot.teleport(world.random(side), world.random(side))],
      [
        "is replaced",
        (dot, world, side) => {
          dot.destroy();
          world.spawn("dot", { radius: 4, ...anywhere(world, side) });
        },
      ],
    ])("and then %s", (_what, after) => {
      expect(growth(SEARCHES[name], () => ({}), after)).toBeLessThan(16);
    });

    test.each([
      ["one is a billion units from the rest", (i) => (i === 0 ? { x: 1e9, y: 1e9 } : {})],
      ["sizes differ a thousandfold", (i) => ({ radius: i < 3 ? 50 : 5 / (1 + (i % 100)) + 7 * (i % 2) })],
    ])("and %s", (_what, place) => {
      expect(growth(SEARCHES[name], place)).toBeLessThan(16);
    });
  });

  test.each(["nearest", "within"])("where points of no size search by %s", (name) => {
    expect(growth(SEARCHES[name], () => ({ radius: 0 }))).toBeLessThan(16);
  });
});

test("scenery that a rule has set far away costs no more in later steps than scenery that teleported there", () => {
  const [set, teleported] = [Object.assign, (coin, { x, y }) => coin.teleport(x, y)].map((move) => {
    const { sim, world } = make(
      { kinds: { coin: { radius: 2, static: true, report: ["coin"] }, ball: { radius: 3, vx: 9, report: ["coin"] } } },
      {
        kinds: {
          coin: { update: (coin, w) => w.stepCount === 1 && coin.id % 9 === 0 && move(coin, anywhere(w, 400)) },
        },
      },
    );
    for (let i = 0; i < 550; i++) world.spawn(i < 500 ? "coin" : "ball", anywhere(world, 400));
    return workOfSteps(sim, 3);
  });
  expect(set).toBeLessThan(1.1 * teleported);
});
