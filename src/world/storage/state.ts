import { admitData, type Copier, cloneData } from "../../data/copy.ts";
import type { Data } from "../../data/plain.ts";
import { type Access, READING } from "../api/access.ts";
import { idFor } from "../api/view.ts";
import { fitsDefault, refuseMisfit, refusingWrites, unknownName } from "../define/checks.ts";
import { isRef } from "../define/fields.ts";
import type { Host } from "./table.ts";

/** `world.state`. Each key is an accessor that checks and copies what is written, and a ref holds an id and reads as its object. */
export class State {
  /** What rules get. */
  readonly values: Data;
  /** What is stored: plain data, with ids for refs. */
  readonly stored: Data = {};
  /** The keys whose default is a number. */
  readonly numbers: string[] = [];
  /** The keys that can hold an array or an object, and whether that has been handed out since the last audit. */
  readonly holders: { readonly key: string; lent: boolean }[] = [];
  private readonly refs: string[] = [];

  constructor(defaults: object = {}, host: Host) {
    const keys = Object.keys(defaults);
    this.values = Object.create(refusingWrites((key) => unknownName("key of state:", key, keys)));
    for (const [key, initial] of Object.entries(defaults)) {
      if (isRef(initial)) this.refs.push(key);
      if (typeof initial === "number") this.numbers.push(key);
      const accessor = isRef(initial) ? this.refTo(key, initial.$ref, host) : this.holding(key, initial);
      this.stored[key] = isRef(initial) ? 0 : cloneData(initial);
      Object.defineProperty(this.values, key, { ...accessor, enumerable: true });
    }
  }

  /** The state with the ids of living objects for refs. It is not a copy. */
  plain(): Data {
    if (this.refs.length === 0) return this.stored;
    const plain = { ...this.stored };
    for (const key of this.refs) plain[key] = (this.values[key] as { id: number } | undefined)?.id;
    return plain;
  }

  /** The state for a rule that may only read, or for a holder outside, whose changes have to be noticed. */
  lendTo(access: Access): Data {
    if (access.mode === READING) return access.lend({ ...this.values });
    access.lend(this.stored);
    return this.values;
  }

  restore(saved: Data, copier: Copier): void {
    for (const key in this.stored)
      this.stored[key] = this.refs.includes(key) ? (saved[key] ?? 0) : copier.copy(saved[key]);
  }

  private refTo(key: string, kind: string, host: Host): PropertyDescriptor {
    return {
      get: () => host.find(this.stored[key] as number, kind),
      set: (value: unknown) => {
        this.stored[key] = idFor(`state.${key}`, kind, value);
      },
    };
  }

  private holding(key: string, initial: unknown): PropertyDescriptor {
    const { stored } = this;
    const holder = { key, lent: false };
    const lend = (): unknown => {
      holder.lent = true;
      return stored[key];
    };
    const holdsParts = initial === undefined || typeof initial === "object";
    if (holdsParts) this.holders.push(holder);
    return {
      get: holdsParts ? lend : () => stored[key],
      set: (value: unknown) => {
        if (!fitsDefault(value, initial)) refuseMisfit(`state.${key}`, value, initial);
        stored[key] = holdsParts ? admitData(value, `state.${key}`) : value;
      },
    };
  }
}
