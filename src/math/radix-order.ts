const MAX_DIGIT_BITS = 11;

/** An order of the places 0, 1, 2 and so on, sorted by one key after another. It keeps its memory from sort to sort. */
export class RadixOrder {
  /** The places, in their order so far. */
  order = new Int32Array(0);
  private spare = new Int32Array(0);
  private count = 0;
  private readonly counts = new Int32Array(1 << MAX_DIGIT_BITS);

  /** Starts again with `count` places, in rising order. */
  reset(count: number): void {
    if (this.order.length < count) {
      this.order = new Int32Array(count + (count >> 3) + 16);
      this.spare = new Int32Array(this.order.length);
    }
    const { order } = this;
    this.count = count;
    for (let i = 0; i < count; i++) order[i] = i;
  }

  /**
   * A stable sort by the key of each place, read as unsigned. It skips the bits in which all keys agree, and takes digits
   * no wider than the count repays.
   */
  sortBy(keys: Int32Array): void {
    const bits = Math.min(MAX_DIGIT_BITS, Math.max(5, 29 - Math.clz32(this.count)));
    for (let differing = differingBits(keys, this.count); differing !== 0; ) {
      const shift = 31 - Math.clz32(differing & -differing);
      differing &= ~(((1 << bits) - 1) << shift);
      this.sortByDigit(keys, shift, (1 << bits) - 1);
    }
  }

  private sortByDigit(keys: Int32Array, shift: number, mask: number): void {
    const { order, spare, counts, count } = this;
    this.order = spare;
    this.spare = order;
    counts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) counts[(keys[i] >>> shift) & mask]++;
    for (let digit = 1; digit <= mask; digit++) counts[digit] += counts[digit - 1];
    for (let i = count - 1; i >= 0; i--) spare[--counts[(keys[order[i]] >>> shift) & mask]] = order[i];
  }
}

function differingBits(keys: Int32Array, count: number): number {
  let differing = 0;
  for (let i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
  return differing;
}
