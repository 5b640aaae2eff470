import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { BLACK, BLUE, CYAN, GREEN, image, MAGENTA, RED, useStage, WHITE, YELLOW } from "./stage.ts";

const flag = image(
  [
    [RED, GREEN],
    [BLUE, YELLOW],
  ],
  10,
);
const strip = image([[RED, GREEN, BLUE]], 4);

describe.each(browsers)("sprites in %s", (browser) => {
  const stage = useStage({ browser });

  test("an image is drawn upright at its own size, and can be flipped, turned, scaled and tinted", async () => {
    await stage.open({ sprites: { flag } });
    await stage.spawn({ x: 30, y: 30, sprite: "flag" });
    await stage.spawn({ x: 100, y: 30, sprite: "flag", flipX: true });
    await stage.spawn({ x: 170, y: 30, sprite: "flag", angle: Math.PI / 2 });
    await stage.spawn({ x: 50, y: 150, sprite: "flag", scale: 4, tint: 0x80ffff });
    const picture = await stage.showsAt(
      [20, 20, RED],
      [39, 20, GREEN],
      [20, 39, BLUE],
      [39, 39, YELLOW],
      [19, 20, BLACK],
      [40, 39, BLACK],
      [95, 25, GREEN],
      [175, 25, RED],
      [165, 25, BLUE],
      [12, 112, 0x800000],
      [88, 188, 0x80ff00],
    );
    expect(picture.count(RED, 0)).toBe(300);
  });

  test("an atlas beside the page gives rotated, trimmed and pivoted frames", async () => {
    await stage.open({ sprites: { pack: "drawing/art/pack.json" } });
    await stage.spawn({ x: 30, y: 30, sprite: "pack/flag.png" });
    await stage.spawn({ x: 130, y: 30, sprite: "pack/turned" });
    await stage.spawn({ x: 50, y: 150, sprite: "pack/trimmed" });
    await stage.spawn({ x: 150, y: 150, sprite: "pack/post" });
    await stage.shows((picture) => {
      expect(picture.bounds(MAGENTA)).toMatchObject({ left: 60, top: 130, count: 100 });
      expect(picture.bounds(CYAN)).toMatchObject({ left: 150, top: 140, count: 100 });
      expect(picture.at(20, 25)).toBe(RED);
      for (let y = 20; y < 40; y++) for (let x = 15; x < 45; x++) expect(picture.at(x + 100, y)).toBe(picture.at(x, y));
    });
  });

  test("half-clear pixels mix rightly, and clear ones leave no fringe", async () => {
    const sprites = { glass: image([[[RED, 128]]], 20), edge: image([[WHITE, [BLACK, 0]]]) };
    await stage.open({ sprites, background: WHITE });
    await stage.spawn({ x: 20, y: 20, sprite: "glass" });
    await stage.spawn({ sprite: "edge", scale: 50 });
    const picture = await stage.showsAt([20, 20, 0xff7f7f]);
    expect(picture.count(WHITE, 1)).toBe(200 * 200 - 400);
  });

  test("a lost context comes back with the same picture, and the world untouched", async () => {
    await stage.open(
      { sprites: { flag, strip: { image: strip, grid: [4, 4] } } },
      { tiles: { rows: ["123"], sprite: "strip" } },
    );
    await stage.spawn({ sprite: "flag", scale: 2 });
    await stage.spawn({ y: 160, text: "Back", textSize: 30 });
    const before = await stage.shows((picture) => expect(picture.count(WHITE)).toBeGreaterThan(50));
    const hash = await stage.game("hash");
    await stage.tab.call("tellContext", "loseContext");
    await expect.poll(() => stage.read("events")).toContain("webglcontextlost");
    await stage.tab.call("forgetFrames");
    await stage.tab.call("tellContext", "restoreContext");
    await expect.poll(async () => (await stage.read("frames")).length).toBeGreaterThan(0);
    await stage.shows((picture) => expect(picture.data.equals(before.data)).toBe(true));
    expect(await stage.game("hash")).toBe(hash);
    expect(await stage.read("errors")).toEqual([]);
  });
});

