import type { Group } from "../group.ts";
import { IntList } from "../int-list.ts";
import { Box } from "../shapes/box.ts";
import { SKIN } from "../shapes/meeting.ts";
import type { Shape } from "../shapes/shape.ts";

/** The keys of the bodies and tiles that lie near one body's path. */
export class Nearby extends IntList {
  /** What was searched last. */
  readonly box = new Box();
  private readonly corners = new Float64Array(4);

  /** Searches along a shape's whole path in this step. */
  alongPath(shape: Shape, groups: readonly Group[]): void {
    this.aim(shape);
    this.search(groups);
  }

  /** Empties the list, and makes the box hold a shape's whole path. */
  aim(shape: Shape): void {
    const { box, corners } = this;
    this.length = 0;
    box.minX = shape.x - shape.dx;
    box.minY = shape.y - shape.dy;
    this.stretchTo(shape);
    if (shape.bends) {
      corners[0] = box.minX;
      corners[1] = box.minY;
      corners[2] = box.maxX;
      corners[3] = box.maxY;
      shape.bends.cover(shape.row, shape.reachX + 2 * SKIN, shape.reachY + 2 * SKIN, corners, 0);
      box.read(corners, 0);
    }
  }

  /** Searches along the line from a point to where a shape stands. */
  alongLine(start: { readonly x: number; readonly y: number }, shape: Shape, groups: readonly Group[]): void {
    this.box.minX = start.x;
    this.box.minY = start.y;
    this.stretchTo(shape);
    this.search(groups);
  }

  /** Makes the box hold the shape both where it stands and at the box's first corner. */
  private stretchTo({ x, y, reachX, reachY }: Shape): void {
    const { box } = this;
    box.maxX = Math.max(x, box.minX) + reachX + 2 * SKIN;
    box.maxY = Math.max(y, box.minY) + reachY + 2 * SKIN;
    box.minX = Math.min(x, box.minX) - reachX - 2 * SKIN;
    box.minY = Math.min(y, box.minY) - reachY - 2 * SKIN;
  }

  private search(groups: readonly Group[]): void {
    this.length = 0;
    for (let i = 0; i < groups.length; i++) groups[i].spatial.search(this.box, this);
  }
}
