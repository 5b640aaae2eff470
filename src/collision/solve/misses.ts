import { groupOf, rowOf } from "../bodies.ts";
import { Meeting, SKIN } from "../shapes/meeting.ts";
import { BLOCKED, MUTUAL } from "./contacts.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";

/** Drops the contacts that pushed bodies made only on paths that they did not take in the end. */
export class Misses {
  private readonly scene: Scene;
  private readonly pushed: Pushed;
  private readonly meeting = new Meeting();

  constructor(scene: Scene, pushed: Pushed) {
    this.scene = scene;
    this.pushed = pushed;
  }

  drop(): void {
    const { a, b, flags, time, sortedCount, count } = this.scene.contacts;
    for (let i = 0; i < count; i++) {
      if (flags[i] & MUTUAL) continue;
      const doubtful =
        time[i] < 1 || i >= sortedCount || (flags[i] & BLOCKED && (this.isBent(a[i]) || this.isBent(b[i])));
      if (doubtful && this.isMiss(i)) flags[i] = 0;
    }
  }

  private isMiss(contact: number): boolean {
    const { meeting, pushed, scene } = this;
    const { flags, time } = scene.contacts;
    const a = scene.contacts.a[contact];
    const b = scene.contacts.b[contact];
    if (time[contact] < 0 || (pushed.placeOf(a) < 0 && pushed.placeOf(b) < 0)) return false;
    scene.load(meeting.a, a);
    scene.load(meeting.b, b);
    if (!(flags[contact] & BLOCKED)) return !meeting.meet(SKIN);
    if (time[contact] < 1) return !this.bendsAt(a, time[contact]) && !this.bendsAt(b, time[contact]);
    meeting.measureNow();
    return meeting.gap >= SKIN;
  }

  private isBent(key: number): boolean {
    return this.scene.groups[groupOf(key)].table?.bends.has(rowOf(key)) ?? false;
  }

  private bendsAt(key: number, time: number): boolean {
    return this.scene.groups[groupOf(key)].table?.bends.bendsAt(rowOf(key), time) ?? false;
  }
}
