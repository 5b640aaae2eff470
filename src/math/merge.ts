/**
 * Merges two lists that are in order. `list` holds the first, and then room for `arrivals`. It works from the end, so
 * the items that come before all arrivals are never looked at.
 */
export function mergeInto<T>(
  list: { [index: number]: T; readonly length: number },
  arrivals: ArrayLike<T>,
  compare: (a: T, b: T) => number,
): void {
  let old = list.length - arrivals.length - 1;
  for (let next = arrivals.length - 1; next >= 0; ) {
    const to = old + next + 1;
    list[to] = old >= 0 && compare(list[old], arrivals[next]) > 0 ? list[old--] : arrivals[next--];
  }
}
