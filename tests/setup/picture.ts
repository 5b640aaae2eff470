import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";

/** The greatest difference between two colours in any one channel. */
function distance(a: number, b: number): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

/** A screenshot's pixels. Places are in device pixels, and colours are 0xRRGGBB. */
export class Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha bytes, row by row. */
  readonly data: Buffer;

  constructor(private readonly png: Uint8Array) {
    ({ width: this.width, height: this.height, data: this.data } = PNG.sync.read(Buffer.from(png)));
  }

  at(x: number, y: number): number {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) {
      throw new RangeError(`(${x}, ${y}) is outside the ${this.width} by ${this.height} picture.`);
    }
    const at = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return (this.data[at] << 16) | (this.data[at + 1] << 8) | this.data[at + 2];
  }

  /** Whether no channel of a pixel is further than `tolerance` from `color`. */
  matches(x: number, y: number, color: number, tolerance = 8): boolean {
    return distance(this.at(x, y), color) <= tolerance;
  }

  /** How many pixels match a colour. */
  count(color: number, tolerance?: number): number {
    return this.bounds(color, tolerance)?.count ?? 0;
  }

  /** The box around the pixels that match a colour, with its centre as `x` and `y`; undefined if none does. */
  bounds(color: number, tolerance?: number) {
    let [left, top, right, bottom, count] = [this.width, this.height, 0, 0, 0];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (!this.matches(x, y, color, tolerance)) continue;
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + 1);
        bottom = y + 1;
        count++;
      }
    }
    if (count === 0) return undefined;
    return {
      left,
      top,
      width: right - left,
      height: bottom - top,
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      count,
    };
  }

  /** Writes the picture as a PNG file. */
  save(path: string): void {
    writeFileSync(path, this.png);
  }
}
