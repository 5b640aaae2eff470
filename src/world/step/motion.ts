import type { Column } from "../storage/column.ts";
import type { Kind } from "../storage/kind.ts";
import type { Table } from "../storage/table.ts";
import { STEP_TOLERANCE } from "./step-clock.ts";

/** Numbers below this can be multiplied with each other, as collision does, and stay finite. */
const SAFE = 1e100;

// What came of moving a column.
const MOVED = 1;
const HUGE = 2;

/** Starts each object's path, and takes its `previous`. */
export function beginPaths(table: Table): void {
  if (!table.moves.sincePathsBegan) return;
  table.fromX.copy(table.x);
  table.fromY.copy(table.y);
  table.beganX.clear();
  table.beganY.clear();
  table.previousVx.copy(table.vx);
  table.previousVy.copy(table.vy);
  table.previousAngle.copy(table.angle);
  table.moves.sincePathsBegan = false;
}

/** Moves and ages a kind by one step: velocity first, then position. Returns whether a number is near to overflowing. */
export function move(kind: Kind, gravity: readonly number[]): boolean {
  const { table } = kind;
  table.firstNewId = Infinity;
  if (table.count === 0) return false;
  if (!kind.static && !table.gravityScale.is(0) && (gravity[0] !== 0 || gravity[1] !== 0)) {
    table.moves.sincePathsBegan = true;
    if (gravity[0] !== 0) accelerate(table, table.vx, gravity, 0);
    if (gravity[1] !== 0) accelerate(table, table.vy, gravity, 1);
  }
  const moved =
    integrate(table, table.x, table.vx) |
    integrate(table, table.y, table.vy) |
    integrate(table, table.angle, table.spin);
  if (moved && kind.static) announceMovers(table);
  else if (moved) table.moves.noteAll();
  let huge = (moved & HUGE) !== 0;
  if (table.timeScale.is(1)) return huge;
  // Age is counted from `born`, so only objects out of step with the world cost anything to age.
  const born = table.born.vary();
  const { values: scales, mask } = table.timeScale;
  for (let row = 0; row < table.count; row++) {
    born[row] += 1 - scales[row & mask];
    if (born[row] < -SAFE) huge = true;
  }
  return huge;
}

/** Destroys the objects that have reached their lifetime. */
export function expire({ table, host }: Kind): void {
  const { lifetime, born, count } = table;
  if (lifetime.is(Infinity)) return;
  const { clock } = host;
  for (let row = 0; row < count; row++) {
    const age = clock.moved - born.get(row) + STEP_TOLERANCE;
    if (age >= clock.stepsIn(lifetime.get(row))) host.destroy(table.objects[row]);
  }
}

/** Few of a static kind move, so its index hears of each, and is patched where it would be rebuilt. */
function announceMovers(table: Table): void {
  const { count, vx, vy, spin } = table;
  for (let row = 0; row < count; row++)
    if (vx.get(row) !== 0 || vy.get(row) !== 0 || spin.get(row) !== 0) table.moved(row);
}

function accelerate(table: Table, velocity: Column, gravity: readonly number[], axis: number): void {
  const { count, gravityScale, timeScale, parent } = table;
  const values = velocity.vary();
  const change = gravity[axis] / table.kind.host.clock.rate;
  for (let row = 0; row < count; row++) {
    const gain = parent.get(row) === 0 ? change * gravityScale.get(row) * timeScale.get(row) : 0;
    if (gain !== 0) values[row] += gain;
  }
}

/** Returns 0 if no row has a velocity. */
function integrate(table: Table, position: Column, velocity: Column): number {
  if (velocity.is(0)) return 0;
  let first = 0;
  while (first < table.count && velocity.get(first) === 0) first++;
  if (first === table.count) return 0;
  return advance(table, position.vary(), velocity, first);
}

/**
 * Like the other long loops, it calls nothing and ends with its loop. After a call V8 has to look every array up again.
 * And it compiles a loop during its first run, and would throw that away for code after it that had not run yet.
 */
function advance({ count, timeScale, kind }: Table, values: Float64Array, velocity: Column, first: number): number {
  const { dt } = kind.host.clock;
  const { values: speeds, mask } = velocity;
  const scaled = timeScale.mask !== 0;
  let scaledDt = dt * timeScale.values[0];
  let outcome = MOVED;
  for (let row = first; row < count; row++) {
    if (scaled) scaledDt = dt * timeScale.values[row];
    // Taking away 0 changes nothing. Adding it would turn a -0 into 0, but only in the rows that this loop visits.
    const value = values[row] - (0 - speeds[row & mask] * scaledDt);
    values[row] = value;
    if (!(Math.abs(value) < SAFE)) outcome = HUGE;
  }
  return outcome;
}
