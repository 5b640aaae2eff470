import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { make, runs } from "../make.ts";
import { between, body, distance, KINDS, outline, shrunk } from "./reference.ts";

const SHAPES = { box: { width: 16, height: 16 }, circle: { radius: 8 } };
/** What ends a row at x = 0. */
const ENDS = {
  "a wall": { solid: ["wall"] },
  tiles: { solid: ["map"] },
  "the border": { edges: "stop" },
};

/** A hero who walks left at `speed`, behind a row of crates, towards an end at x = 0. */
function row({ shape = "box", end = "a wall", speed, xs, masses = [], spawnOrder = (list) => list }) {
  const { solid = [], edges } = ENDS[end];
  const kind = { ...SHAPES[shape], y: 50, edges, solid: ["hero", "crate", ...solid] };
  const { sim, world } = make(
    {
      size: [1e6, 100],
      tilemaps: { map: { tileSize: 100, x: -100, rows: ["#"] } },
      kinds: { crate: kind, hero: kind, wall: { x: -1, y: 50, width: 2, height: 100, static: true } },
    },
    { kinds: { hero: { update: (hero) => (hero.vx = -speed) } } },
  );
  world.spawn("wall");
  const bodies = [];
  for (const i of spawnOrder([...xs.keys()]))
    bodies[i] = world.spawn(i === xs.length - 1 ? "hero" : "crate", { x: xs[i], mass: masses[i] ?? 1 });
  const deepest = () => Math.max(8 - bodies[0].x, ...bodies.slice(1).map(({ x }, i) => 16 - (x - bodies[i].x)));
  return { sim, bodies, deepest };
}

describe.each(Object.keys(SHAPES))("a hero who pushes a row of %ss", (shape) => {
  test.each(Object.keys(ENDS).flatMap((end) => [60, 120, 300].map((speed) => [end, speed])))(
    "stays out of a crate that lies against %s, at %i units a second",
    (end, speed) => {
      const { sim, bodies, deepest } = row({ shape, end, speed, xs: [8, 40] });
      for (let i = 0; i < 60; i++) {
        sim.step();
        expect(deepest()).toBeLessThan(1e-4);
      }
      expect(bodies.map(({ x, vx }) => [x, vx])).toEqual([8, 24].map((x) => [expect.closeTo(x), expect.closeTo(0)]));
    },
  );

  test.each([3, 40, 1000])("packs %i of them against a wall, in their order", (count) => {
    const xs = Array.from({ length: count + 1 }, (_, i) => 12 + 16.01 * i);
    const { sim, bodies, deepest } = row({ shape, speed: 300 + 10 * count, xs });
    for (let i = 0; i < 40; i++) {
      sim.step();
      expect(deepest()).toBeLessThan(0.1);
    }
    expect(bodies.at(-1).x).toBeCloseTo(8 + 16 * count, 2);
  });

  test("keeps them in order, whatever their gaps, masses and ages and the hero's speed", () => {
    const crate = fc.record({ gap: fc.oneof(fc.constant(0), between(0, 9)), mass: fc.constantFrom(1, 1, 0.01, 500) });
    const check = (crates, speed, end, ages) => {
      let x = -8;
      const { sim, bodies, deepest } = row({
        shape,
        end,
        speed,
        xs: crates.map(({ gap }) => (x += 16 + gap)),
        masses: crates.map(({ mass }) => mass),
        spawnOrder: (list) => list.sort((a, b) => ages[a] - ages[b]),
      });
      for (let i = 0; i < 40; i++) {
        sim.step();
        // A circle's slight push on one that it was not touching is passed on a step later.
        if (!(deepest() < (shape === "box" ? 1e-3 : 4))) expect.fail(`${deepest()} deep in step ${i}`);
      }
      expect(bodies.filter(({ y }) => y !== 50)).toEqual([]);
    };
    fc.assert(
      fc.property(
        fc.array(crate, { minLength: 2, maxLength: 30, size: "max" }),
        fc.constantFrom(30, 300, 1200, 20_000),
        fc.constantFrom(...Object.keys(ENDS)),
        fc.array(fc.nat(), { minLength: 30, maxLength: 30 }),
        check,
      ),
      runs(60),
    );
  });
});

test("a fast box shares its momentum with all of the row that it runs into", () => {
  const { sim, world } = make({ kinds: { box: { width: 8, height: 8, solid: ["box"] } } });
  const boxes = [{ x: -1, vx: 1200 }, { x: 8 }, { x: 16 }].map((values) => world.spawn("box", values));
  sim.step();
  const mean = (19 + 8 + 16) / 3;
  expect(boxes.map(({ x }) => x)).toEqual([mean - 8, mean, mean + 8].map((x) => expect.closeTo(x, 6)));
  expect(boxes.map(({ vx }) => vx)).toEqual([400, 400, 400].map((vx) => expect.closeTo(vx, 6)));
});

