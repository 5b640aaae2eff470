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
import { AT_ONCE, intervalOf, isDeliverable, MIN_EVERY_STEPS, type Post } from "./post.ts";
import { Timetable } from "./timetable.ts";

/** The most messages that may be posted and delivered in one step, and the most that may be waiting. */
const MAX_MESSAGES = 2_000_000;

/** The longest delay or interval, which is still a finite number of steps. */
const MAX_SECONDS = 1e300;

const TIMERS = /* @__PURE__ */ site("timers");

/** Posted messages, which are also the world's timers. */
export class Messages {
  nextId = 1;
  /** By id, and so in the order of posting. */
  readonly posts = new Map<number, Post>();
  private queue: Post[] = [];
  private readonly timetable: Timetable;
  private readonly defaults = new Map<string, Data>();
  private handled = 0;
  /**
   * The post that is being delivered is due again in this step, as one is that is short or whose object's time runs fast.
   * Then even deliveries that no rule takes count.
   */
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
    this.timetable = new Timetable(population.kinds, population.clock);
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
    const due = delay === 0 ? AT_ONCE : this.timetable.now(to) + wait;
    this.add({ id, to, message, payload, due, carry: 0, every, over: false });
    return id;
  }

  add(post: Post): void {
    this.posts.set(post.id, post);
    if (post.due === AT_ONCE) this.queue.push(post);
    this.timetable.add(post);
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
    this.timetable.clear();
    this.queue = [];
  }

  /** Queues the timers that are due in this step, in the order of posting, with what was posted without a delay. */
  collectDue(): void {
    this.handled = 0;
    if (this.posts.size > 0 || !this.timetable.empty) this.queue = this.timetable.withDue(this.queue);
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
    this.isBehind = post.every > 0 && this.timetable.repeat(post);
    if (this.isBehind) {
      this.queue.push(post);
      access.site = TIMERS;
    }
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

  private spend(message: string): void {
    if (++this.handled <= MAX_MESSAGES && this.posts.size < MAX_MESSAGES) return;
    throw new RangeError(
      `More than ${MAX_MESSAGES} messages, the last of them "${message}". ` +
        (this.isBehind
          ? "It repeats too often for one step: raise its `every`, or lower the `timeScale` of its receiver."
          : "If its handler posts it again, directly or through others, that chain has no end: give one post a delay."),
    );
  }

  private drop(post: Post): void {
    post.over = true;
    this.posts.delete(post.id);
    this.timetable.remove(post);
  }

  /** Forgets cancelled posts and those to the dead, whenever they may have come to outnumber the rest. */
  private prune(): void {
    for (const post of this.posts.values()) if (!isDeliverable(post)) this.drop(post);
    this.timetable.prune();
    this.untilPrune = 1024 + this.posts.size;
  }
}

function isEmpty(values: Data): boolean {
  for (const _ in values) return false;
  return true;
}
