import { cos, sin } from "../../math/functions.ts";
import { Buckets } from "../step/buckets.ts";
import type { Handle, Table } from "./table.ts";

/**
 * Which objects are attached to which, and how children follow their parents.
 *
 * A child keeps its position in world units. It remembers where its parent was, its anchor, and whenever it follows it
 * repeats the parent's move and turn since then. So its own velocity, and a rule that moves it, work relative to the
 * parent.
 */
export class Attachments {
  /** How many objects have a parent. */
  size = 0;
  private readonly children = new Map<Handle, Set<Handle>>();
  private readonly order = new Buckets(this.children);
  private readonly tables: readonly Table[];

  constructor(tables: readonly Table[]) {
    this.tables = tables;
  }

  childrenOf(parent: Handle): Iterable<Handle> | undefined {
    return this.children.get(parent);
  }

  /** Attaches or, with no parent, detaches. */
  attach(child: Handle, parent: Handle | undefined): void {
    if (parent) this.refuseCycle(child, parent);
    this.follow(child);
    this.unlink(child);
    child.$table.parent.set(child.$row, parent?.id ?? 0);
    // Left as they are, these would be reset only while something else is attached.
    child.$table.anchorJumpX.set(child.$row, 0);
    child.$table.anchorJumpY.set(child.$row, 0);
    if (!parent) return;
    // The parent's own catching up is not a move that the child has to repeat.
    this.follow(parent);
    this.link(child, parent);
    setAnchor(child, parent);
  }

  /** Records a link whose columns are already filled in. */
  link(child: Handle, parent: Handle): void {
    child.$parent = parent;
    this.size++;
    this.children.set(parent, (this.children.get(parent) ?? new Set<Handle>()).add(child));
    this.order.note(child);
  }

  /**
   * If the parent is below the child, the way up from it has no more steps than the child has objects below it. So those
   * are counted off on the way, and joining two long chains costs only as much as the shorter.
   */
  refuseCycle(child: Handle, parent: Handle): void {
    const below = this.children.has(child) ? this.descendantsOf(child) : undefined;
    for (let above: Handle | undefined = parent; above; above = below?.next().value && above.$parent) {
      if (above !== child) continue;
      const [name, parentName] = [child, parent].map(({ $table, id }) => `${$table.kind.name} ${id}`);
      throw new Error(`Attaching ${name} to ${parentName} would make a cycle. Detach one of them first.`);
    }
  }

  private *descendantsOf(object: Handle): Generator<Handle, undefined> {
    const parents = [object];
    for (const parent of parents) {
      for (const child of this.children.get(parent) ?? []) {
        parents.push(child);
        yield child;
      }
    }
  }

  unlink(child: Handle): void {
    const parent = child.$parent;
    if (!parent) return;
    const siblings = this.children.get(parent) as Set<Handle>;
    siblings.delete(child);
    if (siblings.size === 0) this.children.delete(parent);
    child.$parent = undefined;
    this.size--;
    this.order.note(child);
  }

  clear(): void {
    this.size = 0;
    this.children.clear();
    this.order.clear();
  }

  /** The attached objects by depth, parents first. Changes of parent do not alter the result until the next call. */
  buckets(): readonly Handle[][] {
    return this.order.refresh();
  }

  /** Brings every child up to date with its parent. */
  followAll(): void {
    if (this.size === 0) return;
    const buckets = this.buckets();
    for (let depth = 0; depth < buckets.length; depth++) this.followEach(buckets[depth]);
    for (let i = 0; i < this.tables.length; i++) this.tables[i].moves.sinceFollowed = false;
  }

  /** To be called when paths begin anew, as the jumps in them are then 0 again. */
  forgetJumps(): void {
    if (this.size === 0) return;
    for (const { anchorJumpX, anchorJumpY } of this.tables) {
      anchorJumpX.clear();
      anchorJumpY.clear();
    }
  }

  followEach(children: readonly Handle[]): void {
    for (let i = 0; i < children.length; i++) this.follow(children[i]);
  }

  follow(child: Handle): void {
    const parent = child.$parent;
    if (!parent?.$table.moves.sinceFollowed) return;
    const { $table: table, $row: row } = child;
    const { $table: above, $row: parentRow } = parent;
    const anchorX = table.anchorX.get(row);
    const anchorY = table.anchorY.get(row);
    const turn = above.angle.get(parentRow) - table.anchorAngle.get(row);
    let dx = above.x.values[parentRow] - anchorX;
    let dy = above.y.values[parentRow] - anchorY;
    const jumpX = above.jumpX(parentRow) - table.anchorJumpX.get(row);
    const jumpY = above.jumpY(parentRow) - table.anchorJumpY.get(row);
    if (dx === 0 && dy === 0 && turn === 0 && jumpX === 0 && jumpY === 0) return;
    if (turn !== 0) {
      const armX = table.x.values[row] - anchorX;
      const armY = table.y.values[row] - anchorY;
      const cosine = cos(turn);
      const sine = sin(turn);
      dx += armX * cosine - armY * sine - armX;
      dy += armX * sine + armY * cosine - armY;
      table.angle.set(row, table.angle.get(row) + turn);
    }
    table.x.values[row] += dx;
    table.y.values[row] += dy;
    if (!table.isNursery && (jumpX !== 0 || jumpY !== 0)) {
      table.willJump(row);
      table.fromX.values[row] += jumpX;
      table.fromY.values[row] += jumpY;
    }
    table.moved(row);
    setAnchor(child, parent);
  }
}

function setAnchor({ $table: table, $row: row }: Handle, { $table: above, $row: parentRow }: Handle): void {
  table.anchorX.set(row, above.x.values[parentRow]);
  table.anchorY.set(row, above.y.values[parentRow]);
  table.anchorAngle.set(row, above.angle.get(parentRow));
  table.anchorJumpX.set(row, above.jumpX(parentRow));
  table.anchorJumpY.set(row, above.jumpY(parentRow));
}
