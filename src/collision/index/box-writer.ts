import { keyOf, type Rows } from "../bodies.ts";
import type { IntList } from "../int-list.ts";
import { SKIN } from "../shapes/meeting.ts";
import { isFast, isRound, Shape } from "../shapes/shape.ts";
import type { LooseGrid } from "./loose-grid.ts";

/** Which bodies get a box that holds their whole path in this step. The others' hold them where they stand. */
export type Paths = "none" | "fast" | "all";

/** Writes bodies' boxes into a grid. */
export class BoxWriter {
  private readonly shape = new Shape();
  private readonly fastPaths: boolean;
  private readonly allPaths: boolean;
  private readonly swept: IntList | undefined;

  /** `swept` gets the item of each fast body whose path is in its box. */
  constructor(paths: Paths = "fast", swept?: IntList) {
    this.swept = swept;
    this.fastPaths = paths !== "none";
    this.allPaths = paths === "all";
  }

  /** Writes the rows from `first` to before `end`, as the items from `item` on. */
  write(bodies: Rows, first: number, end: number, into: LooseGrid, item: number): void {
    const { shape, fastPaths, allPaths } = this;
    const { boxes, keys } = into;
    const firstKey = keyOf(bodies.kind.number, 0);
    const { values: xs } = bodies.x;
    const { values: ys } = bodies.y;
    const { values: fromXs } = bodies.fromX;
    const { values: fromYs } = bodies.fromY;
    const { values: radii, mask } = bodies.radius;
    const round = isRound(bodies);
    for (let row = first, at = 4 * item; row < end; row++, at += 4) {
      const x = xs[row];
      const y = ys[row];
      const dx = x - fromXs[row];
      const dy = y - fromYs[row];
      let reachX = radii[row & mask];
      let reachY = reachX;
      let fast = isFast(dx, dy, reachX);
      if (!round) {
        shape.loadExtent(bodies, row);
        ({ reachX, reachY, fast } = shape);
      }
      keys[at >> 2] = firstKey + row;
      boxes[at] = x - reachX - SKIN;
      boxes[at + 1] = y - reachY - SKIN;
      boxes[at + 2] = x + reachX + SKIN;
      boxes[at + 3] = y + reachY + SKIN;
      if (fast ? fastPaths : allPaths) {
        boxes[at | (+(dx < 0) << 1)] -= dx;
        boxes[at | 1 | (+(dy < 0) << 1)] -= dy;
        if (fast) this.swept?.push(at >> 2);
        if (bodies.bends.rows.length > 0) bodies.bends.cover(row, reachX + SKIN, reachY + SKIN, boxes, at);
      }
    }
  }
}
