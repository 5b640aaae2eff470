import { describe, expect, test } from "vitest";
import { cssFont } from "../../src/features/text/render/fonts.ts";
import { readAtlas } from "../../src/render/atlas.ts";
import { fromJson, fromXml, imageUrls } from "../../src/render/atlas-file.ts";
import { clipsOf } from "../../src/render/sheet.ts";

const IMAGE = { width: 200, height: 20 };
const frame = (i, more = {}) => ({ frame: { x: 10 * i, y: 0, w: 10, h: 20 }, ...more });
const clips = (text, source = {}) => clipsOf(readAtlas(fromJson(text), [IMAGE, IMAGE]), source);
const order = (clip) => clip.cuts.map((cut) => cut.x / 10);

/** As text, since an object would lose the order of some names and the repeats of others. */
const FORMS = {
  Hash: (entries, meta) =>
    `{"frames": {${entries.map(([name, entry]) => `${JSON.stringify(name)}: ${JSON.stringify(entry)}`)}}, "meta": ${JSON.stringify(meta)}}`,
  Array: (entries, meta) =>
    JSON.stringify({ frames: entries.map(([filename, entry]) => ({ filename, ...entry })), meta }),
};

describe.each(Object.keys(FORMS))("an Aseprite sheet exported as %s", (form) => {
  const sheet = (names, tags = {}, more = (_) => ({}), meta = {}) => {
    const frameTags = (Array.isArray(tags) ? tags : Object.entries(tags)).map(([name, [from, to]]) => ({
      name,
      from,
      to,
    }));
    const entries = names.map((name, i) => [name, frame(i, { duration: 100, ...more(i) })]);
    return clips(FORMS[form](entries, { frameTags, ...meta }));
  };
  const named = (stem, ...numbers) => numbers.map((number) => `${stem} ${number}.aseprite`);
  const twoFiles = [...named("hero", 0, 1), ...named("orc", 0, 1, 2)];

  test.each([
    ["several files", twoFiles, { walk: [0, 1], bite: [0, 2] }, /"orc 0.aseprite".*one file to a sheet/],
    ["several files of one frame", ["key.ase", "coin.ase"], { key: [0, 0], coin: [0, 0] }, /one file to a sheet/],
    [
      "several files in the author's pattern",
      ["a-x-0", "a-x-1", "b-y-0", "b-y-1"],
      { x: [0, 1], y: [0, 1] },
      /several/,
    ],
    ["several files named by frame alone", ["0", "1", "0", "1"], { x: [0, 1], y: [0, 1] }, /several/],
    ["split layers", [...named("hero (body)", 0, 1), ...named("hero (arm)", 0, 1)], { run: [0, 1] }, /Split Layers/],
    [
      "split tags that overlap",
      [...named("h #all", 0, 1, 2), ...named("h #end", 0, 1)],
      { all: [0, 2], end: [1, 2] },
      /Split Tags/,
    ],
    ["an empty frame ignored", named("hero", 0, 2, 3), { run: [0, 2] }, /Ignore Empty/],
    [
      "a repeated tag",
      named("hero", 0, 1),
      [
        ["run", [0, 0]],
        ["run", [1, 1]],
      ],
      /Two tags are named "run"/,
    ],
  ])("with %s is refused, by the setting's name", (_, names, tags, message) => {
    expect(() => sheet(names, tags)).toThrow(message);
  });

  test("with a split grid is refused, with tags or without", () => {
    const cell = (i) => ({ spriteSourceSize: { x: 10 * (i % 2), y: 0, w: 10, h: 20 }, sourceSize: { w: 20, h: 20 } });
    for (const tags of [{}, { run: [0, 1] }])
      expect(() => sheet(named("hero", 0, 0, 1, 1), tags, cell)).toThrow(/Split Grid/);
  });

  test("with several files and a pivot is refused, as a slice does not say whose it is", () => {
    const slices = [{ keys: [{ frame: 0, bounds: { x: 0, y: 0 }, pivot: { x: 1, y: 1 } }] }];
    expect(() => sheet(twoFiles, {}, undefined, { slices })).toThrow(/Slices/);
  });

  test("with several files and no tags has an animation for each, and does not run them together", () => {
    const all = sheet(twoFiles);
    expect([order(all.get("/hero")), order(all.get("/orc")), all.get("").ends]).toEqual([[0, 1], [2, 3, 4], []]);
  });

  test.each([
    [named("level 2", 0, 1, 2, 3)],
    [[...named("hero #idle", 0, 1), ...named("hero #run", 0, 1)]],
    [["hero2_idle_001", "hero2_idle_002", "hero2_run_001", "hero2_run_002"]],
    [["0", "1", "2", "3"]],
    [["08", "09", "10", "11"]],
    [["idle", "10", "2", "run"]],
  ])("keeps its tags right with the names %j", (names) => {
    expect(order(sheet(names, { idle: [0, 1], go: [2, 3] }).get("/go"))).toEqual([2, 3]);
  });
});

