// Layouts that a broad phase tuned for an even crowd gets wrong. In each, the job grows in step with the count.

import { defineWorld, math } from "fourstroke";
import { scatter, sideFor } from "./circles.ts";
import { crowd } from "./headline.ts";

function tally(_object, _other, world) {
  world.state.work++;
}

/** Heaps of 100 circles, far apart, each drifting as one. */
export function clumps(count: number) {
  const width = sideFor(count) * 4;
  const centres = scatter(Math.ceil(count / 100), width);
  return crowd(count, {
    width,
    adjust({ x, y, radius }, index) {
      const centre = centres[Math.floor(index / 100)];
      return { x: centre.x + (x % 40), y: centre.y + (y % 40), vx: centre.vx / 100, vy: centre.vy / 100, radius };
    },
  });
}

/** Five circles, each a fifth of the world wide, among specks. */
export function giants(count: number) {
  const adjust = (circle, index) => ({ ...circle, radius: index < 5 ? sideFor(count) / 10 : circle.radius / 3 });
  return crowd(count, { adjust });
}

/** As many circles of each size from a speck to thirty times as wide. */
export function mixedSizes(count: number) {
  const adjust = (circle, index) => ({ ...circle, radius: 0.5 * 1.46 ** (index % 10) });
  return crowd(count, { width: 2 * sideFor(count), adjust });
}

/** Pairs that travel together, in a world a billion units wide. */
export function sparse(count: number) {
  const leaders = scatter(count, 1e9);
  return crowd(count, {
    width: 1e9,
    adjust: (_, index) => ({ ...leaders[index >> 1], x: leaders[index >> 1].x + (index & 1) }),
  });
}

export const row = (count: number) =>
  crowd(count, { width: count * 20, adjust: (circle) => ({ ...circle, y: 100, vy: 0 }) });

export const diagonal = (count: number) =>
  crowd(count, { width: count * 20, adjust: (circle) => ({ ...circle, y: circle.x, vy: circle.vx }) });

export function polygons(count: number) {
  const corner = (i): [number, number] => [3 * math.cos((i * math.TAU) / 5), 3 * math.sin((i * math.TAU) / 5)];
  return crowd(count, { points: [0, 1, 2, 3, 4].map(corner), adjust: (circle) => ({ ...circle, spin: 1 }) });
}

/** The swarm's circles, under other rules. */
function swarmWith(count: number, ball: object) {
  return defineWorld({
    size: [sideFor(count), sideFor(count)],
    state: { work: 0 },
    kinds: { ball: { radius: 3, edges: "bounce" } },
  }).rules({
    start(world) {
      for (const circle of scatter(count)) world.spawn("ball", circle);
    },
    kinds: { ball },
  });
}

/** `touch` and `leave`, which need each contact remembered. */
export const contactHistory = (count: number) => swarmWith(count, { touch: { ball: tally }, leave: { ball: tally } });

/** The swarm dealt into 50 kinds, each with a handler for all 50. */
export function manyKinds(count: number) {
  const names = Array.from({ length: 50 }, (_, index) => `kind${index}`);
  const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
  return defineWorld({
    size: [sideFor(count), sideFor(count)],
    state: { work: 0 },
    kinds: each({ radius: 3, edges: "bounce" }),
  }).rules({
    start(world) {
      for (const [index, circle] of scatter(count).entries()) world.spawn(names[index % 50], circle);
    },
    kinds: each({ touching: each(tally) }),
  });
}

/** Movers among static boxes, of which `lifts` move. `extra` is the values of one more box. */
function walled(count: number, movers: number, lifts = 0, extra?: object) {
  return defineWorld({
    size: [sideFor(count), sideFor(count)],
    state: { work: 0 },
    kinds: {
      wall: { width: 5, height: 5, static: true },
      ball: { radius: 3, edges: "bounce", solid: ["wall"], restitution: 1 },
    },
  }).rules({
    start(world) {
      for (const [index, circle] of scatter(count + movers).entries()) {
        if (index < movers) world.spawn("ball", circle);
        else world.spawn("wall", { x: circle.x, y: circle.y, vx: index < movers + lifts ? 5 : 0 });
      }
      if (extra) world.spawn("wall", extra);
    },
    kinds: { ball: { touching: { wall: tally } } },
  });
}

/** 100 movers among static boxes. The job is the same at every size. */
export const statics = (count: number) => walled(count, 100);

/** The same, where ten of the boxes move. */
export const lifts = (count: number) => walled(count, 100, 10);

/** Static boxes, a tenth as many movers, and far from them all one box 1,000 units square that moves. */
export const platform = (count: number, vx = 300) =>
  walled(count, count / 10, 0, { x: 2 * sideFor(count) + 1000, width: 1000, height: 1000, vx });

