// Drives pages/drawing through the public API, for the tests that assert pixels.
import { PNG } from "pngjs";
import { afterEach, beforeAll, expect, vi } from "vitest";
import { openFixture, type Picture, type Tab, type TabOptions } from "./harness.ts";

export const [BLACK, WHITE, RED, GREEN, BLUE] = [0, 0xffffff, 0xff0000, 0x00ff00, 0x0000ff];
export const [YELLOW, MAGENTA, CYAN] = [0xffff00, 0xff00ff, 0x00ffff];

/** The page behind the canvas. On a white one, a canvas with nothing on it yet would pass for white ink. */
const BACKDROP = 0x2b1d37;

export const SCREENS = [
  { name: "a laptop", viewport: [1366, 657], pixelRatio: 1 },
  { name: "a phone", viewport: [375, 667], pixelRatio: 2 },
];

/** A PNG as a URL. `rows` hold colours, or `[colour, alpha]`, each of which fills a square of `size` pixels. */
export function image(rows, size = 1) {
  const png = new PNG({ width: rows[0].length * size, height: rows.length * size });
  for (let i = 0; i < png.width * png.height; i++) {
    const [colour, alpha = 255] = [rows[Math.floor(i / png.width / size)][Math.floor((i % png.width) / size)]].flat();
    png.data.writeUInt32BE(colour * 256 + alpha, i * 4);
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}

/** One 200 by 200 tab for the enclosing suite. Each test opens a game of its own in it. */
export function useStage(options: TabOptions = {}) {
  let tab: Tab;
  beforeAll(async () => {
    tab = await openFixture("drawing/main.ts", { viewport: [200, 200], ...options });
    await tab.page.addStyleTag({ content: `html { background: #${BACKDROP.toString(16)} }` });
  });
  afterEach(async () => {
    const frames = await tab.call("read", "frames");
    // A lost context reports itself once, as 0x9242.
    expect(frames.filter(({ error }) => error && error !== 0x9242)).toEqual([]);
  });

  /** Waits until the game has a picture on the screen that passes `check`. */
  const shows = (check: (picture: Picture) => unknown) =>
    vi.waitFor(
      async () => {
        const picture = await tab.screenshot();
        expect(picture.count(BACKDROP, 0)).toBeLessThan((picture.width * picture.height) / 2);
        check(picture);
        return picture;
      },
      { timeout: 20_000 },
    );

  return {
    get tab() {
      return tab;
    },
    open: (options = {}, setup = {}) => tab.call("open", options, setup),
    game: (method, ...args) => tab.call("invoke", method, ...args),
    spawn: (values, kind = "thing") => tab.call("invoke", "spawn", kind, { x: 100, y: 100, ...values }),
    send: (command, payload) => tab.call("invoke", "send", command, payload),
    read: (name) => tab.call("read", name),
    shows,
    /** Plays a game that was opened with `watch` until it has drawn so many more pictures, and gives them. */
    async film(count) {
      const frames = () => tab.call("read", "frames");
      await tab.call("forgetFrames");
      await tab.call("invoke", "resume");
      await expect.poll(async () => (await frames()).length, { timeout: 60_000 }).toBeGreaterThan(count + 3);
      await tab.call("invoke", "pause");
      // The first few may be of the scene as it was being set up.
      return (await frames()).slice(3);
    },
    /** Waits until each `[x, y, colour]` is on the screen. */
    showsAt: (...spots) =>
      shows((picture) => {
        const hex = (colour) => colour.toString(16).padStart(6, "0");
        const found = spots.map(([x, y, colour]) => (picture.matches(x, y, colour, 2) ? colour : picture.at(x, y)));
        expect(found.map(hex)).toEqual(spots.map((spot) => hex(spot[2])));
      }),
  };
}
