import type { Frame } from "../frame/layout.ts";
import type { DrawSettings, LoadProgress, ScreenOptions, ShownView } from "../frame/options.ts";
import { type Art, closeArt, loadArt, MAX_IMAGE_SIZE } from "./art.ts";
import { paintDebug } from "./debug.ts";
import { type Display, forgiving, type Paint } from "./display.ts";
import { DisplayClock } from "./display-clock.ts";
import { freeTextures, type Gl } from "./gl.ts";
import type { Drawers, RenderFeature } from "./part.ts";
import { Renderer } from "./renderer.ts";
import { sceneOf } from "./scene.ts";
import { onRestored, type Surface, setSize } from "./surface.ts";
import { Viewport } from "./viewport.ts";

const DEFAULT_RATE = 60;
const DEFAULT_BACKGROUND = 0x10131a;

/** Takes over a surface and loads the game's art. Runs in the render task, as all of this folder does. */
export async function openScreen(
  surface: Surface,
  options: ScreenOptions,
  features: readonly RenderFeature[],
  display?: Display,
  onProgress?: (progress: LoadProgress) => void,
): Promise<Screen> {
  const screen = new Screen(surface, options, features, display);
  try {
    await screen.load(onProgress);
  } catch (error) {
    screen.close();
    throw error;
  }
  return screen;
}

/** A canvas that shows frames. */
export class Screen {
  /** The part of the world that the last picture showed. `draw` updates it in place. */
  readonly view: ShownView;
  /** Milliseconds by task, for the debug overlay. */
  costs: Record<string, number> = {};
  /** Called when the picture was lost with the context, and can be drawn again. */
  onStale?: () => void;
  /** Called once for each piece of art that is missing, and each display rule that throws. Drawing goes on. */
  onFault?: (error: unknown) => void;

  private readonly viewport = new Viewport();
  private readonly drawers: Drawers;
  private readonly display: Display | undefined;
  private readonly clock: DisplayClock;
  private readonly settings: DrawSettings;
  /** Absent where the game paints for itself. */
  private readonly gl?: Gl;
  private readonly maxSize: number = MAX_IMAGE_SIZE;
  private renderer?: Renderer;
  /** On the canvas itself, or over GL on one of its own. */
  private context?: OffscreenCanvasRenderingContext2D;
  private art: Art = new Map();
  private pixelRatio = 1;
  private readonly life = new AbortController();

