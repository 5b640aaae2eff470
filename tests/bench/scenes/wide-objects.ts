// What objects do besides colliding. `state.work` counts the things done.

import { defineWorld, ref } from "fourstroke";

function repeat(count: number, action: (index: number) => unknown) {
  for (let index = 0; index < count; index++) action(index);
}

/** A short `update` rule on each object. */
export function updates(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { mote: { fields: { heat: 1 } } } }).rules({
    start: (world) => repeat(count, (x) => world.spawn("mote", { x })),
    update(world) {
      world.state.work += count;
    },
    kinds: {
      mote: {
        update(mote, world) {
          mote.vx += (400 - mote.x) * world.dt;
          mote.heat += mote.vx * world.dt;
        },
      },
    },
  });
}

/** `count` spawns in every step, and as many deaths: half by lifetime, and half by `destroy`, out of order. */
export function churn(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { spark: { lifetime: 0.15 }, shot: {} } }).rules({
    update(world) {
      for (let index = 0; index < count; index++) {
        world.spawn(index % 2 ? "spark" : "shot", { x: world.random(800), vy: 100 });
      }
      world.state.work += count;
    },
    kinds: {
      shot: {
        update(shot, world) {
          if (world.random() < 0.15) shot.destroy();
        },
      },
    },
  });
}

/** One chain, `count` deep, whose children are older than their parents. */
export function chain(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { link: { radius: 1 } } }).rules({
    start(world) {
      const links = Array.from({ length: count }, (_, x) => world.spawn("link", { x }));
      repeat(count - 1, (index) => links[index].attach(links[index + 1]));
      links[count - 1].spin = 1;
    },
    kinds: {
      link: {
        update(_link, world) {
          world.state.work++;
        },
      },
    },
  });
}

/** One chain, `count` deep, whose links alternate between two kinds. */
export function mixedChain(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { link: {}, joint: {} } }).rules({
    start(world) {
      const links = Array.from({ length: count }, (_, x) => world.spawn(x % 2 ? "link" : "joint", { x }));
      repeat(count - 1, (index) => links[index + 1].attach(links[index]));
    },
  });
}

/** One repeating timer for each object, every 0.1 to 1 s. */
export function timers(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { clock: {} }, messages: { ring: { times: 1 } } }).rules({
    start: (world) =>
      repeat(count, () => world.post(world.spawn("clock"), "ring", {}, { every: world.random(0.1, 1) })),
    kinds: {
      clock: {
        on: {
          ring(_clock, { times }, world) {
            world.state.work += times;
          },
        },
      },
    },
  });
}

/** `count` events to the main task in every step. */
export function events(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { unused: {} }, events: { ping: { x: 0, y: 0 } } }).rules({
    update(world) {
      for (let x = 0; x < count; x++) world.emit("ping", { x, y: 1 });
      world.state.work += count;
    },
  });
}

/** A state of `count` records, of which one changes in each step. */
export function largeState(count: number) {
  const records = Array.from({ length: count }, (_, index) => ({ name: `item ${index}`, stock: 0 }));
  return defineWorld({ state: { work: 0, records }, kinds: { unused: {} } }).rules({
    update(world) {
      world.state.records[world.stepCount % count].stock++;
      world.state.work++;
    },
  });
}

/** Objects with a string, an array, a record and a ref, all in use. */
export function plainData(count: number) {
  return defineWorld({
    state: { work: 0 },
    kinds: { unit: { fields: { mood: "calm", path: [0, 0, 0, 0], bag: { gold: 0 }, friend: ref("unit") } } },
  }).rules({
    start(world) {
      let friend = world.spawn("unit");
      repeat(count - 1, () => {
        friend = world.spawn("unit", { friend });
      });
    },
    kinds: {
      unit: {
        update(unit, world) {
          unit.path[world.stepCount % 4] = unit.friend?.bag.gold ?? 0;
          unit.mood = ++unit.bag.gold % 2 ? "calm" : "cross";
          world.state.work++;
        },
      },
    },
  });
}

/** Carriers with a rider each. In every step one rider changes carriers. */
export function reattaching(count: number) {
  return defineWorld({ state: { work: 0 }, kinds: { carrier: { vx: 1 }, rider: {} } }).rules({
    start: (world) => repeat(count, () => world.spawn("rider").attach(world.spawn("carrier"))),
    update(world) {
      const pair = () => 2 * Math.floor(world.random(count));
      world.get(pair() + 1).attach(world.get(pair() + 2));
      world.state.work += count;
    },
  });
}
