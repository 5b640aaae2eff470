import type { Bodies, Group } from "../group.ts";
import { BoxWriter } from "../index/box-writer.ts";
import { BroadPhase } from "../index/broad-phase.ts";
import { IntList } from "../int-list.ts";
import { NarrowPhase } from "./narrow-phase.ts";
import type { Scene } from "./scene.ts";

/** A kind with this many partners is cheaper to index with the others like it than to look up in each of them. */
const SOCIABLE = 6;

/** Detection between kinds that pass through each other or push each other. Walls have their own. */
export class Pairs {
  private readonly scene: Scene;
  private readonly tables: Bodies[];
  private readonly narrow: NarrowPhase;
  /** The kinds that share one broad phase. */
  private readonly sharing: Bodies[];
  private readonly shared = new BroadPhase();
  private readonly writer = new BoxWriter();
  /** Which broad phases to pair up, where undefined stands for the shared one. */
  private readonly joins: { first: Bodies | undefined; second: Bodies | undefined }[] = [];
  private readonly candidates = new IntList();

  constructor(scene: Scene) {
    const { groups } = scene;
    const kinds = groups.filter((group) => group.table);
    this.scene = scene;
    this.tables = kinds.map((kind) => kind.table as Bodies);
    this.narrow = new NarrowPhase(scene);
    const shares = kinds.map((kind) => !kind.static && this.partnersOf(kind).length >= SOCIABLE);
    this.sharing = this.tables.filter((_, number) => shares[number]);
    const joined = new Set<string>();
    for (const kind of kinds) {
      for (const partner of this.partnersOf(kind)) {
        const [first, second] = [kind, partner].map(({ number }) => (shares[number] ? -1 : number));
        if (first > second || joined.has(`${first} ${second}`)) continue;
        joined.add(`${first} ${second}`);
        this.joins.push({ first: this.tables[first], second: this.tables[second] });
      }
    }
  }

  /** The kinds that are tested against `kind` here. */
  partnersOf(kind: Group): Group[] {
    return this.scene.groups.filter((other) => this.narrow.tests(kind.number, other.number));
  }

  /** Adds the step's contacts to the scene. Returns whether any of them need a response. */
  detect(): boolean {
    const { joins, candidates, shared } = this;
    candidates.length = 0;
    if (this.sharing.length > 0) this.buildShared();
    for (let i = 0; i < joins.length; i++) {
      const { first, second } = joins[i];
      const firstCount = (first ?? shared).count;
      const secondCount = (second ?? shared).count;
      if (first && first === second) this.scene.detected[first.kind.number] = undefined;
      if (firstCount === 0 || secondCount === 0) continue;
      const fewer = firstCount < secondCount ? first : second;
      const more = firstCount < secondCount ? second : first;
      const phase = fewer?.index.exact() ?? shared;
      (more?.index ?? shared).pairWith(phase, candidates);
      if (first && first === second) this.scene.detected[first.kind.number] = phase;
    }
    return candidates.length > 0 && this.narrow.run(candidates);
  }

  private buildShared(): void {
    const { sharing, shared } = this;
    let count = 0;
    for (let i = 0; i < sharing.length; i++) {
      shared.reserve(count + sharing[i].count);
      this.writer.write(sharing[i], 0, sharing[i].count, shared, count);
      count += sharing[i].count;
    }
    shared.build(count);
  }
}
