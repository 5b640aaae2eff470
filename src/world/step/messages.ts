import { type Data, isPlainObject } from "../../data/plain.ts";
import { site } from "../api/access.ts";
import type { Payloads } from "../api/types/definition.ts";
import type { PostOptions } from "../api/types/world.ts";
import { checkView } from "../api/view.ts";
import type { Behaviour } from "../define/behaviour.ts";
import { checkNumber, checkObject } from "../define/checks.ts";
import { copyPayload, fillPayload } from "../define/payloads.ts";
import type { Kind } from "../storage/kind.ts";
import type { Population } from "../storage/population.ts";
import type { Handle } from "../storage/table.ts";
import { STEP_TOLERANCE } from "./step-clock.ts";

/** The most messages that may be posted and delivered in one step, and the most that may be waiting. */
const MAX_MESSAGES = 2_000_000;

/** The shortest interval of a repeating post. */
export const MIN_EVERY_STEPS = 1e-5;
/** The longest delay or interval, which is still a finite number of steps. */
const MAX_SECONDS = 1e300;

/** The `due` of a message with no delay. */
export const AT_ONCE = -1;

const TIMERS = /* @__PURE__ */ site("timers");

/** A message that is still to come. It is data, so it is saved and rewound with the rest. */
export interface Post {
  readonly id: number;
  /** An object, the name of a kind, or "all". */
  readonly to: Handle | string;
  readonly message: string;
  /** Never changed: each delivery gets a copy. */
  readonly payload: Data;
  /** It arrives in the first step that reaches this count: of the object's own time where it is for one object. */
  due: number;
  /** What rounding has left out of `due`. Without it, adding up a fraction would drift. */
  carry: number;
  /** Steps between repeats, which need not be whole, or 0. */
  readonly every: number;
  /** Cancelled, or delivered for the last time. */
  over: boolean;
}

/** Posted messages, which are also the world's timers. */
export class Messages {
  nextId = 1;
  /** By id, and so in the order of posting. */
  readonly posts = new Map<number, Post>();
  private queue: Post[] = [];
  /** Delayed posts by step, so that waiting costs nothing. */
  private readonly calendar = new Map<number, Post[]>();
  /** Delayed posts to objects, by kind. Where a kind's `timeScale` varies, no calendar can tell when they are due. */
  private readonly byKind: Set<Post>[];
  private readonly defaults = new Map<string, Data>();
  private handled = 0;
  /** The post that is being delivered is due again in this step. Then even deliveries that no rule takes count. */
  private isBehind = false;
  /** Posts to go until the next `prune`. */
  private untilPrune = 1024;

  private readonly population: Population;
  private readonly declared: Payloads | undefined;
  private readonly behaviour: Behaviour;

  constructor(population: Population, declared: Payloads | undefined, behaviour: Behaviour) {
    this.population = population;
    this.declared = declared;
    this.behaviour = behaviour;
    this.byKind = population.kinds.map(() => new Set());
  }

  /** Whether any message waits for `deliver`. */
  get waiting(): boolean {
    return this.queue.length > 0;
  }

  post(target: unknown, message: string, given: unknown, options: PostOptions | undefined): number {
    const { population } = this;
    const { clock } = population;
    const to = typeof target === "string" ? target : checkView("The receiver in post", target);
    if (typeof to === "string" && to !== "all") population.kind(to);
    const payload = this.payloadOf(message, given);
    checkObject("post's options", options, ["delay", "every"]);
    const least = MIN_EVERY_STEPS / clock.rate;
    const seconds = options?.every === undefined ? 0 : checkNumber("post's every", options.every, least, MAX_SECONDS);
    const delay = checkNumber("post's delay", options?.delay ?? seconds, 0, MAX_SECONDS);
    population.access.write();
    if (--this.untilPrune < 0) this.prune();
    this.spend(message);
    const id = this.nextId++;
    if (typeof to !== "string" && !to.alive) return id;
    const every = seconds && intervalOf(seconds * clock.rate);
    // A timer that keeps fractions of a step keeps that of its first wait too.
    const wait = Number.isInteger(every) ? clock.stepsIn(delay) : intervalOf(delay * clock.rate);
    const due = delay === 0 ? AT_ONCE : this.now(to) + wait;
    this.add({ id, to, message, payload, due, carry: 0, every, over: false });
    return id;
  }

