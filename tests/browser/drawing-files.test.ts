import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { BLUE, GREEN, RED, useStage, WHITE } from "./stage.ts";

const xml = readFileSync(new URL("pages/drawing/art/starling.xml", import.meta.url), "utf8");
const inline = (text, encoding = "utf8") => `data:text/xml;base64,${Buffer.from(text, encoding).toString("base64")}`;
const image = "drawing/art/starling.png";

describe.each(browsers)("atlases in %s", (browser) => {
  const stage = useStage({ browser });

  test.each([
    ["beside its image", "drawing/art/starling.xml"],
    ["inlined, in UTF-16", { atlas: inline(`\ufeff${xml.replace("UTF-8", "UTF-16")}`, "utf16le"), image }],
  ])("an XML atlas %s is drawn upright and in place", async (_, sheet) => {
    await stage.open({ sprites: { sheet } });
    await stage.spawn({ x: 20, y: 20, sprite: "sheet/red & first" });
    await stage.spawn({ sprite: "sheet/turned" });
    await stage.shows((picture) => {
      expect(picture.bounds(RED, 0)).toMatchObject({ left: 15, top: 15, count: 100 });
      expect(picture.bounds(BLUE, 0)).toMatchObject({ left: 105, top: 90, count: 100 });
      expect(picture.bounds(GREEN, 0)).toMatchObject({ left: 105, top: 100, count: 100 });
    });
  });

  test("a Phaser 3 atlas that names its images by their maker's disk plays from one to the next", async () => {
    await stage.open({ sprites: { multi: { atlas: "drawing/art/multi.json", fps: 10 } } });
    await stage.spawn({ sprite: "multi" });
    await stage.showsAt([100, 100, BLUE]);
    await stage.game("step", 7);
    await stage.showsAt([100, 100, RED]);
  });

  test.each([
    ["missing XML", "drawing/art/none.xml", /Sprite "bad".*none\.xml.*404/],
    ["broken XML", { atlas: inline(xml.slice(0, -20)), image }, /Sprite "bad".*well-formed XML/],
    ["other XML", { atlas: inline("<plist/>"), image }, /Sprite "bad".*not a <TextureAtlas>/],
    ["one image for two", { atlas: "drawing/art/multi.json", image }, /multi\.json.*has 2 images/],
  ])("%s is named", async (_, bad, message) => {
    await expect(stage.open({ sprites: { bad } })).rejects.toThrow(message);
  });
});

describe.each(browsers)("fonts in %s", (browser) => {
  const stage = useStage({ browser });

  test.each([
    ["Press Start 2P", "Press Start 2P"],
    ["Press Start 2P", "Press Start 2P, monospace"],
    ['"Press Start 2P"', "'Press Start 2P'"],
    ["8-bit (Bob's)", "Missing, 8-bit (Bob's)"],
    ["Plain Name", "Plain Name"],
  ])("%j loads, and draws as %j", async (family, font) => {
    // The font's one letter, A, is a square of the text's size.
    await stage.open({ fonts: { [family]: "drawing/art/square.otf" } }, { crowd: { font } });
    await stage.spawn({ text: "A", textSize: 40 }, "crowd");
    await stage.shows((picture) => expect(picture.bounds(WHITE, 128)).toMatchObject({ width: 40, count: 1600 }));
  });
});
