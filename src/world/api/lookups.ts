import { type Best, Searches } from "../../collision/index/searches.ts";
import { checkNumber, checkObject, refuse } from "../define/checks.ts";
import type { Population } from "../storage/population.ts";
import type { Handle, Table } from "../storage/table.ts";
import type { Point, RayHit, SearchOptions } from "./types/world.ts";

type Names = string | readonly string[];

const OPTIONS = ["where"];
const NEAREST_OPTIONS = ["where", "maxDistance"];

function checkOptions(where: string, options: unknown, known: string[]): void {
  if (options !== undefined) checkObject(where, options, known);
}

function pointOf(where: string, point: Point): Point {
  if (typeof point !== "object" || point === null) refuse(where, "an object with x and y", point);
  const { x, y } = point;
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
  return { x: checkNumber(`${where}.x`, x), y: checkNumber(`${where}.y`, y) };
}

/** `nearest`, `within` and `raycast`: the spatial searches, over kinds and in terms of objects. */
export class Lookups {
  private readonly searches = new Searches();
  private readonly population: Population;

  constructor(population: Population) {
    this.population = population;
  }

  nearest(kinds: Names, from: Point, options?: SearchOptions<Handle> & { maxDistance?: number }): Handle | undefined {
    const point = pointOf("nearest's from", from);
    checkOptions("nearest's options", options, NEAREST_OPTIONS);
    const limit = options?.maxDistance ?? Infinity;
    const best: Best = {
      row: -1,
      distance: limit === Infinity ? limit : checkNumber("maxDistance", limit, 0),
      normalX: 0,
      normalY: 0,
    };
    let nearest: Handle | undefined;
    for (const table of this.tablesOf(kinds)) {
      const { distance } = best;
      const accept = (row: number): boolean =>
        row >= table.frozenRows && this.accepts(table.objects[row], from, options);
      if (!this.searches.nearest(table, point, accept, best)) continue;
      if (!nearest || best.distance < distance || table.objects[best.row].id < nearest.id)
        nearest = table.objects[best.row];
    }
    return nearest;
  }

  within(kinds: Names, from: Point, distance: number, options?: SearchOptions<Handle>): Handle[] {
    const point = pointOf("within's from", from);
    checkNumber("within's distance", distance, 0);
    checkOptions("within's options", options, OPTIONS);
    const found: Handle[] = [];
    const tables = this.tablesOf(kinds);
    for (const table of tables) {
      this.searches.within(table, point, distance, (row) => {
        if (row >= table.frozenRows && this.accepts(table.objects[row], from, options)) found.push(table.objects[row]);
      });
    }
    return tables.length > 1 ? found.sort(byId) : found;
  }

  raycast(names: Names, from: Point, to: Point, options?: SearchOptions<object>): RayHit<object> | undefined {
    const start = pointOf("raycast's from", from);
    const end = pointOf("raycast's to", to);
    checkOptions("raycast's options", options, OPTIONS);
    const best: Best = { row: -1, distance: 1, normalX: 0, normalY: 0 };
    let object: object | undefined;
    let share = Infinity;
    let normalX = 0;
    let normalY = 0;
    for (const name of listOf(names)) {
      const group = this.population.group(name);
      for (const source of group.table ? this.tablesOf(name) : [group]) {
        const isTable = "objects" in source;
        const at = (row: number): object => (isTable ? source.objects[row] : source.bodyAt(row));
        const accept = (row: number): boolean =>
          !(isTable && row < source.frozenRows) && this.accepts(at(row), from, options);
        if (!this.searches.raycast(isTable ? source.index.standing : source.spatial, start, end, accept, best))
          continue;
        if (best.distance >= share) continue;
        object = at(best.row);
        ({ distance: share, normalX, normalY } = best);
      }
    }
    if (!object) return undefined;
    const dx = (end.x - start.x) * share;
    const dy = (end.y - start.y) * share;
    return { object, x: start.x + dx, y: start.y + dy, distance: Math.sqrt(dx * dx + dy * dy), normalX, normalY };
  }

  /** The tables in which to look for the objects of some kinds, oldest first within a kind. */
  tablesOf(kinds: Names): Table[] {
    const tables: Table[] = [];
    for (const name of listOf(kinds)) {
      const { table, nursery } = this.population.kind(name);
      addSearchable(tables, table);
      addSearchable(tables, nursery);
    }
    return tables;
  }

  private accepts<T extends object>(candidate: T, from: object, options: SearchOptions<T> | undefined): boolean {
    if (candidate === from) return false;
    const where = options?.where;
    // How often it is called depends on the index, so it must not be able to leave a trace.
    return !where || this.population.access.reading(() => where(candidate));
  }
}

function addSearchable(tables: Table[], table: Table): void {
  const { count, frozenRows, still } = table;
  if (frozenRows > 0 && still && !tables.includes(still)) tables.push(still);
  if (count > frozenRows && !tables.includes(table)) tables.push(table);
}

function listOf(names: Names): readonly string[] {
  return Array.isArray(names) ? names : [names as string];
}

function byId(a: Handle, b: Handle): number {
  return a.id - b.id;
}
