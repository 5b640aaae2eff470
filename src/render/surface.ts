import { Link, type Port } from "../protocol/link.ts";
import type { Picture, PictureShown } from "../protocol/messages.ts";
import { NO_WEBGL } from "../protocol/task-error.ts";
import type { Gl } from "./gl.ts";

/**
 * The canvas that a render worker draws on, with its one context.
 *
 * A page can hand a canvas to a worker only once, and that worker cannot hand it on. So the first game's worker stays
 * as the canvas's keeper. A later game with another script, or with a display, has a render worker of its own. That one
 * draws on a private canvas, and relays each picture to the keeper.
 */
export class Surface {
  readonly canvas: OffscreenCanvas;
  private gl: Gl | undefined;
  private context: OffscreenCanvasRenderingContext2D | undefined;
  /** To the keeper, which has one picture at a time. Only the newest waits behind that. */
  private readonly keeper: Link<PictureShown, Picture> | undefined;
  private showing = false;
  private waiting: ImageBitmap | undefined;

  /** Takes the page's canvas, or a port to its keeper. */
  constructor(target: OffscreenCanvas | Port) {
    this.canvas = "getContext" in target ? target : new OffscreenCanvas(1, 1);
    this.keeper = "getContext" in target ? undefined : new Link(target);
    this.keeper?.on({
      shown: () => {
        this.showing = false;
        this.relay();
      },
    });
    // Without this the browser never restores the context.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  }

  webgl(): Gl {
    try {
      this.gl ??= this.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }) ?? undefined;
    } catch {
      // A browser whose workers have no WebGL at all may not know the name.
    }
    if (!this.gl) throw new Error(NO_WEBGL);
    return this.gl;
  }

  /** Firefox throws if a shown canvas is asked for this twice. */
  flat(): OffscreenCanvasRenderingContext2D {
    // In WebKitGTK a picture that was painted on the GPU is empty once it has crossed to another worker.
    const willReadFrequently = this.keeper && /^(?!.*Chrome).*AppleWebKit/.test(navigator.userAgent);
    this.context ??= this.canvas.getContext(
      "2d",
      willReadFrequently ? { willReadFrequently } : {},
    ) as OffscreenCanvasRenderingContext2D;
    return this.context;
  }

  /** To be called after each picture. The page's own canvas shows it by itself. */
  present(): void {
    if (!this.keeper) return;
    this.waiting?.close();
    this.waiting = this.canvas.transferToImageBitmap();
    this.relay();
  }

  /** As the keeper: shows the pictures that a later game sends, until `signal` aborts. */
  showFrom(port: Port, signal: AbortSignal): void {
    const game = new Link<Picture, PictureShown>(port);
    let last: ImageBitmap | undefined;
    game.on({
      picture: ({ image }) => {
        last?.close();
        last = image;
        this.show(image);
        game.post({ type: "shown" });
      },
    });
    onRestored(this.canvas, () => last && this.show(last), signal);
    signal.addEventListener("abort", () => {
      game.close();
      last?.close();
    });
  }

  private relay(): void {
    const image = this.waiting;
    if (this.showing || !image) return;
    [this.showing, this.waiting] = [true, undefined];
    this.keeper?.post({ type: "picture", image }, [image]);
  }

  private show(image: ImageBitmap): void {
    setSize(this.canvas, image.width, image.height);
    if (this.gl) blit(this.gl, image);
    else {
      this.flat().reset();
      this.flat().drawImage(image, 0, 0);
    }
  }
}

/** Setting a canvas's size wipes it even when the size is the same. */
export function setSize(canvas: OffscreenCanvas, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** Calls back when a context that was lost, with its picture, can be drawn on again. */
export function onRestored(canvas: OffscreenCanvas, redraw: () => void, signal: AbortSignal): void {
  for (const type of ["contextrestored", "webglcontextrestored"]) canvas.addEventListener(type, redraw, { signal });
}

/** Copies an image to the canvas. GL's rows count from the bottom. */
function blit(gl: Gl, image: ImageBitmap): void {
  const [texture, source] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.disable(gl.SCISSOR_TEST);
  // Chromium wipes a buffer that has been shown when it is next drawn to, and does not count a blit as that.
  gl.clear(gl.COLOR_BUFFER_BIT);
  const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  gl.blitFramebuffer(0, 0, image.width, image.height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.deleteFramebuffer(source);
  gl.deleteTexture(texture);
}