  add(post: Post): void {
    this.posts.set(post.id, post);
    if (post.due === AT_ONCE) this.queue.push(post);
    else this.file(post, this.stepsUntil(post));
    if (post.due !== AT_ONCE || post.every > 0) this.postsLike(post)?.add(post);
  }

  cancel(id: number): boolean {
    const post = this.posts.get(id);
    this.population.access.write();
    if (post) this.drop(post);
    return post !== undefined && isDeliverable(post);
  }

  clear(): void {
    for (const post of this.posts.values()) post.over = true;
    this.posts.clear();
    this.calendar.clear();
    for (const posts of this.byKind) posts.clear();
    this.queue = [];
  }

  /** Queues the timers that are due in this step, in the order of posting, with what was posted without a delay. */
  collectDue(): void {
    this.handled = 0;
    if (this.posts.size === 0 && this.calendar.size === 0) return;
    const { queue, byKind } = this;
    const { kinds, clock } = this.population;
    const before = queue.length;
    const today = this.calendar.get(clock.started);
    if (today) for (const post of today) if (!this.isScaled(post)) queue.push(post);
    this.calendar.delete(clock.started);
    for (let i = 0; i < kinds.length; i++) {
      if (byKind[i].size === 0 || kinds[i].table.timeScale.is(1)) continue;
      for (const post of byKind[i])
        if (post.due !== AT_ONCE && (!isDeliverable(post) || this.isDue(post))) queue.push(post);
    }
    if (queue.length > before) this.queue = byId(queue);
  }

  /** Delivers the queue, and whatever its handlers post without a delay. */
  deliver(world: object): void {
    while (this.queue.length > 0) {
      const round = this.queue;
      this.queue = [];
      for (const post of round) this.send(post, world);
    }
  }

  /** Most timers carry nothing but the defaults. They all hold one payload, which stays in the processor's cache. */
  private payloadOf(message: string, given: unknown): Data {
    const isDefault = given === undefined || (isPlainObject(given) && isEmpty(given));
    const payload = (isDefault && this.defaults.get(message)) || fillPayload("message", this.declared, message, given);
    if (isDefault) this.defaults.set(message, payload);
    return payload;
  }

  private send(post: Post, world: object): void {
    if (post.over) return;
    const deliverable = isDeliverable(post);
    if (!deliverable || post.every === 0) this.drop(post);
    if (!deliverable) return;
    const { to, message } = post;
    const { kinds, access } = this.population;
    const { handled } = this;
    this.isBehind = post.every > 0 && this.repeat(post);
    if (this.isBehind) access.site = TIMERS;
    if (typeof to !== "string") this.hand(post, to, world);
    else if (to !== "all") for (const object of this.population.kind(to).all()) this.hand(post, object, world);
    else {
      // Only what was there when the message arrived, and each object once: nothing is passed up.
      const receivers = kinds.filter((kind) => kind.rules.on?.[message]).flatMap((kind) => kind.all());
      access.site = site(`on.${message}`);
      this.behaviour.on?.[message]?.(copyPayload(post.payload), world);
      for (const object of receivers) this.hand(post, object, world);
    }
    if (this.isBehind && this.handled === handled) this.spend(message);
    this.isBehind = false;
  }

  /** Gives a message to an object or, if that has no rule for it, to the nearest one above it that has. */
  private hand({ message, payload }: Post, first: Handle, world: object): void {
    const { kinds, access } = this.population;
    for (let object: Handle | undefined = first; object?.alive; object = object.$parent) {
      const kind: Kind = kinds[object.$table.kind.number];
      const rule = kind.rules.on?.[message];
      if (rule) access.site = kind.onSites[message];
      if (rule || this.isBehind) this.spend(message);
      if (!rule) continue;
      rule(object, copyPayload(payload), world);
      return;
    }
  }

