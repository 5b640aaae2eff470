import type { Frame } from "../frame/layout.ts";
import { type Art, type Sprite, spriteOrStandIn } from "./art.ts";
import { channelsOf, DataTexture, type Gl, Program, Texture } from "./gl.ts";
import { uploadArt } from "./pages.ts";
import type { Drawers, Gpu, Painter } from "./part.ts";
import { RecordLayers } from "./record-layers.ts";
import { overlayShaders } from "./shaders.ts";
import type { Viewport } from "./viewport.ts";

/** Draws frames with WebGL2. It owns all that lives on the GPU, so a lost context just needs a new one. */
export class Renderer implements Gpu {
  private readonly records: RecordLayers;
  private readonly arts: DataTexture;
  private readonly firstPictures: Map<Sprite, number>;
  /** By the name of the feature. */
  private readonly painters = new Map<string, Painter | undefined>();
  private overlay?: { program: Program; texture: Texture };

  constructor(
    readonly gl: Gl,
    private readonly art: Art,
    maxImageSize: number,
    readonly pixelArt: boolean,
    readonly warn: (error: unknown) => void,
    drawers: Drawers,
  ) {
    this.records = new RecordLayers(gl, art, pixelArt);
    this.arts = new DataTexture(gl, "arts");
    this.firstPictures = uploadArt(gl, art, maxImageSize, pixelArt);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const [name, drawer] of drawers) this.painters.set(name, drawer.painter?.(this));
  }

  sprite(name: string): { sprite: Sprite; first: number } {
    const sprite = spriteOrStandIn(this.art, name, this.warn);
    return { sprite, first: this.firstPictures.get(sprite) as number };
  }

  /** Fills the bars and the view, and confines what follows to the view. */
  clear({ width, height, clip }: Viewport, background: number, letterbox: number): void {
    const { gl } = this;
    gl.viewport(0, 0, width, height);
    gl.disable(gl.SCISSOR_TEST);
    if (clip[2] < width || clip[3] < height) {
      gl.clearColor(...channelsOf(letterbox), 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(clip[0], height - clip[1] - clip[3], clip[2], clip[3]);
    }
    gl.clearColor(...channelsOf(background), 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** Draws objects and features' inserts, back to front. Animations are shown `lagSeconds` before the step's end. */
  draw(frame: Frame, blend: number, lagSeconds: number, viewport: Viewport): void {
    const layers = this.placeLayers(frame, viewport);
    const stamps = [...this.painters.values()].flatMap((painter) => painter?.stamps?.(frame, viewport) ?? []);
    this.uploadArts(frame, stamps, layers);
    const drawRecords = this.records.prepare(frame, blend, lagSeconds, viewport, layers, stamps.length);
    let next = 0;
    for (const insert of frame.inserts) {
      drawRecords(next, insert.record);
      next = insert.record;
      this.painters.get(insert.feature)?.draw?.(insert, viewport);
    }
    drawRecords(next, frame.count);
  }

  /** Lays a canvas of the same size over the picture. */
  cover(canvas: OffscreenCanvas): void {
    const { gl } = this;
    this.overlay ??= { program: new Program(gl, ...overlayShaders()), texture: new Texture(gl, "overlay") };
    this.overlay.program.use();
    this.overlay.texture.bind();
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Two texels for each layer: its origin, pixels a unit and time scale; and the nudge of its scenery. */
  private placeLayers({ layers }: Frame, viewport: Viewport): number[] {
    const texels: number[] = [];
    for (let i = 0; i < layers.length; i += 2) {
      const parallax = layers[i];
      texels.push(
        viewport.originOf(0, parallax),
        viewport.originOf(1, parallax),
        viewport.scaleAt(parallax),
        layers[i + 1],
      );
      if (this.pixelArt) texels.push(viewport.nudgeOf(0, parallax), viewport.nudgeOf(1, parallax), 0, 0);
      else texels.push(0, 0, 0, 0);
    }
    return texels;
  }

  /** Lists what the frame's records refer to: kinds, sprites, stamps, layers, and then polygons' edges. */
  private uploadArts({ kinds, sprites }: Frame, stamps: number[][], layers: number[]): void {
    const texels: number[] = [];
    const edges: number[] = [];
    for (const { points = [] } of kinds) {
      texels.push(
        kinds.length + sprites.length + stamps.length * 2 + (layers.length + edges.length) / 4,
        points.length / 2,
        0,
        0,
      );
      addEdges(points, edges);
    }
    for (const name of sprites) {
      const { sprite, first } = this.sprite(name);
      texels.push(first, sprite.cuts.length, sprite.ends.at(-1) ?? 0, +sprite.loop);
    }
    for (const stamp of stamps) texels.push(...stamp);
    const data = new Float32Array(texels.concat(layers, edges));
    this.arts.upload(data, 0, data.length / 4);
  }
}

/** Adds each edge's outward normal and its distance from the centre. */
function addEdges(points: ArrayLike<number>, edges: number[]): void {
  const { length } = points;
  for (let i = 0; i < length; i += 2) {
    const x = points[(i + 3) % length] - points[i + 1];
    const y = points[i] - points[(i + 2) % length];
    const toUnit = 1 / Math.hypot(x, y);
    edges.push(x * toUnit, y * toUnit, (x * points[i] + y * points[i + 1]) * toUnit, 0);
  }
}
