import { createSimulation, math } from "fourstroke";
import { checkDeterminism } from "fourstroke/testing";
import { expect, test } from "vitest";
import { crowdAt, DAWN_SECONDS, PEAK_SECONDS } from "../../../demo/survival/rules/night.ts";
import { SLOWED } from "../../../demo/survival/rules/shades.ts";
import { sparksFor } from "../../../demo/survival/rules/upgrades.ts";
import survival from "../../../demo/survival/world.ts";
import { seedOr } from "../make.ts";

function play(horde = false) {
  const game = createSimulation(survival, { seed: seedOr(1) });
  game.send("play", { horde });
  const { world } = game;
  const { keeper } = world.state;
  const near = (kind, x, y, values = {}) => world.spawn(kind, { x: keeper.x + x, y: keeper.y + y, ...values });
  return { game, world, state: world.state, keeper, near };
}

const distance = (a, b) => math.hypot(a.x - b.x, a.y - b.y);

test("the crowd grows to 20,000 before dawn, and can be skipped to", () => {
  expect([0, PEAK_SECONDS, DAWN_SECONDS].map(crowdAt)).toEqual([16, 20_000, 20_000]);
  const { game, world, state } = play(true);
  game.step(60);
  expect(state.kills).toBeGreaterThan(0);
  expect(state.crowd).toBe(20_000);
  expect(world.count("shade")).toBeGreaterThan(19_900);
});

test("shades on one spot push each other apart as they come for the keeper", () => {
  const { game, keeper, near } = play();
  const shades = Array.from({ length: 12 }, () => near("shade", 900, 0));
  game.step(120);
  for (const shade of shades) {
    expect(distance(shade, keeper)).toBeLessThan(870);
    for (const other of shades) if (other !== shade) expect(distance(shade, other)).toBeGreaterThan(14);
  }
});

test("the lantern aims at the nearest shade, which leaves a spark to gather", () => {
  const { game, state, near } = play();
  const [far, close] = [near("shade", 200, 0), near("shade", -30, 60)];
  game.step(25);
  expect([far.alive, close.alive]).toEqual([true, false]);
  expect(state).toMatchObject({ kills: 1, sparks: 1 });
});

test("a level-up stops the clock on the step of the spark that earned it", () => {
  const { game, state, world, near } = play();
  let earnedAt = 0;
  game.on("gem", () => (earnedAt = world.stepCount));
  near("gem", 80, 0, { worth: sparksFor(1) });
  game.update(5);
  expect([game.paused, world.stepCount]).toEqual([true, earnedAt]);
  expect(new Set(state.choices).size).toBe(3);

  const wanted = state.choices[1];
  game.send("choose", { index: 1 });
  game.send("choose", { index: 1 });
  expect(state).toMatchObject({ level: 2, choices: [] });
  expect(Object.entries(state.ranks).filter(([, rank]) => rank > 0)).toEqual([[wanted, 1]]);
});

test.each(["wisps", "flare"] as const)("%s burn what the lantern does not aim at", (upgrade) => {
  const kills = (rank) => {
    const { game, state, near } = play();
    state.ranks[upgrade] = rank;
    for (let i = 0; i < 20; i++) near("shade", 75 * math.cos(i), 75 * math.sin(i), { pace: 0 });
    game.step(200);
    return state.kills;
  };
  expect(kills(0)).toBeLessThan(10);
  expect(kills(1)).toBeGreaterThanOrEqual(20);
});

test("bullet time slows the shades and not the keeper, until focus runs out", () => {
  const travel = (slow) => {
    const { game, keeper, near, state } = play();
    const shade = near("shade", 5000, 0, { vx: -50 });
    const from = [shade.x, keeper.x];
    game.setInput({ slow, across: 1 });
    game.step(60);
    return { game, state, shade: from[0] - shade.x, keeper: keeper.x - from[1] };
  };
  const [normal, slowed] = [travel(false), travel(true)];
  expect(slowed.shade / normal.shade).toBeCloseTo(SLOWED, 1);
  expect(slowed.keeper).toBe(normal.keeper);
  slowed.game.step(180);
  expect(slowed.state).toMatchObject({ focus: 0, slowed: false });
});

test("bites put the light out, and a heart mends some", () => {
  const { game, state, near } = play();
  state.health = 5;
  near("heart", 0, 0);
  game.step();
  expect(state.health).toBe(30);
  near("shade", 30, 0, { health: 1000, bite: 10 });
  game.update(5);
  expect(state).toMatchObject({ health: 0, phase: "lost" });
  expect(game.paused).toBe(true);
});

test("dawn wins", () => {
  const { game, state } = play();
  state.seconds = DAWN_SECONDS - 1;
  game.update(2);
  expect(state).toMatchObject({ phase: "won", seconds: DAWN_SECONDS });
});

test("a saved night goes on in a new game just as it would have", () => {
  const { game } = play();
  game.setInput({ across: 0.3 });
  game.step(300);
  const continued = createSimulation(survival, { seed: 2 });
  continued.load(game.save());
  for (const each of [game, continued]) each.step(300);
  expect(continued.world.state.kills).toBeGreaterThan(0);
  expect(continued.hash()).toBe(game.hash());
});

test.each([
  ["from dusk", false, 1200],
  ["among 20,000", true, 12],
])("the rules are deterministic %s", (_name, horde, steps) => {
  checkDeterminism(survival, {
    seed: seedOr(0),
    steps,
    play(game, step) {
      if (step === 0) game.send("play", { horde });
      if (step % 100 === 99) game.world.state.sparks += 20;
      game.send("choose");
      game.setInput({ across: math.cos(step / 90), down: math.sin(step / 90), slow: step % 300 > 240 });
    },
  });
});