describe("sheets", () => {
  const stage = useStage();

  test("a frame takes no colour from its neighbours, however it is scaled and turned", async () => {
    await stage.open({ sprites: { strip: { image: strip, grid: [4, 4] }, flag } });
    await stage.spawn({ x: 100.3, sprite: "strip/1", scale: 27.7, angle: 0.3 });
    const picture = await stage.showsAt([100, 100, GREEN]);
    expect(picture.count(GREEN, 0) + picture.count(BLACK, 0)).toBe(200 * 200);
  });

  test("pixel art stays square and sharp between pixels, where other art is smoothed", async () => {
    const sprites = {
      tiny: image([
        [RED, GREEN],
        [BLUE, YELLOW],
      ]),
    };
    const values = { x: 100.5, y: 99.3, sprite: "tiny", scale: 15 };
    await stage.open({ sprites, pixelArt: true });
    await stage.spawn(values);
    await stage.shows((picture) =>
      expect([RED, GREEN, BLUE, YELLOW].map((c) => picture.count(c, 0))).toEqual([225, 225, 225, 225]),
    );
    await stage.open({ sprites });
    await stage.spawn(values);
    await stage.shows((picture) => expect(picture.matches(100, 87, 0x808000)).toBe(true));
  });

  test("two hundred images, mixed with shapes and text, take one draw call", async () => {
    const sprites = Object.fromEntries(
      Array.from({ length: 200 }, (_, i) => [`s${i}`, image([[0xff00 + i]], 1 + (i % 9))]),
    );
    await stage.open({ sprites });
    const place = (i) => ({ x: (i % 20) * 10 + 5.5, y: Math.floor(i / 20) * 10 + 5.5 });
    const all = Object.keys(sprites).flatMap((sprite, i) => [
      { ...place(i), sprite },
      { y: 150, radius: 3, additive: true },
    ]);
    await stage.send("spawn", { all: [...all, { x: 100, y: 180, text: "one" }] });
    await stage.showsAt(...Object.keys(sprites).map((_, i) => [place(i).x, place(i).y, 0xff00 + i]));
    expect((await stage.read("frames")).at(-1).calls).toBe(1);
    const progress = await stage.read("progress");
    expect(progress.map(({ loaded, total }) => [loaded, total])).toEqual(
      Array.from({ length: 201 }, (_, i) => [i, 200]),
    );
  });
});

describe("a crowd that shares one look", () => {
  const stage = useStage();

  test.each([
    ["tiny sprites", { sprite: "dot" }],
    ["tiny turned and flipped atlas frames", { sprite: "pack/turned", scale: 0.2, flipX: true, angle: Math.PI }],
    ["larger sprites", { sprite: "dot", scale: 3, alpha: 0.5 }],
    ["tiny slanted boxes", { width: 3, height: 1, angle: 0.5 }],
    [
      "tiny mirrored polygons",
      {
        points: [
          [-1, -1],
          [1, 0],
          [0, 1],
        ],
        flipX: true,
      },
    ],
    ["tiny circles", { radius: 1.25, tint: GREEN }],
    ["tiny boxes", { width: 1, height: 2, additive: true }],
  ])("of %s is drawn as the same objects are one by one", async (_, look) => {
    const sprites = {
      dot: image([
        [RED, GREEN],
        [BLUE, YELLOW],
      ]),
      pack: "drawing/art/pack.json",
    };
    const places = Array.from({ length: 4200 }, (_, i) => ({
      x: (i % 68) * 3 - 0.25,
      y: Math.floor(i / 68) * 3 - 0.25,
    }));
    const pictures = [];
    for (const apart of [false, true]) {
      await stage.open({ sprites }, { crowd: look });
      await stage.spawn({ radius: 30, tint: MAGENTA });
      // One object with a z of its own breaks up the crowd.
      await stage.send("spawn", { kind: "crowd", all: [...places, { x: -50, z: apart ? 1 : 0 }] });
      await stage.spawn({ radius: 10, tint: CYAN }, "later");
      pictures.push(await stage.showsAt([100, 100, CYAN]));
      expect((await stage.read("frames")).at(-1).calls).toBe(apart ? 1 : 3);
    }
    const [together, apart] = pictures;
    expect(together.count(BLACK)).toBeLessThan(32_000);
    const worst = together.data.reduce((most, value, i) => Math.max(most, Math.abs(value - apart.data[i])), 0);
    // The GPU rounds the corners of triangles to a sixteenth of a pixel, which shifts a soft edge by this much.
    expect(worst).toBeLessThanOrEqual(8);
  });

  test("of scale 0 leaves no mark", async () => {
    await stage.open({ sprites: { dot: image([[RED]]) } }, { crowd: { sprite: "dot", scale: 0 } });
    const all = Array.from({ length: 4200 }, (_, i) => ({ x: (i % 68) * 3 + 0.5, y: Math.floor(i / 68) * 3 + 0.5 }));
    await stage.send("spawn", { kind: "crowd", all });
    await stage.spawn({ width: 10, height: 10, tint: CYAN }, "later");
    const picture = await stage.showsAt([100, 100, CYAN]);
    expect(picture.count(BLACK)).toBe(200 * 200 - 10 * 10);
  });
});

