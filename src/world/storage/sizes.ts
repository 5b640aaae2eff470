// An object has one shape: a radius, or a width and a height. A kind that declares none leaves the choice to each object.

import type { Data } from "../../data/plain.ts";
import type { Site } from "../api/access.ts";
import type { Handle, Table, TableKind } from "./table.ts";

const SIZES = ["radius", "width", "height"] as const;
type Size = (typeof SIZES)[number];

/** A kind, as the setters of sizes see it. */
export interface SizedKind extends TableKind {
  readonly newSizes: NewSizes;
}

export function isSize(name: string): name is Size {
  return (SIZES as readonly string[]).includes(name);
}

function hasShape({ settable }: TableKind): boolean {
  return !settable.has("radius") || !settable.has("width");
}

/** For a size that the kind's shape does not have. */
export function refuseSize({ name, settable, outline }: TableKind, size: string): never {
  const [shape, sizes] = settable.has("width")
    ? ["box", "width and height"]
    : [outline ? "polygon" : "circle", "radius"];
  throw new TypeError(`Unknown field of kind "${name}": "${size}". It is a ${shape}: set its ${sizes} instead.`);
}

/** Refuses sizes that make no one shape. `isGiven` says which have just been set, as a side may be 0 on purpose. */
function checkShape(kind: string, sizeOf: (size: Size) => number, isGiven: (size: Size) => boolean): void {
  for (const [side, other] of [SIZES.slice(1), SIZES.slice(1).reverse()]) {
    if (isGiven(side) && sizeOf(side) > 0 && !isGiven(other) && sizeOf(other) === 0) {
      throw new TypeError(`A ${kind} was given a ${side} and has no ${other}. Set both for a box, or set its radius.`);
    }
  }
  if (isGiven("radius") && sizeOf("radius") > 0 && sizeOf("width") > 0) {
    throw new TypeError(`A ${kind} that is a box was given a radius. Set its width and height, or set those to 0.`);
  }
}

/** Checks the sizes among the values for a new object, or for the one in `row`. */
export function checkSizes(table: Table, values: Data, row = -1): void {
  if (values.radius === undefined && values.width === undefined && values.height === undefined) return;
  if (hasShape(table.kind)) return;
  const sizeOf = (size: Size): number => (values[size] as number | undefined) ?? (row < 0 ? 0 : table[size].get(row));
  checkShape(table.kind.name, sizeOf, (size) => values[size] !== undefined);
}

/** Checks sizes that are set one by one. An object is half a box between two lines of a rule, so its check has to wait. */
export class NewSizes {
  private readonly given = new Map<Handle, { sizes: Set<Size>; site: Site }>();

  /** To be called when a size that was 0 has been set. */
  note(object: Handle, size: Size): void {
    const { kind, access } = object.$table;
    if (hasShape(kind)) return;
    const sizes = this.given.get(object)?.sizes ?? new Set();
    this.given.set(object, { sizes: sizes.add(size), site: access.site });
  }

  /** Blames the rule that last set a size of the object. */
  check(): void {
    if (this.given.size === 0) return;
    for (const [object, { sizes, site }] of this.given) {
      const { $table: table, $row: row } = object;
      this.given.delete(object);
      if (!object.alive) continue;
      table.access.site = site;
      checkShape(
        table.kind.name,
        (size) => table[size].get(row),
        (size) => sizes.has(size),
      );
    }
  }
}
