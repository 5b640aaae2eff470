import type { Bodies } from "../../collision/group.ts";
import { BodyIndex } from "../../collision/index/body-index.ts";
import { IntList, roomFor } from "../../collision/int-list.ts";
import { Bends } from "../../collision/shapes/bends.ts";
import type { Outline } from "../../collision/shapes/outline.ts";
import type { Access } from "../api/access.ts";
import { type Field, NO_JUMP } from "../define/fields.ts";
import type { StepClock } from "../step/step-clock.ts";
import { Column, closeUp, DataColumn } from "./column.ts";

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
export class Table implements Bodies {
  readonly kind: TableKind;
  readonly access: Access;
  /** It holds objects that await insertion. They have no path yet, so `from` and `previous` are where they stand. */
  readonly isNursery: boolean;
  count = 0;
  capacity = 16;
  readonly objects: Handle[];
  readonly numbers: Column[] = [];
  readonly data: DataColumn[] = [];
  readonly varied: (Column | DataColumn)[] = [];
  /** Rows that have been destroyed and not yet removed. */
  readonly dead: IntList;
  readonly bends = new Bends();
  readonly index: BodyIndex = new BodyIndex(this);
  /** The id of the first object that this step inserted, until the update phase is over. */
  firstNewId = Infinity;
  /** Nothing has moved since `from` and `previous` were last taken. */
  settled = false;
  /** Something has moved since attached objects last followed their parents. */
  stirred = true;
  /** All that depends on positions knows already that they have changed, so one more move is no news. */
  inFlux = false;
  /** How many rows searches must look for in `still`, and not here. */
  frozenRows = 0;
  /** The shapes as `freeze` last found them, in a table that shares this one's objects and knows of their deaths. */
  still: Table | undefined = undefined;

  readonly id: Column;
  readonly alive: Column;
  readonly born: Column;
  readonly x: Column;
  readonly y: Column;
  readonly vx: Column;
  readonly vy: Column;
  readonly angle: Column;
  readonly spin: Column;
  readonly radius: Column;
  readonly width: Column;
  readonly height: Column;
  readonly mass: Column;
  readonly gravityScale: Column;
  readonly timeScale: Column;
  readonly lifetime: Column;
  readonly ground: Column;
  readonly crushX: Column;
  readonly crushY: Column;
  readonly fromX: Column;
  readonly fromY: Column;
  readonly beganX: Column;
  readonly beganY: Column;
  readonly previousVx: Column;
  readonly previousVy: Column;
  readonly previousAngle: Column;
  readonly parent: Column;
  readonly anchorX: Column;
  readonly anchorY: Column;
  readonly anchorAngle: Column;
  readonly anchorJumpX: Column;
  readonly anchorJumpY: Column;
  readonly tint: Column;
  readonly alpha: Column;
  readonly scale: Column;
  readonly flipX: Column;
  readonly z: Column;
  readonly additive: Column;
  readonly visible: Column;
  readonly parallax: Column;
  readonly textSize: Column;
  readonly spriteAge: Column;
  readonly sprite: DataColumn<string>;
  readonly text: DataColumn<string>;

  /** With an `original`, it is that table's `still`. */
  constructor(kind: TableKind, isNursery: boolean, original?: Table) {
    this.kind = kind;
    this.objects = original?.objects ?? [];
    this.dead = original?.dead ?? new IntList();
    this.access = kind.host.access;
    this.isNursery = isNursery;
    const named: Record<string, Column> = {};
    for (const field of kind.fields) {
      if (field.type === "data") {
        this.data.push(new DataColumn(this, field));
        continue;
      }
      const present = field.own ? undefined : presentOf(field.name);
      const source = present === undefined ? undefined : named[present];
      const column =
        source && isNursery ? source : new Column(this, source ? { ...field, initial: source.initial } : field);
      this.numbers.push(column);
      if (!field.own) named[field.name] = column;
    }
    // Assigned one by one: with computed names, engines would keep a table as a slow dictionary.
    this.id = named.id;
    this.alive = original?.alive ?? named.alive;
    this.born = named.born;
    this.x = named.x;
    this.y = named.y;
    this.vx = named.vx;
    this.vy = named.vy;
    this.angle = named.angle;
    this.spin = named.spin;
    this.radius = named.radius;
    this.width = named.width;
    this.height = named.height;
    this.mass = named.mass;
    this.gravityScale = named.gravityScale;
    this.timeScale = named.timeScale;
    this.lifetime = named.lifetime;
    this.ground = named.ground;
    this.crushX = named.crushX;
    this.crushY = named.crushY;
    this.fromX = named.fromX;
    this.fromY = named.fromY;
    this.beganX = named.beganX;
    this.beganY = named.beganY;
    this.previousVx = named.previousVx;
    this.previousVy = named.previousVy;
    this.previousAngle = named.previousAngle;
    this.parent = named.parent;
    this.anchorX = named.anchorX;
    this.anchorY = named.anchorY;
    this.anchorAngle = named.anchorAngle;
    this.anchorJumpX = named.anchorJumpX;
    this.anchorJumpY = named.anchorJumpY;
    this.tint = named.tint;
    this.alpha = named.alpha;
    this.scale = named.scale;
    this.flipX = named.flipX;
    this.z = named.z;
    this.additive = named.additive;
    this.visible = named.visible;
    this.parallax = named.parallax;
    this.textSize = named.textSize;
    this.spriteAge = named.spriteAge;
    [this.sprite, this.text] = this.data as DataColumn<string>[];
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
    // The new rows begin where they stand, so the table is as settled as it was.
    this.count += count;
    this.stirred = true;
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
    this.allMoved();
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
    if (!this.inFlux) this.announceMove(row);
  }

  allMoved(): void {
    this.index.invalidate();
    this.announceMove(0);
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

  private announceMove(row: number): void {
    this.settled = false;
    this.stirred = true;
    this.inFlux = !this.index.touch(row);
  }

  private reserve(count: number): void {
    if (count > this.capacity) this.resize(this.isNursery ? 2 * count : roomFor(count));
  }

  private shrink(): void {
    if (this.capacity > 1024 && this.count < this.capacity / 4) this.resize(roomFor(this.count));
  }

  private resize(capacity: number): void {
    for (const column of this.varied)
      if (capacity !== this.capacity || column instanceof DataColumn) column.resize(capacity);
    this.capacity = capacity;
  }
}

/** For a field that remembers another, such as "previousVx" or "fromX", the name of that other. */
function presentOf(name: string): string | undefined {
  return /^(?:previous|from)(.+)/.exec(name)?.[1].toLowerCase();
}
