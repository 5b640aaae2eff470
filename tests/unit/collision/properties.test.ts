import fc from "fast-check";
import { expect, test } from "vitest";
import { BroadPhase } from "../../../src/collision/index/broad-phase.ts";
import { LooseGrid } from "../../../src/collision/index/loose-grid.ts";
import { IntList } from "../../../src/collision/int-list.ts";
import { Box } from "../../../src/collision/shapes/box.ts";
import { Random } from "../../../src/math/random.ts";
import { make, runs } from "../make.ts";
import { between, body, distance, KINDS, outline } from "./reference.ts";

const NAMES = Object.keys(KINDS);
const forAllKinds = (value) => Object.fromEntries(NAMES.map((name) => [name, value]));

const LAYOUTS = {
  even: (r) => [r() * 300, r() * 300, 4 + r() * 4],
  clump: (r) => [r() * 30, r() * 30, 1 + r() * 4],
  "giants and specks": (r) => [r() * 900, r() * 900, r() < 0.03 ? 1000 * r() : 0.5 + 30 * r() ** 4],
  "far islands": (r) => [(Math.floor(r() * 5) - 2) * 1e11 + r() * 40, Math.floor(r() * 3) * -3e9 + r() * 40, 5],
  row: (r) => [r() * 3000, 0, 6],
  column: (r) => [0, r() * -3000, 6],
  diagonal: (r) => [...new Array(2).fill(r() * 5000), 9],
  lattice: (r) => [Math.floor(r() * 30) * 8, Math.floor(r() * 30) * 8, 8],
};

test.each(Object.keys(LAYOUTS))("the broad phase finds what brute force finds: %s", (layout) => {
  const check = (seed, counts) => {
    const random = new Random(seed);
    const [first, second] = counts.map((count, set) => {
      const phase = new BroadPhase();
      phase.reserve(count);
      for (let i = 0; i < count; i++) {
        const [x, y, size] = LAYOUTS[layout](() => random.next());
        phase.boxes.set([x, y, x + size, y + (layout === "lattice" ? size : size * (0.2 + random.next()))], 4 * i);
        phase.keys[i] = 1000 * set + i;
      }
      phase.build(count);
      return { phase, count };
    });
    for (const other of [first, second]) {
      const pairs = new IntList();
      first.phase.pairWith(other.phase, pairs);
      const code = (a, b) => Math.min(a, b) * 10_000 + Math.max(a, b);
      const found = Array.from({ length: pairs.length / 2 }, (_, i) =>
        code(pairs.items[2 * i], pairs.items[2 * i + 1]),
      );
      const expected = [];
      for (let i = 0; i < first.count; i++) {
        const box = new Box().read(first.phase.boxes, i);
        for (let j = other === first ? i + 1 : 0; j < other.count; j++)
          if (box.meets(other.phase.boxes, j)) expected.push(code(i, other.phase.keys[j]));
      }
      const unique = new Set(found);
      expect(expected.filter((pair) => !unique.has(pair))).toEqual([]);
      expect(unique.size).toBe(found.length);
      // Near misses are allowed, and the narrow phase drops them. They must stay few.
      expect(found.length).toBeLessThanOrEqual(10 + 1.15 * expected.length);
    }
  };
  fc.assert(fc.property(fc.integer(), fc.tuple(fc.nat(400), fc.nat(400)), check), runs(40));
});

test("two clusters are never taken for one, however far apart they are", () => {
  const phase = new BroadPhase();
  phase.reserve(32);
  // A cell is 65/64 of the largest box, and the corners in it wrap every 1,024 cells.
  for (let laps = 1; laps <= 64; laps++) {
    for (let i = 0; i < 32; i++) {
      const [x, y] = [(i & 1) * laps * 65 * 1024, (i >> 1) * 200];
      phase.boxes.set([x, y, x + 64, y + 64], 4 * i);
    }
    const pairs = new IntList();
    phase.build(32);
    phase.pairWith(phase, pairs);
    expect(pairs.length).toBe(0);
  }
});

