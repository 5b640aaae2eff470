import { createSimulation } from "fourstroke";
import { checkDeterminism } from "fourstroke/testing";
import { expect, test } from "vitest";
import { LEVELS } from "../../../demo/platformer/levels.ts";
import { TILE } from "../../../demo/platformer/rules/declaration.ts";
import platformer from "../../../demo/platformer/world.ts";
import { seedOr } from "../make.ts";
import { steer } from "./fox-player.ts";

function play(level = 0, options = {}) {
  const game = createSimulation(platformer, options);
  game.send("play", { level });
  game.step(10);
  return { game, world: game.world, state: game.world.state, fox: game.world.state.fox };
}

function jumpHeight(heldSteps) {
  const { game, fox } = play();
  const floor = fox.y;
  let top = floor;
  for (let i = 0; i < 60; i++) {
    game.setInput({ jump: i < heldSteps });
    game.step();
    top = Math.min(top, fox.y);
  }
  return floor - top;
}

test("a scripted player finishes the first level without a fall, and comes to the second", () => {
  const { game, world, state } = play();
  const stoodOn = new Set();
  while (state.level === 0 && world.time < 60) {
    game.setInput(steer(world));
    game.step();
    stoodOn.add(state.fox?.ground?.kind);
  }
  expect(state).toMatchObject({ level: 1, phase: "playing", falls: 0 });
  expect(state.coins).toBeGreaterThan(5);
  expect(stoodOn).toContain("lift");
});

test.each(LEVELS.map(({ name }, level) => [name, level] as const))(
  "a search finds a way through %s",
  (_name, level) => {
    const { game, world } = play(level);
    const open = [{ save: game.save(), promise: 0 }];
    const seen = new Set();
    for (let tries = 0; tries < 4000 && open.length > 0 && world.state.phase !== "finished"; tries++) {
      const { save } = open.sort((a, b) => a.promise - b.promise).pop();
      for (const input of [0, 1].flatMap((run) => [false, true].map((jump) => ({ run, jump })))) {
        game.load(save);
        game.setInput(input);
        game.step(12);
        const { fox, phase } = world.state;
        if (phase === "finished") break;
        if (!fox) continue;
        const lift = world.nearest("lift", fox, { maxDistance: 250 });
        const place = `${[fox.x / 16, fox.y / 16, fox.vy / 200, lift ? (lift.age % 4.5) * 2 : 0].map(Math.round)}${input.jump}`;
        if (!seen.has(place)) open.push({ save: game.save(), promise: fox.x - fox.y });
        seen.add(place);
      }
    }
    expect(world.state.phase).toBe("finished");
  },
);

test("a held jump clears three tiles, and a tap less than two", () => {
  expect(jumpHeight(60)).toBeGreaterThan(3 * TILE);
  expect(jumpHeight(1)).toBeLessThan(2 * TILE);
});

test("the fox jumps up through a ledge, lands on it and takes its coin", () => {
  const { game, fox, state } = play();
  fox.teleport(16.5 * TILE, 10 * TILE - 14);
  game.step(2);
  game.setInput({ jump: true });
  game.step(50);
  expect(fox.ground.kind).toBe("ledges");
  expect(fox.y + fox.height / 2).toBeCloseTo(7 * TILE, 1);
  expect(state.coins).toBe(1);
});

test.each([0, 1])("the first lift of level %i carries the fox for a whole round trip", (level) => {
  const { game, world, fox } = play(level);
  const [lift] = world.all("lift");
  fox.teleport(lift.x, lift.y - 40);
  game.step(30);
  const offset = fox.x - lift.x;
  for (let i = 0; i < 270; i++) {
    game.step();
    expect(fox.ground?.id).toBe(lift.id);
    expect(fox.x - lift.x).toBeCloseTo(offset, 3);
  }
});

test("landing on a beetle ends it, and bounces the fox", () => {
  const { game, world, fox } = play();
  const [beetle] = world.all("beetle");
  fox.teleport(beetle.x, beetle.y - 45);
  game.step(12);
  expect([beetle.alive, fox.alive, fox.vy < 0]).toEqual([false, true, true]);
});

test("beetles keep to their ground", () => {
  const { game, world } = play();
  const heights = () => world.all("beetle").map(({ y }) => Math.round(y));
  const before = heights();
  game.step(1800);
  expect(heights()).toEqual(before);
});

test.each(["beetle", "spikes", "pit"] as const)("after a fall (%s), the fox is back at the last lantern", (cause) => {
  const { game, world, state, fox } = play();
  const [lantern] = world.all("lantern");
  fox.teleport(lantern.x, lantern.y);
  game.step(2);
  const { x, y } = cause === "pit" ? { x: 24 * TILE, y: 13 * TILE } : world.all(cause)[0];
  fox.teleport(x, y - 8);
  game.step(30);
  expect(state).toMatchObject({ phase: "fallen", falls: 1 });
  game.step(140);
  expect(state.phase).toBe("playing");
  expect(state.fox.x).toBe(lantern.x);
});

test("rewinding undoes a fall", () => {
  const { game, world } = play(0, { history: 30 });
  const before = { hash: game.hash(), time: world.time };
  game.step();
  game.setInput({ run: 1 });
  world.state.fox.teleport(24 * TILE, 13 * TILE);
  game.step(59);
  expect(world.state.phase).toBe("fallen");
  game.rewind(1);
  expect({ hash: game.hash(), time: world.time }).toEqual(before);
  expect(world.state).toMatchObject({ phase: "playing", falls: 0 });
});

test("the last flag wins the game", () => {
  const { game, world, state, fox } = play(LEVELS.length - 1);
  const [flag] = world.all("flag");
  fox.teleport(flag.x, flag.y);
  game.step(120);
  expect(state.phase).toBe("won");
});

test("the rules are deterministic", () => {
  checkDeterminism(platformer, {
    seed: seedOr(0),
    steps: 1500,
    play: (game, step) => (step === 0 ? game.send("play") : game.setInput(steer(game.world))),
  });
});
