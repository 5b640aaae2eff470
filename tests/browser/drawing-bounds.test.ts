import { describe, expect, test } from "vitest";
import { BLUE, GREEN, image, MAGENTA, RED, SCREENS, useStage, YELLOW } from "./stage.ts";

/** The level is blue, and the background that lies outside it magenta. */
const level = { rows: Array(10).fill("#".repeat(10)), tileSize: 100, tint: BLUE };
const box = [0, 0, 1000, 1000];

describe.each(SCREENS)("the camera's bounds on $name", ({ name, ...screen }) => {
  const stage = useStage(screen);
  const { pixelRatio, viewport } = screen;

  async function open(options, setup = {}) {
    const sprites = { red: image([[RED]], 10) };
    await stage.open({ background: MAGENTA, sprites, ...options }, { tiles: level, view: [300, 300], ...setup });
    await stage.send("bounds", { box });
  }

  async function walkToCorner(lag, to) {
    const speed = to === 0 ? -245 : 245;
    const id = await stage.spawn({ x: 500, y: 500, sprite: "red", vx: speed, vy: speed });
    await stage.send("follow", { id, lag });
    await stage.game("step", 120);
    await stage.game("set", id, { vx: 0, vy: 0 });
    await stage.game("step", 60);
    return id;
  }

  /** The whole of the hero is in sight, five units from the canvas's corner, and nothing outside the level is. */
  const showsCorner = (to) =>
    stage.shows((picture) => {
      const { left, top, width, height } = picture.bounds(RED, 0);
      const gaps = to === 0 ? [left, top] : [picture.width - left - width, picture.height - top - height];
      for (const gap of gaps) expect(Math.abs(gap - width / 2)).toBeLessThan(2);
      expect(picture.count(MAGENTA)).toBe(0);
    });

  test.each([
    ["cover", 0, 0],
    ["cover", 0.1, 1000],
    ["expand", 0.1, 0],
  ])("hold what fit %s shows, with a lag of %d, at the corner %d", async (fit, lag, to) => {
    await open({ fit });
    await walkToCorner(lag, to);
    await showsCorner(to);
  });

  test("give the same picture after a load, and the same hash under every fit", async () => {
    await open({ fit: "contain" });
    await walkToCorner(0.1, 0);
    const hash = await stage.game("hash");
    const save = await stage.tab.call("save");
    await open({ fit: "cover" });
    await walkToCorner(0.1, 0);
    await showsCorner(0);
    expect(await stage.game("hash")).toBe(hash);
    await open({ fit: "cover" });
    await stage.tab.call("load", save);
    await showsCorner(0);
  });

  test("leave the pointer and pick on what is drawn, at any parallax", async () => {
    await open({ fit: "cover" });
    const hero = await walkToCorner(0, 0);
    await stage.game("set", hero, { sprite: "", tint: RED, radius: 4, x: 11, y: 11 });
    const pinned = await stage.spawn({ x: 150, y: 150, radius: 4, tint: GREEN, parallax: 0 });
    const far = await stage.spawn({ x: 130, y: 130, radius: 4, tint: YELLOW, parallax: 0.3 });
    await stage.game("step");
    const picture = await stage.shows((picture) => expect(picture.count(YELLOW)).toBeGreaterThan(0));
    const under = (colour) => {
      const { x, y } = picture.bounds(colour);
      return stage.game("toWorld", { clientX: x / pixelRatio, clientY: y / pixelRatio });
    };
    await expect.poll(() => under(RED)).toEqual({ x: expect.closeTo(11, 0), y: expect.closeTo(11, 0) });
    for (const [colour, id] of [
      [RED, hero],
      [GREEN, pinned],
      [YELLOW, far],
    ]) {
      const { x, y } = await under(colour);
      expect((await stage.game("pick", x, y))?.id).toBe(id);
    }
  });

  test.each([
    ["contain", 0, false],
    ["cover", 1000, true],
  ])("hold a shake under fit %s at the corner %d", async (fit, to, pixelArt) => {
    await open({ fit, pixelArt }, { watch: true });
    await stage.send("camera", { x: to, y: to });
    // Stripes, by which to see that the picture does shake.
    const stripes = Array.from({ length: 25 }, (_, i) => ({
      x: 40 * i + 20,
      y: 500,
      width: 10,
      height: 1000,
      tint: GREEN,
    }));
    await stage.send("spawn", { all: stripes });
    await stage.send("shake", { strength: 20, seconds: 1000 });
    const frames = await stage.film(25);
    const colours = frames.flatMap(({ row, column }) => [...row, ...column].map(([colour]) => colour));
    expect(colours).not.toContain(MAGENTA);
    expect(new Set(frames.map(({ row }) => row.find(([colour]) => colour === GREEN)[1])).size).toBeGreaterThan(3);
  });

  test("hold what display logic scrolls to", async () => {
    await open({ fit: "cover" }, { display: "scroll" });
    await stage.send("camera", { x: 900 });
    await stage.game("step", 120);
    await stage.spawn({ x: 995, y: 150, sprite: "red" });
    await stage.shows((picture) => {
      const { left, width } = picture.bounds(RED, 0);
      expect([left + width, picture.count(MAGENTA)]).toEqual([viewport[0] * pixelRatio, 0]);
    });
  });
});