test.each(Object.keys(LAYOUTS))("a search finds what brute force finds, as boxes come, move and go: %s", (layout) => {
  let hits = 0;
  const check = (seed, count, reach) => {
    const random = new Random(seed);
    const next = () => {
      const [x, y, size] = LAYOUTS[layout](() => random.next());
      return random.next() < 0.02 ? [x, y, x + 200 * size, y] : [x, y, x + size, y + size];
    };
    const agrees = (grid, items) => {
      const box = new Box().set(...next());
      box.around(box, reach * random.next());
      const found = new IntList();
      grid.search(box, found);
      found.sort();
      const expected = items.filter((item) => box.meets(grid.boxes, item));
      if (found.items.subarray(0, found.length).join() !== expected.join()) expect.fail("The two differ");
      hits += found.length;
    };
    const [grid, phase] = [new LooseGrid(), new BroadPhase()];
    const write = (into, item) => {
      into.reserve(item + 1);
      into.boxes.set(next(), 4 * item);
      into.keys[item] = item;
    };
    const items = Array.from({ length: count }, (_, item) => item);
    for (const each of [grid, phase]) {
      for (const item of items) write(each, item);
      each.build(count);
    }
    phase.pairWith(phase, new IntList());
    for (let i = 0; i < 20; i++) agrees(phase, items);
    for (let i = 0; i < 200; i++) {
      const choice = random.next();
      if (choice < 0.4 || items.length === 0) items.push(grid.count);
      const place = choice < 0.4 ? items.length - 1 : Math.floor(random.next() * items.length);
      const item = items[place];
      if (choice < 0.8 || item === grid.count) write(grid, item);
      else grid.erase(items.splice(place, 1)[0]);
      grid.update(item);
      agrees(grid, items);
    }
  };
  fc.assert(fc.property(fc.integer(), fc.nat(300), fc.constantFrom(0, 30, 1000, 1e12), check), runs(12));
  expect(hits).toBeGreaterThan(1000);
});

test.each([0, 7])("every overlap of any two shapes is reported, and nothing else, with %i more kinds", (extra) => {
  const names = [...NAMES, ...Array.from({ length: extra }, (_, i) => `extra${i}`)];
  const kinds = Object.fromEntries(names.map((name) => [name, { ...KINDS[name], report: names }]));
  const check = (bodies) => {
    const { sim, world } = make({ kinds });
    const objects = bodies.map(({ kind, values }) => world.spawn(kind, values));
    const found = [];
    sim.on("collision", ({ id, otherId }) => found.push([id, otherId].sort((a, b) => a - b).join()));
    sim.step();
    const shapes = objects.map(outline);
    const expected = objects.flatMap((a, i) =>
      objects.filter((_, j) => j > i && distance(shapes[i], shapes[j]) < 0).map((b) => `${a.id},${b.id}`),
    );
    expect(found.sort()).toEqual(expected.sort());
  };
  fc.assert(
    fc.property(
      fc.array(fc.oneof({ arbitrary: body(90, 8), weight: 20 }, body(500, 500)), { maxLength: 90, size: "max" }),
      check,
    ),
    runs(50),
  );
});

test("moving a shape by a contact's depth along its normal just parts the two", () => {
  const check = (a, b) => {
    const contacts = [];
    const { sim, world } = make(
      { kinds: KINDS },
      { kinds: forAllKinds({ touch: forAllKinds((object, _o, _w, c) => object.id === 1 && contacts.push({ ...c })) }) },
    );
    const [first, second] = [a, b].map(({ kind, values }) => world.spawn(kind, values));
    sim.step();
    const [contact] = contacts;
    fc.pre(contact !== undefined);
    const apart = (depth) =>
      distance(
        outline({ ...first.toJSON(), x: first.x + contact.normalX * depth, y: first.y + contact.normalY * depth }),
        outline(second),
      );
    expect(apart(contact.depth - 1e-5)).toBeLessThan(0);
    expect(apart(contact.depth + 1e-5)).toBeGreaterThan(0);
  };
  fc.assert(fc.property(body(9, 10), body(9, 10), check), runs(300));
});

