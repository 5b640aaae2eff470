import { expect, test } from "vitest";
import { make } from "../make.ts";

test.each([0, 0.25, 1, 3])("updatedAt is the same before and after a load, at timeScale %d", (timeScale) => {
  const { sim, world } = make({ kinds: { statue: { timeScale } } });
  const [first, second] = [world.spawn("statue"), world.spawn("statue")];
  sim.step(4);
  second.attach(first);
  world.spawn("statue");
  sim.step();
  world.get(3).attach(second);
  sim.spawn("statue");
  const stamps = () => world.all("statue").map((statue) => statue.updatedAt);
  expect(stamps()).toEqual([4, 4, 4, -1]);
  sim.load(sim.save());
  expect(stamps()).toEqual([4, 4, 4, -1]);
});

test.each([0, 1, 3])("within a step, updatedAt tells whose turn has come, at timeScale %d", (timeScale) => {
  const seen = [];
  const look = (_, world) => seen.push(world.all("statue").map((statue) => statue.updatedAt));
  const { sim, world } = make(
    { kinds: { early: {}, statue: { timeScale }, late: {} } },
    { kinds: { early: { update: look }, late: { update: look, lateUpdate: look } } },
  );
  for (const kind of ["early", "statue", "late"]) world.spawn(kind);
  sim.step(3);
  world.spawn("statue");
  const saved = sim.save();
  for (const isLoaded of [false, true]) {
    if (isLoaded) sim.load(saved);
    seen.length = 0;
    sim.step();
    expect(seen).toEqual([
      [2, -1],
      [3, 3],
      [3, 3],
    ]);
  }
});
