import { IntList } from "../../collision/int-list.ts";
import type { Kind } from "../storage/kind.ts";
import type { Handle } from "../storage/table.ts";
import { inOrder } from "./buckets.ts";

type Buckets = readonly Handle[][];

/**
 * The order of the update phase. Objects with no parent come in round 0, and each child a round after its parent.
 *
 * A kind's `updateAll` is one call for all its objects, so they all wait for the last of their parents, and their children
 * wait with them. Only an object that hangs, however indirectly, from one that waits for it cannot be waited for.
 */
export class Rounds {
  /** The attached objects of round 1, 2 and so on, each by kind and then by id. */
  attached: Buckets = [];
  /** For each kind, the round of its `updateAll` and of its objects that have no parent. */
  readonly ofKind: Int32Array;
  /** The kinds whose round is not 0, by round and then as declared. */
  waiting: Kind[] = [];
  /** The kinds whose `updateAll` cannot wait for all parents. */
  readonly tangled = new Set<Kind>();
  private readonly kinds: readonly Kind[];
  private readonly batched: readonly Kind[];
  private planned: Buckets | undefined;
  /** For each table, a number for each row. */
  private readonly notes: IntList[];

  constructor(kinds: readonly Kind[]) {
    this.kinds = kinds;
    this.batched = kinds.filter((kind) => kind.rules.updateAll);
    this.ofKind = new Int32Array(kinds.length);
    this.notes = kinds.flatMap(() => [new IntList(), new IntList()]);
  }

  /** Takes the attached objects by depth. It does nothing unless they have changed. */
  plan(buckets: Buckets): void {
    if (buckets !== this.planned) this.planAnew(buckets);
  }

  /** Apart from `plan`, as a function with closures allocates even when it returns at once. */
  private planAnew(buckets: Buckets): void {
    const { ofKind, tangled } = this;
    this.attached = this.planned = buckets;
    if (this.batched.length === 0) return;
    ofKind.fill(0);
    tangled.clear();
    this.waiting = this.inOrderOfNeed(buckets);
    if (this.waiting.length === 0) return;
    for (const kind of this.waiting) {
      let last = 0;
      this.count(buckets, (object, round) => {
        if (object.$table.kind === kind) last = Math.max(last, round);
      });
      ofKind[kind.number] = last;
    }
    this.waiting.sort((a, b) => ofKind[a.number] - ofKind[b.number] || a.number - b.number);

    const attached: Handle[][] = [];
    this.count(buckets, (object, round) => {
      const kind = this.kinds[object.$table.kind.number];
      if (kind.rules.updateAll && round > ofKind[kind.number]) tangled.add(kind);
      while (attached.length < round) attached.push([]);
      attached[round - 1].push(object);
    });
    this.attached = attached.map((objects) => objects.sort(inOrder));
  }

  /** The kinds with `updateAll` that have attached objects, each after those that its objects hang from. */
  private inOrderOfNeed(buckets: Buckets): Kind[] {
    const { kinds } = this;
    const needs = new Map<Kind, Set<Kind>>();
    const own = (number: number): number => (kinds[number].rules.updateAll ? number : -1);
    // What is handed down is the nearest kind with `updateAll`.
    this.handDown(buckets, own, (object, above) => {
      const kind = kinds[object.$table.kind.number];
      if (!kind.rules.updateAll) return above;
      if (!needs.has(kind)) needs.set(kind, new Set());
      if (above >= 0) needs.get(kind)?.add(kinds[above]);
      return kind.number;
    });
    const order: Kind[] = [];
    const visit = (kind: Kind): void => {
      const needed = needs.get(kind);
      if (!needed) return;
      needs.delete(kind);
      needed.forEach(visit);
      order.push(kind);
    };
    this.batched.forEach(visit);
    return order;
  }

  /** Tells `take` the round of each attached object, given the rounds of the kinds so far. */
  private count(buckets: Buckets, take: (object: Handle, round: number) => void): void {
    const { ofKind } = this;
    this.handDown(
      buckets,
      (number) => ofKind[number],
      (object, above) => {
        const round = Math.max(above + 1, ofKind[object.$table.kind.number]);
        take(object, round);
        return round;
      },
    );
  }

  /** Works out a number for each attached object from its parent's. One with no parent has that of its kind. */
  private handDown(
    buckets: Buckets,
    ofRoot: (kind: number) => number,
    next: (object: Handle, above: number) => number,
  ): void {
    for (const bucket of buckets) {
      for (const object of bucket) {
        const parent = object.$parent as Handle;
        const above = parent.$depth === 0 ? ofRoot(parent.$table.kind.number) : this.notesOf(parent)[parent.$row];
        this.notesOf(object)[object.$row] = next(object, above);
      }
    }
  }

  private notesOf({ $table: { kind, isNursery, count } }: Handle): Int32Array {
    return this.notes[2 * kind.number + +isNursery].reserve(count);
  }
}
