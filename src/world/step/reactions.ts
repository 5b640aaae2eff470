import { groupOf } from "../../collision/bodies.ts";
import { type Site, site } from "../api/access.ts";
import type { ContactRule } from "../define/behaviour.ts";
import type { Kind } from "../storage/kind.ts";
import type { Terrain } from "../storage/terrain.ts";

/** One of a kind's handlers. */
export interface Handler {
  readonly run: ContactRule;
  readonly site: Site;
}

/** What one kind does about contacts with one other kind or terrain. */
export interface Reaction {
  readonly kind: Kind;
  readonly other: Kind | Terrain;
  readonly touch: Handler | undefined;
  readonly touching: Handler | undefined;
  readonly leave: Handler | undefined;
  readonly report: boolean;
  /** Whether it has to know when a contact begins or ends. */
  readonly remembers: boolean;
}

function reactionOf(kind: Kind, other: Kind | Terrain): Reaction | undefined {
  const [touch, touching, leave] = (["touch", "touching", "leave"] as const).map((hook) => {
    const run = kind.rules[hook]?.[other.name];
    return run && { run, site: site(`${hook}.${other.name}`, kind.name) };
  });
  const report = kind.reports.includes(other.number);
  const remembers = Boolean(touch || leave || report);
  return remembers || touching ? { kind, other, touch, touching, leave, report, remembers } : undefined;
}

/** What every kind of a world does about every group. */
export class Reactions {
  readonly all: readonly (Reaction | undefined)[];
  /** Whether any of them does. */
  readonly remembers: boolean;
  private readonly groupCount: number;

  constructor(groups: readonly (Kind | Terrain)[]) {
    this.all = groups.flatMap((kind) => groups.map((other) => kind.table && reactionOf(kind, other)));
    this.remembers = this.all.some((reaction) => reaction?.remembers);
    this.groupCount = groups.length;
  }

  /** That of the first key's kind to the other's group. */
  of(key: number, otherKey: number): Reaction | undefined {
    return this.all[groupOf(key) * this.groupCount + groupOf(otherKey)];
  }
}
