import { describe, expect, test } from "vitest";
import { FEATURE_OPTIONS } from "../../src/features/main.ts";
import { checkDrawSettings, resolveDrawOptions } from "../../src/frame/options.ts";
import { readAtlas } from "../../src/render/atlas.ts";
import { fromJson } from "../../src/render/atlas-file.ts";
import { clipsOf, cutGrid } from "../../src/render/sheet.ts";

const frame = (x, more = {}) => ({ frame: { x, y: 0, w: 10, h: 20 }, ...more });
const read = (json, width, height) => readAtlas(fromJson(JSON.stringify(json)), [{ width, height }]);
const clips = (json, source = {}) => clipsOf(read(json, 100, 20), source);
/** Which of the frames, ten pixels apart, a clip shows. */
const order = (clip) => clip.cuts.map((cut) => cut.x / 10);
const aseprite = (meta) => ({ frames: [100, 200, 50, 100].map((duration, i) => frame(i * 10, { duration })), meta });

describe("a grid", () => {
  test("is cut row by row, past its margin and spacing, and leaves out what does not fit", () => {
    const { cuts } = cutGrid({ grid: [16, 8], margin: 1, spacing: 2 }, 45, 20);
    expect(cuts.map(({ x, y }) => [x, y])).toEqual([
      [1, 1],
      [19, 1],
      [1, 11],
      [19, 11],
    ]);
  });

  test("stands still unless it has fps, and its animations take the sheet's settings or their own", () => {
    const sheet = cutGrid({ grid: [10, 20] }, 30, 20);
    expect(clipsOf(sheet, {}).get("").ends).toEqual([]);
    const all = clipsOf(sheet, {
      fps: 4,
      loop: false,
      animations: { a: [2, 0], b: { frames: [1], fps: 2, loop: true } },
    });
    expect(all.get("")).toMatchObject({ ends: [0.25, 0.5, 0.75], loop: false });
    expect([order(all.get("/a")), all.get("/a").ends]).toEqual([
      [2, 0],
      [0.25, 0.5],
    ]);
    expect(all.get("/b")).toMatchObject({ ends: [0.5], loop: true });
  });

  test.each([
    [{ grid: [0, 8] }, /grid\[0\]/],
    [{ grid: 16 }, /grid must be an array/],
    [{ grid: [64, 64] }, /No 64 by 64 frame fits the 30 by 20 image/],
    [{ grid: [10, 20], animations: { run: [3] } }, /"run".*from 0 to 2, not 3/],
    [{ animations: { run: [] } }, /"run" has no frames/],
    [{ fps: 0 }, /fps must be/],
  ])("refuses %j", (source, message) => {
    expect(() => clipsOf(cutGrid(source, 30, 20), source)).toThrow(message);
  });
});

describe("a TexturePacker atlas", () => {
  test("reads the same as a hash and as an array", () => {
    const hash = { frames: { "a.png": frame(0), "ui/b.png": frame(10) } };
    const array = { frames: [frame(0, { filename: "a.png" }), frame(10, { filename: "ui/b.png" })] };
    expect(clips(hash)).toEqual(clips(array));
    expect(["/ui/b.png", "/ui/b", "/1", ""].map((name) => order(clips(hash).get(name))[0])).toEqual([1, 1, 1, 0]);
  });

  test("keeps trim, pivot and scale", () => {
    const entry = frame(0, { spriteSourceSize: { x: 3, y: 4 }, sourceSize: { w: 32, h: 40 }, pivot: { x: 0, y: 1 } });
    const { cuts, resolution } = read({ frames: { entry }, meta: { scale: "0.5" } }, 10, 20);
    expect(cuts[0]).toMatchObject({ left: 3, top: 4, fullWidth: 32, fullHeight: 40, pivot: [0, 1] });
    expect(resolution).toBe(0.5);
  });

  test("gives a rotated frame's size upright, so it lies across the image", () => {
    const json = { frames: { a: frame(0, { rotated: true }) } };
    expect(read(json, 20, 10).cuts[0]).toMatchObject({ width: 10, height: 20, rotated: true });
    expect(() => read(json, 10, 20)).toThrow(/"a" lies outside/);
  });

  test("in the PixiJS form has anchors and animations", () => {
    const frames = { "w1.png": frame(0, { anchor: { x: 1, y: 0 } }), "w2.png": frame(10) };
    const walk = clips({ frames, animations: { walk: ["w2.png", "w1.png"] } }).get("/walk");
    expect([order(walk), walk.ends, walk.cuts[1].pivot]).toEqual([
      [1, 0],
      [0.1, 0.2],
      [1, 0],
    ]);
  });

  test("lets a frame's name win over a number or a shortened name", () => {
    const all = clips({ frames: [frame(0, { filename: "1" }), frame(10, { filename: "1.png" })] });
    expect(order(all.get("/1"))).toEqual([0]);
  });

  test.each([
    [null, /no "frames"/],
    [{ textures: [] }, /JSON \(Hash\)/],
    [{ frames: { a: { frame: { x: "1" } } } }, /x of frame "a"/],
    [{ frames: { a: null } }, /x of frame "a"/],
    [{ frames: { a: frame(0) }, animations: { walk: ["b"] } }, /Unknown frame.*"b"/],
  ])("refuses %j", (json, message) => {
    expect(() => clips(json)).toThrow(message);
  });
});