describe("a hash", () => {
  const hash = (names) =>
    clips(
      FORMS.Hash(
        names.map((name, i) => [name, frame(i)]),
        {},
      ),
    );

  test("keeps the file's order where only some names are numbers", () => {
    const all = hash(["sky", "20", "b", "10"]);
    expect(["", "/2", "/10"].map((name) => order(all.get(name)))).toEqual([[0, 1, 2, 3], [2], [3]]);
  });

  test("takes any name", () => {
    const names = ["frames", "frame", '": {', "a\\", "__proto__", "1 x", "ü"];
    expect(names.map((name) => order(hash(names).get(`/${name}`))[0])).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });
});

describe("TexturePacker's polygons", () => {
  const polygon = (x, corners) => ({ frame: { x, y: 0, w: 10, h: 20 }, verticesUV: corners });
  const lower = polygon(0, [
    [0, 0],
    [10, 20],
    [0, 20],
  ]);

  test("are refused where one lies in another's rectangle", () => {
    const frames = {
      a: lower,
      b: polygon(2, [
        [2, 0],
        [12, 0],
        [12, 20],
      ]),
    };
    expect(() => clips(JSON.stringify({ frames }))).toThrow(/"a" and "b".*Algorithm.*Trim mode.*Polygon/);
  });

  test("are read where each has a rectangle to itself, or is a copy of another", () => {
    const frames = {
      a: lower,
      copy: lower,
      b: polygon(10, [
        [10, 0],
        [20, 0],
        [20, 20],
      ]),
    };
    expect(order(clips(JSON.stringify({ frames })).get(""))).toEqual([0, 0, 1]);
  });
});

test("a Phaser 3 atlas counts its frames through all its images, and an animation may span them", () => {
  const texture = (filename, i) => ({ image: `${filename}.png`, scale: 0.5, frames: [frame(i, { filename })] });
  const text = JSON.stringify({ textures: [texture("a", 3), texture("b", 1)], meta: {} });
  const { cuts } = clips(text, { animations: { both: ["b", 0] } }).get("/both");
  expect(cuts).toMatchObject([
    { image: 1, x: 10 },
    { image: 0, x: 30 },
  ]);
  expect(readAtlas(fromJson(text), [IMAGE, IMAGE]).resolution).toBe(0.5);
});

describe("an XML atlas", () => {
  const part = (name, more) => ({ name, x: "10", y: "2", width: "8", height: "4", ...more });
  const cutsOf = (parts, root = "TextureAtlas") =>
    readAtlas(fromXml({ url: "", root, attributes: {}, parts }), [IMAGE]).cuts;

  test("gives a rotated frame's size as it lies, its trim negated, and a pivot in pixels for its whole series", () => {
    const trim = { frameX: "-3", frameY: "-0", frameWidth: "10", frameHeight: "20" };
    const parts = [
      part("run0000", { rotated: "true", ...trim, pivotX: "1", pivotY: "20" }),
      part("run0001", trim),
      part("key"),
    ];
    expect(cutsOf(parts)).toMatchObject([
      { x: 10, y: 2, width: 4, height: 8, rotated: true, left: 3, top: 0, fullWidth: 10, pivot: [0.1, 1] },
      { width: 8, height: 4, rotated: false, pivot: [0.1, 1] },
      { left: 0, fullWidth: 8, pivot: [0.5, 0.5] },
    ]);
  });

  test("of another dialect, or with a number missing, is refused", () => {
    expect(() => cutsOf([], "plist")).toThrow(/Sparrow \/ Starling/);
    expect(() => cutsOf([part("a", { y: "" })])).toThrow(/y of frame "a"/);
  });
});

test.each([
  ["sheet.png", ["/art/sheet.png"]],
  ["..\\img\\a#1.png", ["/img/a%231.png", "/art/a%231.png"]],
  ["/img/sheet.png", ["/img/sheet.png", "/art/sheet.png"]],
  ["C:\\Users\\Ana\\My Game\\sheet.png", ["/art/sheet.png"]],
  ["\\\\studio\\art\\sheet.png", ["/art/sheet.png"]],
  ["file:///Users/ana/sheet.png", ["/art/sheet.png"]],
  ["/home/ana/sheet.png", ["/art/sheet.png", "/home/ana/sheet.png"]],
])("an atlas's image %j is looked for at %j", (named, paths) => {
  expect(imageUrls(named, "https://example.com/art/a.json", false)).toEqual(
    paths.map((path) => `https://example.com${path}`),
  );
});

test.each([
  ["bold Press Start 2P, monospace", 'bold 8px "Press Start 2P",monospace,sans-serif'],
  ["'A, B' , 8bit,Bob's", `8px 'A, B',"8bit","Bob's",sans-serif`],
])("the font %j is %j in CSS", (font, css) => {
  expect(cssFont(font, 8)).toBe(css);
});
