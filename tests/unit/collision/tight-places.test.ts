import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { make, runs } from "../make.ts";
import { between, body, distance, KINDS, outline, shrunk } from "./reference.ts";

test.each(["stop", "bounce"].flatMap((edges) => [0, 600, 30_000].map((vy) => [edges, vy])))(
  "a ball with edges: %s wedges in too narrow a gap between the border and a wall, from %i units a second",
  (edges, vy) => {
    const { sim, world } = make({
      size: [200, 900],
      gravity: [0, 900],
      kinds: {
        ball: { radius: 10, x: 10, y: 20, edges, solid: ["wall"] },
        wall: { x: 68, y: 110, width: 100, height: 20, static: true },
      },
    });
    const [ball] = [world.spawn("ball", { vy }), world.spawn("wall")];
    for (let i = 0; i < 200; i++) {
      sim.step();
      expect(ball.y).toBeLessThan(94 + 1e-4);
      expect(ball.x).toBeGreaterThanOrEqual(10);
    }
    expect(ball.y).toBeCloseTo(94, 1);
  },
);

describe("a press that comes down on a body on the floor", () => {
  const FLOORS = { "a box": { solid: ["floor"] }, tiles: { solid: ["map"] }, "the border": { edges: "stop" } };

  /** The floor is at y = 100, and the press covers the body's last 3 units. */
  function pressed(floor, vy, shape = { width: 16, height: 16 }, rules = {}) {
    const { solid = [], edges } = FLOORS[floor];
    const { sim, world } = make(
      {
        size: [200, 100],
        gravity: [0, 900],
        tilemaps: { map: { tileSize: 10, y: 100, rows: ["#".repeat(20)] } },
        kinds: {
          hero: { ...shape, x: 50, y: 92, edges, solid: [...solid, "press", "hero"] },
          floor: { x: 100, y: 101, width: 200, height: 2, static: true },
          press: { x: 75, y: 20, width: 40, height: 60, static: true, vy },
        },
      },
      { kinds: { hero: rules } },
    );
    const [hero, press] = ["hero", "press", "floor"].map((kind) => world.spawn(kind));
    return { sim, world, hero, press };
  }

  test.each(Object.keys(FLOORS).flatMap((floor) => [30, 400, 1500].map((speed) => [floor, speed])))(
    "leaves it in its place on %s, and crushed for just as long as they overlap, at %i units a second",
    (floor, speed) => {
      let depth = 0;
      const touching = { press: (_hero, _press, _world, contact) => (depth = contact.depth) };
      const { sim, hero, press } = pressed(floor, speed, undefined, { touching });
      while (press.y < 170) {
        const { crushed } = hero;
        sim.step();
        expect([hero.x, hero.y]).toEqual([50, expect.closeTo(92, 5)]);
        const overlap = Math.min(press.y + 30 - 84, 100 - (press.y - 30));
        if (Math.abs(overlap) > 1e-3) expect(hero.crushed).toBe(overlap > 0);
        if (crushed && press.y < 92) expect(depth).toBeCloseTo(overlap, 4);
      }
    },
  );

  test("leaves it there when it stops, and lets it walk out but not jump", () => {
    const { sim, hero, press } = pressed("a box", 60);
    sim.step(44);
    press.vy = 0;
    hero.vy = -300;
    sim.step(20);
    expect([hero.x, hero.y, hero.crushed, hero.ground.kind]).toEqual([50, expect.closeTo(92), true, "floor"]);
    hero.vx = -60;
    sim.step(5);
    expect([hero.x, hero.crushed]).toEqual([45, false]);
  });

  test("lets go of one that is teleported away, and holds one that is saved and loaded", () => {
    const { sim, world, hero } = pressed("a box", 60);
    sim.step(44);
    const saved = sim.save();
    hero.teleport(75, -30);
    sim.step();
    expect(hero.crushed).toBe(false);
    sim.load(saved);
    sim.step(10);
    expect(world.all("hero")[0]).toMatchObject({ x: 50, crushed: true });
  });

  test("crushes the top of a stack, and leaves all in their places", () => {
    const { sim, world, hero, press } = pressed("tiles", 60);
    const top = world.spawn("hero", { y: 76 });
    sim.step(28);
    expect([top.x, top.y, top.crushed]).toEqual([50, expect.closeTo(76, 4), true]);
    expect([hero.x, hero.y, hero.crushed, press.y]).toEqual([50, expect.closeTo(92, 4), false, 48]);
  });

  test("squeezes out a ball that it only catches by the side", () => {
    const { sim, hero } = pressed("a box", 60, { radius: 8 });
    for (let i = 0; i < 60; i++) {
      sim.step();
      expect(hero.crushed).toBe(false);
    }
    expect(hero.x).toBeLessThan(47.001);
  });
});

test("a lift crushes its rider against the ceiling, and holds it there", () => {
  const { sim, world } = make({
    gravity: [0, 900],
    kinds: {
      hero: { width: 10, height: 10, solid: ["lift", "roof"] },
      lift: { y: 25, width: 12, height: 40, vy: -60, static: true, carries: true },
      roof: { y: -20, width: 99, height: 10, static: true },
    },
  });
  const [hero] = ["hero", "lift", "roof"].map((kind) => world.spawn(kind));
  sim.step(30);
  expect([hero.x, hero.y, hero.crushed]).toEqual([0, expect.closeTo(-10, 5), true]);
});

