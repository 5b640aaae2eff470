/** The stages of a step, in the order of `step.ts`; and the end of a rule that runs between steps, such as a command. */
export const Stage = {
  takeInput: 0,
  insert: 1,
  update: 2,
  move: 3,
  collide: 4,
  handle: 5,
  lateUpdate: 6,
  remove: 7,
  check: 8,
  betweenSteps: 9,
} as const;

type Part = readonly [stage: (typeof Stage)[keyof typeof Stage], run: () => void];

/**
 * What features do at the ends of the stages, in the order of their list. A feature with nothing to do sleeps, and a
 * step then calls nothing of it. Sleep must leave no trace: running its parts all the same would change nothing.
 */
export class StageParts {
  /** By stage, how many of its parts are awake. */
  readonly awake = new Int32Array(Stage.betweenSteps + 1);
  private readonly parts = Array.from(this.awake, (): { awake: boolean; run(): void }[] => []);

  /** Adds one feature's parts, asleep. Returns its switch, which may be thrown at any time and allocates nothing. */
  join(...parts: Part[]): (awake: boolean) => void {
    const joined = parts.map(([stage, run]) => {
      const part = { stage, run, awake: false };
      this.parts[stage].push(part);
      return part;
    });
    return (awake) => {
      for (let i = 0; i < joined.length && joined[i].awake !== awake; i++) {
        joined[i].awake = awake;
        this.awake[joined[i].stage] += awake ? 1 : -1;
      }
    };
  }

  run(stage: number): void {
    const parts = this.parts[stage];
    for (let i = 0; i < parts.length; i++) if (parts[i].awake) parts[i].run();
  }
}
