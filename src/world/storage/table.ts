import type { Bodies } from "../../collision/group.ts";
import { BodyIndex } from "../../collision/index/body-index.ts";
import { IntList, roomFor } from "../../collision/int-list.ts";
import { Bends } from "../../collision/shapes/bends.ts";
import type { Outline } from "../../collision/shapes/outline.ts";
import type { Access } from "../api/access.ts";
import { type Field, NO_JUMP } from "../define/fields.ts";
import type { StepClock } from "../step/step-clock.ts";
import { closeUp } from "./column.ts";
import { ColumnSet } from "./column-set.ts";
import { Moves } from "./moves.ts";

/** An object, as the engine sees it: an id and a row. Its table keeps the row right. */
export interface Handle {
  readonly id: number;
  readonly alive: boolean;
  $table: Table;
  /** -1 once it has been removed. */
  $row: number;
  $parent: Handle | undefined;
  /** How many parents it had above it when the buckets were last made. */
  $depth: number;
  $updatedAt: number;
}

/** The world, as objects see it. */
export interface Host {
  readonly access: Access;
  readonly clock: StepClock;
  /** The living object with this id. */
  find(id: number, kind?: string): Handle | undefined;
  /** What a value of the `ground` column stands for. */
  groundOf(mark: number): object | undefined;
  destroy(object: Handle): void;
  attach(child: Handle, parent: Handle | undefined): void;
}

/** A kind, as its tables and objects see it. */
export interface TableKind {
  readonly name: string;
  readonly number: number;
  readonly outline: Outline | undefined;
  /** Every column, the engine's own too. */
  readonly fields: readonly Field[];
  /** The fields that rules can set, by name. */
  readonly settable: ReadonlyMap<string, Field>;
  readonly host: Host;
  /** The `stepCount` at which its turn to update last came. */
  readonly updatedAt: number;
}

/**
 * The objects of one kind, a column for each field.
 *
 * Rows stay in the order of their ids, as removal closes gaps in place of filling them. So an id is found by bisection,
 * and the order of updates, contacts and drawing never changes because some other object died.
 */
export class Table extends ColumnSet implements Bodies {
  readonly kind: TableKind;
  readonly access: Access;
  readonly objects: Handle[];
  /** Rows that have been destroyed and not yet removed. */
  readonly dead: IntList;
  readonly bends = new Bends();
  readonly index: BodyIndex = new BodyIndex(this);
  readonly moves: Moves = new Moves(this.index);
  /** The id of the first object that this step inserted, until the update phase is over. */
  firstNewId = Infinity;
  /** How many rows searches must look for in `still`, and not here. */
  frozenRows = 0;
  /** The shapes as `freeze` last found them, in a table that shares this one's objects and knows of their deaths. */
  still: Table | undefined = undefined;

  // Each has a property of its own: with computed names, engines would keep a table as a slow dictionary.
  readonly id = this.column("id");
  readonly alive = this.column("alive");
  readonly born = this.column("born");
  readonly x = this.column("x");
  readonly y = this.column("y");
  readonly vx = this.column("vx");
  readonly vy = this.column("vy");
  readonly angle = this.column("angle");
  readonly spin = this.column("spin");
  readonly radius = this.column("radius");
  readonly width = this.column("width");
  readonly height = this.column("height");
  readonly mass = this.column("mass");
  readonly gravityScale = this.column("gravityScale");
  readonly timeScale = this.column("timeScale");
  readonly lifetime = this.column("lifetime");
  readonly ground = this.column("ground");
  readonly crushX = this.column("crushX");
  readonly crushY = this.column("crushY");
  readonly fromX = this.column("fromX");
  readonly fromY = this.column("fromY");
  readonly beganX = this.column("beganX");
  readonly beganY = this.column("beganY");
  readonly previousVx = this.column("previousVx");
  readonly previousVy = this.column("previousVy");
  readonly previousAngle = this.column("previousAngle");
  readonly parent = this.column("parent");
  readonly anchorX = this.column("anchorX");
  readonly anchorY = this.column("anchorY");
  readonly anchorAngle = this.column("anchorAngle");
  readonly anchorJumpX = this.column("anchorJumpX");
  readonly anchorJumpY = this.column("anchorJumpY");
  readonly tint = this.column("tint");
  readonly alpha = this.column("alpha");
  readonly scale = this.column("scale");
  readonly flipX = this.column("flipX");
  readonly z = this.column("z");
  readonly additive = this.column("additive");
  readonly visible = this.column("visible");
  readonly parallax = this.column("parallax");
  readonly spriteAge = this.column("spriteAge");
  readonly sprite = this.dataColumn<string>("sprite");

