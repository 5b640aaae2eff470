import { Accumulator } from "../time/accumulator.ts";
import { NamedListeners } from "../world/api/listeners.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { AnswerOf, EventsOf, GameEvent, ObjectCopy, SpawnValues } from "../world/api/types/outside.ts";
import type { Declared } from "../world/api/types/rules.ts";
import type { KindName, NameIn, PayloadArgument, Schema, SchemaOf } from "../world/api/types/schema.ts";
import type { World } from "../world/api/types/world.ts";
import { checkNumber, checkObject, checkWhole, refuse } from "../world/define/checks.ts";
import type { Action } from "./actions.ts";
import { Session } from "./session.ts";
import type { SessionOptions, TimelineRange } from "./types.ts";

/** What `createSimulation` takes. The default seed is 0. */
export type SimulationOptions = SessionOptions;

/** The most steps that one call may run. Nothing can interrupt it, so a mistaken unit would look like a hang. */
const MAX_STEPS_A_CALL = 10_000_000;

/** A world with no threads and no picture. `D` is `typeof world`. */
export class Simulation<D extends WorldDefinition = WorldDefinition, S extends Schema = SchemaOf<D>> {
  private readonly session: Session;
  private readonly accumulator: Accumulator;
  private readonly listeners: NamedListeners<[payload: never]>;
  /** What listeners have thrown in the delivery that is under way. */
  private readonly thrown: unknown[] = [];
  /** Events that listeners have still to hear. A listener that sends a command adds to it. */
  private backlog: GameEvent[] = [];
  private delivering = false;
  /** The caller has had `world`, and may hold on to its state and change that at any time. */
  private exposed = false;

  constructor(definition: D, options?: SimulationOptions) {
    this.session = new Session(definition, checkObject("the options", options, ["seed", "history", "historyBytes"]));
    this.accumulator = new Accumulator(this.session.stepRate);
    const events = ["collision", ...Object.keys(definition.definition.events ?? {})];
    this.listeners = new NamedListeners("event", events, (error) => this.thrown.push(error));
    this.paused = this.session.takePause();
  }

  /** The world as rules see it. Between steps it may be read and changed, and a history records such changes too. */
  get world(): World<Declared<D>> {
    this.exposed = true;
    return this.session.world.ruleWorld as never;
  }

  /** While true, `update` does nothing. `world.pause()` and the end of a replay set it, and `resume()` clears it. */
  get paused(): boolean {
    return this.session.paused;
  }

  set paused(paused: boolean) {
    this.through(() => (this.session.paused = paused));
  }

  /** The steps that `seek` reaches. */
  get timeline(): TimelineRange {
    return this.session.timeline;
  }

  /** Lets game time pass: runs the steps that fit, and carries the remainder. Returns how many ran, 10 million at most. */
  update(seconds: number): number {
    checkNumber("update's seconds", seconds, 0);
    checkSteps("update", seconds, Math.round(seconds * this.session.stepRate));
    let steps = 0;
    this.accumulator.addSeconds(seconds);
    for (; !this.paused && this.accumulator.take(); steps++) this.stepOnce();
    if (this.paused) this.accumulator.clear();
    return steps;
  }

  /** Runs exactly `count` steps, paused or not: 10 million at most. */
  step(count = 1): void {
    checkSteps("step", count, checkWhole("step's count", count));
    for (let i = 0; i < count; i++) this.stepOnce();
  }

  /** Lets `update` run steps again. */
  resume(): void {
    this.paused = false;
  }

  /** Carries out a command at once. */
  send<C extends NameIn<S["commands"]>>(name: C, payload?: NoInfer<PayloadArgument<S["commands"][C]>>): void {
    this.apply({ type: "command", name, payload });
  }

  /** Changes some controls. The next step sees it. */
  setInput(values: Partial<S["input"]>): void {
    this.apply({ type: "input", values });
  }

  /** Hears an event after the step or command that emitted it. Returns a function that stops listening. */
  on<E extends NameIn<EventsOf<S>>>(name: E, listener: (payload: EventsOf<S>[E]) => void): () => void {
    const listeners = this.listeners.of(name);
    if (typeof listener !== "function") refuse("A listener", "a function", listener);
    return listeners.add(listener);
  }

  /** Answers a query. */
  ask<Q extends NameIn<S["queries"]>>(name: Q, payload?: NoInfer<PayloadArgument<S["queries"][Q]>>): AnswerOf<S, Q> {
    return this.through(() => this.session.ask(name, payload)) as never;
  }

