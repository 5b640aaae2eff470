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
  /** How many features are awake. */
  awake = 0;
  private readonly byStage = Object.values(Stage).map((): { feature: { awake: boolean }; run(): void }[] => []);

  /** Adds one feature's parts, asleep. Returns its switch, which may be thrown at any time and allocates nothing. */
  join(...parts: Part[]): (awake: boolean) => void {
    const feature = { awake: false };
    for (const [stage, run] of parts) this.byStage[stage].push({ feature, run });
    return (awake) => {
      if (awake !== feature.awake) this.awake += awake ? 1 : -1;
      feature.awake = awake;
    };
  }

  run(stage: number): void {
    const parts = this.byStage[stage];
    for (let i = 0; i < parts.length; i++) if (parts[i].feature.awake) parts[i].run();
  }
}
