import fc from "fast-check";
import { defineWorld } from "fourstroke";
import { expect, test } from "vitest";
import { camera as cameraFeature } from "../../src/features/camera/index.ts";
import { lookAt, parallaxOf } from "../../src/frame/layout.ts";
import { FrameWriter } from "../../src/frame/writer.ts";
import { Session } from "../../src/history/session.ts";
import { Viewport } from "../../src/render/viewport.ts";
import { runs } from "./make.ts";

const STILL = { time: 0, dt: 0, offsetX: 0, offsetY: 0, zoom: 1, background: 0 };
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const screens = fc.record({
  width: fc.integer({ min: 320, max: 2000 }),
  height: fc.integer({ min: 320, max: 2000 }),
  fit: fc.constantFrom("contain", "cover", "expand", "integer"),
});

/** A world whose first record is a hero, with `start` and `lateUpdate` to steer its camera. */
function film(hero, start, lateUpdate = () => {}) {
  const world = defineWorld({ view: [320, 180], kinds: { hero: {} } }).rules({
    start: (world) => start(world, world.spawn("hero", hero)),
    kinds: { hero: { lateUpdate } },
  });
  const session = new Session(world, { history: 5 });
  const writer = new FrameWriter(session.world);
  const viewport = new Viewport();
  const write = () => writer.write(new ArrayBuffer(writer.bytesNeeded()));
  /** The hero's pixel on the canvas, as the shader works it out. */
  function look({ width, height, fit }, blend) {
    const frame = write();
    viewport.fit(frame.view, width, height, fit);
    viewport.aim(frame, blend, { ...STILL, time: (frame.step - 1 + blend) * frame.dt }, [cameraFeature.render()]);
    const [places, moves] = [new Float32Array(frame.buffer), new Uint16Array(frame.buffer, 8)];
    const at = (axis) => places[axis] - (moves[axis] - 32_768) * frame.moveUnit * (1 - blend);
    return [0, 1].map((axis) => viewport.originOf(axis, 1) + at(axis) * viewport.scaleAt(1));
  }
  return { session, viewport, write, look };
}

test("on any screen, what is shown stays inside the bounds, and a hero who walks to them stays in it", () => {
  const steering = fc.constantFrom("locked", "trailing", "by hand");
  const corner = fc.tuple(fc.constantFrom(-1, 1), fc.constantFrom(-1, 1));
  fc.assert(
    fc.property(screens, steering, corner, between(0.8, 3), between(0, 3), (screen, how, way, zoom, shake) => {
      const { session, viewport, look } = film(
        { x: 1800 * way[0], y: 1800 * way[1], vx: 97 * way[0], vy: 97 * way[1] },
        ({ camera }, hero) => {
          Object.assign(camera, { zoom, bounds: [-2000, -2000, 2000, 2000], x: hero.x, y: hero.y });
          if (how !== "by hand") camera.follow(hero, { lag: how === "locked" ? 0 : 0.02 });
          camera.shake(shake / 2, 9);
        },
        (hero, { camera }) => how === "by hand" && Object.assign(camera, { x: hero.x, y: hero.y }),
      );
      for (let step = 1; step <= 120; step++) {
        session.step();
        if (step % 4) continue;
        const hero = look(screen, (step % 5) / 4);
        for (const axis of [0, 1]) {
          const [first, last] = [viewport.clip[axis], viewport.clip[axis] + viewport.clip[axis + 2]];
          const [low, high] = [-2000, 2000].map((bound) => viewport.pixelOf(bound, axis, 1));
          expect(low <= first + 1e-6 && first < hero[axis] && hero[axis] < last && last <= high + 1e-6).toBe(true);
        }
      }
    }),
    runs(40),
  );
});

test("a followed object never steps back on the screen, and with no lag does not move at all", () => {
  fc.assert(
    fc.property(screens, between(0, 400), fc.constantFrom(0, 0.05, 0.2), (screen, vx, lag) => {
      const { session, look } = film({ vx }, ({ camera }, hero) => camera.follow(hero, { lag }));
      let [last] = look(screen, 1);
      for (let step = 0; step < 60; step++) {
        session.step();
        for (const blend of [0.1, 1]) {
          const [x] = look(screen, blend);
          expect(lag ? last - x : Math.abs(last - x)).toBeLessThan(1e-3);
          last = x;
        }
      }
    }),
    runs(40),
  );
});

test("a rewind gives a cropped screen the picture that it had", () => {
  const screen = { width: 375, height: 667, fit: "cover" };
  const { session, look } = film({ x: 200, vx: -90 }, ({ camera }, hero) => {
    camera.bounds = [0, -500, 1000, 500];
    camera.follow(hero, { lag: 0.2 });
  });
  const seen = Array.from({ length: 120 }, () => {
    session.step();
    return look(screen, 0.5);
  });
  for (const step of [120, 90, 61, 60, 30]) {
    session.seek(step);
    expect(look(screen, 0.5)).toEqual(seen[step - 1]);
  }
});

test("thousands of objects keep a parallax of their own, and any more than that nearly so", () => {
  const wanted = Array.from({ length: 9000 }, (_, i) => i / 9000);
  const { write } = film({ parallax: 0 }, (world) => {
    for (const parallax of wanted.slice(1)) world.spawn("hero", { parallax });
  });
  const frame = write();
  const words = new Uint32Array(frame.buffer);
  const found = wanted.map((_, record) => parallaxOf(frame, words[lookAt(frame, record) + 1]));
  expect(found.slice(0, 3000)).toEqual(wanted.slice(0, 3000));
  expect(Math.max(...found.map((parallax, i) => Math.abs(parallax - wanted[i])))).toBeLessThanOrEqual(1 / 512);
});

test.each([
  ["the least zoom", (camera) => Object.assign(camera, { bounds: [0, 0, 10, 10], zoom: Number.MIN_VALUE })],
  ["the greatest offset", (camera, hero) => camera.follow(hero, { offset: [Number.MAX_VALUE, 0], lag: 1 })],
  ["the farthest bounds", (camera) => Object.assign(camera, { x: -1.7e308, bounds: [1.6e308, 0, 1.7e308, 10] })],
])("a camera with %s can be saved and loaded", (_, steer) => {
  const { session } = film({ x: 1e300 }, ({ camera }, hero) => steer(camera, hero));
  session.step();
  const hash = session.hash();
  session.load(session.save());
  expect(session.hash()).toBe(hash);
});

test("pixel art is not nudged up and down when what is followed trembles by less than can be seen", () => {
  const { session, viewport, look } = film(
    { y: 0.3, vx: 30 },
    ({ camera }, hero) => camera.follow(hero, { offset: [0, -700.7] }),
    (hero, world) => {
      hero.y = 0.3 + (world.stepCount % 3) * 1e-7;
    },
  );
  for (let step = 0; step < 30; step++) {
    session.step();
    look({ width: 1366, height: 657, fit: "cover" }, 0.5);
    expect(viewport.nudgeOf(1, 1)).toBe(0);
  }
});
