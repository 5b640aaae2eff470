import type { Copier } from "../data/copy.ts";
import { capture, captureValues } from "../saves/capture.ts";
import type { Snapshot } from "../saves/snapshot.ts";
import type { Runtime } from "../world/runtime.ts";
import { type Amendment, amendmentBetween } from "./amendment.ts";

/** Finds what a holder of the world has changed in it directly. While there is no such change, it takes no snapshot. */
export class Edits {
  private before: Snapshot | undefined;

  constructor(private readonly world: Runtime) {}

  /** To be called before the first change that passes a setter. */
  begin(): void {
    this.before = this.unedited(this.world.access.copier);
  }

  /** The changes since this was last asked. */
  take(): Amendment | undefined {
    const { world } = this;
    const { copier } = world.access;
    if (!world.access.takeEdited()) return undefined;
    const before = this.before ?? this.unedited(copier);
    this.before = undefined;
    return amendmentBetween(before, capture(world));
  }

  /** For a world that has been replaced. */
  forget(): void {
    this.before = undefined;
    this.world.access.forgetEdits();
  }

  /** Plain data that was lent may have been changed already. The copier that lent it still has it as it was. */
  private unedited(copier: Copier): Snapshot {
    return { ...captureValues(this.world, copier), state: copier.copy(this.world.state.stored) };
  }
}
