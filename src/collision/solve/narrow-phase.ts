import { groupOf, rowOf } from "../bodies.ts";
import type { Bodies } from "../group.ts";
import { IntList } from "../int-list.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import { isFastCircle, isPlain } from "../shapes/shape.ts";
import { FOR_A, FOR_B, MUTUAL } from "./contacts.ts";
import { PairOrder } from "./pair-order.ts";
import { BLOCKED_BY, type Scene } from "./scene.ts";

/** Turns the pairs of bodies whose boxes meet into the contacts among them. */
export class NarrowPhase {
  private readonly scene: Scene;
  private readonly tables: Bodies[];
  /** For each two groups, the flags of a contact that nobody declines, or 0 if they are not tested here. */
  private readonly pairings: Uint8Array;
  /** For each kind, 1 while it has only living circles and no `interested` rule. */
  private readonly plain: Uint8Array;
  /** The lower and the higher key of each candidate. */
  private readonly lower = new IntList();
  private readonly higher = new IntList();
  private readonly sorter = new PairOrder();
  private readonly meeting = new Meeting();
  private count = 0;

  constructor(scene: Scene) {
    const { groups } = scene;
    this.scene = scene;
    this.tables = groups.flatMap((group) => group.table ?? []);
    this.plain = new Uint8Array(this.tables.length);
    this.pairings = new Uint8Array(groups.length * groups.length);
    for (let a = 0; a < this.tables.length; a++) {
      for (let b = 0; b < this.tables.length; b++) {
        const forth = scene.relation(a, b);
        const back = scene.relation(b, a);
        // What blocks without yielding is a wall.
        if ((forth ^ back) & BLOCKED_BY) continue;
        this.pairings[a * groups.length + b] = (forth && FOR_A) | (back && FOR_B) | (forth & BLOCKED_BY && MUTUAL);
      }
    }
  }

  tests(group: number, other: number): boolean {
    return this.pairing(group, other) !== 0;
  }

  /** Takes two keys for each pair, and adds their contacts to the scene. Returns whether any need a response. */
  run(candidates: IntList): boolean {
    const { scene, tables, plain } = this;
    const { contacts } = scene;
    for (let i = 0; i < tables.length; i++) plain[i] = +(isPlain(tables[i]) && !scene.groups[i].choosy);
    this.count = candidates.length >> 1;
    this.splitKeys(candidates.items);
    const { items: lower } = this.lower;
    const { items: higher } = this.higher;
    // In the order of their keys, this and all that follows it walk through memory and do not jump about.
    this.sorter.sort(lower, higher, this.count);
    const { order } = this.sorter;
    contacts.reserve(contacts.count + this.count);
    let found = 0;
    for (let i = 0; i < this.count; ) {
      const a = lower[order[i]];
      const b = higher[order[i]];
      const flags = this.pairing(groupOf(a), groupOf(b));
      const before = contacts.count;
      const next = flags !== 0 && plain[groupOf(a)] & plain[groupOf(b)] ? this.meetCircles(i, a, b, flags) : i;
      if (next === i && flags !== 0) this.meet(a, b, flags & MUTUAL);
      if (contacts.count > before) found |= flags;
      i = Math.max(next, i + 1);
    }
    return (found & MUTUAL) !== 0;
  }

  private pairing(group: number, other: number): number {
    return this.pairings[group * this.scene.groups.length + other];
  }

  private splitKeys(pairs: Int32Array): void {
    const { count } = this;
    const lower = this.lower.reserve(count);
    const higher = this.higher.reserve(count);
    for (let i = 0; i < count; i++) {
      const first = pairs[i << 1];
      const second = pairs[(i << 1) | 1];
      const swap = (first ^ second) & ((second - first) >> 31);
      lower[i] = first ^ swap;
      higher[i] = second ^ swap;
    }
  }

  private meet(a: number, b: number, mutual: number): void {
    const { scene, meeting, tables } = this;
    if (!meeting.a.load(tables[groupOf(a)], rowOf(a)) || !meeting.b.load(tables[groupOf(b)], rowOf(b))) return;
    // Two solid ones that began the step together and have parted are done with each other.
    if (mutual ? meeting.meet(SKIN) && meeting.gap < SKIN : meeting.meet(0))
      scene.contacts.add(a, b, scene.interest(a, b) | mutual, meeting);
  }

  /**
   * Does as `meet` does for the candidates from `first` on, while they are slow circles of the kinds of these two keys.
   * Returns the place of the first that is not. Each is written as a contact, and counted if it is one.
   */
  private meetCircles(first: number, keyA: number, keyB: number, flags: number): number {
    const { meeting, count } = this;
    const { contacts } = this.scene;
    const { order } = this.sorter;
    const { items: lower } = this.lower;
    const { items: higher } = this.higher;
    const bodiesA = this.tables[groupOf(keyA)];
    const bodiesB = this.tables[groupOf(keyB)];
    const { values: radiiA, mask: maskA } = bodiesA.radius;
    const { values: radiiB, mask: maskB } = bodiesB.radius;
    const { values: xA } = bodiesA.x;
    const { values: yA } = bodiesA.y;
    const { values: xB } = bodiesB.x;
    const { values: yB } = bodiesB.y;
    const sweeps = bodiesA.index.sweeps || bodiesB.index.sweeps;
    const margin = flags & MUTUAL ? SKIN : 0;
    let to = contacts.count;
    let i = first;
    meeting.time = 1;
    for (; i < count; i++) {
      const a = lower[order[i]];
      const b = higher[order[i]];
      const rowA = rowOf(a);
      const rowB = rowOf(b);
      if (groupOf((a ^ keyA) | (b ^ keyB)) !== 0) break;
      if (sweeps && (isFastCircle(bodiesA, rowA) || isFastCircle(bodiesB, rowB))) break;
      meeting.measureCircles(xA[rowA] - xB[rowB], yA[rowA] - yB[rowB], radiiA[rowA & maskA], radiiB[rowB & maskB]);
      contacts.write(to, a, b, flags, meeting);
      to += +(meeting.gap < margin);
    }
    contacts.count = to;
    return i;
  }
}
