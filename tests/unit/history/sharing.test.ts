import { createSimulation, defineWorld } from "fourstroke";
import { checkDeterminism } from "fourstroke/testing";
import { describe, expect, test } from "vitest";
import { readFile, writeFile } from "../../../src/saves/file-format.ts";
import { make } from "../make.ts";

/** One order goes to `state` and to every unit, a new one too, and each unit works it off. */
function army(state = { log: [] }) {
  return defineWorld({
    state,
    kinds: { unit: { fields: { orders: [] } } },
    commands: { order: { left: 1000, marks: new Uint8Array(1) } },
  }).rules({
    start: (world) => world.spawn("unit"),
    commands: {
      order(order, world) {
        world.spawn("unit");
        world.state.log?.push({ order }, order.marks);
        for (const unit of world.all("unit")) unit.orders.push(order);
      },
    },
    kinds: {
      unit: {
        update({ orders: [order] }) {
          if (order) [order.left, order.marks[0]] = [order.left - 1, order.marks[0] + 1];
        },
      },
    },
  });
}

function ordered() {
  const sim = createSimulation(army(), { history: 10 });
  sim.step(5);
  sim.send("order");
  return sim;
}

describe("an object that several places hold", () => {
  test("is still one after a seek", () => {
    const sim = ordered();
    sim.step(95);
    const hash = sim.hash();
    sim.seek(70);
    sim.seek(100);
    expect(sim.world.state.log).toEqual([{ order: { left: 810, marks: Uint8Array.of(190) } }, Uint8Array.of(190)]);
    expect(sim.hash()).toBe(hash);
  });

  test("is still one after a load, also for objects that await insertion", () => {
    const sim = ordered();
    const loaded = createSimulation(army());
    loaded.load(sim.save());
    for (const each of [sim, loaded]) each.step(10);
    expect([loaded.world.state.log[0].order.left, loaded.hash()]).toEqual([980, sim.hash()]);
  });

  test("is still one in the places that an update of the game has kept", () => {
    const loaded = createSimulation(army({}));
    loaded.load(ordered().save());
    loaded.step(10);
    expect(loaded.world.all("unit").map(({ orders }) => orders[0].left)).toEqual([980, 980]);
  });

  test("is deterministic", () => {
    const play = (sim, step) => step === 5 && sim.send("order");
    expect(() => checkDeterminism(army(), { steps: 20, play })).not.toThrow();
  });

  test.each([3, [3], [[["objects", "unit"]]]])("is refused where a file lists its places as %j", (shared) => {
    const content = readFile("save", ordered().save());
    const bytes = writeFile("save", { ...content, world: { ...content.world, shared } });
    expect(() => ordered().load(bytes)).toThrow(/corrupt.*shared data/);
  });
});

test("assigning to state copies, so a module's constant stays as it is", () => {
  const WAVES = [3, 5, 8];
  const { sim, world } = make(
    { state: { waves: [] }, kinds: {} },
    { start: ({ state }) => Object.assign(state, { waves: WAVES }), update: ({ state }) => state.waves.shift() },
  );
  sim.step(2);
  expect([world.state.waves, WAVES]).toEqual([[8], [3, 5, 8]]);
});
