import { describe, expect, test } from "vitest";
import { make } from "../make.ts";

function logging(log, label) {
  const note = (hook) => (object, other, world) =>
    log.push(`${hook} ${label ?? ""}${object.id}-${other.id} @${world.stepCount + 1}`);
  return { touch: note("touch"), touching: note("touching"), leave: note("leave") };
}

function hooks(other, handlers) {
  return Object.fromEntries(Object.entries(handlers).map(([hook, handler]) => [hook, { [other]: handler }]));
}

describe("contact handlers", () => {
  test("run for the first, every and the ending step", () => {
    const log = [];
    const { sim, world } = make(
      { kinds: { a: { radius: 1, vx: 60 }, b: { radius: 0.2, x: 2.5 } } },
      { kinds: { a: hooks("b", logging(log)) } },
    );
    world.spawn("a");
    world.spawn("b");
    sim.step(6);
    expect(log).toEqual(["touch 1-2 @2", "touching 1-2 @2", "touching 1-2 @3", "leave 1-2 @4"]);
  });

  test("run once for each of two objects of one kind, with the normal pointing at the first argument", () => {
    const seen = [];
    const { sim, world } = make(
      { kinds: { a: { radius: 2 } } },
      { kinds: { a: { touch: { a: (_a, _b, _w, c) => seen.push({ x: c.x, y: c.y, ...c }) } } } },
    );
    world.spawn("a");
    world.spawn("a", { x: 3 });
    sim.step(2);
    expect(seen).toEqual([
      { x: 0, y: 0, normalX: -1, normalY: 0, depth: 1 },
      { x: 3, y: 0, normalX: 1, normalY: 0, depth: 1 },
    ]);
  });

  test("the dead get no further touch, so two shots cannot score one rock", () => {
    let score = 0;
    const hit = (shot, rock) => {
      score++;
      shot.destroy();
      rock.destroy();
    };
    const { sim, world } = make(
      { kinds: { shot: { radius: 1 }, rock: { radius: 9 } } },
      { kinds: { shot: { touch: { rock: hit } } } },
    );
    for (const kind of ["shot", "shot", "rock"]) world.spawn(kind);
    sim.step(3);
    expect([score, world.count("shot")]).toEqual([1, 1]);
  });

  test.each(["update", "lateUpdate", "outside"])(
    "destroying one of two in %s gives one touch and one leave",
    (when) => {
      const log = [];
      const { sim, world } = make(
        { kinds: { a: { radius: 5 }, b: { radius: 5, x: 3 } } },
        {
          kinds: {
            a: {
              touch: { b: () => log.push("touch") },
              leave: { b: (_, b, w) => log.push(`leave ${b.x} ${b.alive} @${w.stepCount + 1}`) },
            },
            b: when === "outside" ? {} : { [when]: (b, w) => w.stepCount === 2 && b.destroy() },
          },
        },
      );
      world.spawn("a");
      const b = world.spawn("b");
      sim.step(2);
      if (when === "outside") sim.destroy(b.id);
      sim.step(4);
      expect(log).toEqual(["touch", "leave 3 false @3"]);
    },
  );

  test("report sends one collision event for a pair's first touch", () => {
    const { sim, world } = make({ kinds: { a: { radius: 2, report: ["a", "b"] }, b: { radius: 2 } } });
    const events = [];
    sim.on("collision", (event) => events.push(event));
    world.spawn("b", { y: 3 });
    world.spawn("a");
    world.spawn("a", { y: -3 });
    sim.step(3);
    expect(events).toEqual([
      { id: 2, kind: "a", otherId: 3, otherKind: "a", x: 0, y: 0, normalX: 0, normalY: 1 },
      { id: 2, kind: "a", otherId: 1, otherKind: "b", x: 0, y: 0, normalX: 0, normalY: -1 },
    ]);
  });

  test("only interested parties are told, or blocked", () => {
    const log = [];
    const { sim, world } = make(
      { kinds: { shot: { radius: 1, vx: 120, solid: ["tank"], fields: { owner: 0 } }, tank: { radius: 5 } } },
      {
        kinds: {
          shot: {
            interested: (shot, other) => other.id !== shot.owner,
            touch: { tank: (_, tank) => log.push(`hit ${tank.id}`) },
          },
          tank: { touch: { shot: (tank) => log.push(`felt ${tank.id}`) } },
        },
      },
    );
    const owner = world.spawn("tank");
    world.spawn("tank", { x: 30 });
    const shot = world.spawn("shot", { owner: owner.id });
    sim.step(30);
    expect([log, shot.x]).toEqual([["felt 1", "hit 2", "felt 2"], 24]);
  });

  test("interested cannot change the world in the middle of detection", () => {
    const { sim, world } = make(
      { kinds: { a: { radius: 1, report: ["a"] } } },
      { kinds: { a: { interested: (_, other) => other.destroy() } } },
    );
    world.spawn("a");
    world.spawn("a");
    expect(() => sim.step()).toThrow(/In interested of kind "a".*cannot be changed/);
  });

  test("kinds that do not care about each other are never tested", () => {
    const { sim, world } = make({ kinds: { dust: { radius: 1 }, broom: { radius: 1, report: ["dust"] } } });
    let reports = 0;
    sim.on("collision", () => reports++);
    world.spawn("broom");
    // As pairs, these would be past the limit.
    for (let i = 0; i < 5000; i++) world.spawn("dust");
    sim.step();
    expect(reports).toBe(5000);
  });
});

