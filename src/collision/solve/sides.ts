import { groupOf, rowOf } from "../bodies.ts";
import { IntList } from "../int-list.ts";
import { DOUBTFUL, MUTUAL } from "./contacts.ts";
import { Overlaps } from "./overlaps.ts";
import type { Pushed } from "./pushed.ts";
import type { Scene } from "./scene.ts";

/**
 * Keeps solids from changing sides where no chain has parted them, as in a crowd. Two that would end the step half way
 * through each other go back to where they began it. That may send back others, but each body only once.
 */
export class Sides {
  /** The bodies that may have gone deep into one that they were not touching. */
  readonly queue = new IntList();
  private readonly scene: Scene;
  private readonly pushed: Pushed;
  private readonly overlaps: Overlaps;
  /** The contacts that are too deep. */
  private readonly deep = new IntList();
  /** The bodies that have been sent back. */
  private readonly returned = new IntList();
  /** A list of each place's partners: where it begins, and then pairs of a key and where the list goes on. */
  private readonly firsts = new IntList();
  private readonly links = new IntList();

  constructor(scene: Scene, pushed: Pushed) {
    this.scene = scene;
    this.pushed = pushed;
    this.overlaps = new Overlaps(scene, pushed);
  }

  keep(): void {
    const { queue, deep, returned } = this;
    const { a, b } = this.scene.contacts;
    deep.length = returned.length = this.firsts.length = 0;
    this.survey();
    for (let i = 0; i < deep.length; i++) this.sendBoth(a[deep.items[i]], b[deep.items[i]]);
    for (let next = 0, searched = 0; next < returned.length || searched < queue.length; ) {
      if (next < returned.length) this.checkPartners(returned.items[next++]);
      else this.checkAround(queue.items[searched++]);
    }
    queue.length = 0;
  }

  /** Finds the contacts that the pushes have left too deep, and counts those that began so. */
  private survey(): void {
    const { overlaps, pushed, deep } = this;
    const { order, flags, a, b, depth, sortedCount } = this.scene.contacts;
    const { slack, heaped } = pushed;
    for (let i = 0; i < sortedCount; i++) {
      const contact = order[i];
      if (!(flags[contact] & (MUTUAL | DOUBTFUL))) continue;
      const placeA = pushed.placeOf(a[contact]);
      const placeB = pushed.placeOf(b[contact]);
      if (depth[contact] <= (placeA < 0 ? 0 : slack[placeA]) + (placeB < 0 ? 0 : slack[placeB])) continue;
      if (!overlaps.measure(a[contact], b[contact])) continue;
      const { tooDeep, deepest } = overlaps.meeting;
      if (!tooDeep && depth[contact] <= deepest) continue;
      if (overlaps.areHeaped(a[contact], b[contact])) {
        if (placeA >= 0) heaped[placeA]++;
        if (placeB >= 0) heaped[placeB]++;
      } else if (tooDeep) deep.push(contact);
    }
  }

  private checkPartners(key: number): void {
    const { firsts, links, pushed } = this;
    const place = pushed.placeOf(key);
    if (firsts.length === 0) this.listPartners();
    if (pushed.mayMeetStrangers(place)) this.checkAround(key, true);
    else for (let at = firsts.items[place]; at >= 0; at = links.items[at + 1]) this.check(key, links.items[at]);
  }

  private listPartners(): void {
    const { firsts, links, pushed } = this;
    const { order, flags, a, b, sortedCount } = this.scene.contacts;
    firsts.reserve(pushed.keys.length).fill(-1, 0, pushed.keys.length);
    firsts.length = pushed.keys.length;
    links.length = 0;
    for (let i = 0; i < sortedCount; i++) {
      if (!(flags[order[i]] & (MUTUAL | DOUBTFUL))) continue;
      this.link(a[order[i]], b[order[i]]);
      this.link(b[order[i]], a[order[i]]);
    }
  }

  private link(key: number, partner: number): void {
    const { firsts, links } = this;
    const place = this.pushed.placeOf(key);
    if (place < 0) return;
    links.push(partner);
    links.push(firsts.items[place]);
    firsts.items[place] = links.length - 2;
  }

  private checkAround(key: number, sentBack = false): void {
    const { overlaps } = this;
    const { nearby } = overlaps;
    if (this.isInHeap(key) || this.wasSentBack(key) !== sentBack) return;
    overlaps.search(key);
    for (let i = 0; i < nearby.length; i++) if (nearby.items[i] !== key) this.check(key, nearby.items[i]);
  }

  private check(key: number, otherKey: number): void {
    const { overlaps } = this;
    if (this.wasSentBack(key) && this.wasSentBack(otherKey)) return;
    const crossing = overlaps.measure(key, otherKey) && overlaps.meeting.tooDeep;
    if (crossing && !overlaps.areHeaped(key, otherKey)) this.sendBoth(key, otherKey);
  }

  private wasSentBack(key: number): boolean {
    const place = this.pushed.placeOf(key);
    return place >= 0 && this.pushed.sentBack[place] === 1;
  }

  /** A heap can spread only if its bodies are free to pass each other. */
  private isInHeap(key: number): boolean {
    const place = this.pushed.placeOf(key);
    return place >= 0 && this.pushed.heaped[place] > 2;
  }

  private sendBoth(key: number, otherKey: number): void {
    const { scene } = this;
    if (this.isInHeap(key) || this.isInHeap(otherKey)) return;
    if (scene.wants(key, otherKey)) this.sendBack(key);
    if (scene.wants(otherKey, key)) this.sendBack(otherKey);
  }

  private sendBack(key: number): void {
    const { pushed } = this;
    const movers = pushed.movers[groupOf(key)];
    const row = rowOf(key);
    if (this.wasSentBack(key) || movers.lightness(row) === 0) return;
    const place = pushed.add(key);
    pushed.sentBack[place] = 1;
    movers.xs[row] = movers.fromXs[row];
    movers.ys[row] = movers.fromYs[row];
    movers.bodies.bends.keep(row, 0);
    pushed.hold(key);
    this.returned.push(key);
  }
}
