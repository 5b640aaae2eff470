import { createSimulation } from "fourstroke";
import { checkDeterminism } from "fourstroke/testing";
import { expect, test } from "vitest";
import { makeRock } from "../../../demo/asteroids/rules/targets.ts";
import asteroids from "../../../demo/asteroids/world.ts";
import { seedOr } from "../make.ts";

/** A game whose ship has lost its first shield, and is alone with one far, still rock. */
function play() {
  const game = createSimulation(asteroids, { seed: seedOr(1) });
  const { world } = game;
  game.send("play");
  world.clear("rock");
  const far = world.spawn("rock", { x: 60, y: 60, radius: 14 });
  game.step(200);
  return { game, world, state: world.state, ship: world.state.ship, far };
}

function stillRock(world, place, size) {
  makeRock(world, place, size);
  return Object.assign(world.all("rock").at(-1), { vx: 0, vy: 0 });
}

function tapFire(game) {
  game.setInput({ fire: true });
  game.setInput({ fire: false });
}

test("rocks drift behind the title, and Play begins wave one with three ships", () => {
  const game = createSimulation(asteroids);
  game.step(60);
  expect(game.world.state.phase).toBe("title");
  expect(game.world.count("ship")).toBe(0);
  game.send("play");
  expect(game.world.state).toMatchObject({ phase: "playing", wave: 1, lives: 3, score: 0 });
  expect(game.world.count("rock")).toBe(4);
});

test.each([
  [2, 20, [1, 1]],
  [1, 50, [0, 0]],
  [0, 100, []],
])("a shot rock of size %i scores %i and leaves %j", (size, score, pieces) => {
  const { game, world, state, ship } = play();
  stillRock(world, { x: ship.x, y: ship.y - 200 }, size);
  tapFire(game);
  game.step(25);
  expect(state.score).toBe(score);
  expect(
    world
      .all("rock")
      .slice(1)
      .map((rock) => rock.size),
  ).toEqual(pieces);
});

test("the last rock brings a larger wave, and each 10,000 points a ship", () => {
  const { game, world, state, ship, far } = play();
  state.score = 9950;
  far.teleport(ship.x, ship.y - 100);
  tapFire(game);
  game.step(120);
  expect(state).toMatchObject({ wave: 2, lives: 4, score: 10_050 });
  expect(world.count("rock")).toBe(5);
});

test("each wreck costs a ship, and the third ends the game", () => {
  const { game, world, state } = play();
  for (const lives of [2, 1, 0]) {
    stillRock(world, state.ship, 0);
    game.step(2);
    expect(state).toMatchObject({ phase: "playing", lives, ship: undefined });
    game.step(290);
  }
  expect(state.phase).toBe("over");
  game.send("play");
  expect(state).toMatchObject({ lives: 3, score: 0, best: 300 });
});

test("a shield lets the ship ram a rock, and the other gift triples its shots", () => {
  const { game, world, state, ship } = play();
  for (const shields of [true, false]) world.spawn("gift", { x: ship.x, y: ship.y, shields });
  game.step(2);
  const rock = stillRock(world, ship, 0);
  tapFire(game);
  game.step();
  expect([rock.alive, ship.alive, state.lives]).toEqual([false, true, 3]);
  game.step(60);
  tapFire(game);
  game.step();
  expect(world.count("shot")).toBe(3);
});

test("a saucer comes, and fires", () => {
  const { game, world } = play();
  let bolts = 0;
  game.on("bolt", () => bolts++);
  game.step(1250);
  expect([world.count("saucer"), bolts]).toEqual([1, 1]);
});

test("the rules are deterministic", () => {
  checkDeterminism(asteroids, {
    seed: seedOr(0),
    steps: 1500,
    play(game, step) {
      if (step === 0) game.send("play");
      game.setInput({ turn: 0.4, fire: true, thrust: step % 120 < 30 });
    },
  });
});