  /** With an `original`, it is that table's `still`. */
  constructor(kind: TableKind, isNursery: boolean, original?: Table) {
    super(kind.fields, isNursery, original?.alive);
    this.kind = kind;
    this.objects = original?.objects ?? [];
    this.dead = original?.dead ?? new IntList();
    this.access = kind.host.access;
    for (const column of [this.id, this.x, this.y, this.fromX, this.fromY]) column.vary();
  }

  /** Adds a row of defaults for `object`. */
  add(object: Handle): void {
    const row = this.count;
    this.reserve(row + 1);
    for (let i = 0; i < this.varied.length; i++) this.varied[i].begin(row);
    this.count++;
    this.id.values[row] = object.id;
    this.objects.push(object);
    object.$row = row;
    this.moved(row);
  }

  /** Moves all rows of the kind's nursery to the end of this table. */
  adopt(nursery: Table): void {
    const first = this.count;
    const { count } = nursery;
    this.reserve(first + count);
    for (let i = 0; i < this.numbers.length; i++) this.numbers[i].append(first, nursery.numbers[i], count);
    for (let i = 0; i < this.data.length; i++) this.data[i].append(first, nursery.data[i], count);
    for (let row = 0; row < count; row++) {
      const object = nursery.objects[row];
      object.$table = this;
      object.$row = first + row;
      this.objects.push(object);
      this.index.touch(first + row);
    }
    // The new rows begin where they stand, so their paths need no new beginning.
    this.count += count;
    this.moves.sinceFollowed = true;
    this.firstNewId = nursery.id.values[0];
    nursery.objects.length = nursery.count = 0;
    nursery.index.invalidate();
    // A steady stream of spawns keeps its room; the memory of a level's first fill is given back.
    if (count > first) nursery.shrink();
  }

  /** `dead` must be in order. */
  removeDead(): void {
    const { dead, objects } = this;
    for (let i = 0; i < dead.length; i++) objects[dead.items[i]].$row = -1;
    for (let i = 0; i < this.varied.length; i++) this.varied[i].remove(dead);
    closeUp(objects, dead, this.count);
    this.count -= dead.length;
    for (let row = dead.items[0]; row < this.count; row++) objects[row].$row = row;
    this.index.remove(dead);
    dead.length = 0;
    if (!this.isNursery) this.shrink();
  }

  /** Drops every object, and makes room for `count` rows that the caller will fill in. */
  reset(count: number): void {
    for (const object of this.objects) object.$row = -1;
    this.objects.length = this.dead.length = this.count = 0;
    this.resize(Math.max(16, count > this.capacity || count < this.capacity / 4 ? count : this.capacity));
    this.count = count;
    this.firstNewId = Infinity;
    this.moves.noteAll();
  }

  /** Until `frozenRows` is set to 0, searches find the present rows where they are now. */
  freeze(): void {
    if (this.count === 0) return;
    this.still ??= new Table(this.kind, true, this);
    const { still } = this;
    if (still.capacity !== this.capacity) still.resize(this.capacity);
    still.count = this.frozenRows = this.count;
    still.x.copy(this.x);
    still.y.copy(this.y);
    still.angle.copy(this.angle);
    still.radius.copy(this.radius);
    still.width.copy(this.width);
    still.height.copy(this.height);
    still.index.invalidate();
  }

  moved(row: number): void {
    this.moves.note(row);
  }

  find(id: number): number {
    const ids = this.id.values;
    if (this.count === 0 || !(id >= ids[0])) return -1;
    let low = 0;
    // Ids rise by at least one a row, and by just one among objects that were spawned together.
    let high = Math.min(this.count - 1, id - ids[0]) | 0;
    if (ids[high] <= id) low = high;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return ids[low] === id ? low : -1;
  }

  previousX(row: number): number {
    return (this.beganX.get(row) === NO_JUMP ? this.fromX : this.beganX).get(row);
  }

  previousY(row: number): number {
    return (this.beganY.get(row) === NO_JUMP ? this.fromY : this.beganY).get(row);
  }

  /** How far the row has teleported or wrapped in this step. */
  jumpX(row: number): number {
    return this.fromX.values[row] - this.previousX(row);
  }

  jumpY(row: number): number {
    return this.fromY.values[row] - this.previousY(row);
  }

  willJump(row: number): void {
    if (this.isNursery) return;
    this.beganX.set(row, this.previousX(row));
    this.beganY.set(row, this.previousY(row));
  }

  /** Steps of the object's own time since it was spawned. */
  ageSteps(row: number): number {
    return Math.max(0, this.kind.host.clock.moved - this.born.get(row));
  }

  /** Steps of the object's own time since its sprite last changed. */
  animationSteps(row: number): number {
    return this.ageSteps(row) - this.spriteAge.get(row);
  }

  private reserve(count: number): void {
    if (count > this.capacity) this.resize(this.isNursery ? 2 * count : roomFor(count));
  }

  private shrink(): void {
    if (this.capacity > 1024 && this.count < this.capacity / 4) this.resize(roomFor(this.count));
  }
}