describe("an Aseprite atlas", () => {
  test.each([
    ["forward", undefined, [1, 2, 3], true],
    ["reverse", undefined, [3, 2, 1], true],
    ["pingpong", undefined, [1, 2, 3, 2], true],
    ["pingpong_reverse", undefined, [3, 2, 1, 2], true],
    ["forward", "2", [1, 2, 3, 1, 2, 3], false],
    ["pingpong", "1", [1, 2, 3], false],
    ["pingpong", "3", [1, 2, 3, 2, 1, 2, 3], false],
  ])("plays a %s tag with repeat %s as %j", (direction, repeat, frames, loop) => {
    const clip = clips(aseprite({ frameTags: [{ name: "t", from: 1, to: 3, direction, repeat }] })).get("/t");
    expect([order(clip), clip.loop]).toEqual([frames, loop]);
  });

  test("shows a one-frame ping-pong tag", () => {
    const frameTags = [{ name: "t", from: 2, to: 2, direction: "pingpong" }];
    expect(order(clips(aseprite({ frameTags })).get("/t"))).toEqual([2]);
  });

  test("with no tags plays every frame for its duration, unless fps is given", () => {
    expect(clips(aseprite()).get("").ends).toEqual([0.1, 0.3, 0.35, 0.45].map((end) => expect.closeTo(end)));
    expect(clips(aseprite(), { fps: 2 }).get("").ends).toEqual([0.5, 1, 1.5, 2]);
  });

  test("takes pivots from a slice's keys, each from its own frame on", () => {
    const key = (frame, x) => ({ frame, bounds: { x: 2, y: 5 }, pivot: { x, y: 15 } });
    const slices = [{ keys: [{ frame: 0, bounds: { x: 0, y: 0 } }] }, { keys: [key(1, 3), key(3, 8)] }];
    const pivots = read(aseprite({ slices }), 100, 20).cuts.map((cut) => cut.pivot);
    expect(pivots).toEqual([
      [0.5, 0.5],
      [0.5, 1],
      [0.5, 1],
      [1, 1],
    ]);
  });

  test("refuses a tag that reaches past the frames", () => {
    expect(() => clips(aseprite({ frameTags: [{ name: "t", from: 0, to: 4 }] }))).toThrow(
      /Tag "t" ends at frame 4.*has 4 frames.*Ignore Empty/,
    );
  });
});

describe("drawing options", () => {
  test("resolve URLs against the page, and tell atlases from images", () => {
    const sprites = {
      a: "a.png?from=x.json",
      b: "../b.JSON?v=2",
      c: { atlas: new URL("https://example.com/c"), image: "/c.png" },
    };
    expect(
      resolveDrawOptions({ sprites, fonts: { F: "f.woff2" } }, "https://example.com/game/play.html", FEATURE_OPTIONS),
    ).toEqual({
      sprites: {
        a: { image: "https://example.com/game/a.png?from=x.json" },
        b: { atlas: "https://example.com/b.JSON?v=2" },
        c: { atlas: "https://example.com/c", image: "https://example.com/c.png" },
      },
      fonts: { F: "https://example.com/game/f.woff2" },
      pixelArt: false,
    });
    expect(() => resolveDrawOptions({ sprites: { a: undefined } }, "https://example.com/", FEATURE_OPTIONS)).toThrow(
      /Sprite "a"/,
    );
  });

  test.each([{ fit: "fill" }, { background: "#fff" }, { letterbox: -1 }, { debug: 1 }, { displayRate: 0 }])(
    "refuse %j",
    (given) => {
      expect(() => checkDrawSettings(given)).toThrow(Object.keys(given)[0]);
    },
  );
});

describe("an atlas as its tool's options leave it", () => {
  test("loses Aseprite's inner padding", () => {
    const padded = frame(10, { spriteSourceSize: { x: 1, y: 0, w: 6, h: 16 }, sourceSize: { w: 8, h: 16 } });
    expect(read({ frames: [padded] }, 100, 20).cuts[0]).toMatchObject({
      x: 12,
      y: 2,
      width: 6,
      height: 16,
      left: 1,
    });
  });

  test("keeps the order of frames that are named by bare numbers", () => {
    const text = ["08", "09", "10", "11"].map((name, i) => `"${name}": ${JSON.stringify(frame(10 * i))}`).join();
    expect(order(clips(JSON.parse(`{ "frames": { ${text} } }`)).get(""))).toEqual([0, 1, 2, 3]);
  });

  test("offers those of a multipack's animations that lie within the file", () => {
    const animations = { here: ["a"], split: ["a", "b"] };
    const all = clips({ frames: { a: frame(0) }, animations, meta: { related_multi_packs: ["other.json"] } });
    expect([all.has("/here"), all.has("/split")]).toEqual([true, false]);
  });
});
