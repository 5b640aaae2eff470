import { keyOf, type Rows } from "./bodies.ts";
import type { BroadPhase } from "./broad-phase.ts";
import { SKIN } from "./meeting.ts";
import { isFast, isRound, Shape } from "./shape.ts";

/** Writes bodies' boxes into a broad phase. A fast body's box holds its whole path. */
export class BoxWriter {
  /** The farthest that any body went whose path is not in its box. */
  travel = 0.5;
  /** Whether any body was fast. */
  sweeps = false;
  private readonly shape = new Shape();

  /** Writes the rows from `first` to before `end`, as the items from `item` on. */
  write(bodies: Rows, first: number, end: number, into: BroadPhase, item: number): void {
    const { shape } = this;
    const { boxes, keys } = into;
    const firstKey = keyOf(bodies.kind.number, 0);
    const { values: xs } = bodies.x;
    const { values: ys } = bodies.y;
    const { values: fromXs } = bodies.fromX;
    const { values: fromYs } = bodies.fromY;
    const { values: radii, mask } = bodies.radius;
    const round = isRound(bodies);
    let travel = this.travel;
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
      if (fast) {
        this.sweeps = true;
        boxes[dx > 0 ? at : at + 2] -= dx;
        boxes[dy > 0 ? at + 1 : at + 3] -= dy;
        if (bodies.bends.rows.length > 0) bodies.bends.cover(row, reachX + SKIN, reachY + SKIN, boxes, at);
      } else if (Math.abs(dx) + Math.abs(dy) > travel) this.travel = travel = Math.abs(dx) + Math.abs(dy);
    }
  }
}
