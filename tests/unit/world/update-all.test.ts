import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../../../src/math/random.ts";
import { make, runs } from "../make.ts";

const ids = (objects) => objects.map(({ id }) => id);

describe("a search in updateAll", () => {
  function crowd(count, rules) {
    const made = make({ kinds: { dot: { radius: 2 } } }, { kinds: { dot: rules } });
    for (let i = 0; i < count; i++) made.world.spawn("dot", { x: 20 * i });
    return made;
  }
  const searches = {
    nearest: (world, x, y) => world.nearest("dot", { x, y }, { maxDistance: 1 }),
    within: (world, x, y) => world.within("dot", { x, y }, 1)[0],
    raycast: (world, x, y) => world.raycast("dot", { x: x - 3, y: y - 3 }, { x, y })?.object,
  };

  describe.each(Object.keys(searches))("by %s", (name) => {
    const search = searches[name];

    test.each([1, 64, 1000])("finds each of %i where it was when the call began, and update where it is", (count) => {
      const wrong = [];
      const { sim, world } = crowd(count, {
        updateAll(columns, _count, w) {
          for (let i = 0; i < count; i++) {
            const dot = w.get(columns.id[i]);
            const { x, y } = dot;
            if (i % 3 === 0) columns.y[i] += 500;
            else if (i % 3 === 1) dot.y += 500;
            else dot.teleport(x, y + 500);
            if (search(w, x, y) !== dot || search(w, x, y + 500)) wrong.push(dot.id);
          }
        },
        update: (dot, w) => search(w, dot.x, dot.y) === dot || wrong.push(-dot.id),
      });
      sim.step(3);
      expect(wrong).toEqual([]);
      expect(world.all("dot").map(({ y }) => y)).toEqual(new Array(count).fill(1500));
    });

    test("sees the call's spawns and deaths, and an object that awaits insertion where it was", () => {
      const found = [];
      const { sim, world } = make(
        { kinds: { dot: { radius: 2 } } },
        {
          update: (w) => w.spawn("dot", { x: 100 }),
          kinds: {
            dot: {
              updateAll(_columns, _count, w) {
                const look = () => found.push([0, 100, 200, 300].map((x) => search(w, x, 0)?.id ?? 0));
                look();
                w.get(1).destroy();
                w.get(2).x = 200;
                w.spawn("dot", { x: 300 });
                look();
              },
            },
          },
        },
      );
      world.spawn("dot");
      sim.step();
      expect(found).toEqual([
        [1, 2, 0, 0],
        [0, 2, 0, 3],
      ]);
    });
  });

  test("finds shapes as large and as turned as they were", () => {
    const found = [];
    const look = (w) =>
      found.push([ids(w.within("bar", { x: 40, y: 0 }, 1)), ids(w.within("bar", { x: 0, y: 90 }, 1))]);
    const updateAll = ({ angle, width }, _count, w) => {
      angle[0] = Math.PI / 2;
      width[0] = 200;
      look(w);
    };
    const { sim, world } = make({ kinds: { bar: { width: 100, height: 2 } } }, { kinds: { bar: { updateAll } } });
    world.spawn("bar");
    sim.step();
    look(world);
    expect(found).toEqual([
      [[1], []],
      [[], [1]],
    ]);
  });
});

describe("updateAll among attachments", () => {
  const NAMES = ["gun", "tank", "ferry"];
  const ORDERS = NAMES.flatMap((_, i) => {
    const turned = [...NAMES.slice(i), ...NAMES.slice(0, i)];
    return [[turned], [turned.toReversed()]];
  });
  const kindsNamed = (names) => Object.fromEntries(names.map((name) => [name, {}]));

  test.each(ORDERS)("runs once, after the ferry that carries one tank and before the gun on another: %j", (order) => {
    const log = [];
    const { sim, world } = make(
      { kinds: kindsNamed(order) },
      {
        kinds: {
          ferry: { update: (ferry) => log.push(`ferry ${++ferry.x}`) },
          tank: {
            updateAll({ x }, count) {
              log.push(`tanks ${x.subarray(0, count)}`);
              for (let i = 0; i < count; i++) x[i] += 10;
            },
            update: (tank) => log.push(`tank ${tank.x}`),
          },
          gun: { update: (gun) => log.push(`gun ${gun.x}`) },
        },
      },
    );
    world.spawn("gun").attach(world.spawn("tank"));
    world.spawn("tank").attach(world.spawn("ferry"));
    sim.step();
    expect(log).toEqual(["ferry 1", "tanks 0,1", "tank 10", "tank 11", "gun 10"]);
  });

  test("a child that is detached in the call keeps the move that its parent has just made", () => {
    const updateAll = ({ x }, _count, w) => {
      x[0] += 10;
      w.get(1).detach();
    };
    const { sim, world } = make({ kinds: kindsNamed(NAMES) }, { kinds: { tank: { updateAll } } });
    const gun = world.spawn("gun");
    gun.attach(world.spawn("tank"));
    sim.step();
    expect(gun.x).toBe(10);
  });

  test.each(ORDERS)("runs once where kinds hang from themselves and each other, and the rest wait: %j", (order) => {
    const log = [];
    const advance =
      (name) =>
      ({ x }, count) => {
        log.push(name === "gun" ? `gun ${x[0]}` : "carrier");
        for (let i = 0; i < count; i++) x[i] += 1;
      };
    const kinds = Object.fromEntries(NAMES.map((name) => [name, { updateAll: advance(name) }]));
    const { sim, world } = make({ kinds: kindsNamed(order) }, { kinds });
    const chain = ["tank", "tank", "ferry", "tank", "ferry", "gun"].map((kind) => world.spawn(kind));
    for (let i = 1; i < chain.length; i++) chain[i].attach(chain[i - 1]);
    sim.step();
    expect(log).toEqual(["carrier", "carrier", "gun 5"]);
    expect(chain.map(({ x }) => x)).toEqual([1, 2, 3, 4, 5, 6]);
  });
});

