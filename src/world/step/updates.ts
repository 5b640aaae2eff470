import type { Kind } from "../storage/kind.ts";
import type { Population } from "../storage/population.ts";
import type { Handle } from "../storage/table.ts";
import { Batch } from "./batch.ts";
import { Rounds } from "./rounds.ts";

/** The two phases of object updates. Each goes through the kinds that have its rule, and parents before children. */
export class Updates {
  private readonly population: Population;
  private readonly world: object;
  /** By kind number. */
  private readonly batches: (Batch | undefined)[];
  private readonly late: Kind[];
  private readonly rounds: Rounds;

  constructor(population: Population, world: object) {
    const { kinds } = population;
    this.population = population;
    this.world = world;
    this.batches = kinds.map((kind) => kind.rules.updateAll && new Batch(kind));
    this.late = kinds.filter((kind) => kind.rules.lateUpdate);
    this.rounds = new Rounds(kinds);
  }

  update(): void {
    const { rounds } = this;
    const { kinds, attachments } = this.population;
    const buckets = attachments.buckets();
    rounds.plan(buckets);
    const { attached, ofKind, waiting } = rounds;
    for (let i = 0; i < kinds.length; i++) if (ofKind[i] === 0) this.runKind(kinds[i]);
    for (let round = 1, next = 0; round <= attached.length; round++) {
      const objects = attached[round - 1];
      let done = 0;
      attachments.followEach(objects);
      for (; next < waiting.length && ofKind[waiting[next].number] === round; next++) {
        const kind = waiting[next];
        while (done < objects.length && objects[done].$table.kind.number < kind.number)
          this.runChild(objects[done++], "update");
        // Those of its objects whose round is yet to come follow what has moved so far.
        if (rounds.tangled.has(kind)) for (let i = 0; i < buckets.length; i++) attachments.followEach(buckets[i]);
        this.runKind(kind);
      }
      while (done < objects.length) this.runChild(objects[done++], "update");
    }
  }

  lateUpdate(): void {
    if (this.late.length === 0) return;
    const { attachments } = this.population;
    const buckets = attachments.buckets();
    for (let i = 0; i < this.late.length; i++) this.runRoots(this.late[i], "lateUpdate");
    for (let depth = 0; depth < buckets.length; depth++) {
      for (let i = 0; i < buckets[depth].length; i++) {
        attachments.follow(buckets[depth][i]);
        this.runChild(buckets[depth][i], "lateUpdate");
      }
    }
  }

  private runKind(kind: Kind): void {
    this.batches[kind.number]?.run(this.world);
    if (kind.rules.update) this.runRoots(kind, "update");
    kind.updatedAt = this.population.clock.finished;
  }

  private runRoots({ table, rules, sites }: Kind, phase: "update" | "lateUpdate"): void {
    const { world } = this;
    const { access, clock } = this.population;
    const { objects, count, alive } = table;
    const rule = rules[phase] as (object: Handle, world: object) => void;
    const stamp = clock.finished;
    access.site = sites[phase];
    for (let row = 0; row < count; row++) {
      const object = objects[row];
      if (alive.values[row & alive.mask] === 0 || object.$depth !== 0) continue;
      object.$updatedAt = stamp;
      rule(object, world);
    }
  }

  private runChild(object: Handle, phase: "update" | "lateUpdate"): void {
    if (!object.alive || object.$table.isNursery) return;
    const { access, clock, kinds } = this.population;
    const { rules, sites } = kinds[object.$table.kind.number];
    access.site = sites[phase];
    object.$updatedAt = clock.finished;
    rules[phase]?.(object, this.world);
  }
}
