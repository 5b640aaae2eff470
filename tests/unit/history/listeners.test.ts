import { createSimulation, defineWorld } from "fourstroke";
import { expect, test } from "vitest";

const world = defineWorld({ kinds: { dot: {} }, events: { ping: {} } }).rules({
  update: (world) => world.emit("ping"),
});

test("a simulation's listener that another has removed does not hear the event under way", () => {
  const simulation = createSimulation(world);
  const heard: string[] = [];
  simulation.on("ping", () => {
    heard.push("first");
    stopSecond();
  });
  const stopSecond = simulation.on("ping", () => heard.push("second"));
  simulation.step();
  expect(heard).toEqual(["first"]);
});

test("each call of a simulation's `on` adds a listener, and is undone by its own function", () => {
  const simulation = createSimulation(world);
  let heard = 0;
  const count = () => heard++;
  const stop = simulation.on("ping", count);
  simulation.on("ping", count);
  simulation.step();
  expect(heard).toBe(2);
  stop();
  simulation.step();
  expect(heard).toBe(3);
});
