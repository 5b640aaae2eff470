import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { BLACK, BLUE, CYAN, GREEN, image, MAGENTA, RED, useStage, WHITE, YELLOW } from "./stage.ts";

const sprites = { set: { image: image([[RED, GREEN, BLUE]], 4), grid: [4, 4] } };
const ink = (picture) => picture.bounds(WHITE, 128) ?? { count: 0 };

describe.each(browsers)("tiles and text in %s", (browser) => {
  const stage = useStage({ browser });

  test("tiles show their frames, and follow edits and rewinds", async () => {
    await stage.open({ sprites, history: 5 }, { tiles: { rows: ["1.2", ".3."], sprite: "set", x: 20, y: 40 } });
    await stage.shows((picture) => {
      expect(picture.bounds(RED, 0)).toMatchObject({ left: 20, top: 40, count: 400 });
      expect(picture.bounds(GREEN, 0)).toMatchObject({ left: 60, top: 40, count: 400 });
      expect(picture.bounds(BLUE, 0)).toMatchObject({ left: 40, top: 60, count: 400 });
    });
    await stage.game("step", 10);
    await stage.send("tile", { column: 1, row: 1, tile: 1 });
    await stage.game("step", 10);
    await stage.showsAt([50, 70, RED], [70, 50, GREEN]);
    await stage.game("seek", 5);
    await stage.showsAt([50, 70, BLUE]);
  });

  test("text is centred, sized and tinted, and takes the place of the shape", async () => {
    await stage.open();
    const id = await stage.spawn({ text: "HOH", textSize: 40, radius: 90 });
    const { x, y, width, height } = ink(
      await stage.shows((picture) => expect(ink(picture).count).toBeGreaterThan(200)),
    );
    expect(Math.hypot(x - 100, y - 100)).toBeLessThan(6);
    expect(height).toBeGreaterThan(24);
    expect(height).toBeLessThan(36);
    await stage.game("set", id, { scale: 2, tint: RED });
    await stage.shows((picture) => expect(picture.bounds(RED, 128)?.width / width).toBeCloseTo(2, 1));
  });
});

describe("tilemaps", () => {
  const stage = useStage();

  test("a map of four million tiles has no seams or bleeding at its far end, and adds one draw call", async () => {
    await stage.open({ sprites }, { tiles: { sprite: "set" } });
    await stage.send("fill", { size: 2000 });
    await stage.send("camera", { x: 39_800.37, y: 39_800.61, zoom: 1.37 });
    await stage.spawn({ x: 39_800, y: 39_800, radius: 0 });
    await stage.shows((picture) => {
      expect(picture.count(RED, 0) + picture.count(GREEN, 0)).toBe(200 * 200);
      expect([picture.at(98, 98), picture.at(100, 98), picture.at(100, 100)]).toEqual([RED, GREEN, RED]);
    });
    // The object leaves no mark, so the picture can be right before the frame that has it.
    await expect.poll(async () => (await stage.read("frames")).at(-1).calls).toBe(2);
  });

  test("a map with no sprite is squares of its tint, between the objects below and above it", async () => {
    await stage.open({}, { tiles: { rows: ["###"], tint: YELLOW, z: 1 } });
    await stage.spawn({ x: 10, y: 20, radius: 8, tint: RED });
    await stage.spawn({ x: 50, y: 20, radius: 8, tint: BLUE, z: 1 });
    await stage.showsAt([10, 16, YELLOW], [10, 24, RED], [50, 16, BLUE], [70, 10, BLACK]);
  });

  test("tiles from an atlas keep their rotation and trim", async () => {
    await stage.open(
      { sprites: { pack: "drawing/art/pack.json" } },
      { tiles: { rows: ["23"], sprite: "pack", tileSize: 40 } },
    );
    const picture = await stage.showsAt([5, 5, RED], [35, 5, GREEN], [5, 35, BLUE], [35, 35, YELLOW]);
    expect(picture.bounds(MAGENTA)).toMatchObject({ left: 70, top: 0, count: 100 });
  });
});

