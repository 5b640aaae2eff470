import { unknownName } from "../define/checks.ts";

/** Callbacks that are told in the order added. One that throws does not keep the others from hearing. */
export class Listeners<Arguments extends unknown[]> {
  /** Replaced and never changed, so that a callback may add or remove others. */
  private entries: { listener: ((...args: Arguments) => void) | undefined }[] = [];

  constructor(private readonly onThrow: (error: unknown) => void) {}

  get empty(): boolean {
    return this.entries.length === 0;
  }

  /** Returns a function that removes the listener again. */
  add(listener: (...args: Arguments) => void): () => void {
    if (typeof listener !== "function") throw new TypeError("A listener must be a function.");
    const entry: (typeof this.entries)[number] = { listener };
    this.entries = [...this.entries, entry];
    return () => {
      entry.listener = undefined;
      this.entries = this.entries.filter((other) => other !== entry);
    };
  }

  tell(...args: Arguments): void {
    for (const { listener } of this.entries) {
      try {
        listener?.(...args);
      } catch (error) {
        this.onThrow(error);
      }
    }
  }
}

/** Listeners for each of some declared names. `what` says what they name, for the error on any other. */
export class NamedListeners<Arguments extends unknown[]> {
  private readonly byName: Map<string, Listeners<Arguments>>;

  constructor(
    private readonly what: string,
    names: string[],
    onThrow: (error: unknown) => void,
  ) {
    this.byName = new Map(names.map((name) => [name, new Listeners(onThrow)]));
  }

  of(name: string): Listeners<Arguments> {
    return this.byName.get(name) ?? unknownName(this.what, name, this.byName.keys());
  }
}
