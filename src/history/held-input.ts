import type { Data } from "../data/plain.ts";

/**
 * The controls as the outside has them now. Away from the head of a timeline the world has the recorded ones, and changes
 * wait here in case play goes on from there: letting go of the rewind key must not cost the future.
 */
export class HeldInput {
  /** What was held on arriving, and then each change since. Undefined at the head. */
  private deferred: Data[] | undefined;

  constructor(private readonly values: Data) {}

  get deferring(): boolean {
    return this.deferred !== undefined;
  }

  set(values: Data): void {
    Object.assign(this.values, values);
    this.deferred?.push(values);
  }

  /** Begins to defer changes, or begins again: of those so far, only what is still held counts. */
  defer(): void {
    if (this.deferred?.length !== 1) this.deferred = [{ ...this.values }];
  }

  /** Stops deferring, and gives the changes to apply. */
  release(): Data[] {
    const changes = this.deferred ?? [];
    this.deferred = undefined;
    return changes;
  }
}
