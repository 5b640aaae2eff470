import { describe, expect, test } from "vitest";
import { make } from "../make.ts";

describe("a contact's place", () => {
  const kinds = { shot: { radius: 2 }, orc: { radius: 4 } };

  test.each([
    ["sets x", (shot) => (shot.x = 0)],
    ["teleports", (shot) => shot.teleport(-50, 9)],
  ])("stays where the hit was when a handler %s, for later hits too", (_, move) => {
    const places = [];
    const orc = (shot, _orc, _world, contact) => {
      move(shot);
      places.push({ x: contact.x, y: contact.y, ...contact });
    };
    const { sim } = make({ kinds }, { kinds: { shot: { touch: { orc } } } });
    sim.spawn("shot", { vx: 6000 });
    for (const x of [50, 80]) sim.spawn("orc", { x });
    sim.step();
    expect(places).toMatchObject([44, 74].map((x) => ({ x: expect.closeTo(x), y: 0 })));
  });

  test("owes nothing to the other side's handler, as a contact begins, goes on or ends", () => {
    const log = [];
    const shove = (_shot, orc) => (orc.y += 100);
    const note = (hook) => ({ shot: (_orc, _shot, _world, { x, y }) => void log.push([hook, x, y]) });
    const { sim } = make(
      { kinds: { ...kinds, orc: { radius: 4, report: ["shot"] } } },
      {
        kinds: {
          shot: { touch: { orc: shove }, leave: { orc: shove } },
          orc: { touch: note("touch"), touching: note("touching"), leave: note("leave") },
        },
      },
    );
    sim.on("collision", ({ x, y }) => log.push(["report", x, y]));
    sim.spawn("shot");
    sim.spawn("orc", { x: 3 });
    sim.step(2);
    expect(log).toEqual([
      ["touch", 3, 0],
      ["touching", 3, 0],
      ["report", 3, 0],
      ["leave", 3, 100],
    ]);
  });
});

describe("after a tilemap is loaded with another size", () => {
  /** A body on the middle of a tile, in a full map 4 wide. */
  function standingOn(column, row, onTouch = (_world) => {}) {
    const log = [];
    const note = (hook) => ({
      map(_body, tile, world) {
        log.push(`${hook} ${tile.column},${tile.row} at ${tile.x},${tile.y}`);
        if (hook === "touch") onTouch(world);
      },
    });
    const { sim, world } = make(
      { kinds: { body: { radius: 2 } }, tilemaps: { map: { tileSize: 10, rows: ["####", "####"] } } },
      { kinds: { body: { touch: note("touch"), leave: note("leave") } } },
      { history: 10 },
    );
    const id = sim.spawn("body", { x: column * 10 + 5, y: row * 10 + 5 });
    return { sim, world, log, id };
  }
  const between = {
    nothing: () => {},
    "a save": (sim) => sim.load(sim.save()),
    "a replay": (sim, log) => {
      sim.step();
      sim.playReplay(sim.exportReplay());
      sim.step();
      log.length = 1;
    },
    "another load": (sim) => {
      const { map } = sim.world.tiles;
      const rows = Array.from({ length: map.rows }, (_, r) =>
        Array.from({ length: map.columns }, (_, c) => map.get(c, r)),
      );
      map.load([]);
      map.load(rows);
    },
  };

  describe.each(Object.keys(between))("and then %s", (interlude) => {
    test.each([
      ["wider", ["########", "#.######"], ["leave 1,1 at 15,15"]],
      ["too narrow", ["#", "#", "#", "#", "#", "#"], ["leave 1,1 at 15,15"]],
      ["too low", ["########"], ["leave 1,1 at 15,15"]],
      ["empty", [], ["leave 1,1 at 15,15"]],
      ["wider, with the tile still there", ["........", ".#......"], []],
    ])("leave names the tile that was touched, in a map that is %s", (_, rows, expected) => {
      const { sim, world, log } = standingOn(1, 1);
      sim.step();
      world.tiles.map.load(rows);
      between[interlude](sim, log);
      sim.step(2);
      expect(log).toEqual(["touch 1,1 at 15,15", ...expected]);
    });
  });

  test("by a handler, the step's other contacts keep their tiles", () => {
    const { sim, log } = standingOn(1.5, 1, (world) => world.tiles.map.load(["........", "..#....."]));
    sim.step(2);
    expect(log).toEqual(["touch 1,1 at 15,15", "touch 2,1 at 25,15", "leave 1,1 at 15,15"]);
  });

  test("a body that dies leaves the tile that it touched", () => {
    const { sim, world, log, id } = standingOn(3, 1);
    sim.step();
    world.tiles.map.load(["##"]);
    sim.destroy(id);
    sim.step();
    expect(log).toEqual(["touch 3,1 at 35,15", "leave 3,1 at 35,15"]);
  });
});
