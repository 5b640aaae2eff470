import type { Data } from "../../data/plain.ts";
import type { Random } from "../../math/random.ts";
import { checkNumber } from "../define/checks.ts";
import { fillPayload } from "../define/payloads.ts";
import type { Input } from "../step/input.ts";
import type { Messages } from "../step/messages.ts";
import type { Population } from "../storage/population.ts";
import type { State } from "../storage/state.ts";
import type { Handle } from "../storage/table.ts";
import { READING, RUNNING } from "./access.ts";
import type { Lookups } from "./lookups.ts";
import type { Definition } from "./types/definition.ts";
import type { PostOptions } from "./types/world.ts";

/** The parts of a world that rules reach. */
export interface Parts {
  readonly definition: Definition;
  readonly size: readonly [number, number];
  readonly population: Population;
  readonly state: State;
  readonly input: Input;
  readonly random: Random;
  readonly messages: Messages;
  readonly lookups: Lookups;
  pauseAsked: boolean;
  emit(name: string, payload: object): void;
}

/**
 * What rules get as `world`, once features have added their members. The `World` type documents it. Its methods are
 * bound, so they can be destructured.
 */
export class RuleWorld {
  readonly dt: number;
  readonly size: readonly [number, number];
  readonly nearest: Lookups["nearest"];
  readonly within: Lookups["within"];
  readonly raycast: Lookups["raycast"];
  readonly #parts: Parts;

  constructor(parts: Parts) {
    const { population, lookups } = parts;
    this.#parts = parts;
    this.dt = population.clock.dt;
    this.size = parts.size;
    this.nearest = lookups.nearest.bind(lookups);
    this.within = lookups.within.bind(lookups);
    this.raycast = lookups.raycast.bind(lookups);
  }

  get stepCount(): number {
    return this.#parts.population.clock.finished;
  }

  get time(): number {
    return this.stepCount / this.#parts.population.clock.rate;
  }

  get state(): Data {
    const { state, population } = this.#parts;
    return population.access.mode === RUNNING ? state.values : state.lendTo(population.access);
  }

  get input(): Data {
    const { input, population } = this.#parts;
    return population.access.mode === READING ? population.access.lend(input.state.values) : input.state.values;
  }

  readonly pressed = (control: string): boolean => this.#parts.input.has("pressed", control);

  readonly released = (control: string): boolean => this.#parts.input.has("released", control);

  readonly random = (first?: number, second?: number): number => {
    const min = second === undefined ? 0 : checkNumber("random's min", first);
    const max = checkNumber("random's max", second ?? first ?? 1);
    this.#parts.population.access.write();
    return min + (max - min) * this.#parts.random.next();
  };

  readonly spawn = (kind: string, values?: unknown): Handle => this.#parts.population.spawn(kind, values);

  readonly get = (id: number, kind?: string): Handle | undefined => this.#parts.population.find(id, kind);

  readonly all = (kind: string): Handle[] => this.#parts.population.kind(kind).all();

  readonly count = (kind?: string): number => {
    const { population } = this.#parts;
    return kind === undefined ? population.rows - population.deaths : population.kind(kind).living;
  };

  readonly clear = (kind?: string): void => {
    const { population, messages } = this.#parts;
    const kinds = kind === undefined ? population.kinds : [population.kind(kind)];
    population.access.write();
    for (const each of kinds) for (const object of each.all()) population.destroy(object);
    if (kind === undefined) messages.clear();
  };

  readonly emit = (event: string, payload?: unknown): void => {
    const filled = fillPayload("event", this.#parts.definition.events, event, payload);
    this.#parts.population.access.write();
    this.#parts.emit(event, filled);
  };

  readonly post = (to: unknown, message: string, payload?: unknown, options?: PostOptions): number =>
    this.#parts.messages.post(to, message, payload, options);

  readonly cancel = (posted: number): boolean => this.#parts.messages.cancel(posted);

  readonly pause = (): void => {
    this.#parts.population.access.write();
    this.#parts.pauseAsked = true;
  };
}
