import { mergeInto } from "../../math/merge.ts";
import type { Handle } from "../storage/table.ts";

/** The `$depth` of an object while its new place is being worked out. */
const MOVING = -1;

/**
 * The attached objects by depth, each bucket by kind and then by id.
 *
 * Changes of parent are only noted until `refresh`, so a rule can attach and detach while the buckets are gone through.
 * Then only the objects that changed, and those below them, are placed again.
 */
export class Buckets {
  private byDepth: Handle[][] = [];
  /** Attached or detached since the last refresh. */
  private readonly relinked: Handle[] = [];
  private readonly children: ReadonlyMap<Handle, Iterable<Handle>>;

  constructor(children: ReadonlyMap<Handle, Iterable<Handle>>) {
    this.children = children;
  }

  note(object: Handle): void {
    this.relinked.push(object);
  }

  clear(): void {
    this.byDepth = [];
    this.relinked.length = 0;
  }

  /** Gives the buckets, good until the next call. After a change it is a new list. */
  refresh(): readonly Handle[][] {
    if (this.relinked.length > 0) this.place(this.lift());
    return this.byDepth;
  }

  /** Takes the relinked objects and all below them out of their buckets, and returns them. */
  private lift(): Handle[] {
    const { relinked, byDepth } = this;
    const lifted: Handle[] = [];
    const left = new Set<number>();
    for (let object = relinked.pop(); object; object = relinked.pop()) {
      if (object.$depth === MOVING) continue;
      if (object.$depth > 0) left.add(object.$depth - 1);
      object.$depth = MOVING;
      lifted.push(object);
      for (const child of this.children.get(object) ?? []) relinked.push(child);
    }
    for (const i of left) byDepth[i] = byDepth[i].filter((object) => object.$depth !== MOVING);
    return lifted;
  }

  private place(lifted: Handle[]): void {
    const byDepth = [...this.byDepth];
    const arrivals = new Map<number, Handle[]>();
    // Parents first: the list grows as it is gone through.
    const queue = lifted.filter((object) => object.$parent?.$depth !== MOVING);
    for (const object of queue) {
      object.$depth = (object.$parent?.$depth ?? -1) + 1;
      for (const child of this.children.get(object) ?? []) queue.push(child);
      if (object.$depth === 0) continue;
      if (arrivals.has(object.$depth)) arrivals.get(object.$depth)?.push(object);
      else arrivals.set(object.$depth, [object]);
    }
    for (const [depth, objects] of arrivals) {
      byDepth[depth - 1] ??= [];
      for (const object of objects) byDepth[depth - 1].push(object);
      mergeInto(byDepth[depth - 1], objects.sort(inOrder), inOrder);
    }
    while (byDepth.at(-1)?.length === 0) byDepth.pop();
    this.byDepth = byDepth;
  }
}

export function inOrder(a: Handle, b: Handle): number {
  return a.$table.kind.number - b.$table.kind.number || a.id - b.id;
}
