import { createSimulation, defineWorld } from "fourstroke";

/** A simulation of a world given in place, with that world. */
export function make(definition, rules = {}, options = {}) {
  const sim = createSimulation(defineWorld(definition).rules(rules), { seed: seedOr(0), ...options });
  return { sim, world: sim.world };
}

/** The seed for a test that must pass on any seed. It is the same on every run, unless SEED is set. */
export function seedOr(usual: number): number {
  return usual + Number(process.env.SEED ?? 0);
}

/** The settings of a property test. Set RUNS to try more cases. */
export function runs(usual) {
  return { seed: seedOr(4), endOnFailure: true, numRuns: Number(process.env.RUNS ?? usual) };
}
