import type { Drawer } from "../../../render/part.ts";
import { unknownName } from "../../../world/define/checks.ts";
import { TileCopies } from "./copies.ts";
import { TilePainter } from "./painter.ts";

export function drawTiles(): Drawer {
  const copies = new TileCopies();
  const { grids } = copies;
  return {
    receive: (frame) => copies.receive(frame),
    show: (frame) => copies.catchUp(frame.serial),
    painter: (gpu) => new TilePainter(gpu, copies),
    scene: {
      tile(tilemap, column, row) {
        const { columns, cells } = grids.get(tilemap) ?? unknownName("tilemap", tilemap, grids.keys());
        return (column >= 0 && column < columns && cells[Math.floor(row) * columns + Math.floor(column)]) || 0;
      },
    },
  };
}