describe("update and updateAll give the same world", () => {
  const NAMES = ["a", "b", "c", "d"];
  const FIELDS = ["x", "y", "vx", "angle", "radius", "timeScale", "heat"];

  /** The same rule over a row of the columns. */
  const overColumns = (rule) => (columns, count, world) => {
    for (let i = 0; i < count; i++) {
      if (!columns.alive[i]) continue;
      const object = world.get(columns.id[i]);
      const row = { id: object.id, dt: world.dt * columns.timeScale[i], parent: object.parent };
      for (const name of FIELDS) {
        const set = (value) => {
          columns[name][i] = value;
        };
        Object.defineProperty(row, name, { get: () => columns[name][i], set });
      }
      rule(Object.assign(row, { destroy: () => object.destroy() }), world);
    }
  };

  /** Steers by where the object and its parent are, which tells whether it has followed. */
  function steer(object) {
    const { parent } = object;
    object.heat += parent ? parent.heat / 2 + (object.x - parent.x) + parent.angle : object.dt;
    object.vx += (100 - object.x) * object.dt;
    object.y += 30 * object.dt + (object.heat % 1);
    object.x = object.x * 0.99 + 1;
    object.angle += object.dt;
    object.radius = 3 + Math.abs(object.heat % 2);
  }

  /** `ranks` lists the kinds so that parents come first. `spawn` makes an object of one rank, and attaches it or not. */
  function compare(seed, ruleOf, spawn) {
    const random = new Random(seed);
    const ranks = NAMES.map((name) => ({ name, key: random.next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ name }) => name);
    const batched = NAMES.filter((name) => name === ranks[1] || random.next() < 0.5);
    const [each, all] = [[], batched].map((raw) => {
      const rules = NAMES.map((name) => {
        const rule = ruleOf(ranks, ranks.indexOf(name));
        return [name, raw.includes(name) ? { updateAll: overColumns(rule) } : { update: rule }];
      });
      const kinds = Object.fromEntries(NAMES.map((name) => [name, { radius: 3, fields: { heat: 0 } }]));
      const update = (world) => {
        for (let i = world.stepCount === 0 ? -30 : 0; i < 3; i++) spawn(world, ranks, Math.floor(world.random(4)));
        if (world.random() < 0.3) anyOf(world, ranks[Math.floor(world.random(4))])?.destroy();
      };
      return make({ kinds }, { update, kinds: Object.fromEntries(rules) }, { seed }).sim;
    });
    for (let step = 0; step < 25; step++) {
      for (const sim of [each, all]) sim.step();
      expect(all.hash(), `step ${step}`).toBe(each.hash());
    }
    return NAMES.flatMap((name) => all.world.all(name)).filter(({ parent }) => parent).length;
  }

  const anyOf = (world, kind) => world.all(kind)[Math.floor(world.random(world.count(kind)))];
  const scatter = (world) => ({
    x: world.random(200),
    y: world.random(200),
    timeScale: [0, 0.5, 1, 3][Math.floor(world.random(4))],
  });

  test("with rules that search other kinds, draw random numbers, spawn and destroy, where each kind has one depth", () => {
    let attached = 0;
    const spawn = (world, ranks, rank) => {
      const parent = rank > 1 ? anyOf(world, ranks[rank - 1]) : undefined;
      if (rank > 1 && !parent) return;
      const object = world.spawn(ranks[rank], scatter(world));
      if (parent) object.attach(parent);
    };
    const ruleOf = (ranks, rank) => (object, world) => {
      const others = ranks.filter((_, other) => other !== rank);
      const from = { x: object.x, y: object.y };
      steer(object);
      object.heat += world.within(others, from, 40).length + (world.nearest(others, from)?.x ?? 0);
      object.heat += world.raycast(others, from, { x: 100, y: 100 })?.distance ?? 0;
      const choice = world.random();
      if (choice < 0.02) object.destroy();
      else if (choice < 0.04) spawn(world, ranks, (rank + 2) % 4);
      else if (choice < 0.1) object.timeScale = world.random(2);
    };
    const check = (seed) => {
      attached += compare(seed, ruleOf, spawn);
    };
    fc.assert(fc.property(fc.integer(), check), runs(15));
    expect(attached).toBeGreaterThan(100);
  });

  test("with rules that read their parents, where each kind has objects at every depth", () => {
    let attached = 0;
    const spawn = (world, ranks, rank) => {
      const object = world.random() < 0.3 ? anyOf(world, ranks[rank]) : world.spawn(ranks[rank], scatter(world));
      const parent = rank > 0 && world.random() < 0.7 && anyOf(world, ranks[Math.floor(world.random(rank))]);
      if (parent) object?.attach(parent);
      else object?.detach();
    };
    const ruleOf = () => (object, world) => {
      steer(object);
      if ((object.id * 7 + world.stepCount) % 97 === 0) object.destroy();
    };
    const check = (seed) => {
      attached += compare(seed, ruleOf, spawn);
    };
    fc.assert(fc.property(fc.integer(), check), runs(30));
    expect(attached).toBeGreaterThan(200);
  });
});
