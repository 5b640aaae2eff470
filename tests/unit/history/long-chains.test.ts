import { expect, test } from "vitest";
import { sessionOf } from "../../../src/history/simulation.ts";
import { make } from "../make.ts";

const definition = { kinds: { even: {}, odd: {} } };

/** A save of a chain whose links are of two kinds in turn. */
function chain(length, parentsFirst) {
  const { sim, world } = make(definition);
  const links = Array.from({ length }, (_, i) => world.spawn(i % 2 ? "odd" : "even", { x: i }));
  if (!parentsFirst) links.reverse();
  for (let i = 1; i < length; i++) links[i].attach(links[i - 1]);
  sim.step();
  return { bytes: sim.save(), hash: sim.hash(), root: links[0].id, end: links.at(-1).id };
}

test.each([true, false])(
  "loading a chain follows each link a few times (parents spawned first: %s)",
  (parentsFirst) => {
    const length = 2000;
    const { bytes, hash, root, end } = chain(length, parentsFirst);
    const { sim, world } = make(definition);
    const { attachments } = sessionOf(sim).world.population;
    let followed = 0;
    const { link } = attachments;
    attachments.link = (child, parent) => {
      link.call(attachments, child, parent);
      Object.defineProperty(child, "$parent", {
        get() {
          followed++;
          return parent;
        },
      });
    };
    sim.load(bytes);
    expect(followed).toBeLessThan(10 * length);
    expect(sim.hash()).toBe(hash);
    const before = world.get(end).x;
    world.get(root).x += 5;
    sim.step();
    expect(world.get(end).x).toBe(before + 5);
  },
);
