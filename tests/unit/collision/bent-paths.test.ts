import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { make, runs } from "../make.ts";
import { between } from "./reference.ts";

/** What stops a shot at x = 52. */
const BARRIERS = {
  "a wall": { solid: ["wall"] },
  "a moving wall": { solid: ["wall"], wall: { vy: 60 } },
  tiles: { solid: ["map"] },
  "the border": { edges: "stop" },
};

/** Fires a shot at (6,000, 6,000) units a second from (10, 10), for one step. Positions are told from there. */
function fire({ wall, ...shot }, orcs, rules = {}) {
  const log = [];
  const note = (_shot, other, _world, { x, y }) => log.push([other.name ?? "wall", x - 10, y - 10]);
  const { sim, world } = make(
    {
      size: [62, 900],
      tilemaps: { map: { tileSize: 300, x: 62, rows: ["#"] } },
      kinds: {
        shot: { radius: 2, x: 10, y: 10, vx: 6000, vy: 6000, ...shot },
        orc: { radius: 3, fields: { name: "" } },
        wall: { x: 67, width: 10, height: 900, static: true, ...wall },
      },
    },
    { kinds: { shot: { touch: { orc: note, ...(shot.solid && { [shot.solid[0]]: note }), ...rules } } } },
  );
  for (const [x, y] of orcs) world.spawn("orc", { x: x + 10, y: y + 10, name: `${x} ${y}` });
  world.spawn("wall");
  world.spawn("shot");
  sim.step();
  return log;
}

describe.each(Object.keys(BARRIERS))("a shot that meets %s within a step", (barrier) => {
  test("touches what lay on its bent path, in order, and is told where", () => {
    const first = expect.closeTo(30 - 5 / Math.SQRT2, 5);
    const orcs = [
      [50, 80],
      [25, 50],
      [30, 30],
      [80, 80],
    ];
    expect(fire(BARRIERS[barrier], orcs)).toEqual([
      ["30 30", first, first],
      ...(barrier === "the border" ? [] : [["wall", expect.closeTo(50, 5), expect.closeTo(50, 5)]]),
      ["50 80", expect.closeTo(50, 5), expect.closeTo(75, 5)],
    ]);
  });
});

test("a shot that a wall's handler destroys hits nothing after that wall", () => {
  const orcs = [
    [50, 80],
    [30, 30],
  ];
  expect(fire(BARRIERS["a wall"], orcs, { wall: (shot) => shot.destroy() }).map(([name]) => name)).toEqual(["30 30"]);
});

test("a shot that glances off another solid touches what lies on its new path", () => {
  const touched = [];
  const { sim, world } = make(
    {
      kinds: {
        shot: { radius: 1, vx: 6000, solid: ["rock"] },
        rock: { width: 200, height: 2, x: 50, y: Math.SQRT2 * 2, angle: Math.PI / 4, mass: 1e9, solid: ["shot"] },
        coin: { radius: 1 },
      },
    },
    { kinds: { shot: { touch: { coin: (_, { x, y }) => touched.push([x, y]) } } } },
  );
  world.spawn("rock", { angle: -Math.PI / 4 });
  const coins = [
    [25, 0],
    [60, -10],
    [80, 0],
    [37, -12],
  ];
  for (const [x, y] of coins) world.spawn("coin", { x, y });
  world.spawn("shot");
  sim.step();
  expect(touched).toEqual(coins.slice(0, 2));
});

test("fast bodies touch just what slow ones do, among walls, tiles and edges and on crossing paths", () => {
  let [touches, bent] = [0, 0];
  const point = fc.record({ x: between(10, 190), y: between(10, 190) });
  const check = (shots, coins, walls, edges) => {
    /** The touches when the move is made in so many steps, with coins that are this much larger. */
    const play = (steps, margin) => {
      const seen = new Set();
      const note = (shot, other) => seen.add(`${shot.id} ${other.id ?? `${other.column},${other.row}`}`);
      const { sim, world } = make(
        {
          size: [200, 200],
          tilemaps: { gems: { tileSize: 40, rows: ["", ".#", "", "...#"] } },
          kinds: {
            shot: { radius: 2, edges, solid: ["wall"] },
            coin: { radius: 6 + margin },
            wall: { width: 2000, height: 2, static: true },
          },
        },
        { kinds: { shot: { touching: { coin: note, gems: note, shot: note } } } },
      );
      // Walls that lean on the right-hand border, so that a body turns at most by a slant and never into a wedge.
      for (const angle of walls) world.spawn("wall", { x: 230, y: 100, angle: Math.PI / 2 + angle });
      for (const coin of coins) world.spawn("coin", coin);
      const bodies = shots.map(([{ x, y }, to]) =>
        world.spawn("shot", { x: x / 2, y, vx: (to.x * 60) / steps, vy: ((to.y - 100) * 120) / steps }),
      );
      sim.step(steps);
      return { seen, ends: bodies.map(({ x, y }) => [x, y]) };
    };
    const [fast, near, sure] = [play(1, 0), play(800, 0.3), play(800, -0.3)];
    // Only the same path can be asked for the same touches.
    fc.pre(fast.ends.every(([x, y], i) => Math.hypot(x - sure.ends[i][0], y - sure.ends[i][1]) < 1e-3));
    const coinOnly = (name) => !name.includes(",") && Number(name.split(" ")[1]) <= walls.length + coins.length;
    expect([...sure.seen].filter((name) => !fast.seen.has(name))).toEqual([]);
    expect([...fast.seen].filter((name) => coinOnly(name) && !near.seen.has(name))).toEqual([]);
    touches += fast.seen.size;
    bent += fast.ends.filter(([x], i) => Math.abs(x - shots[i][0].x / 2 - shots[i][1].x) > 1).length;
  };
  fc.assert(
    fc.property(
      fc.array(fc.tuple(point, point), { minLength: 1, maxLength: 4 }),
      fc.array(point, { minLength: 30, maxLength: 30 }),
      fc.array(between(-0.7, 0.7), { maxLength: 1 }),
      fc.constantFrom("stop", undefined),
      check,
    ),
    runs(40),
  );
  expect(touches).toBeGreaterThan(100);
  expect(bent).toBeGreaterThan(5);
});