describe("text", () => {
  const stage = useStage();

  test.each(["Привет", "مرحبا", "שלום!", "ǺÇgj", "two\nlines"])(
    "%j is drawn as the page would draw it",
    async (text) => {
      await stage.open();
      await stage.spawn({ text, textSize: 40 });
      const expected = await stage.tab.page.evaluate((text) => {
        const context = new OffscreenCanvas(200, 200).getContext("2d", { willReadFrequently: true });
        const direction = /[\u0590-\u06ff]/.test(text) ? "rtl" : "ltr";
        Object.assign(context, {
          font: "40px sans-serif",
          textAlign: "center",
          textBaseline: "middle",
          fillStyle: "#fff",
          direction,
        });
        for (const [i, line] of text.split("\n").entries())
          context.fillText(line, 100, text.includes("\n") ? 76 + i * 48 : 100);
        return [...context.getImageData(0, 0, 200, 200).data.filter((_, i) => i % 4 === 3)];
      }, text);
      expect(expected.filter((alpha) => alpha > 128).length).toBeGreaterThan(200);
      await stage.shows(({ data }) =>
        expect(expected.filter((alpha, i) => Math.abs(alpha - data[i * 4]) > 40).length).toBe(0),
      );
    },
  );

  test("it lies over the object's sprite", async () => {
    await stage.open({ sprites });
    await stage.spawn({ sprite: "set/2", scale: 20, text: "X", textSize: 2 });
    await stage.shows((picture) => expect([picture.at(65, 65), picture.count(WHITE) > 30]).toEqual([BLUE, true]));
  });

  test("more text than the cache holds is all drawn", async () => {
    await stage.open();
    const crowd = Array.from({ length: 150 }, (_, i) => ({ x: 100, y: 100, text: `${i}`, textSize: 300, tint: BLUE }));
    await stage.send("spawn", { all: [...crowd, { x: 100, y: 100, text: "Last", textSize: 80 }] });
    await stage.shows((picture) => expect(ink(picture).width).toBeGreaterThan(120));
  });

  test("a font that cannot be loaded is named", async () => {
    await expect(stage.open({ fonts: { Title: "drawing/art/pack.png" } })).rejects.toThrow(/Font "Title".*pack\.png/);
  });
});

describe.each(browsers)("a game's own display in %s", (browser) => {
  const stage = useStage({ browser });

  test("paint draws objects, images and tiles with Canvas 2D under the camera, and needs no WebGL", async () => {
    await stage.open({ sprites, background: YELLOW }, { display: "paint", noWebGl: true, tiles: { rows: ["12"] } });
    await stage.spawn({ radius: 20, tint: MAGENTA });
    await stage.spawn({ x: 20, y: 150, sprite: "set" }, "later");
    await stage.showsAt([81, 81, MAGENTA], [79, 79, YELLOW], [25, 151, GREEN], [30, 10, CYAN], [10, 10, YELLOW]);
    await stage.send("camera", { x: 120, zoom: 2 });
    await stage.shows((picture) => expect(picture.bounds(MAGENTA)).toMatchObject({ left: 20, top: 60, width: 80 }));
  });

  test("an overlay is blended over the engine's picture", async () => {
    await stage.open({}, { display: "overlay" });
    await stage.spawn({ radius: 50, tint: RED });
    await stage.showsAt([100, 80, 0x7f0080], [100, 120, RED], [10, 10, 0x000080], [10, 190, BLACK]);
  });

  test("an overlay sees a kind's own fields, and one that throws is reported once while the game goes on", async () => {
    await stage.open({}, { display: "bars" });
    await stage.spawn({ health: 70, y: 20 });
    const id = await stage.spawn({ health: 30, chosen: true });
    await stage.shows((picture) => expect(picture.bounds(GREEN)).toMatchObject({ left: 100, top: 100, width: 30 }));
    await stage.game("set", id, { health: 50 });
    await stage.shows((picture) => expect(picture.bounds(GREEN)?.width).toBe(50));
    expect(await stage.read("errors")).toEqual([
      expect.stringMatching(/display's overlay threw: Unknown kind "nothing"/),
    ]);
  });

  test("update runs at its own rate of game time, and scrolls the picture", async () => {
    await stage.open({}, { display: "scroll" });
    await stage.spawn({ radius: 5 });
    await stage.game("step", 35);
    await stage.shows((picture) => expect(picture.bounds(WHITE)?.x).toBe(50));
  });
});
