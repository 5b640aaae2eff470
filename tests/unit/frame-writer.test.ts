import fc from "fast-check";
import { defineWorld } from "fourstroke";
import { describe, expect, test } from "vitest";
import { TileCopies } from "../../src/features/tiles/render/copies.ts";
import { Form, STYLE } from "../../src/frame/layout.ts";
import { FrameWriter } from "../../src/frame/writer.ts";
import { Session } from "../../src/history/session.ts";
import { runs } from "./make.ts";

const definition = defineWorld({
  size: [200, 100],
  kinds: { a: {}, b: {}, hidden: { visible: false } },
  tilemaps: { level: { tileSize: 10, rows: ["11", "..", "..", "22"] } },
  commands: { tile: { row: 0, tile: 0 }, look: { x: 0, y: 0 } },
}).rules({
  commands: {
    tile: ({ row, tile }, world) => world.tiles.level.set(0, row, tile),
    look: ({ x, y }, world) => world.camera.teleport(x, y),
  },
});

function setUp() {
  const session = new Session(definition, { history: 5 });
  const writer = new FrameWriter(session.world);
  return {
    session,
    writer,
    spawn: (values, kind = "a") => session.apply({ type: "spawn", kind, values }),
    send: (name, payload) => session.apply({ type: "command", name, payload }),
    // Buffers are reused, so a writer must not count on zeros.
    write: () => writer.write(new Uint8Array(writer.bytesNeeded()).fill(0x55).buffer),
  };
}

/** What a frame draws, back to front. */
function drawn({ buffer, count, moveUnit, sprites }, upTo = count) {
  const all = new Uint32Array(buffer);
  return Array.from({ length: upTo }, (_, i) => {
    const words = Uint32Array.from([i, count + i].flatMap((half) => [...all.subarray(half * 4, half * 4 + 4)]));
    const floats = new Float32Array(words.buffer);
    const [x, y, , , , , size, extra] = floats;
    const moved = [words[2] & 0xffff, words[2] >>> 16].map((half) => (half - 32_768) * moveUnit);
    return { x, y, moved, colour: words[4], form: words[5] & 7, sprite: sprites[words[5] >>> STYLE.art], size, extra };
  }).filter(({ form }) => form !== Form.none);
}

