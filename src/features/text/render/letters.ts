import { type Frame, HALF_WORDS, lookAt, parallaxOf } from "../../../frame/layout.ts";
import { type Gl, Texture } from "../../../render/gl.ts";
import { Shelves } from "../../../render/shelves.ts";
import type { Viewport } from "../../../render/viewport.ts";
import { cssFont } from "./fonts.ts";

const PAGE_SIZE = 2048;
const LINE_HEIGHT = 1.2;
const LOWEST_SHARPNESS = 0.05;
const HIDDEN = [0, 0, 0, 0, 0, 0, 0, 0];

/**
 * Turns texts into pictures, at the size that they have on the screen, and keeps those in one page.
 * The browser lays out each text whole, which gets joining, direction and emoji right in every script.
 */
export class Letters {
  private readonly texture: Texture;
  private readonly context: OffscreenCanvasRenderingContext2D;
  /** For each text, the first two texels of a picture, with sizes in units of the text's size. */
  private readonly cache = new Map<string, number[]>();
  private shelves = new Shelves(PAGE_SIZE, PAGE_SIZE);
  /** Below 1 while there is more text on the screen than the page holds. */
  private sharpness = 1;
  private pixelsWhenFull = 0;

  constructor(private readonly gl: Gl) {
    this.texture = new Texture(gl, "stamps", true);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, PAGE_SIZE, PAGE_SIZE);
    const canvas = new OffscreenCanvas(1, 1);
    this.context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  }

  /** Gives two texels for each of a frame's texts. */
  prepare(frame: Frame, viewport: Viewport): number[][] {
    const sizes = sizesOnScreen(frame, viewport);
    const pixels = sizes.reduce((sum, size, i) => sum + size * size * frame.texts[i].text.length, 0);
    if (pixels < this.pixelsWhenFull / 2) this.sharpness = 1;
    for (let emptied = false; ; emptied = true) {
      const pictures: number[][] = [];
      let full = false;
      for (const [i, { text, font }] of frame.texts.entries()) {
        const picture: number[] | undefined =
          sizes[i] && !full ? this.pictureOf(text, font, sizes[i] * this.sharpness) : HIDDEN;
        full ||= !picture;
        pictures.push(picture ?? HIDDEN);
      }
      if (!full || this.sharpness < LOWEST_SHARPNESS) return pictures;
      if (emptied) {
        this.sharpness *= 0.7;
        this.pixelsWhenFull = pixels;
      }
      this.cache.clear();
      this.shelves = new Shelves(PAGE_SIZE, PAGE_SIZE);
    }
  }

  private pictureOf(text: string, font: string, size: number): number[] | undefined {
    const key = `${size} ${font}\n${text}`;
    const picture = this.cache.get(key) ?? this.rasterize(text, font, size);
    if (picture) this.cache.set(key, picture);
    return picture;
  }

  private rasterize(text: string, font: string, size: number): number[] | undefined {
    const { gl, context } = this;
    // The isolates let each line take its direction from its own first letter.
    const lines = text.split(/\r?\n/).map((line) => `\u2068${line}\u2069`);
    const lineY = (i: number): number => Math.round((i - (lines.length - 1) / 2) * size * LINE_HEIGHT);
    let halfWidth = 0;
    let halfHeight = 0;
    this.setFont(font, size);
    for (const [i, line] of lines.entries()) {
      const ink = context.measureText(line);
      halfWidth = Math.max(halfWidth, ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight);
      halfHeight = Math.max(
        halfHeight,
        ink.actualBoundingBoxAscent - lineY(i),
        ink.actualBoundingBoxDescent + lineY(i),
      );
    }
    const shrink = Math.min(1, (PAGE_SIZE / 2 - 3) / Math.max(halfWidth, halfHeight));
    const width = 2 * Math.ceil(halfWidth * shrink + 2);
    const height = 2 * Math.ceil(halfHeight * shrink + 2);
    const corner = this.shelves.place(width, height);
    if (!corner) return undefined;

    Object.assign(context.canvas, { width, height });
    this.setFont(font, size);
    context.setTransform(shrink, 0, 0, shrink, width / 2, height / 2);
    for (const [i, line] of lines.entries()) context.fillText(line, 0, lineY(i));
    this.texture.bind();
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, ...corner, gl.RGBA, gl.UNSIGNED_BYTE, context.canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const unit = size * shrink;
    return [...corner, width, height, -width / 2 / unit, -height / 2 / unit, width / unit, height / unit];
  }

  private setFont(font: string, size: number): void {
    const { context } = this;
    context.font = cssFont(font, size);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = "#fff";
  }
}

/**
 * The size in pixels at which to rasterize each text, or 0 if it is well off the screen. Zoom and
 * scale go up to the next power of two, so that a growing text is not redrawn for every frame.
 */
function sizesOnScreen(frame: Frame, viewport: Viewport): number[] {
  const floats = new Float32Array(frame.buffer);
  const words = new Int32Array(frame.buffer);
  return frame.texts.map(({ text, record, size }) => {
    const at = record * HALF_WORDS;
    const look = lookAt(frame, record);
    const parallax = parallaxOf(frame, words[look + 1]);
    const scale = viewport.scaleAt(parallax);
    const shown = Math.abs(floats[look + 2]) * scale;
    const reach = shown * text.length;
    const x = Math.abs(floats[at] * scale + viewport.originOf(0, parallax) - viewport.width / 2) - reach;
    const y = Math.abs(floats[at + 1] * scale + viewport.originOf(1, parallax) - viewport.height / 2) - reach;
    if (!(x < viewport.width * 0.75 && y < viewport.height * 0.75 && shown > 0)) return 0;
    const base = Math.abs(size) * viewport.scale;
    return Math.min(Math.max(1, base * 2 ** Math.ceil(Math.log2(shown / base) - 0.01)), 512);
  });
}
