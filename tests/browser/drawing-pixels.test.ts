// Where edges fall among the device's pixels, frame after frame while the camera moves.
import { describe, expect, test } from "vitest";
import { BLACK, BLUE, GREEN, image, RED, SCREENS, useStage, WHITE } from "./stage.ts";

const view = [320, 180];
const sprites = { red: image([[RED]], 16), green: image([[GREEN]], 16), check: image([[GREEN, BLUE]], 8) };
const different = (values) => [...new Set(values.map((value) => JSON.stringify(value)))];
const runsOf = (runs, ...colours) => runs.filter(([colour]) => colours.includes(colour));

describe.each(SCREENS)("on $name", ({ name, ...screen }) => {
  const stage = useStage(screen);
  const open = (options, setup = {}) =>
    stage.open({ sprites, fit: "cover", ...options }, { view, watch: true, ...setup });

  describe("pixel art", () => {
    test.each([
      ["locked on", { x: 100.3 }, 0],
      ["trailing", { x: 100 }, 0.1],
    ])("holds a followed sprite still while the scenery keeps its shape: %s", async (_, place, lag) => {
      await open({ pixelArt: true });
      const all = Array.from({ length: 60 }, (_, i) => ({ x: 16 * i, y: 100, sprite: "check" }));
      await stage.send("spawn", { all });
      const id = await stage.spawn({ ...place, sprite: "red", vx: 23.7 });
      await stage.send("follow", { id, lag });
      await stage.game("step", lag ? 120 : 0);
      const frames = await stage.film(30);
      expect(different(frames.map(({ row }) => runsOf(row, RED)))).toHaveLength(1);
      // A stripe that changes width as it scrolls would shimmer.
      const stripes = frames.map(({ row }) => row.slice(1, row.findIndex(([colour]) => colour === RED) - 1));
      const widths = stripes.map((runs) => runs.map(([, , length]) => length).join());
      for (let i = 1; i < frames.length; i++) {
        const middle = stripes[i].slice(0, -2).map(([, , length]) => length);
        expect(widths[i - 1]).toContain(middle.join());
      }
      expect(different(frames.map(({ row }) => row[1])).length).toBeGreaterThan(5);
    });

    test("holds a followed sprite still where only the cropped screen has room to follow it", async () => {
      await open({ pixelArt: true }, { view: [2000, 2000 * (screen.viewport[0] > screen.viewport[1] ? 4 : 1)] });
      await stage.send("bounds", { box: [-5000, -5000, 5000, 5000] });
      const along = screen.viewport[0] > screen.viewport[1] ? { y: 1500, vy: 47.3 } : { x: 4100, vx: 47.3 };
      await stage.send("follow", { id: await stage.spawn({ sprite: "red", scale: 3, ...along }) });
      const frames = await stage.film(30);
      expect(different(frames.map(({ row, column }) => [runsOf(row, RED), runsOf(column, RED)]))).toHaveLength(1);
      expect(runsOf(frames[0].row, RED)).toHaveLength(1);
    });

    test("keeps a sprite on the tile that it lies on", async () => {
      const tiles = { rows: ["#.".repeat(40)], tileSize: 16, y: 92, tint: BLUE };
      await open({ pixelArt: true }, { tiles });
      const all = Array.from({ length: 40 }, (_, i) => ({ x: 32 * i + 24, y: 100, sprite: "green" }));
      await stage.send("spawn", { all });
      await stage.send("follow", { id: await stage.spawn({ x: 300, vx: 23.7, visible: false }) });
      for (const { row } of await stage.film(20)) expect(runsOf(row, BLUE, GREEN)).toEqual(row);
    });
  });

  describe.each([true, false])("with pixelArt %s, things that lie edge to edge", (pixelArt) => {
    test.each([
      ["half-clear sprites", { sprite: "green", alpha: 0.5 }, 16],
      ["flipped and turned sprites", { sprite: "green", alpha: 0.5, flipX: true, angle: Math.PI / 2 }, 16],
      ["sprites of an odd size that move together", { sprite: "green", scale: 0.7, vx: -11.1, vy: 3.3 }, 11.2],
      ["half-clear boxes", { width: 16, height: 16, tint: GREEN, alpha: 0.5 }, 16],
    ])("have no seams: %s", async (_, look, side) => {
      await open({ pixelArt });
      const all = Array.from({ length: 60 * 40 }, (_, i) => ({
        x: ((i % 60) - 12) * side,
        y: (Math.floor(i / 60) - 10) * side,
        ...look,
      }));
      await stage.send("spawn", { all });
      await stage.send("camera", { zoom: 1.37 });
      await stage.send("follow", { id: await stage.spawn({ vx: 7.7, vy: 3.1, visible: false }) });
      const frames = await stage.film(15);
      const colours = different(frames.flatMap(({ row, column }) => [...row, ...column].map(([colour]) => colour)));
      expect(colours).toHaveLength(1);
      expect(colours).not.toEqual([`${BLACK}`]);
    });

    test("have no seams as a crowd seen from afar", async () => {
      await open({ pixelArt }, { crowd: { sprite: "green" } });
      const all = Array.from({ length: 70 * 70 }, (_, i) => ({ x: (i % 70) * 16, y: Math.floor(i / 70) * 16 }));
      await stage.send("spawn", { kind: "crowd", all });
      const [width, height] = screen.viewport.map((side) => side * screen.pixelRatio);
      await stage.send("camera", { x: 500.3, y: 500.7, zoom: 3.37 / 16 / Math.max(width / 320, height / 180) });
      await stage.shows((picture) => {
        const { count, ...box } = picture.bounds(GREEN, 0);
        expect([count, Math.round(box.width / 70)]).toEqual([box.width * box.height, 3]);
      });
    });
  });

  test.each([0.3, -0.4, 2.5])("an object and a tilemap of parallax %d stay together", async (parallax) => {
    const tiles = { rows: ["#"], tileSize: 10, x: 150, y: 80, tint: BLUE, parallax };
    await open({}, { tiles });
    await stage.spawn({ x: 165, y: 85, sprite: "green", scale: 10 / 16, parallax });
    await stage.spawn({ x: 160, y: 98, width: 20, height: 2, tint: WHITE, parallax });
    await stage.send("camera", { x: 158, y: 88, zoom: 1.2 });
    await stage.send("shake", { strength: 3, seconds: 9 });
    await stage.game("step", 4);
    await stage.shows((picture) => {
      const [tile, sprite, box] = [BLUE, GREEN, WHITE].map((colour) => picture.bounds(colour, 0));
      expect([sprite.left, sprite.top, sprite.height]).toEqual([tile.left + tile.width, tile.top, tile.height]);
      expect([box.left, box.width]).toEqual([tile.left, tile.width + sprite.width]);
    });
  });
});