describe("animation", () => {
  const stage = useStage();
  const sprites = { hero: "drawing/art/hero.json", strip: { image: strip, grid: [4, 4], fps: 10 } };
  const after = async (steps, colour) => {
    await stage.game("step", steps);
    await stage.showsAt([100, 100, colour]);
  };

  test("follows an atlas's durations in game time, loops, and rewinds", async () => {
    await stage.open({ sprites, history: 10 });
    await stage.game("step", 7);
    await stage.spawn({ sprite: "hero/run" });
    await after(5, RED);
    await after(1, GREEN);
    await after(18, BLUE);
    await after(6, RED);
    await stage.game("rewind", 7 / 60);
    await stage.showsAt([100, 100, GREEN]);
  });

  test("starts again when the sprite changes, and not when it is set to the same", async () => {
    await stage.open({ sprites });
    const id = await stage.spawn({ sprite: "strip" });
    await after(6, GREEN);
    await stage.game("set", id, { sprite: "strip" });
    await after(6, BLUE);
    await stage.game("set", id, { sprite: "hero/run" });
    await stage.showsAt([100, 100, RED]);
  });

  test("holds its last frame if it does not loop", async () => {
    await stage.open({ sprites });
    await stage.spawn({ sprite: "hero/fall" });
    await after(1, BLUE);
    await after(24 * 5, GREEN);
  });

  test("runs in the object's own time", async () => {
    await stage.open({ sprites });
    await stage.spawn({ sprite: "strip", timeScale: 0.5 });
    await stage.spawn({ x: 50, sprite: "strip" });
    await stage.game("step", 12);
    await stage.showsAt([100, 100, GREEN], [50, 100, BLUE]);
  });

  test("moves on only at the display rate", async () => {
    await stage.open({ sprites, displayRate: 4 });
    await stage.spawn({ sprite: "strip" });
    await stage.game("step", 14);
    await stage.spawn({ x: 20, radius: 5 });
    await stage.showsAt([20, 100, WHITE], [100, 100, RED]);
    await after(1, BLUE);
  });
});

describe("art that cannot be used", () => {
  const stage = useStage();

  test.each([
    ["a missing file", "art/none.png", /Sprite "bad".*\/art\/none\.png.*404/],
    ["a file that is no image", { image: "drawing/art/pack.json" }, /Sprite "bad".*pack\.json.*cannot be decoded/],
    ["an atlas that is no JSON", { atlas: "drawing/art/pack.png" }, /Sprite "bad".*pack\.png.*not JSON/],
    [
      "an atlas with the wrong image",
      { atlas: "drawing/art/pack.json", image: strip },
      /pack\.json.*"flag\.png" lies outside/,
    ],
    ["an image that is too large", image([Array(8193).fill(RED)]), /8193 by 1 pixels.*limit is 8192/],
    ["a misspelt setting", { image: strip, grdi: [4, 4] }, /Sprite "bad".*grdi/],
  ])("%s is named", async (_, bad, message) => {
    await expect(stage.open({ sprites: { bad } })).rejects.toThrow(message);
  });

  test("an unknown sprite is named once and drawn as a stand-in, and the game goes on", async () => {
    await stage.open({ sprites: { hero: "drawing/art/hero.json" } });
    await stage.send("spawn", { all: [{ sprite: "hero/rnu" }] });
    await expect.poll(async () => (await stage.read("errors")).join()).toMatch(/Unknown sprite "hero\/rnu".*hero\/run/);
    await stage.spawn({ x: 50, y: 50, sprite: "hero/rnu" });
    await stage.shows((picture) => expect(picture.at(50, 50)).toBe(MAGENTA));
    expect(await stage.read("errors")).toHaveLength(1);
  });

  test("a tile with no frame is named", async () => {
    await stage.open(
      { sprites: { strip: { image: strip, grid: [4, 4] } } },
      { tiles: { rows: ["1"], sprite: "strip" } },
    );
    await stage.send("tile", { tile: 4 });
    await expect.poll(async () => (await stage.read("errors")).join()).toMatch(/"level" has tile 4.*"strip" ends at 3/);
  });
});
