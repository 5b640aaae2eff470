import { RadixOrder } from "../../math/radix-order.ts";

/** Sorts pairs of keys by the first key, then the second, then their place. */
export class PairOrder extends RadixOrder {
  /** Leaves the places of the pairs in `order`. Returns true if they came in order, and no pair twice. */
  sort(a: Int32Array, b: Int32Array, count: number): boolean {
    this.reset(count);
    if (this.isRising(a, b, count)) return true;
    if (count > 24) this.sortBy(a);
    // Most bodies are in a pair or two, which insertion puts in order sooner than a second radix sort.
    if (this.insertionSort(a, b, count)) return false;
    this.reset(count);
    this.sortBy(b);
    this.sortBy(a);
    return false;
  }

  private isRising(a: Int32Array, b: Int32Array, count: number): boolean {
    // The borrow from b's difference goes into a's, as in a subtraction of two-digit numbers.
    for (let i = 1; i < count; i++) if (a[i] - a[i - 1] + ((b[i] - b[i - 1] - 1) >> 31) < 0) return false;
    return true;
  }

  /** Gives up, and returns false, once it has made more moves than the radix sorts would cost. */
  private insertionSort(a: Int32Array, b: Int32Array, count: number): boolean {
    const { order } = this;
    let moves = 300 + 4 * count;
    for (let i = 1; i < count && moves >= 0; i++) {
      const pair = order[i];
      let to = i;
      for (; to > 0 && (a[order[to - 1]] - a[pair] || b[order[to - 1]] - b[pair]) > 0; to--) order[to] = order[to - 1];
      order[to] = pair;
      moves -= i - to;
    }
    return moves >= 0;
  }
}
