import type { Frame } from "./layout.ts";

/** Past this many, a new layer is one of 1,024 with a rounded parallax. Together they fill a style's 12 bits. */
const MAX_EXACT_LAYERS = 3072;

/** Numbers the layers of one frame as they come up. The first is the world's own. */
export class Layers {
  private readonly numbers = new Map<number, number>();
  /** Those of parallax 1, by time scale. An array is quicker, and most objects are here. */
  private readonly inWorld: number[] = [];

  constructor(private readonly frame: Frame) {
    this.numberOf(1, 1);
    // So that what shares an insert's parallax is never rounded away from it.
    for (const { parallax } of frame.inserts) this.numberOf(parallax, 1);
  }

  /** Time scale only places an animation within a step, for which sixteenths up to 8 are enough. */
  numberOf(parallax: number, timeScale: number): number {
    const sixteenths = timeScale < 7.9 ? (timeScale * 16 + 0.5) & 127 : 127;
    if (parallax !== 1) return this.find(parallax, sixteenths);
    this.inWorld[sixteenths] ??= this.find(1, sixteenths);
    return this.inWorld[sixteenths];
  }

  private find(parallax: number, sixteenths: number): number {
    const number = this.numbers.get(keyOf(parallax, sixteenths));
    if (number !== undefined) return number;
    if (this.numbers.size < MAX_EXACT_LAYERS) return this.add(parallax, sixteenths);
    const rounded = Math.min(Math.max(Math.round(parallax * 256), -256), 767) / 256;
    return this.numbers.get(keyOf(rounded, 16)) ?? this.add(rounded, 16);
  }

  private add(parallax: number, sixteenths: number): number {
    const number = this.numbers.size;
    this.frame.layers.push(parallax, sixteenths / 16);
    this.numbers.set(keyOf(parallax, sixteenths), number);
    return number;
  }
}

/** A small whole number, which a Map looks up without allocating. */
function keyOf(parallax: number, sixteenths: number): number {
  return Math.round(parallax * 65_536) * 128 + sixteenths;
}