test("a piston pushes a row of crates along, and crushes none while they have room", () => {
  const { sim, world } = make({
    kinds: {
      crate: { width: 16, height: 16, solid: ["crate", "piston", "wall"] },
      piston: { x: -20, width: 20, height: 20, vx: 120, static: true },
      wall: { x: 209, width: 2, height: 99, static: true },
    },
  });
  const [piston] = ["piston", "wall"].map((kind) => world.spawn(kind));
  const crates = [0, 20, 37, 60, 76].map((x) => world.spawn("crate", { x }));
  sim.step(68);
  expect(crates.map(({ x, crushed }) => [x - piston.x, crushed])).toEqual(
    crates.map((_, i) => [expect.closeTo(18 + 16 * i, 3), false]),
  );
  sim.step(6);
  expect(crates.map(({ x, y, crushed }) => [x, y, crushed])).toEqual(
    crates.map((_, i) => [expect.closeTo(136 + 16 * i, 3), 0, i === 0]),
  );
});

test("no body that spins ends a step inside a floor or a corridor, at any step rate", () => {
  const check = (kind, size, spin, stepRate, ground, vx, headroom) => {
    const shape = kind === "box" ? { width: 2 * size, height: size } : { radius: size };
    const { sim, world } = make({
      stepRate,
      gravity: [0, 900],
      tilemaps: { map: { tileSize: 8, x: -400, rows: ["#".repeat(100), "#".repeat(100)] } },
      kinds: {
        body: { ...KINDS[kind], ...shape, y: -0.75 * size, spin, vx, solid: [ground, "roof"] },
        slab: { y: 8, width: 800, height: 16, static: true },
        roof: { y: -headroom * size - 0.1, width: 800, height: 0.2, static: true },
      },
    });
    const [body, slab] = ["body", "slab", "roof"].map((name) => world.spawn(name));
    const floor = outline({ ...slab.toJSON(), kind: "box" });
    for (let step = 0; step < 2 * stepRate; step++) {
      sim.step();
      const core = shrunk(outline({ ...body.toJSON(), kind }), 0.9999);
      if (distance(core, floor) < 0) expect.fail(`In the floor in step ${step}`);
      if (core.corners.some(([, y]) => y > 0 || y < -headroom * size))
        expect.fail(`Out of the corridor in step ${step}`);
    }
    // With room to turn, it never stops turning.
    if (headroom > 3) expect(body.angle).toBeCloseTo(2 * spin, 6);
  };
  fc.assert(
    fc.property(
      fc.constantFrom("polygon", "box"),
      fc.oneof(fc.constant(7), between(2, 20)),
      between(-25, 25),
      fc.constantFrom(20, 30, 60),
      fc.constantFrom("map", "slab"),
      fc.oneof(fc.constant(0), between(-100, 100)),
      fc.constantFrom(1.4, 100),
      check,
    ),
    runs(100),
  );
});

test.each([{ solid: ["map"] }, { report: [] }])("too many pairs of object and tile are refused: %j", (options) => {
  const { sim, world } = make(
    {
      tilemaps: { map: { tileSize: 1, rows: new Array(100).fill("#".repeat(100)) } },
      kinds: { cloud: { x: 50, y: 50, width: 100, height: 100, ...options } },
    },
    { kinds: { cloud: { touching: { map() {} } } } },
  );
  for (let i = 0; i < 1200; i++) world.spawn("cloud");
  expect(() => sim.step()).toThrow(/More than 8000000 pairs of an object and a tile/);
});

test("no wall that moves or turns takes a body into a still wall, or out of its room", () => {
  const names = Object.keys(KINDS);
  let crushed = 0;
  const check = (bodies, movers, gravity, mutual) => {
    const solid = ["map", "side", ...names.map((name) => `moving ${name}`), ...(mutual ? names : [])];
    const { sim, world } = make({
      size: [1000, 1000],
      gravity: [0, gravity],
      tilemaps: { map: { tileSize: 10, y: 100, rows: ["#".repeat(12)] } },
      kinds: {
        side: { x: 100.25, y: 50, width: 0.5, height: 200, static: true },
        ...Object.fromEntries(
          names.flatMap((name) => [
            [name, { ...KINDS[name], edges: "stop", solid }],
            [`moving ${name}`, { ...KINDS[name], static: true }],
          ]),
        ),
      },
    });
    world.spawn("side");
    const objects = bodies.map(({ kind, values }) =>
      world.spawn(kind, { ...values, x: values.x + 50, y: values.y + 50 }),
    );
    const walls = movers.map(([{ kind, values }, vx, vy, spin]) =>
      world.spawn(`moving ${kind}`, { ...values, x: 50, y: 50, vx, vy, spin }),
    );
    for (let step = 0; step < 90; step++) {
      for (const wall of step % 30 === 15 ? walls : []) Object.assign(wall, { vx: -wall.vx, vy: -wall.vy });
      sim.step();
      for (const object of objects) {
        const { corners, radius } = outline(object);
        crushed += object.crushed;
        if (corners.flat().some((at) => at < radius - 1e-4 || at > 100 - radius + 1e-4))
          expect.fail(`${object.kind} ${object.id} is in a wall in step ${step}`);
      }
    }
  };
  const mover = fc.tuple(body(0, 40), between(-400, 400), between(-400, 400), fc.constantFrom(0, 0, 3));
  fc.assert(
    fc.property(
      fc.array(body(35, 8), { minLength: 1, maxLength: 8, size: "max" }),
      fc.array(mover, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(0, 900),
      fc.boolean(),
      check,
    ),
    runs(60),
  );
  expect(crushed).toBeGreaterThan(100);
});