test("a sweep hits just when some point of the two paths has the shapes overlapping", () => {
  let hits = 0;
  const check = (a, b, direction, otherDirection) => {
    const { sim, world } = make({
      kinds: Object.fromEntries(NAMES.map((name) => [name, { ...KINDS[name], report: NAMES }])),
    });
    const paths = [
      [a, direction],
      [b, otherDirection],
    ].map(([{ kind, values }, angle]) => {
      const [dx, dy] = angle === undefined ? [0, 0] : [60 * Math.cos(angle), 60 * Math.sin(angle)];
      world.spawn(kind, { ...values, x: values.x - dx / 2, y: values.y - dy / 2, vx: dx * 60, vy: dy * 60 });
      return (t) => outline({ ...values, kind, x: values.x + dx * (t - 0.5), y: values.y + dy * (t - 0.5) });
    });
    let hit = false;
    sim.on("collision", () => (hit = true));
    sim.step();
    const least = Math.min(...Array.from({ length: 601 }, (_, i) => distance(paths[0](i / 600), paths[1](i / 600))));
    // Between two samples the shapes move by up to 0.2.
    fc.pre(least < -1e-5 || least > 0.11);
    hits += hit;
    expect(hit).toBe(least < 0);
  };
  fc.assert(
    fc.property(body(10, 6), body(10, 6), between(0, 7), fc.option(between(0, 7), { nil: undefined, freq: 2 }), check),
    runs(200),
  );
  expect(hits).toBeGreaterThan(40);
});

test("nothing gets out of a room of thin walls and tiles, or into its furniture, at any speed", () => {
  const check = (movers, furniture, speed, restitution) => {
    const solid = [...NAMES, "map", "wall", ...NAMES.map((name) => `fixed ${name}`)];
    const { sim, world } = make({
      gravity: [0, 500],
      tilemaps: { map: { tileSize: 10, x: -100, y: 90, rows: ["#".repeat(20)] } },
      kinds: {
        ...Object.fromEntries(
          NAMES.flatMap((name) => [
            [name, { ...KINDS[name], solid, restitution }],
            [`fixed ${name}`, { ...KINDS[name], static: true }],
          ]),
        ),
        wall: { width: 0.1, height: 300, static: true },
      },
    });
    for (const values of [{ x: -90 }, { x: 90 }, { y: -90, angle: Math.PI / 2 + 0.05 }]) world.spawn("wall", values);
    const fixed = outline({ ...furniture.values, kind: furniture.kind });
    world.spawn(`fixed ${furniture.kind}`, furniture.values);
    const objects = movers.map(({ kind, values }) =>
      world.spawn(kind, { ...values, vx: world.random(-speed, speed), vy: world.random(-speed, speed) }),
    );
    for (let i = 0; i < 90; i++) {
      sim.step();
      for (const object of objects) {
        const { corners, radius } = outline(object);
        if (Math.max(Math.abs(object.x), object.y, -object.y - 5) > 90)
          expect.fail(`${object.kind} escaped in step ${i}`);
        const [cx, cy] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
        const core = {
          corners: corners.map(([x, y]) => [cx + (x - cx) * 0.99, cy + (y - cy) * 0.99]),
          radius: radius * 0.99,
        };
        if (distance(core, fixed) < 0) expect.fail(`${object.kind} is in the furniture in step ${i}`);
      }
    }
  };
  const movers = fc.array(body(60, 6), { minLength: 1, maxLength: 25, size: "max" });
  fc.assert(
    fc.property(movers, body(20, 20), fc.constantFrom(50, 2000, 90_000), fc.constantFrom(0, 1), check),
    runs(40),
  );
});

