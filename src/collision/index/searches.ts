// The spatial questions that rules can ask of a place. Each answers from the bodies as they are at that moment, and
// none depends on the order in which the index yields them. `accept` may itself search, so nothing is shared between
// calls that must outlast it.

import { rowOf } from "../bodies.ts";
import type { Bodies } from "../group.ts";
import { IntList } from "../int-list.ts";
import { Box } from "../shapes/box.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import { isPlain } from "../shapes/shape.ts";
import type { SpatialIndex } from "./spatial-index.ts";

type Accept = (row: number) => boolean;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** The best find so far, which searches of further places have to beat. */
export interface Best {
  row: number;
  /** The distance to it, or for a ray the share of its length. */
  distance: number;
  normalX: number;
  normalY: number;
}

export class Searches {
  private readonly box = new Box();
  private readonly meeting = new Meeting();
  /** A stack: each search works above what the searches around it have found. */
  private readonly found = new IntList();

  /** Calls `visit` for each living body whose shape comes within `distance` of a point, lowest row first. */
  within(bodies: Bodies, { x, y }: Point, distance: number, visit: (row: number) => void): void {
    const { meeting, found } = this;
    const first = found.length;
    this.box.set(x - distance, y - distance, x + distance, y + distance);
    bodies.index.standing.search(this.box, found);
    const { items, length } = found;
    const plain = isPlain(bodies);
    const { values: radii, mask } = bodies.radius;
    let kept = first;
    meeting.a.setCircle(x, y, distance);
    for (let i = first; i < length; i++) {
      const row = rowOf(items[i]);
      if (plain)
        meeting.measureCircles(x - bodies.x.values[row], y - bodies.y.values[row], distance, radii[row & mask]);
      else if (meeting.b.load(bodies, row)) meeting.measureNow();
      else continue;
      items[kept] = row;
      kept += +(meeting.gap <= 0);
    }
    found.length = kept;
    found.sort(first);
    this.visitFrom(first, visit);
  }

  /**
   * Looks in ever larger boxes for the nearest centre, up to `best.distance`; of equals, the lowest row. Returns whether
   * it found one, and then updates `best`.
   */
  nearest(bodies: Bodies, { x, y }: Point, accept: Accept, best: Best): boolean {
    const { box } = this;
    const place = bodies.index.standing;
    const spacing = place.survey(box);
    const outsideX = Math.max(0, box.minX - x, x - box.maxX);
    const outsideY = Math.max(0, box.minY - y, y - box.maxY);
    const closest = Math.sqrt(outsideX * outsideX + outsideY * outsideY);
    const farthest = Math.max(x - box.minX, box.maxX - x) + Math.max(y - box.minY, box.maxY - y);
    let nearest = -1;
    const consider = (row: number): void => {
      const dx = bodies.x.values[row] - x;
      const dy = bodies.y.values[row] - y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance > best.distance || (distance === best.distance && nearest >= 0 && row >= nearest)) return;
      if (bodies.alive.values[row & bodies.alive.mask] === 0 || !accept(row)) return;
      best.distance = distance;
      best.row = nearest = row;
    };
    for (let beyond = Math.max(SKIN, Math.min(spacing, place.lastReach)); closest <= best.distance; beyond *= 2) {
      const reach = Math.min(closest + beyond, best.distance);
      // The part of the circle that lies over the bodies, which from far away is a sliver.
      const reachX = Math.sqrt(Math.max(0, reach * reach * (1 + 1e-12) - outsideY * outsideY));
      const reachY = Math.sqrt(Math.max(0, reach * reach * (1 + 1e-12) - outsideX * outsideX));
      box.set(x - reachX, y - reachY, x + reachX, y + reachY);
      this.each(place, consider);
      if (best.distance <= reach || !(reach < farthest)) break;
    }
    if (nearest >= 0) place.lastReach = (Math.min(spacing, place.lastReach) + 2 * (best.distance - closest)) / 2;
    return nearest >= 0;
  }

  /** Walks along a ray, a piece at a time, for a hit as early as `best`. Returns whether it found one. */
  raycast(place: SpatialIndex, from: Point, to: Point, accept: Accept, best: Best): boolean {
    const { box, meeting } = this;
    const { x, y } = from;
    const dx = to.x - x;
    const dy = to.y - y;
    const spacing = place.survey(box);
    box.around(box, SKIN);
    const enter = Math.max(0, entry(x, dx, box.minX, box.maxX), entry(y, dy, box.minY, box.maxY));
    const exit = Math.min(1, -entry(x, -dx, box.minX, box.maxX), -entry(y, -dy, box.minY, box.maxY));
    let first = -1;
    const consider = (row: number): void => {
      if (!place.load(meeting.b, row)) return;
      meeting.a.setCircle(x, y, 0);
      meeting.x = x - meeting.b.x;
      meeting.y = y - meeting.b.y;
      meeting.dx = dx;
      meeting.dy = dy;
      if (!meeting.sweep(0)) return;
      const { time, normalX, normalY } = meeting;
      // A ray that starts on a surface and leads away from it has not hit it.
      if (meeting.sunkTime === 0 && meeting.gap > -SKIN && meeting.closing <= 0) return;
      if (time > best.distance || (time === best.distance && first >= 0 && row >= first) || !accept(row)) return;
      best.distance = time;
      best.normalX = normalX + 0;
      best.normalY = normalY + 0;
      best.row = first = row;
    };
    if (!(enter <= Math.min(exit, best.distance))) return false;
    const length = Math.sqrt(dx * dx + dy * dy);
    const reach = Math.min(spacing, place.lastReach ?? spacing);
    // As shares of the ray. The least of them still makes headway, whatever the rounding.
    const longest = 1e-15 + (exit - enter) / (Math.ceil(((exit - enter) * length) / (3 * spacing)) || 1);
    let piece = Math.min(1e-12 + (3 * reach) / length, longest) || 1;
    for (let start = enter, end = -1; end < exit && start <= best.distance; start = end) {
      end = Math.min(exit, start + piece);
      piece = Math.min(2 * piece, longest);
      box.minX = x + Math.min(dx * start, dx * end) - SKIN;
      box.minY = y + Math.min(dy * start, dy * end) - SKIN;
      box.maxX = x + Math.max(dx * start, dx * end) + SKIN;
      box.maxY = y + Math.max(dy * start, dy * end) + SKIN;
      this.each(place, consider);
    }
    const walked = (Math.min(exit, best.distance) - enter) * length;
    if (place.lastReach !== undefined && walked < Infinity) place.lastReach = (reach + walked) / 2;
    return first >= 0;
  }

  /** Visits the rows that may reach into `this.box`, in no particular order. */
  private each(place: SpatialIndex, visit: (row: number) => void): void {
    const first = this.found.length;
    place.search(this.box, this.found);
    this.visitFrom(first, visit);
  }

  /** Visits the top of the stack, and takes it off. */
  private visitFrom(first: number, visit: (row: number) => void): void {
    const { found } = this;
    try {
      for (let i = first, end = found.length; i < end; i++) visit(rowOf(found.items[i]));
    } finally {
      found.length = first;
    }
  }
}

/** The share of `change` after which `start` has come between `min` and `max`. */
function entry(start: number, change: number, min: number, max: number): number {
  if (change === 0) return start >= min && start <= max ? -Infinity : Infinity;
  return ((change > 0 ? min : max) - start) / change;
}