test("a row is pushed by a rule that sets positions, and a heavy crate in it barely moves", () => {
  const pushedBy = (mass) => {
    const { sim, world } = make({ kinds: { box: { ...SHAPES.box, solid: ["box"] } } });
    const [last, , , hero] = [48, 32, 16, 0].map((x) => world.spawn("box", { x, mass: x === 48 ? mass : 1 }));
    for (let i = 0; i < 10; i++) {
      hero.x += 4;
      sim.step();
    }
    return [hero.x, last.x - 48];
  };
  expect(pushedBy(1)).toEqual([expect.closeTo(10, 4), expect.closeTo(10, 4)]);
  expect(pushedBy(1e9)).toEqual([expect.closeTo(0, 4), expect.closeTo(0, 4)]);
});

test("a shot stops at a body that lies against a wall, and does not touch the wall", () => {
  const touched = [];
  const note = (_shot, other, _world, { x }) => touched.push([other.kind, x]);
  const { sim, world } = make(
    {
      kinds: {
        shot: { radius: 1, vx: 9000, solid: ["orc", "wall"] },
        orc: { radius: 8, x: 90, solid: ["shot", "wall"] },
        wall: { x: 100, width: 4, height: 99, static: true },
      },
    },
    { kinds: { shot: { touch: { orc: note, wall: note } } } },
  );
  const [shot, orc] = ["shot", "orc", "wall"].map((kind) => world.spawn(kind));
  sim.step(3);
  expect([shot.x, orc.x]).toEqual([expect.closeTo(81), expect.closeTo(90)]);
  expect(touched).toEqual([["orc", expect.closeTo(81)]]);
});

test("a tower of crates keeps its height, in whatever order they were spawned", () => {
  const { sim, world } = make({
    size: [99, 1000],
    gravity: [0, 900],
    kinds: { crate: { ...SHAPES.box, x: 50, edges: "stop", solid: ["crate"] } },
  });
  const floors = Array.from({ length: 30 }, (_, i) => (i * 7) % 30);
  const crates = floors.map((floor) => world.spawn("crate", { y: 980 - 20 * floor }));
  sim.step(120);
  expect(crates.map(({ y }) => y)).toEqual(floors.map((floor) => expect.closeTo(992 - 16 * floor, 3)));
  expect(crates.filter(({ vy, ground }) => Math.abs(vy) > 1e-3 || !ground)).toEqual([]);
});

test("a row is pushed up a slope, and a barrel into a corner", () => {
  const solid = ["box", "barrel", "wall"];
  const { sim, world } = make({
    gravity: [0, 300],
    kinds: { box: { ...SHAPES.box, solid }, barrel: { radius: 8, gravityScale: 0, solid }, wall: { static: true } },
  });
  world.spawn("wall", { y: 10, width: 900, height: 4 });
  world.spawn("wall", { x: 200, y: -25, width: 300, height: 4, angle: -0.25 });
  world.spawn("wall", { x: -300, width: 4, height: 900 });
  const boxes = [0, 16, 32, 48].map((x) => world.spawn("box", { x }));
  const [hero, barrel] = [-40, -20].map((y) => world.spawn("barrel", { x: -270 - y, y }));
  barrel.teleport(-290, 0);
  hero.teleport(-260, -30);
  for (let i = 0; i < 120; i++) {
    boxes[0].vx = 200;
    Object.assign(hero, { vx: -200, vy: 200 });
    sim.step();
    for (let j = 1; j < 4; j++) expect(boxes[j].x - boxes[j - 1].x).toBeGreaterThan(15.9);
    expect(Math.hypot(hero.x - barrel.x, hero.y - barrel.y)).toBeGreaterThan(15.9);
  }
  expect(boxes[0].y).toBeLessThan(-10);
});

