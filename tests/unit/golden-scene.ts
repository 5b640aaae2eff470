// A seeded scene that uses every function of `math`, every shape and most of the engine. Its hash is the same in every
// runtime. A change that alters it needs a new revision in src/history/engine-revision.ts.
import { createSimulation, defineWorld, math, ref } from "fourstroke";

export const goldenSeed = 1992;
export const goldenSteps = 10_000;
export const goldenHash = "f436469bf08f8327";

export const goldenWorld = defineWorld({
  size: [400, 300],
  gravity: [0, 60],
  state: { hits: 0, sum: 0, last: ref("ball"), log: [] as string[] },
  input: { push: 0, fire: false },
  commands: { drop: { x: 200 } },
  messages: { volley: { speed: 900 } },
  tilemaps: { floor: { tileSize: 20, y: 260, rows: ["#..##....####....##.", "####################"] } },
  kinds: {
    ball: {
      radius: 6,
      edges: "bounce",
      restitution: 0.9,
      solid: ["ball", "crate", "wheel", "floor"],
      fields: { phase: 0 },
    },
    crate: { width: 14, height: 10, mass: 3, edges: "stop", solid: ["ball", "crate", "floor"] },
    wheel: {
      points: [
        [30, 0],
        [-15, 26],
        [-15, -26],
      ],
      static: true,
      spin: 0.7,
    },
    gun: { width: 8, height: 3, fields: { aim: ref("ball") } },
    shot: { radius: 1, lifetime: 0.4, gravityScale: 0, edges: "wrap" },
  },
}).rules({
  start(world) {
    const wheel = world.spawn("wheel", { x: 200, y: 120 });
    world.spawn("gun", { x: 235, y: 120 }).attach(wheel);
    for (let i = 0; i < 30; i++) {
      world.spawn(i % 5 ? "ball" : "crate", {
        x: world.random(20, 380),
        y: world.random(20, 80),
        vx: world.random(-90, 90),
      });
    }
    world.post("gun", "volley", {}, { every: 0.25 });
  },
  update(world) {
    const t = world.time + 1;
    const wave = math.sin(t);
    world.state.sum +=
      math.log(t) * math.exp(-wave) + math.pow(t, 0.3) + math.tan(wave) + math.asin(wave) * math.acos(wave);
  },
  commands: {
    drop({ x }, world) {
      world.spawn("ball", { x, y: 10, timeScale: 0.7 });
    },
  },
  kinds: {
    ball: {
      update(ball, world) {
        ball.phase += math.atan(ball.vx / 50) * ball.dt;
        ball.vx += (math.cos(ball.phase) * 20 + world.input.push * 50) * ball.dt;
        if (ball.ground && math.hypot(ball.vx, ball.vy) < 40) ball.vy = -world.random(80, 170);
      },
    },
    gun: {
      update(gun, world) {
        gun.aim = world.nearest("ball", gun);
        if (world.pressed("fire")) world.post(gun, "volley", { speed: 2000 }, { delay: 0.1 });
      },
      on: {
        volley(gun, { speed }, world) {
          if (!gun.aim) return;
          const angle = math.atan2(gun.aim.y - gun.y, gun.aim.x - gun.x);
          world.spawn("shot", { x: gun.x, y: gun.y, vx: speed * math.cos(angle), vy: speed * math.sin(angle) });
        },
      },
    },
    shot: {
      touch: {
        ball(shot, ball, world, { normalX, normalY }) {
          ball.vx -= 30 * normalX;
          ball.vy -= 30 * normalY;
          world.state.last = ball;
          if (++world.state.hits % 100 === 0) world.state.log.push(`hit ${ball.id}`);
          shot.destroy();
        },
      },
    },
  },
});

export function runGoldenScene(): string {
  const simulation = createSimulation(goldenWorld, { seed: goldenSeed });
  simulation.step(goldenSteps);
  return simulation.hash();
}
