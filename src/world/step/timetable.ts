import { IntList } from "../../collision/int-list.ts";
import { RadixOrder } from "../../math/radix-order.ts";
import type { Kind } from "../storage/kind.ts";
import type { Handle } from "../storage/table.ts";
import { AT_ONCE, isDeliverable, type Post } from "./post.ts";
import { STEP_TOLERANCE, type StepClock } from "./step-clock.ts";

/** When posts are due. One to an object counts in that object's own time. */
export class Timetable {
  /** Delayed posts by step, so that waiting costs nothing. */
  private readonly calendar = new Map<number, Post[]>();
  /** Delayed posts to objects, by kind. Where a kind's `timeScale` varies, no calendar can tell when they are due. */
  private readonly byKind: Set<Post>[];
  private readonly ids = new IntList();
  private sorter: RadixOrder | undefined;
  /** Never read. Without it the compiler would drop `prefetch`. */
  private readonly prefetched = new Float64Array(1);

  constructor(
    private readonly kinds: readonly Kind[],
    private readonly clock: StepClock,
  ) {
    this.byKind = kinds.map(() => new Set());
  }

  get empty(): boolean {
    return this.calendar.size === 0;
  }

  /** The present step, in the receiver's own time. */
  now(to: Handle | string): number {
    return this.clock.started - (typeof to === "string" ? 0 : to.$table.born.get(to.$row));
  }

  add(post: Post): void {
    if (post.due !== AT_ONCE) this.file(post, this.stepsUntil(post));
    if (post.due !== AT_ONCE || post.every > 0) this.postsLike(post)?.add(post);
  }

  /** Moves a post on to its next time. Returns true, and leaves it to the caller, if that is in this step too. */
  repeat(post: Post): boolean {
    const last = post.due === AT_ONCE ? this.now(post.to) : post.due;
    const wait = post.every + post.carry;
    post.due = last + wait;
    post.carry = Number.isInteger(post.every) ? 0 : wait - (post.due - last);
    const steps = this.stepsUntil(post);
    if (steps > 0) this.file(post, steps);
    return steps <= 0;
  }

  /** The calendar keeps the post until its step or the next `prune`. */
  remove(post: Post): void {
    this.postsLike(post)?.delete(post);
  }

  prune(): void {
    for (const [step, posts] of this.calendar) {
      const left = posts.filter((post) => !post.over);
      if (left.length > 0) this.calendar.set(step, left);
      else this.calendar.delete(step);
    }
  }

  clear(): void {
    this.calendar.clear();
    for (const posts of this.byKind) posts.clear();
  }

  /** Gives `queue` with the posts that are due in this step, all in the order of posting. */
  withDue(queue: Post[]): Post[] {
    const { kinds, clock, byKind } = this;
    const before = queue.length;
    const today = this.calendar.get(clock.started);
    if (today) {
      this.prefetch(today);
      for (const post of today) if (!this.isScaled(post)) queue.push(post);
    }
    this.calendar.delete(clock.started);
    for (let i = 0; i < kinds.length; i++) {
      if (byKind[i].size === 0 || kinds[i].table.timeScale.is(1)) continue;
      for (const post of byKind[i])
        if (post.due !== AT_ONCE && (!isDeliverable(post) || this.stepsUntil(post) <= 0)) queue.push(post);
    }
    return queue.length > before ? this.byId(queue) : queue;
  }

  /**
   * V8 keeps each of a post's fractions apart from it in memory. In a loop this short the processor fetches many at once,
   * where delivery would wait for one after another, and take half as long again.
   */
  private prefetch(posts: Post[]): void {
    let sum = 0;
    for (let i = 0; i < posts.length; i++) sum += posts[i].due + posts[i].every + posts[i].carry;
    this.prefetched[0] = sum;
  }

  /** Many are sorted by radix, which is several times as fast, while their ids fit in its 32 bits. */
  private byId(posts: Post[]): Post[] {
    const count = posts.length;
    const ids = this.ids.reserve(count);
    let fit = count >= 32;
    for (let i = 0; i < count && fit; i++) {
      ids[i] = posts[i].id;
      fit = ids[i] === posts[i].id;
    }
    if (!fit) return posts.sort((a, b) => a.id - b.id);
    this.sorter ??= new RadixOrder();
    this.sorter.reset(count);
    this.sorter.sortBy(ids);
    const { order } = this.sorter;
    const sorted = posts.slice();
    for (let i = 0; i < count; i++) sorted[i] = posts[order[i]];
    return sorted;
  }

  private stepsUntil(post: Post): number {
    return Math.ceil(post.due - this.now(post.to) - STEP_TOLERANCE);
  }

  private isScaled({ to }: Post): boolean {
    return typeof to !== "string" && !this.kinds[to.$table.kind.number].table.timeScale.is(1);
  }

  private postsLike({ to }: Post): Set<Post> | undefined {
    return typeof to === "string" ? undefined : this.byKind[to.$table.kind.number];
  }

  private file(post: Post, steps: number): void {
    if (this.isScaled(post)) return;
    const step = this.clock.started + Math.max(1, steps);
    if (!this.calendar.get(step)?.push(post)) this.calendar.set(step, [post]);
  }
}
