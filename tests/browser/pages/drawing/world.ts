import { defineWorld } from "fourstroke";

/** A 200 by 200 world in which tests place things from outside. */
export function stageWorld({ stepRate = 60, tiles = {}, crowd = {}, view = [200, 200] } = {}) {
  return defineWorld({
    size: [200, 200],
    view,
    stepRate,
    kinds: {
      thing: { fields: { health: 0, chosen: false } },
      crowd,
      later: {},
      wedge: {
        points: [
          [-40, -40],
          [40, 40],
          [-40, 40],
        ],
      },
      runner: { edges: "wrap" },
      sensor: { report: ["thing"] },
    },
    tilemaps: { level: { tileSize: 20, ...tiles } },
    commands: {
      camera: { x: 100, y: 100, zoom: 1 },
      follow: { id: 0, lag: 0 },
      bounds: { box: [] },
      shake: { strength: 0, seconds: 1 },
      tile: { column: 0, row: 0, tile: 0 },
      fill: { size: 0 },
      spawn: { kind: "thing", all: [] },
    },
  }).rules({
    commands: {
      camera: (values, world) => Object.assign(world.camera, values),
      follow: ({ id, lag }, world) => world.camera.follow(world.get(id), { lag }),
      bounds: ({ box }, world) => Object.assign(world.camera, { bounds: box }),
      shake: ({ strength, seconds }, world) => world.camera.shake(strength, seconds),
      tile: ({ column, row, tile }, world) => world.tiles.level.set(column, row, tile),
      fill({ size }, world) {
        world.tiles.level.load(
          Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => 1 + ((x + y) % 2))),
        );
      },
      spawn({ kind, all }, world) {
        for (const values of all) world.spawn(kind, values);
      },
    },
  });
}