test("solids of any shape that press on each other never pass through each other, nor end inside a still wall", () => {
  const names = Object.keys(KINDS);
  let pressed = 0;
  const check = (bodies, furniture, speed, gravity, spin, edges) => {
    const solid = [...names, "map", ...names.map((name) => `fixed ${name}`)];
    const drive = (object, world) => {
      if (object.id % 3 > 0)
        Object.assign(object, { vx: speed * Math.sign(80 - object.x), vy: world.random(-speed, speed) });
    };
    const { sim, world } = make(
      {
        size: [160, 160],
        gravity: [0, gravity],
        tilemaps: { map: { tileSize: 8, y: 136, rows: ["#.................##", "#".repeat(20)] } },
        kinds: Object.fromEntries(
          names.flatMap((name) => [
            [name, { ...KINDS[name], solid, edges }],
            [`fixed ${name}`, { ...KINDS[name], static: true }],
          ]),
        ),
      },
      { kinds: Object.fromEntries(names.map((name) => [name, { update: drive }])) },
    );
    const place = (values) => ({ ...values, x: values.x + 80, y: values.y + 70 });
    world.spawn(`fixed ${furniture.kind}`, place(furniture.values));
    const walls = [
      outline({ ...place(furniture.values), kind: furniture.kind }),
      outline({ kind: "box", x: 80, y: 148, width: 160, height: 8, angle: 0 }),
    ];
    const objects = [];
    for (const { kind, values } of bodies) {
      const shape = outline({ ...place(values), kind });
      if ([...walls, ...objects.map(outline)].every((other) => distance(shape, other) > 0))
        objects.push(world.spawn(kind, { ...place(values), mass: 1 + (objects.length % 4) ** 3, spin }));
    }
    for (let step = 0; step < 40; step++) {
      sim.step();
      const shapes = objects.map(outline);
      for (const [i, object] of objects.entries()) {
        const core = shrunk(shapes[i], 0.999);
        if (walls.some((wall) => distance(core, wall) < 0)) expect.fail(`${object.id} is in a wall in step ${step}`);
        if (core.corners.flat().some((at) => at < core.radius || at > 160 - core.radius))
          expect.fail(`${object.id} is beyond the border in step ${step}`);
        // A sweep follows position and not rotation, so a turn may still take one body into another.
        for (let j = 0; j < i && spin === 0; j++) {
          pressed += distance(shapes[i], shapes[j]) < 1e-4;
          if (distance(shrunk(shapes[i], 0.3), shrunk(shapes[j], 0.3)) < 0)
            expect.fail(`${object.id} is through ${objects[j].id} in step ${step}`);
        }
      }
    }
  };
  fc.assert(
    fc.property(
      fc.array(body(50, 9), { minLength: 2, maxLength: 30, size: "max" }),
      body(30, 20),
      fc.constantFrom(60, 400, 3000),
      fc.constantFrom(0, 900),
      fc.constantFrom(0, 0, 7),
      fc.constantFrom("stop", "bounce"),
      check,
    ),
    runs(30),
  );
  expect(pressed).toBeGreaterThan(1000);
});

test("no circle of a pressed crowd gets half way into another, and a load changes nothing", () => {
  let deepest = 0;
  const check = (seed, gravity, speed, restitution) => {
    const press = (ball) => gravity || Object.assign(ball, { vx: speed * Math.sign(60 - ball.x), vy: speed });
    const open = () =>
      make(
        {
          size: [120, 160],
          gravity: [0, gravity],
          kinds: {
            ball: { radius: 6, edges: "stop", restitution, solid: ["ball", "ramp"] },
            ramp: { x: 60, y: 150, width: 60, height: 8, angle: 0.3, static: true },
          },
        },
        { kinds: { ball: { update: press } } },
        { seed },
      );
    const [{ sim, world }, { sim: twin }] = [open(), open()];
    world.spawn("ramp");
    const balls = Array.from({ length: 56 }, (_, i) =>
      world.spawn("ball", {
        x: 10 + (i % 7) * 16,
        y: 10 + Math.floor(i / 7) * 16,
        radius: world.random(2, 7),
        mass: 1 + (i % 3) * 20,
      }),
    );
    for (let step = 0; step < 80; step++) {
      if (step === 60) twin.load(sim.save());
      sim.step();
      const circles = balls.map(({ x, y, radius }) => ({ x, y, radius }));
      for (const [i, a] of circles.entries())
        for (const b of circles.slice(i + 1))
          deepest = Math.max(deepest, 1 - Math.hypot(a.x - b.x, a.y - b.y) / (a.radius + b.radius));
    }
    twin.step(20);
    expect(twin.hash()).toBe(sim.hash());
    expect(deepest).toBeLessThan(0.5001);
  };
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0, 900), fc.constantFrom(60, 300, 1500), fc.constantFrom(0, 0.7), check),
    runs(20),
  );
  expect(deepest).toBeGreaterThan(0.45);
});

test("a heap of 300 circles on one point spreads out", () => {
  const { sim, world } = make({ kinds: { orc: { radius: 4, solid: ["orc"] } } });
  const orcs = Array.from({ length: 300 }, () => world.spawn("orc"));
  sim.step(240);
  expect(
    Math.min(
      ...orcs.map((orc) => Math.hypot(...["x", "y"].map((axis) => world.nearest("orc", orc)[axis] - orc[axis]))),
    ),
  ).toBeGreaterThan(6);
});
