import fc from "fast-check";
import { expect, test } from "vitest";
import { make, runs } from "../make.ts";

const SIDE = 300;
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius;
const somewhere = (world) => ({ x: world.random(SIDE), y: world.random(SIDE) });

/** Spawns, destroys, nudges, teleports and sets going some objects of a kind, now and then a great many. */
function change(world, kind, topSpeed = 150) {
  for (let left = world.random(world.random() < 0.05 ? 300 : 6); left >= 1; left--) {
    const all = world.all(kind);
    const [object, choice] = [all[Math.floor(world.random(all.length))], world.random()];
    if (choice < 0.35) world.spawn(kind, somewhere(world));
    else if (choice < 0.7) object.destroy();
    else if (choice < 0.8) Object.assign(object, { vx: world.random(-topSpeed, topSpeed), spin: 1 });
    else if (choice < 0.9) object.x += world.random(-2, 2);
    else object.teleport(world.random(SIDE), world.random(SIDE));
  }
}

test("a few movers touch and find just the right ones of many static bodies that come, go and move", () => {
  let touches = 0;
  const check = (seed) => {
    let told = [];
    const { sim, world } = make(
      { size: [SIDE, SIDE], kinds: { coin: { radius: 3, static: true }, ball: { radius: 12, edges: "bounce" } } },
      {
        start(world) {
          for (let i = 0; i < 600; i++) world.spawn("coin", somewhere(world));
          // One that began across the border would be lifted in so fast that it is swept, and touch more on its way.
          const inside = () => world.random(12, SIDE - 12);
          for (let i = 0; i < 5; i++) world.spawn("ball", { x: inside(), y: inside(), vx: 200, vy: 150 });
        },
        kinds: { ball: { touching: { coin: (ball, coin) => told.push([ball.id, coin.id]) } } },
      },
      { seed },
    );
    const expected = () =>
      world
        .all("ball")
        .flatMap((ball) => world.all("coin").flatMap((coin) => (gap(ball, coin) < 0 ? [[ball.id, coin.id]] : [])));
    for (let step = 0; step < 80; step++) {
      change(world, "coin");
      told = [];
      sim.step();
      expect(told.sort()).toEqual(expected().sort());
      touches += told.length;
      if (step % 4 > 0) continue;
      change(world, "coin");
      const area = { ...somewhere(world), radius: 40 };
      const inside = world.all("coin").filter((coin) => gap(coin, area) <= 0);
      expect(world.within("coin", area, area.radius).map(({ id }) => id)).toEqual(inside.map(({ id }) => id));
    }
  };
  fc.assert(fc.property(fc.integer(), check), runs(12));
  expect(touches).toBeGreaterThan(10_000);
});

test("walls that come and go block as they do in a world that was just loaded", () => {
  const open = (seed) =>
    make(
      {
        size: [SIDE, SIDE],
        kinds: {
          wall: { width: 6, height: 6, static: true },
          ball: { radius: 2, edges: "bounce", solid: ["wall"], restitution: 1 },
        },
      },
      {
        start(world) {
          for (let i = 0; i < 600; i++) world.spawn("wall", somewhere(world));
          for (let i = 0; i < 40; i++) world.spawn("ball", { ...somewhere(world), vx: 40 * i, vy: 150 });
        },
        update: (world) => change(world, "wall", 600),
      },
      { seed },
    ).sim;
  const check = (seed) => {
    const [steady, fresh] = [open(seed), open(0)];
    for (let step = 0; step < 60; step++) {
      fresh.load(steady.save());
      for (const sim of [steady, fresh]) sim.step();
      expect(fresh.hash(), `step ${step}`).toBe(steady.hash());
    }
  };
  fc.assert(fc.property(fc.integer(), check), runs(6));
});

test("a ray whose length overflows leaves later searches as they were", () => {
  const { world } = make({ kinds: { coin: { radius: 3 } } });
  const coin = world.spawn("coin", { x: 10 });
  world.raycast("coin", { x: -1e200, y: 0 }, { x: 1e200, y: 0 });
  expect(world.nearest("coin", { x: 0, y: 0 })).toBe(coin);
  expect(world.raycast("coin", { x: 0, y: 0 }, { x: 50, y: 0 })?.object).toBe(coin);
});

test("a body that moves far after an older one has died is found once, and so is its neighbour", () => {
  const { sim, world } = make({ kinds: { coin: { radius: 3, static: true } } });
  const [first, second, third] = [10, 20, 30].map((x) => world.spawn("coin", { x }));
  const found = () => world.within("coin", { x: 0, y: 0 }, 200).map(({ id }) => id);
  sim.step();
  expect(found()).toEqual([first.id, second.id, third.id]);
  first.destroy();
  sim.step();
  third.x = 150;
  expect(found()).toEqual([second.id, third.id]);
});