  constructor(
    private readonly surface: Surface,
    private readonly options: ScreenOptions,
    features: readonly RenderFeature[],
    display?: Display,
  ) {
    this.drawers = new Map(features.map((feature) => [feature.name, feature.render?.() ?? {}]));
    this.display = display && forgiving(display, (error) => this.onFault?.(error));
    this.view = this.viewport.shown;
    this.settings = { ...options };
    const rate = options.displayRate ?? display?.rate ?? DEFAULT_RATE;
    this.clock = new DisplayClock(rate, options.background ?? DEFAULT_BACKGROUND, this.display);
    const { signal } = this.life;
    onRestored(surface.canvas, () => this.onStale?.(), signal);
    if (display?.paint) return;

    this.gl = surface.webgl();
    this.maxSize = Math.min(MAX_IMAGE_SIZE, this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE));
    surface.canvas.addEventListener("webglcontextlost", () => (this.renderer = undefined), { signal });
  }

  /** Loads the art and hands it to the GPU. */
  async load(onProgress?: (progress: LoadProgress) => void): Promise<void> {
    const others = [...this.drawers.values()].flatMap((drawer) => drawer.load?.(this.options) ?? []);
    this.art = await loadArt(this.options, this.maxSize, others, onProgress);
    this.readyRenderer();
  }

  /** Takes note of a frame. Every frame must come here, in order, whether it will be drawn or not. */
  receive(frame: Frame): void {
    for (const drawer of this.drawers.values()) drawer.receive?.(frame);
  }

  /** Draws a moment of a frame's step: its start at a `blend` of 0, and its end at 1. */
  draw(frame: Frame, blend: number, gameSeconds: number): void {
    const { surface, gl, viewport, clock, settings, display } = this;
    const { canvas } = surface;
    clock.advance(gameSeconds);
    for (const drawer of this.drawers.values()) drawer.show?.(frame);
    const renderer = this.readyRenderer();
    if (gl && !renderer) return;
    // A drawing buffer can be smaller than its canvas asked for.
    const { fit = "contain", letterbox = 0 } = settings;
    viewport.fit(frame.view, gl?.drawingBufferWidth ?? canvas.width, gl?.drawingBufferHeight ?? canvas.height, fit);
    viewport.aim(frame, blend, clock.state, this.drawers.values());

    const lagSeconds = (1 - blend) * frame.dt + gameSeconds - clock.state.time;
    renderer?.clear(viewport, clock.state.background, letterbox);
    renderer?.draw(frame, blend, lagSeconds, viewport);
    if (display?.detailed || settings.debug) {
      this.context ??= gl
        ? (new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D)
        : surface.flat();
      const debug: Paint = (context, scene) => paintDebug(context, scene, frame, this.costs);
      this.paint(this.context, frame, blend, gameSeconds, [display?.paint, display?.overlay, settings.debug && debug]);
      renderer?.cover(this.context.canvas);
    }
    surface.present();
  }

  /** Sets the canvas's size in device pixels. That wipes it, so draw again. */
  resize(width: number, height: number, pixelRatio: number): void {
    setSize(this.surface.canvas, Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
    this.pixelRatio = pixelRatio;
  }

  /** Changes the settings that are given. */
  configure(settings: DrawSettings): void {
    Object.assign(this.settings, settings);
    if (settings.displayRate) this.clock.setRate(settings.displayRate);
    this.clock.state.background = settings.background ?? this.clock.state.background;
  }

  /** Frees the images and what is on the GPU at once. The surface stays, with the last picture. */
  close(): void {
    this.life.abort();
    if (this.gl) freeTextures(this.gl);
    closeArt(this.art);
    for (const drawer of this.drawers.values()) drawer.close?.();
  }

  private readyRenderer(): Renderer | undefined {
    if (!this.gl || this.gl.isContextLost()) return undefined;
    const warn = (error: unknown): void => this.onFault?.(error);
    this.renderer ??= new Renderer(this.gl, this.art, this.maxSize, this.options.pixelArt, warn, this.drawers);
    return this.renderer;
  }

  /** Runs each painter with a 2D context in world units. */
  private paint(
    context: OffscreenCanvasRenderingContext2D,
    frame: Frame,
    blend: number,
    time: number,
    painters: (Paint | false | undefined)[],
  ): void {
    const { viewport } = this;
    const { width, height, clip, shown } = viewport;
    setSize(context.canvas, width, height);
    context.reset();
    if (!this.gl) {
      fill(context, this.settings.letterbox ?? 0, [0, 0, width, height]);
      fill(context, this.clock.state.background, clip);
    }
    context.rect(...clip);
    context.clip();
    context.imageSmoothingEnabled = !this.options.pixelArt;
    const scale = viewport.scaleAt(1);
    context.setTransform(scale, 0, 0, scale, -shown.left * scale, -shown.top * scale);
    const scene = sceneOf(frame, blend, time, viewport, this.pixelRatio, this.art, [...this.drawers.values()]);
    for (const painter of painters) {
      if (!painter) continue;
      context.save();
      context.beginPath();
      painter(context, scene);
      context.restore();
    }
  }
}

function fill(context: OffscreenCanvasRenderingContext2D, colour: number, box: Viewport["clip"]): void {
  context.fillStyle = `#${(colour & 0xffffff).toString(16).padStart(6, "0")}`;
  context.fillRect(...box);
}