/** The same with the large box at rest, which should cost as much. */
export const stillPlatform = (count: number) => platform(count, 0);

/** 100 movers among static coins, which they take, and each of which comes back elsewhere. */
export function coins(count: number) {
  const side = sideFor(count);
  return defineWorld({
    size: [side, side],
    state: { work: 0 },
    kinds: { coin: { radius: 3, static: true }, ball: { radius: 3, edges: "bounce" } },
  }).rules({
    start(world) {
      for (const [index, circle] of scatter(count + 100, side).entries()) {
        if (index < 100) world.spawn("ball", circle);
        else world.spawn("coin", { x: circle.x, y: circle.y });
      }
    },
    kinds: {
      ball: {
        touch: {
          coin(_ball, coin, world) {
            coin.destroy();
            world.spawn("coin", { x: world.random(side), y: world.random(side) });
            world.state.work++;
          },
        },
      },
    },
  });
}

/** Solid bodies that press on each other, all steering for the middle. */
export function throng(count: number) {
  const side = sideFor(count) / 2.5;
  return defineWorld({
    size: [side, side],
    state: { work: 0 },
    kinds: { ball: { radius: 3, solid: ["ball"] } },
  }).rules({
    start(world) {
      for (const circle of scatter(count, side)) world.spawn("ball", circle);
    },
    kinds: {
      ball: {
        update(ball, world) {
          ball.vx = (side / 2 - ball.x) / side;
          ball.vy = (side / 2 - ball.y) / side;
          world.state.work++;
        },
      },
    },
  });
}

/** Bullets that cross 20 to 100 units in a step, and as many slow targets. */
export function bullets(count: number) {
  const side = sideFor(count) * 3;
  return defineWorld({
    size: [side, side],
    state: { work: 0 },
    kinds: { bullet: { radius: 1, edges: "bounce" }, target: { radius: 3, edges: "bounce" } },
  }).rules({
    start(world) {
      for (const [index, circle] of scatter(count * 2, side).entries()) {
        if (index % 2) world.spawn("target", circle);
        else world.spawn("bullet", { x: circle.x, y: circle.y, vx: circle.vx * 60, vy: circle.vy * 60 });
      }
    },
    kinds: { bullet: { touch: { target: tally } } },
  });
}

/** Boxes that hop along the floors of a tilemap with 500 tiles for each of them. */
export function tileWalkers(count: number) {
  const tiles = Math.round(Math.sqrt(count * 500));
  const rows = Array.from({ length: tiles }, (_, y) => (y % 8 === 7 ? "#######." : "........").repeat(tiles / 8));
  return defineWorld({
    size: [tiles * 16, tiles * 16],
    view: [800, 600],
    gravity: [0, 900],
    state: { work: 0 },
    tilemaps: { level: { tileSize: 16, rows } },
    kinds: { walker: { width: 10, height: 14, solid: ["level"], edges: "wrap" } },
  }).rules({
    start(world) {
      for (const { x, y, vx } of scatter(count, tiles * 16)) world.spawn("walker", { x, y: y - (y % 128) + 100, vx });
    },
    update(world) {
      world.tiles.level.set(Math.floor(world.random(world.tiles.level.columns)), 7, world.stepCount % 2);
      world.camera.x++;
    },
    kinds: {
      walker: {
        update(walker, world) {
          if (walker.ground && world.random() < 0.02) walker.vy = -300;
        },
        touching: { level: tally },
      },
    },
  });
}

/** Every object makes one search in every step. */
function searching(count: number, search: (object, world) => unknown) {
  return swarmWith(count, {
    update(ball, world) {
      if (search(ball, world)) world.state.work++;
    },
  });
}

export const nearest = (count: number) => searching(count, (ball, world) => world.nearest("ball", ball));
export const within = (count: number) => searching(count, (ball, world) => world.within("ball", ball, 20).length);
export const raycast = (count: number) =>
  searching(count, (ball, world) => world.raycast("ball", ball, { x: ball.x + ball.vx, y: ball.y + ball.vy }));

/** Every object searches its own kind, and is then set anywhere in the world. */
export function scattering(count: number) {
  const side = sideFor(count);
  return searching(count, (ball, world) => {
    const found = world.within("ball", ball, 20).length;
    ball.teleport(world.random(side), world.random(side));
    return found;
  });
}

/** The searches of `within`, from a rule that holds the arrays of positions. */
export function withinRaw(count: number) {
  return swarmWith(count, {
    updateAll({ x, y }, rows, world) {
      for (let i = 0; i < rows; i++) if (world.within("ball", { x: x[i], y: y[i] }, 20).length > 1) world.state.work++;
    },
  });
}
