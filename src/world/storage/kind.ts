import type { Group } from "../../collision/group.ts";
import type { SpatialIndex } from "../../collision/index/spatial-index.ts";
import type { Outline } from "../../collision/shapes/outline.ts";
import { type Site, site } from "../api/access.ts";
import type { ViewClass } from "../api/view.ts";
import type { KindBehaviour } from "../define/behaviour.ts";
import type { Field } from "../define/fields.ts";
import type { Layout } from "../define/layout.ts";
import { NewSizes, type SizedKind } from "./sizes.ts";
import { type Handle, type Host, Table } from "./table.ts";

/** One kind in one world: its objects, its rules, and how it collides. */
export class Kind implements SizedKind, Group {
  readonly name: string;
  readonly number: number;
  readonly host: Host;
  readonly rules: KindBehaviour;
  /** By the name of the rule. */
  readonly sites: Record<"update" | "updateAll" | "lateUpdate" | "interested", Site>;
  /** By the name of the message. */
  readonly onSites: Record<string, Site>;
  readonly fields: readonly Field[];
  readonly settable: ReadonlyMap<string, Field>;
  readonly View: ViewClass;
  readonly outline: Outline | undefined;
  /** A polygon's corners at radius 1, x and y in turn. */
  readonly points: Float64Array | undefined;

  readonly static: boolean;
  readonly oneWay: boolean;
  readonly carries: boolean;
  readonly restitution: number | undefined;
  readonly edges: string | undefined;
  readonly choosy: boolean;
  readonly solid: readonly number[];
  readonly reports: readonly number[];
  readonly watches: readonly number[];
  readonly groundMark = 0;

  /** The objects that take part in steps. */
  readonly table: Table;
  /** The objects spawned since the last insertion. Keeping them apart means that no column moves while a rule has it. */
  readonly nursery: Table;
  readonly spatial: SpatialIndex;
  readonly newSizes = new NewSizes();
  updatedAt = -1;

  /** `names` are those of all kinds and terrains, in order. */
  constructor(layout: Layout, rules: KindBehaviour, names: readonly string[], host: Host) {
    const { options } = layout;
    const numbers = (list: readonly string[] = []): number[] => list.map((name) => names.indexOf(name));
    this.name = layout.name;
    this.number = names.indexOf(layout.name);
    this.host = host;
    // The same properties for every kind, so that the loops over kinds see one shape of object.
    const { update, updateAll, lateUpdate, touch, touching, leave, interested, on } = rules;
    this.rules = { update, updateAll, lateUpdate, touch, touching, leave, interested, on };
    const at = (rule: string): Site => site(rule, layout.name);
    this.sites = {
      update: at("update"),
      updateAll: at("updateAll"),
      lateUpdate: at("lateUpdate"),
      interested: at("interested"),
    };
    this.onSites = Object.fromEntries(Object.keys(on ?? {}).map((message) => [message, at(`on.${message}`)]));
    this.fields = layout.fields;
    this.settable = layout.settable;
    this.View = layout.View;
    this.outline = layout.outline;
    this.points = layout.outline?.corners;
    this.static = options.static ?? false;
    this.oneWay = options.oneWay ?? false;
    this.carries = options.carries ?? false;
    this.restitution = options.restitution;
    this.edges = options.edges;
    this.choosy = interested !== undefined;
    this.solid = numbers(options.solid);
    this.reports = numbers(options.report);
    this.watches = [...this.reports, ...numbers(Object.keys({ ...touch, ...touching, ...leave }))];
    this.table = new Table(this, false);
    this.nursery = new Table(this, true);
    this.spatial = this.table.index;
  }

  /** How many are alive. */
  get living(): number {
    return this.table.count - this.table.dead.length + this.nursery.count - this.nursery.dead.length;
  }

  /** The living object with this id. */
  find(id: number): Handle | undefined {
    const table = this.nursery.count > 0 && id >= this.nursery.id.values[0] ? this.nursery : this.table;
    const row = table.find(id);
    return row >= 0 && table.alive.get(row) !== 0 ? table.objects[row] : undefined;
  }

  /** The living objects, oldest first. */
  all(): Handle[] {
    const objects = this.table.objects.concat(this.nursery.objects);
    return objects.length === this.living ? objects : objects.filter((object) => object.alive);
  }
}
