import type { BodyIndex } from "../../collision/index/body-index.ts";

/**
 * Who has yet to catch up with the moves in one table. A move is any write to a row's position, velocity or shape.
 *
 * Three things are worked out from those, and each is left alone while nothing has moved. So whoever moves a row calls
 * `note`, and each of the three resets its own flag here when it has caught up.
 */
export class Moves {
  /** Paths have to begin anew: `from` and `previous` are out of date. Cleared by `beginPaths`. */
  sincePathsBegan = true;
  /** What is attached to these rows has to follow. Cleared by `Attachments.followAll`. */
  sinceFollowed = true;
  /** The index patches itself row by row, until so many have moved that it gives up. It sets this when it is built. */
  indexListens = false;

  constructor(private readonly index: BodyIndex) {}

  /** Small enough for the compiler to fold into a setter. */
  note(row: number): void {
    this.sincePathsBegan = this.sinceFollowed = true;
    if (this.indexListens) this.indexListens = this.index.touch(row);
  }

  noteAll(): void {
    this.sincePathsBegan = this.sinceFollowed = true;
    this.indexListens = false;
    this.index.invalidate();
  }
}