  /** Makes an object, and returns its id. */
  spawn<K extends KindName<S>>(kind: K, values?: NoInfer<SpawnValues<S, K>>): number {
    return this.apply({ type: "spawn", kind, values }) as number;
  }

  /** A copy of the living object with this id, if it is of `kind` where one is given. */
  get<K extends KindName<S> = KindName<S>>(id: number, kind?: K): ObjectCopy<S, K> | undefined {
    return this.session.get(id, kind) as never;
  }

  /** Sets some of an object's fields. Returns whether it was alive. */
  set(id: number, values: SpawnValues<S>): boolean {
    return this.apply({ type: "set", id, values }) as boolean;
  }

  /** Destroys an object. Returns whether it was alive. */
  destroy(id: number): boolean {
    return this.apply({ type: "destroy", id }) as boolean;
  }

  /** A copy of the frontmost object at a point, of any kind or of the given ones. */
  pick<K extends KindName<S> = KindName<S>>(
    x: number,
    y: number,
    kinds?: K | readonly K[],
  ): ObjectCopy<S, K> | undefined {
    return this.session.pick(x, y, kinds) as never;
  }

  /** A short text that is equal for equal worlds, on any machine. */
  hash(): string {
    return this.through(() => this.session.hash());
  }

  /** The whole world as bytes. */
  save(): Uint8Array<ArrayBuffer> {
    return this.through(() => this.session.save());
  }

  /** Goes on from a save. Bytes that it refuses leave the world as it was. */
  load(bytes: Uint8Array | ArrayBuffer): void {
    this.jump(() => this.session.load(bytes));
  }

  /** Goes back by some game time, or as far as `history` reaches. */
  rewind(seconds: number): void {
    this.jump(() => this.session.rewind(seconds));
  }

  /** Goes to a step of `timeline`, in either direction. */
  seek(step: number): void {
    this.jump(() => this.session.seek(step));
  }

  /** The timeline so far, as bytes. It needs `history`. */
  exportReplay(): Uint8Array<ArrayBuffer> {
    return this.through(() => this.session.exportReplay());
  }

  /**
   * Goes to the start of a replay. Steps then play it up to `timeline.last`. If it diverges they throw, unless
   * another revision of the engine recorded it: then `timeline.divergence` says where, and it plays on.
   */
  playReplay(bytes: Uint8Array | ArrayBuffer): void {
    this.jump(() => this.session.playReplay(bytes));
  }

  private stepOnce(): void {
    this.session.step();
    this.settle();
  }

  private apply(action: Action): unknown {
    const result = this.through(() => this.session.apply(action));
    this.settle();
    return result;
  }

  private through<T>(call: () => T): T {
    try {
      return call();
    } finally {
      this.watchState();
    }
  }

  private jump(call: () => void): void {
    this.through(call);
    this.accumulator.clear();
    this.backlog.length = 0;
    this.paused = false;
  }

  private watchState(): void {
    const { access, state } = this.session.world;
    if (this.exposed && access.watching) access.lend(state.stored);
  }

  private settle(): void {
    if (this.session.takePause()) this.paused = true;
    this.watchState();
    const events = this.session.takeEvents();
    for (let i = 0; i < events.length; i++) this.backlog.push(events[i]);
    if (this.backlog.length > 0 && !this.delivering) this.deliver();
  }

  /** Every listener hears every event, in order. If one throws, that error comes out at the end. */
  private deliver(): void {
    this.delivering = true;
    for (const { name, payload } of this.backlog) this.listeners.of(name).tell(payload as never);
    this.backlog = [];
    this.delivering = false;
    if (this.thrown.length > 0) throw this.thrown.splice(0)[0];
  }
}

function checkSteps(method: string, given: number, steps: number): void {
  if (steps <= MAX_STEPS_A_CALL) return;
  throw new RangeError(
    `${method}(${given}) asks for ${steps} steps, and one call may run ${MAX_STEPS_A_CALL}. ` +
      "update takes the seconds since the last call, and step a number of steps. For a longer run, make several calls.",
  );
}

/** The gate inside a simulation, for the testing kit. */
export function sessionOf(simulation: object): Session {
  return (simulation as { session: Session }).session;
}

/** Runs a world with no threads: in a test, in Node, or in a page. It gives the same results as `start`. */
export function createSimulation<D extends WorldDefinition>(definition: D, options?: SimulationOptions): Simulation<D> {
  return new Simulation(definition, options);
}