describe("the frame writer", () => {
  test("takes 32 bytes an object, and none for a kind that is never visible", () => {
    const { writer, spawn } = setUp();
    for (let i = 0; i < 10; i++) for (const kind of ["a", "hidden"]) spawn({}, kind);
    expect(writer.bytesNeeded()).toBe(320);
  });

  test("writes each object's own look", () => {
    const { session, spawn, write } = setUp();
    spawn({ radius: 3, scale: 2, tint: 0x123456, alpha: 0.5 });
    spawn({ sprite: "hero", flipX: true });
    spawn({ width: 8, height: 6, alpha: 7 });
    spawn({ sprite: "coin", text: "5", alpha: -1 });
    session.step();
    expect(drawn(write())).toMatchObject([
      { form: Form.circle, size: 6, colour: 0x80123456 },
      { form: Form.sprite, sprite: "hero", size: -1, extra: Math.fround(1 / 60) },
      { form: Form.box, size: 4, extra: 3, colour: 0xffffffff },
      { form: Form.sprite, sprite: "coin", colour: 0x00ffffff },
      { form: Form.stamp, size: 16, extra: 0 },
    ]);
  });

  test("keeps positions and motion exact far from the origin", () => {
    const { session, spawn, send, write } = setUp();
    spawn({ x: 1e12 + 0.25, y: -1e12, vx: 60, vy: -15 });
    send("look", { x: 1e12, y: -1e12 });
    session.step();
    expect(drawn(write())).toMatchObject([
      { x: 1.25, y: -0.25, moved: [expect.closeTo(1, 1.5), expect.closeTo(-0.25, 1.5)] },
    ]);
  });

  test("gives no motion to what was just spawned, or moved too far to follow", () => {
    const { session, spawn, write } = setUp();
    spawn({ vx: -60_000 });
    session.step();
    spawn({ x: 50, vx: 100 });
    expect(drawn(write()).map(({ moved }) => moved)).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  test("orders by z, then kind, then age, and leaves out the dead", () => {
    const z = fc.oneof(fc.constantFrom(0, -0, 1, -1), fc.double({ noNaN: true, noDefaultInfinity: true }));
    const object = fc.record({ z, kind: fc.constantFrom("a", "b"), dies: fc.boolean(), steps: fc.boolean() });
    fc.assert(
      fc.property(fc.array(object, { maxLength: 60 }), (objects) => {
        const { session, spawn, write } = setUp();
        for (const [tint, { z, kind, dies, steps }] of objects.entries()) {
          const id = spawn({ z, tint }, kind);
          if (steps) session.step();
          if (dies) session.apply({ type: "destroy", id });
        }
        const living = objects.map((object, tint) => ({ ...object, tint })).filter(({ dies }) => !dies);
        living.sort((a, b) => Math.sign(a.z - b.z) || a.kind.localeCompare(b.kind));
        const frame = write();
        expect(drawn(frame).map(({ colour }) => colour & 0xffffff)).toEqual(living.map(({ tint }) => tint));
        const behindTiles = drawn(frame, frame.inserts[0].record);
        expect(behindTiles.length).toBe(living.filter(({ z }) => z < 0).length);
      }),
      runs(200),
    );
  });

  test("writes one look for a crowd, until one of them differs or dies", () => {
    const { session, spawn, write } = setUp();
    spawn({});
    const ids = Array.from({ length: 5000 }, (_, x) => spawn({ x }, "b"));
    session.step();
    expect(write().crowds).toEqual([{ record: 1, count: 5000 }]);
    session.apply({ type: "destroy", id: ids[0] });
    expect([write().crowds, drawn(write()).length]).toEqual([[], 5000]);
    session.step();
    expect(write().crowds).toEqual([{ record: 1, count: 4999 }]);
    session.apply({ type: "set", id: ids[9], values: { tint: 1 } });
    expect(write().crowds).toEqual([]);
  });

  test("leaves the world as it was", () => {
    const { session, writer, spawn, write } = setUp();
    spawn({ z: 2, text: "hi", vx: 5 });
    session.step();
    const hash = session.hash();
    writer.detailed = true;
    write();
    expect(session.hash()).toBe(hash);
  });
});

describe("tile changes", () => {
  const rowsOf = (frame) => frame.inserts[0].patches.map(({ row, cells }) => [row, ...cells]);

  test("are sent whole once, and then only the rows that changed", () => {
    const { send, write } = setUp();
    expect(rowsOf(write())).toEqual([[0, 1, 1, 0, 0, 0, 0, 2, 2]]);
    expect(rowsOf(write())).toEqual([]);
    send("tile", { row: 1, tile: 7 });
    send("tile", { row: 3, tile: 8 });
    expect(rowsOf(write())).toEqual([
      [1, 7, 0],
      [3, 8, 2],
    ]);
  });

  test("show with their own frame, even if it is skipped, and never earlier", () => {
    const { send, write } = setUp();
    const tiles = new TileCopies();
    const frames = [5, 6, 7].map((tile, row) => {
      send("tile", { row, tile });
      return write();
    });
    for (const frame of frames) tiles.receive(frame);
    tiles.catchUp(frames[1].serial);
    expect([...tiles.grids.get("level").cells]).toEqual([5, 1, 6, 0, 0, 0, 2, 2]);
  });
});

test("the overlay marks the contacts of the living where they are, also in a step with deaths", () => {
  const world = defineWorld({ kinds: { ball: { radius: 5 } } }).rules({
    start: (world) => [0, 8, 100, 108, 200, 208].map((x) => world.spawn("ball", { x })),
    kinds: { ball: { touching: { ball: (ball) => ball.x === 0 && ball.destroy() } } },
  });
  const session = new Session(world);
  const writer = new FrameWriter(session.world);
  writer.detailed = true;
  session.step();
  const { contacts } = writer.write(new ArrayBuffer(writer.bytesNeeded()));
  expect(contacts.filter((_, i) => i % 4 === 0)).toEqual([105, 205]);
});
