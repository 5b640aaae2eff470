import { OUTSIDE, RUNNING, site } from "../api/access.ts";
import type { Runtime } from "../runtime.ts";
import { beginPaths, expire, move } from "./motion.ts";
import { Stage } from "./stage-parts.ts";

const UPDATE = /* @__PURE__ */ site("update");
const COLLISION = /* @__PURE__ */ site("collision");

/**
 * One step of the world, in the order of `Stage`. Features do their parts at the end of each. As plain calls, a minifier
 * would turn these into closures, made anew in every step.
 */
const STAGES = [takeInput, insert, update, moveAll, collide, handleContactsAndMessages, lateUpdate, remove, check];

function runStages(world: Runtime): void {
  const { stages } = world;
  world.clock.started++;
  for (let i = 0; i < STAGES.length; i++) {
    STAGES[i](world);
    if (stages.awake > 0) stages.run(i);
  }
  world.clock.finished++;
}

function takeInput({ input }: Runtime): void {
  input.advance();
}

function insert(world: Runtime): void {
  const { population, kinds } = world;
  // What was destroyed or moved between steps is dealt with first, so that no rule meets it half done.
  if (population.deaths > 0) bury(world, false);
  population.attachments.followAll();
  population.insert();
  for (let i = 0; i < kinds.length; i++) beginPaths(kinds[i].table);
  population.attachments.forgetJumps();
}

function update(world: Runtime): void {
  world.access.site = UPDATE;
  world.behaviour.update?.(world.ruleWorld);
  world.updates.update();
}

function moveAll({ kinds, gravity, clock, population, audit }: Runtime): void {
  for (let i = 0; i < kinds.length; i++) if (move(kinds[i], gravity)) audit.suspect(kinds[i].table);
  clock.moved++;
  population.attachments.followAll();
}

/** Walls come first: what a wall stopped never reached the things behind it. */
function collide(world: Runtime): void {
  const { space } = world;
  const { attachments } = world.population;
  world.access.site = COLLISION;
  space.confine();
  attachments.followAll();
  space.detect();
  space.respond();
  attachments.followAll();
}

function handleContactsAndMessages({ contactRules, contacts, messages, ruleWorld }: Runtime): void {
  contactRules.run(contacts);
  messages.collectDue();
  messages.deliver(ruleWorld);
}

function lateUpdate({ updates }: Runtime): void {
  updates.lateUpdate();
}

/** Lifetimes and `edges: "destroy"` end objects here, so that a shot still hits what lies on its last stretch. */
function remove(world: Runtime): void {
  const { population, kinds, space } = world;
  for (let i = 0; i < kinds.length; i++) {
    expire(kinds[i]);
    if (kinds[i].edges !== "destroy") continue;
    const { items, length } = space.findDeparted(kinds[i].table);
    for (let j = 0; j < length; j++) population.destroy(kinds[i].table.objects[items[j]]);
  }
  if (population.deaths > 0 || world.messages.waiting) bury(world, true);
  population.attachments.followAll();
}

/** What no setter could refuse is refused here, while the step that did it can still be named. */
function check({ kinds, audit }: Runtime): void {
  for (let i = 0; i < kinds.length; i++) kinds[i].newSizes.check();
  audit.run();
}

/** Ends the contacts of the dead while they can still be read. That may kill more, so it goes on until none does. */
function bury(world: Runtime, deliver: boolean): void {
  const { population, contactRules, messages, ruleWorld } = world;
  for (let seen = 0; seen < population.deaths || (deliver && messages.waiting); ) {
    seen = population.deaths;
    contactRules.leaveDead();
    if (deliver) messages.deliver(ruleWorld);
  }
  if (population.deaths === 0) return;
  for (let i = 0; i < population.tables.length; i++) population.tables[i].dead.sort();
  contactRules.memory.renumber(contactRules.memory.known);
  if (world.showsContacts) contactRules.memory.renumber(world.contacts);
  else world.contacts.count = 0;
  population.removeDead();
}

/** Runs the game's code with leave to change the world. Whatever it throws comes out as a `RuleError`. */
function guarded(world: Runtime, work: (world: Runtime) => void): void {
  const { access } = world;
  access.mode = RUNNING;
  try {
    work(world);
  } catch (error) {
    throw access.blame(error, world.clock.started);
  } finally {
    access.mode = OUTSIDE;
  }
}

export function step(world: Runtime): void {
  guarded(world, runStages);
}

/** Runs `start`, a command or `migrate`, and leaves the world fit to be drawn. */
export function runBetweenSteps(world: Runtime, rule: string, work: () => void): void {
  world.access.site = site(rule);
  guarded(world, () => {
    work();
    world.population.attachments.followAll();
    world.stages.run(Stage.betweenSteps);
    check(world);
  });
}

export function start(world: Runtime): void {
  runBetweenSteps(world, "start", () => world.behaviour.start?.(world.ruleWorld));
}
