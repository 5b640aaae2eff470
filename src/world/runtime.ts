import type { Contacts } from "../collision/solve/contacts.ts";
import { Space } from "../collision/space.ts";
import { Random } from "../math/random.ts";
import { Access } from "./api/access.ts";
import { Lookups } from "./api/lookups.ts";
import { type Parts, RuleWorld } from "./api/rule-world.ts";
import type { Definition } from "./api/types/definition.ts";
import type { GameEvent } from "./api/types/outside.ts";
import type { Behaviour } from "./define/behaviour.ts";
import type { Blueprint } from "./define/define.ts";
import type { WorldFeature } from "./feature.ts";
import type { StepPose } from "./pose.ts";
import { ContactRules } from "./step/contact-rules.ts";
import { Input } from "./step/input.ts";
import { Messages } from "./step/messages.ts";
import { StageParts } from "./step/stage-parts.ts";
import { StepClock } from "./step/step-clock.ts";
import { Updates } from "./step/updates.ts";
import { Audit } from "./storage/audit.ts";
import type { Kind } from "./storage/kind.ts";
import { Population } from "./storage/population.ts";
import { State } from "./storage/state.ts";

/** One running world: all its parts, put together. `step.ts` advances it. */
export class Runtime implements Parts {
  readonly blueprint: Blueprint;
  readonly definition: Definition;
  readonly behaviour: Behaviour;
  readonly size: readonly [number, number];
  /** The world units shown at zoom 1. */
  readonly view: readonly [number, number];
  readonly gravity: readonly [number, number];
  readonly dt: number;

  readonly access = new Access();
  readonly clock: StepClock;
  readonly population: Population;
  readonly kinds: readonly Kind[];
  readonly state: State;
  readonly input: Input;
  readonly random: Random;
  readonly messages: Messages;
  readonly lookups: Lookups;
  readonly audit: Audit;
  readonly stages = new StageParts();
  /** How the world lies in the picture. A feature that steers it puts its own object here. */
  pose: StepPose;
  /** Each feature of the blueprint, with what its `create` returned. */
  readonly features: readonly { feature: WorldFeature<Runtime>; live: unknown }[];
  /** What rules get as `world`. */
  readonly ruleWorld: RuleWorld;
  readonly updates: Updates;
  readonly contactRules: ContactRules;
  readonly space: Space;
  /** The last step's contacts. Removals empty the list, unless `showsContacts` asks for the work of keeping it right. */
  readonly contacts: Contacts;
  showsContacts = false;

  /** Emitted, and not yet taken. */
  events: GameEvent[] = [];
  pauseAsked = false;

  constructor(blueprint: Blueprint, seed: number) {
    const { definition, behaviour } = blueprint;
    this.blueprint = blueprint;
    this.definition = definition;
    this.behaviour = behaviour;
    this.size = Object.freeze<[number, number]>([...(definition.size ?? [800, 600])]);
    this.view = definition.view ?? this.size;
    this.gravity = definition.gravity ?? [0, 0];
    this.clock = new StepClock(definition.stepRate ?? 60);
    this.dt = this.clock.dt;

    const population = new Population(blueprint, this.access, this.clock);
    this.population = population;
    this.kinds = population.kinds;
    this.state = new State(definition.state, population);
    this.input = new Input(definition.input);
    this.random = new Random(seed);
    this.messages = new Messages(population, definition.messages, behaviour);
    this.audit = new Audit(population, this.state);
    this.lookups = new Lookups(population);
    this.pose = { x: this.size[0] / 2, y: this.size[1] / 2, zoom: 1, fromZoom: 1 };
    this.features = blueprint.features.map((feature) => ({ feature, live: feature.create?.(this) }));
    // What follows depends on the features' members and terrains.
    this.ruleWorld = new RuleWorld(this);
    for (const { feature, live } of this.features) Object.assign(this.ruleWorld, feature.members?.(live));
    this.updates = new Updates(population, this.ruleWorld);
    this.contactRules = new ContactRules(population, this.ruleWorld, (collision) => this.emit("collision", collision));
    this.space = new Space({
      groups: population.groups,
      size: this.size,
      gravity: this.gravity,
      dt: this.dt,
      interested: (key, otherKey) => this.contactRules.interested(key, otherKey),
    });
    this.contacts = this.space.scene.contacts;
  }

  get stepCount(): number {
    return this.clock.finished;
  }

  emit(name: string, payload: object): void {
    this.events.push({ name, payload, step: this.clock.started });
  }
}
