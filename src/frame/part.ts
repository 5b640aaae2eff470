// The seam, as the frame writer sees it. All of it runs in the movement task.

import type { Runtime } from "../world/runtime.ts";
import type { Table } from "../world/storage/table.ts";
import type { Frame, Insert } from "./layout.ts";
import type { Places } from "./places.ts";

/** What one feature puts in the frames of one world. It changes nothing that a rule can see. */
export interface Packer {
  /** What it draws for itself, each at a `z` among the objects. Asked once a frame; the results go to its painter. */
  inserts?(): Insert[];
  /** Adds its own keys to a frame, before any record is written. They are cloned across the port. */
  pack?(frame: Frame): void;
  /** A further record for each row of some tables, which is drawn just over the row's own. */
  readonly extra?: {
    isIn(table: Table): boolean;
    /** Each row's own record is complete, and this one is `offset` records after it. */
    write(table: Table, frame: Frame, places: Places, offset: number): void;
  };
}

/** A feature that may put something in frames. */
export interface FrameFeature<Live = unknown> {
  readonly name: string;
  frame?(live: Live, world: Runtime): Packer;
}