test("nearest, within and raycast agree with brute force at any point of a step, between moves, spawns and deaths", () => {
  const check = (bodies, seed) => {
    const random = new Random(seed);
    const near = (reach) => (random.next() * 2 - 1) * reach;
    const probe = (world) => {
      const all = NAMES.flatMap((name) => world.all(name)).sort((a, b) => a.id - b.id);
      const from = { x: near(random.next() < 0.1 ? 5000 : 150), y: near(150) };
      const to = { x: near(150), y: near(150) };
      const radius = random.next() * 30;
      const away = (object) => Math.hypot(object.x - from.x, object.y - from.y);
      const even = all.filter(({ id }) => id % 2 === 0).sort((a, b) => away(a) - away(b));
      expect(world.nearest(NAMES, from, { where: ({ id }) => id % 2 === 0 })?.id).toBe(even[0]?.id);
      expect(world.nearest(NAMES, from, { maxDistance: radius }) !== undefined).toBe(
        all.some((object) => away(object) <= radius),
      );
      const inside = all.filter((object) => distance(outline(object), { corners: [[from.x, from.y]], radius }) <= 0);
      expect(world.within(NAMES, from, radius).map(({ id }) => id)).toEqual(inside.map(({ id }) => id));
      const hit = world.raycast(NAMES, from, to);
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const upTo = (far) => ({
        corners: [
          [from.x, from.y],
          [from.x + ((to.x - from.x) * far) / length, from.y + ((to.y - from.y) * far) / length],
        ],
        radius: 0,
      });
      if (hit) expect(distance(outline(hit.object), upTo(hit.distance))).toBeLessThan(1e-5);
      if (hit?.distance !== 0)
        expect(all.filter((object) => distance(outline(object), upTo(hit ? hit.distance - 1e-4 : length)) < 0)).toEqual(
          [],
        );
    };
    const meddle = (object, world) => {
      const choice = random.next();
      if (choice < 0.4) object.x += near(3);
      else if (choice < 0.6) object.teleport(near(200), near(200));
      else if (choice < 0.65) object.destroy();
      else if (choice < 0.7) world.spawn("circle", { x: near(150), y: near(150), radius: 4 }).x += 20;
      else if (choice < 0.8) object[object.kind === "box" ? "width" : "radius"] *= 1.5;
      else object.angle += 1;
      if (random.next() < 0.15) probe(world);
    };
    const { sim, world } = make(
      { kinds: KINDS },
      {
        kinds: forAllKinds({
          update: meddle,
          lateUpdate: meddle,
          touch: forAllKinds((object, _, w) => meddle(object, w)),
        }),
      },
    );
    for (const { kind, values } of bodies) world.spawn(kind, { ...values, vx: near(600) });
    for (let i = 0; i < 3; i++) {
      probe(world);
      sim.step();
    }
  };
  fc.assert(fc.property(fc.array(body(120, 6), { maxLength: 120, size: "max" }), fc.integer(), check), runs(20));
});

test("every touch gets exactly one leave, and the dead are never taken for the living", () => {
  let touches = 0;
  const check = (seed) => {
    const open = new Set();
    const dead = [];
    const stir = (object, world) => {
      const choice = world.random();
      if (choice < 0.02) dead.push(object) && object.destroy();
      else if (choice < 0.05) object.teleport(world.random(80), world.random(80));
    };
    const label = (object, other) => `${object.name} ${other.name ?? `${other.column},${other.row}`}`;
    const each = (handler) => ({ a: handler, b: handler, map: handler });
    const rules = {
      update: stir,
      lateUpdate: stir,
      interested: (object, other, world) => (object.id + (other.id ?? 0) + (world.stepCount >> 3)) % 5 > 0,
      touch: each((object, other, world) => {
        if (open.has(label(object, other)) || !object.alive || other.alive === false)
          expect.fail(`A wrong touch: ${label(object, other)}`);
        open.add(label(object, other));
        touches++;
        stir(other.id ? other : object, world);
      }),
      touching: each((object, other) => open.has(label(object, other)) || expect.fail("Touching with no touch")),
      leave: each((object, other, world) => {
        if (!open.delete(label(object, other))) expect.fail(`A leave with no touch: ${label(object, other)}`);
        stir(object, world);
      }),
    };
    const fields = { name: "" };
    const { sim, world } = make(
      {
        size: [80, 80],
        tilemaps: { map: { tileSize: 20, y: 40, rows: [".#.#"] } },
        kinds: {
          a: { radius: 5, edges: "wrap", fields },
          b: { width: 9, height: 7, edges: "bounce", solid: ["b", "map"], lifetime: 0.4, fields },
        },
      },
      {
        update(w) {
          while (w.count() < 30) {
            const object = w.spawn(w.random() < 0.5 ? "a" : "b", {
              x: w.random(80),
              y: w.random(80),
              vx: w.random(-500, 500),
            });
            object.name = `${object.kind}${object.id}`;
          }
        },
        kinds: { a: rules, b: rules },
      },
      { seed },
    );
    sim.step(60);
    expect(dead.filter((object) => object.alive || world.get(object.id))).toEqual([]);
    expect([...world.all("a"), ...world.all("b")].filter(({ name, kind, id }) => name !== kind + id)).toEqual([]);
    world.clear();
    sim.step();
    expect([...open]).toEqual([]);
  };
  fc.assert(fc.property(fc.integer(), check), runs(30));
  expect(touches).toBeGreaterThan(5000);
});