  /** Returns whether it is due again in this step, as one is that is short or whose object's time runs fast. */
  private repeat(post: Post): boolean {
    const last = post.due === AT_ONCE ? this.now(post.to) : post.due;
    const wait = post.every + post.carry;
    post.due = last + wait;
    post.carry = Number.isInteger(post.every) ? 0 : wait - (post.due - last);
    const steps = this.stepsUntil(post);
    if (steps <= 0) this.queue.push(post);
    else this.file(post, steps);
    return steps <= 0;
  }

  private spend(message: string): void {
    if (++this.handled <= MAX_MESSAGES && this.posts.size < MAX_MESSAGES) return;
    throw new RangeError(
      `More than ${MAX_MESSAGES} messages, the last of them "${message}". ` +
        (this.isBehind
          ? "It repeats too often for one step: raise its `every`, or lower the `timeScale` of its receiver."
          : "If its handler posts it again, directly or through others, that chain has no end: give one post a delay."),
    );
  }

  /** The present step, in the receiver's own time. */
  private now(to: Handle | string): number {
    return this.population.clock.started - (typeof to === "string" ? 0 : to.$table.born.get(to.$row));
  }

  private stepsUntil(post: Post): number {
    return Math.ceil(post.due - this.now(post.to) - STEP_TOLERANCE);
  }

  private isDue(post: Post): boolean {
    return this.stepsUntil(post) <= 0;
  }

  private isScaled({ to }: Post): boolean {
    return typeof to !== "string" && !this.population.kinds[to.$table.kind.number].table.timeScale.is(1);
  }

  private postsLike({ to }: Post): Set<Post> | undefined {
    return typeof to === "string" ? undefined : this.byKind[to.$table.kind.number];
  }

  private file(post: Post, steps: number): void {
    if (this.isScaled(post)) return;
    const step = this.population.clock.started + Math.max(1, steps);
    if (!this.calendar.get(step)?.push(post)) this.calendar.set(step, [post]);
  }

  private drop(post: Post): void {
    post.over = true;
    this.posts.delete(post.id);
    this.postsLike(post)?.delete(post);
  }

  /** Forgets cancelled posts and those to the dead, whenever they may have come to outnumber the rest. */
  private prune(): void {
    for (const post of this.posts.values()) if (!isDeliverable(post)) this.drop(post);
    for (const [step, posts] of this.calendar) {
      const left = posts.filter((post) => !post.over);
      if (left.length > 0) this.calendar.set(step, left);
      else this.calendar.delete(step);
    }
    this.untilPrune = 1024 + this.posts.size;
  }
}

function isEmpty(values: Data): boolean {
  for (const _ in values) return false;
  return true;
}

/** In the order of posting. Many are sorted as numbers that hold an id and an index, which is several times as fast. */
function byId(posts: Post[]): Post[] {
  const count = posts.length;
  let first = Infinity;
  let last = 0;
  for (let i = 0; i < count; i++) {
    first = Math.min(first, posts[i].id);
    last = Math.max(last, posts[i].id);
  }
  const indexBits = 32 - Math.clz32(count);
  if (count < 16 || last - first > 0x7fffffff >> indexBits) return posts.sort((a, b) => a.id - b.id);
  const keys = new Int32Array(count);
  for (let i = 0; i < count; i++) keys[i] = ((posts[i].id - first) << indexBits) | i;
  keys.sort();
  const sorted = posts.slice();
  for (let i = 0; i < count; i++) sorted[i] = posts[keys[i] & ((1 << indexBits) - 1)];
  return sorted;
}

/** Some steps as a post's `every`. What misses a whole number only by rounding is that number. */
export function intervalOf(steps: number): number {
  const whole = Math.round(steps);
  if (Math.abs(steps - whole) < 1e-12 * whole) return whole;
  return Math.min(Math.max(steps, MIN_EVERY_STEPS), Number.MAX_VALUE);
}

export function isDeliverable({ to }: Post): boolean {
  return typeof to === "string" || to.alive;
}
