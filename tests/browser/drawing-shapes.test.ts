import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { BLACK, BLUE, GREEN, MAGENTA, RED, useStage, WHITE } from "./stage.ts";

/** The area that white covers, counting partly covered pixels in part. */
const whiteArea = ({ data }) => data.reduce((sum, value, i) => (i % 4 === 0 ? sum + value / 255 : sum), 0);

describe.each(browsers)("shapes in %s", (browser) => {
  const stage = useStage({ browser });

  test("a circle has its true area and a soft edge", async () => {
    await stage.open();
    await stage.spawn({ radius: 50 });
    const picture = await stage.showsAt([100, 100, WHITE], [100, 52, WHITE], [62, 62, BLACK]);
    expect(whiteArea(picture) / (Math.PI * 50 * 50)).toBeCloseTo(1, 2);
    expect(picture.count(0x808080, 100)).toBeGreaterThan(150);
  });

  test("a box on whole pixels is exact, and turns clockwise", async () => {
    await stage.open();
    const id = await stage.spawn({ width: 120, height: 10, tint: RED });
    await stage.shows((picture) => expect(picture.bounds(RED, 0)).toMatchObject({ left: 40, top: 95, count: 1200 }));
    await stage.game("set", id, { angle: Math.PI / 4 });
    await stage.game("step");
    await stage.showsAt([135, 135, RED], [135, 65, BLACK], [150, 100, BLACK]);
  });

  test("a polygon has its outline, and can be mirrored and scaled", async () => {
    await stage.open();
    const id = await stage.spawn({}, "wedge");
    const picture = await stage.showsAt([70, 130, WHITE], [130, 70, BLACK], [65, 75, WHITE], [55, 100, BLACK]);
    expect(whiteArea(picture) / 3200).toBeCloseTo(1, 1);
    await stage.game("set", id, { flipX: true, scale: 2 });
    await stage.showsAt([170, 50, WHITE], [30, 50, BLACK]);
  });

  test("alpha mixes and additive adds", async () => {
    await stage.open({ background: 0x800000 });
    await stage.spawn({ x: 50, radius: 20, tint: BLUE, alpha: 0.5 });
    await stage.spawn({ x: 150, radius: 20, tint: BLUE, alpha: 0.5, additive: true });
    await stage.showsAt([50, 100, 0x400080], [150, 100, 0x800080]);
  });
});

describe("what is drawn", () => {
  const stage = useStage();

  test("z comes first, then the kind, then age, whoever dies", async () => {
    await stage.open();
    const first = await stage.spawn({ x: 10, radius: 5 });
    await stage.spawn({ x: 120, radius: 30, tint: BLUE }, "later");
    const red = await stage.spawn({ x: 60, radius: 30, tint: RED });
    await stage.spawn({ x: 90, radius: 30, tint: GREEN });
    await stage.showsAt([10, 100, WHITE], [75, 100, GREEN], [105, 100, BLUE]);
    await stage.game("destroy", first);
    await stage.game("step");
    await stage.showsAt([10, 100, BLACK], [75, 100, GREEN], [105, 100, BLUE]);
    await stage.game("set", red, { z: 0.001 });
    await stage.showsAt([75, 100, RED], [105, 100, BLUE]);
  });

  test("an object that is not visible is left out", async () => {
    await stage.open();
    await stage.spawn({ radius: 30, visible: false });
    await stage.spawn({ x: 20, radius: 5 });
    await stage.showsAt([20, 100, WHITE], [100, 100, BLACK]);
  });

  test("40,000 objects all appear", async () => {
    await stage.open();
    const all = Array.from({ length: 40_000 }, (_, i) => ({
      x: (i % 200) + 0.5,
      y: Math.floor(i / 200) + 0.5,
      width: 1,
      height: 1,
    }));
    await stage.send("spawn", { all });
    await stage.shows((picture) => expect(picture.count(WHITE)).toBe(40_000));
  });

  test("the debug overlay shows shapes, contacts and costs, and goes away", async () => {
    await stage.open();
    await stage.spawn({ x: 100, y: 160, width: 61, height: 41, tint: BLUE });
    await stage.spawn({ x: 140, y: 160, radius: 12, visible: false }, "sensor");
    await stage.game("step");
    await stage.game("configure", { debug: true });
    await stage.shows((picture) => {
      expect(picture.bounds(GREEN, 100)).toMatchObject({ left: 69, top: 139, height: 42 });
      expect(picture.bounds(GREEN, 150)?.width).toBeGreaterThan(80);
      expect(picture.at(128, 160)).toBe(MAGENTA);
      expect(picture.bounds(WHITE, 100)?.height).toBeGreaterThan(90);
    });
    await stage.game("configure", { debug: false });
    await stage.shows((picture) => expect(picture.count(GREEN, 100) + picture.count(WHITE, 100)).toBe(0));
  });

  test("with no WebGL2 in workers, starting fails and says so", async () => {
    await expect(stage.open({}, { noWebGl: true })).rejects.toThrow(/render.*WebGL2 on the page, but not in workers/is);
  });
});
