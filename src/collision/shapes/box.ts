/** A rectangle along the axes. Hot code passes one of these, as four loose numbers would each be boxed on the heap. */
export class Box {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  set(minX: number, minY: number, maxX: number, maxY: number): this {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    return this;
  }

  clear(): this {
    return this.set(Infinity, Infinity, -Infinity, -Infinity);
  }

  /** Takes the four numbers of box `item` from a packed array. */
  read(boxes: Float64Array, item: number): this {
    return this.set(boxes[4 * item], boxes[4 * item + 1], boxes[4 * item + 2], boxes[4 * item + 3]);
  }

  /** Grows to hold `other`. */
  include(other: Box): void {
    this.minX = Math.min(this.minX, other.minX);
    this.minY = Math.min(this.minY, other.minY);
    this.maxX = Math.max(this.maxX, other.maxX);
    this.maxY = Math.max(this.maxY, other.maxY);
  }

  /** Becomes `other`, larger by `margin` on every side. */
  around(other: Box, margin: number): this {
    return this.set(other.minX - margin, other.minY - margin, other.maxX + margin, other.maxY + margin);
  }

  /** 1 if it meets box `item` of a packed array, or else 0. It has no branch, as none could be predicted. */
  meets(boxes: Float64Array, item: number): number {
    const at = item << 2;
    return (
      +(boxes[at] <= this.maxX) &
      +(boxes[at | 2] >= this.minX) &
      +(boxes[at | 1] <= this.maxY) &
      +(boxes[at | 3] >= this.minY)
    );
  }
}
