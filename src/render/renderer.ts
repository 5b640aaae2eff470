import type { Frame } from "../frame/layout.ts";
import { type Art, type Sprite, spriteOrStandIn } from "./art.ts";
import { channelsOf, DataTexture, type Gl, Program, Texture } from "./gl.ts";
import { Letters } from "./letters.ts";
import { uploadArt } from "./pages.ts";
import { RecordLayers } from "./record-layers.ts";
import { overlayShaders } from "./shaders.ts";
import { TileLayers } from "./tile-layers.ts";
import type { Tiles } from "./tiles.ts";
import type { Viewport } from "./viewport.ts";

/** Draws frames with WebGL2. It owns all that lives on the GPU, so a lost context just needs a new one. */
export class Renderer {
  private readonly records: RecordLayers;
  private readonly arts: DataTexture;
  private readonly firstPictures: Map<Sprite, number>;
  private letters?: Letters;
  private tileLayers?: TileLayers;
  private overlay?: { program: Program; texture: Texture };

  constructor(
    private readonly gl: Gl,
    private readonly art: Art,
    maxImageSize: number,
    private readonly pixelArt: boolean,
    private readonly warn: (error: unknown) => void,
  ) {
    this.records = new RecordLayers(gl, art, pixelArt);
    this.arts = new DataTexture(gl, "arts");
    this.firstPictures = uploadArt(gl, art, maxImageSize, pixelArt);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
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

  /** Draws objects and tilemaps, back to front. Animations are shown `lagSeconds` before the step's end. */
  draw(frame: Frame, blend: number, lagSeconds: number, viewport: Viewport, tiles: Tiles): void {
    const layers = this.placeLayers(frame, viewport);
    this.uploadArts(frame, viewport, layers);
    const drawRecords = this.records.prepare(frame, blend, lagSeconds, viewport, layers);
    let next = 0;
    for (const map of frame.tilemaps) {
      const grid = tiles.grids.get(map.name);
      if (!grid || !(map.alpha > 0 && map.columns * map.rows)) continue;
      drawRecords(next, map.record);
      next = map.record;
      const sprite = map.sprite ? spriteOrStandIn(this.art, map.sprite, this.warn) : undefined;
      const first = sprite ? (this.firstPictures.get(sprite) as number) : -1;
      this.tileLayers ??= new TileLayers(this.gl, this.pixelArt, this.warn);
      this.tileLayers.draw(map, grid, first, sprite?.cuts.length ?? Infinity, viewport);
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

  /** Lists what the frame's records refer to: kinds, sprites, texts, layers, and then polygons' edges. */
  private uploadArts(frame: Frame, viewport: Viewport, layers: number[]): void {
    const { kinds, sprites, texts } = frame;
    const texels: number[] = [];
    const edges: number[] = [];
    for (const { points = [] } of kinds) {
      texels.push(
        kinds.length + sprites.length + texts.length * 2 + (layers.length + edges.length) / 4,
        points.length / 2,
        0,
        0,
      );
      addEdges(points, edges);
    }
    for (const name of sprites) {
      const sprite = spriteOrStandIn(this.art, name, this.warn);
      texels.push(this.firstPictures.get(sprite) as number, sprite.cuts.length, sprite.ends.at(-1) ?? 0, +sprite.loop);
    }
    if (texts.length) {
      this.letters ??= new Letters(this.gl);
      for (const picture of this.letters.prepare(frame, viewport)) texels.push(...picture);
    }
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
