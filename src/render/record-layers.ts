import { Form, type Frame, HALF_WORDS, lookAt, parallaxOf, STYLE } from "../frame/layout.ts";
import { type Art, findSprite } from "./art.ts";
import { DataTexture, type Gl, Program } from "./gl.ts";
import { objectShaders, SPECK_PIXELS } from "./shaders.ts";
import type { Viewport } from "./viewport.ts";

/** Records in one draw call. Their corners fit 16-bit indices, of which WebGL2 reserves the last. */
const BATCH = 16_383;

/** Draws a frame's records, in as few calls as their order allows. */
export class RecordLayers {
  /** By the form of speck that each draws. The first draws anything. */
  private readonly programs: Program[];
  private readonly records: DataTexture;
  private uploaded?: Frame;

  constructor(
    private readonly gl: Gl,
    private readonly art: Art,
    private readonly pixelArt: boolean,
  ) {
    this.programs = [new Program(gl, ...objectShaders())];
    this.records = new DataTexture(gl, "records");
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint16Array(BATCH * 6).map((_, i) => Math.floor(i / 6) * 4 + corners[i % 6]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    // Offered where the native API takes flat values from a triangle's first corner, and emulates GL's last slowly.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /** Gives the GPU a frame, and returns a function that draws its records from one up to another. */
  prepare(
    frame: Frame,
    blend: number,
    lagSeconds: number,
    viewport: Viewport,
    layers: number[],
    stamps: number,
  ): (from: number, to: number) => void {
    const { gl, programs } = this;
    const { kinds, sprites } = frame;
    const firstStamp = kinds.length + sprites.length;
    const words = new Uint32Array(frame.buffer, 0, 2 * frame.count * HALF_WORDS);
    if (frame !== this.uploaded) this.upload(frame, words);

    const draw = (from: number, to: number, look?: Uint32Array): void => {
      if (from >= to) return;
      const across = look ? this.pixelsAcross(frame, look, viewport) : 0;
      // What a point of size 0 draws is undefined.
      const speck = look && across > 0.01 && across <= SPECK_PIXELS ? look[1] & 7 : 0;
      programs[speck] ??= new Program(gl, ...objectShaders(speck));
      const program = programs[speck]
        .use()
        .set("canvas", viewport.width, viewport.height, firstStamp + 2 * stamps, 1 / frame.grain)
        .set("world", layers[0], layers[1], layers[2], layers[3])
        .set("worldNudge", layers[4], layers[5])
        .set("moment", 1 - blend, frame.moveUnit, lagSeconds, Number(this.pixelArt));
      gl.uniform4uiv(program.locate("crowd"), look ?? [0, 0, 0, 0]);
      for (let first = from; first < to; first += BATCH) {
        const count = Math.min(BATCH, to - first);
        program.set("starts", first, kinds.length, firstStamp, frame.count);
        if (speck) gl.drawArrays(gl.POINTS, 0, count);
        else gl.drawElements(gl.TRIANGLES, count * 6, gl.UNSIGNED_SHORT, 0);
      }
    };

    return (from, to) => {
      let next = from;
      for (const { record, count } of frame.crowds) {
        if (record < from || record >= to) continue;
        draw(next, record);
        next = record + count;
        draw(record, next, words.slice(lookAt(frame, record), lookAt(frame, record + 1)));
      }
      draw(next, to);
    };
  }

  /** Sends all but the looks of crowds. */
  private upload(frame: Frame, words: Uint32Array): void {
    let next = 0;
    for (const { record, count } of frame.crowds) {
      this.records.upload(words, next, frame.count + record);
      next = frame.count + record + count;
    }
    this.records.upload(words, next, 2 * frame.count);
    this.uploaded = frame;
  }

  private pixelsAcross(frame: Frame, look: Uint32Array, viewport: Viewport): number {
    const [, , size, halfHeight] = new Float32Array(look.buffer).map(Math.abs);
    const pixels = viewport.scaleAt(parallaxOf(frame, look[1]));
    if ((look[1] & 7) !== Form.sprite) return 2 * Math.max(size, halfHeight) * pixels;
    const { cuts, scale } = findSprite(this.art, frame.sprites[look[1] >>> STYLE.art]);
    return Math.max(cuts[0].fullWidth, cuts[0].fullHeight) * scale * size * pixels;
  }
}