describe("fast bodies", () => {
  test("stop at a thin wall, in the step and at the place where they reach it", () => {
    const touches = [];
    const { sim, world } = make(
      {
        kinds: {
          ball: { radius: 2, vx: 3000, solid: ["wall"] },
          wall: { x: 122, width: 4, height: 100, static: true },
        },
      },
      {
        kinds: {
          ball: { touch: { wall: (ball, _, w, c) => touches.push([w.stepCount + 1, ball.x, c.normalX, c.normalY]) } },
        },
      },
    );
    world.spawn("ball");
    world.spawn("wall");
    sim.step(10);
    expect(touches).toEqual([[3, 118, -1, 0]]);
  });

  function range(shotOptions = {}) {
    const hits = [];
    const hit = (_, other) => hits.push(`${other.kind} ${Math.round(other.x)}`);
    const made = make(
      {
        size: [400, 400],
        kinds: {
          target: { radius: 1, y: 9 },
          wall: { width: 1, height: 99, static: true },
          shot: { radius: 1, y: 9, solid: ["wall"], ...shotOptions },
        },
      },
      { kinds: { shot: { touch: { target: hit, wall: hit } } } },
    );
    return { ...made, hits };
  }

  test("hit sensors in the order that they pass them, and none behind a wall", () => {
    const { sim, world, hits } = range();
    for (const x of [90, 60, 20, 40]) world.spawn("target", { x });
    world.spawn("wall", { x: 70 });
    world.spawn("shot", { vx: 12_000 });
    sim.step();
    expect(hits).toEqual(["target 20", "target 40", "target 60", "wall 70"]);
  });

  test("tell a handler where they were when they hit", () => {
    const seen = [];
    const { sim, world } = make(
      { kinds: { shot: { radius: 2, vx: 12_000 }, orc: { radius: 10, x: 60 } } },
      { kinds: { shot: { touch: { orc: (shot, _orc, _w, { x, y, depth }) => seen.push(shot.x, x, y, depth) } } } },
    );
    world.spawn("shot");
    world.spawn("orc");
    sim.step();
    expect(seen).toEqual([200, 48, 0, 0]);
  });

  test("hit a moving sensor only where they are there at the same time", () => {
    const { sim, world, hits } = range();
    world.spawn("target", { x: 50, y: -41, vy: 6000 });
    world.spawn("target", { x: 80, y: -1, vy: 6000 });
    world.spawn("shot", { vx: 6000 });
    sim.step();
    expect(hits).toEqual(["target 50"]);
  });

  test.each([
    ["wrap", ["target 390", "target 20"]],
    ["destroy", ["target 390"]],
  ])("hit what lies by a border that is %s", (edges, expected) => {
    const { sim, world, hits } = range({ edges });
    for (const x of [20, 200, 390]) world.spawn("target", { x });
    world.spawn("shot", { x: 350, vx: 6000 });
    sim.step();
    expect(hits).toEqual(expected);
  });

  test("hit nothing when they teleport", () => {
    const { sim, world, hits } = range();
    world.spawn("wall", { x: 70 });
    const shot = world.spawn("shot");
    sim.step();
    shot.teleport(300, 9);
    sim.step();
    expect([hits, shot.x]).toEqual([[], 300]);
  });

  test("bounce off each other head on", () => {
    const { sim, world } = make({ kinds: { ball: { radius: 1, restitution: 1, solid: ["ball"] } } });
    const [left, right] = [-1, 1].map((side) => world.spawn("ball", { x: 30 * side, vx: -6000 * side }));
    sim.step();
    expect([left.x, left.vx, right.x, right.vx]).toEqual([-1, -6000, 1, 6000]);
  });

  test("a fast wall sweeps a resting body along", () => {
    const { sim, world } = make({
      kinds: { ball: { radius: 1, x: 50, solid: ["bat"] }, bat: { width: 2, height: 20, vx: 6000 } },
    });
    const ball = world.spawn("ball");
    world.spawn("bat");
    sim.step();
    expect([ball.x, ball.vx]).toEqual([102, 6000]);
  });
});

test.each([[[]], [["a", "b"]]])(
  "circles meet alike with and without an `interested` rule that accepts all (solid: %j)",
  (solid) => {
    const run = (more) => {
      const log = [];
      const note = (ball, other, _, contact) => log.push([ball.id, other.id, { ...contact }, contact.x]);
      const kind = { edges: "bounce", restitution: 1, solid };
      const rules = { touching: { a: note, b: note }, ...more };
      const { sim, world } = make({ size: [150, 150], kinds: { a: kind, b: kind } }, { kinds: { a: rules, b: rules } });
      for (let i = 0; i < 150; i++) {
        const [x, y, radius, vx] = [world.random(150), world.random(150), world.random(1, 5), world.random(-150, 150)];
        world.spawn(i % 3 ? "a" : "b", { x, y, radius, vx });
      }
      sim.step(30);
      return { log, hash: sim.hash() };
    };
    const plain = run({});
    expect(plain.log.length).toBeGreaterThan(500);
    expect(run({ interested: () => true })).toEqual(plain);
  },
);
