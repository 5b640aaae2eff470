import { IntList } from "../collision/int-list.ts";
import { bytesIn, type Snapshot } from "../saves/snapshot.ts";
import type { Change } from "./actions.ts";

/** A change, and the `stepCount` at which it applied. */
export interface Entry {
  readonly step: number;
  readonly change: Change;
}

/** The log of one timeline: where it began, all that came from outside since, and checks on what came of that. */
export class Recording {
  origin: Snapshot;
  /** Set while the origin is just what `start` makes of this seed. */
  seed: number | undefined;
  entries: Entry[] = [];
  /** The fingerprint after each step since the origin. */
  readonly prints = new IntList();
  /** Full hashes, by step. */
  readonly hashes = new Map<number, string>();
  /** The step after the last was begun, and threw. */
  failed = false;
  /** Someone reads the log as it grows, so it keeps its start whatever its size. */
  pinned = false;
  originBytes: number;
  private entryBytes = 0;

  constructor(origin: Snapshot, seed: number | undefined) {
    this.origin = origin;
    this.originBytes = bytesIn(origin);
    this.seed = seed;
  }

  get first(): number {
    return this.origin.stepCount;
  }

  get last(): number {
    return this.first + this.prints.length;
  }

  get bytes(): number {
    return this.entryBytes + 4 * this.prints.length + 64 * this.hashes.size;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    this.entryBytes += bytesIn(entry);
  }

  remove(index: number, count = 1): void {
    for (const entry of this.entries.splice(index, count)) this.entryBytes -= bytesIn(entry);
  }

  /** The index of the first entry at or after `step`. */
  indexAt(step: number): number {
    return this.entries.findLastIndex((entry) => entry.step < step) + 1;
  }

  /** Forgets all after `step`, and the entries from `index` on. */
  dropAfter(step: number, index: number): void {
    this.remove(index, Infinity);
    if (step < this.last) for (const hashed of this.hashes.keys()) if (hashed > step) this.hashes.delete(hashed);
    this.prints.length = step - this.first;
    this.failed = false;
  }

  /** Forgets all before a snapshot, which becomes the origin. It comes after `entryCount` of the entries. */
  beginAt(origin: Snapshot, entryCount: number): void {
    const steps = origin.stepCount - this.first;
    this.remove(0, entryCount);
    this.prints.items.copyWithin(0, steps, this.prints.length);
    this.prints.length -= steps;
    for (const hashed of this.hashes.keys()) if (hashed < origin.stepCount) this.hashes.delete(hashed);
    this.origin = origin;
    this.originBytes = bytesIn(origin);
    this.seed = undefined;
  }
}
