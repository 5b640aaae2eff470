// The little of WebGL2 that the renderer uses: programs, and textures as arrays.

export type Gl = WebGL2RenderingContext;

/** The samplers of every shader, in the order of their texture units. */
const SAMPLERS = ["records", "arts", "pictures", "cells", "pages", "stamps", "overlay"] as const;
type Sampler = (typeof SAMPLERS)[number];

/** Texels in a row of a `DataTexture`. Every WebGL2 device allows this many. */
export const ROW_TEXELS = 2048;

/** The textures of each context, which are all that takes much room on the GPU. */
const textures = /* @__PURE__ */ new WeakMap<Gl, WebGLTexture[]>();

/** Frees a context's textures without waiting for garbage collection, which an idle worker may never run. */
export function freeTextures(gl: Gl): void {
  for (const texture of textures.get(gl) ?? []) if (gl.isTexture(texture)) gl.deleteTexture(texture);
  textures.delete(gl);
}

/** A linked pair of shaders. */
export class Program {
  private readonly program: WebGLProgram;
  private readonly locations: Record<string, WebGLUniformLocation | null> = {};

  constructor(
    private readonly gl: Gl,
    vertex: string,
    fragment: string,
  ) {
    const program = gl.createProgram();
    const shaders = [vertex, fragment].map((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      if (gl.isContextLost()) return shader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") + gl.getProgramInfoLog(program);
      throw new Error(`This device cannot compile the engine's shaders: ${log}`);
    }
    this.program = program;
    this.use();
    for (const [unit, name] of SAMPLERS.entries()) gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }

  use(): this {
    this.gl.useProgram(this.program);
    return this;
  }

  /** Sets a `vec4` uniform. */
  set(name: string, x: number, y = 0, z = 0, w = 0): this {
    this.gl.uniform4f(this.locate(name), x, y, z, w);
    return this;
  }

  locate(name: string): WebGLUniformLocation | null {
    this.locations[name] ??= this.gl.getUniformLocation(this.program, name);
    return this.locations[name];
  }
}

/** A texture that belongs to one sampler. */
export class Texture {
  private readonly texture: WebGLTexture;
  private readonly unit: number;
  private readonly target: number;

  constructor(
    protected readonly gl: Gl,
    sampler: Sampler,
    smooth = false,
  ) {
    this.texture = gl.createTexture();
    textures.set(gl, [...(textures.get(gl) ?? []), this.texture]);
    this.unit = gl.TEXTURE0 + SAMPLERS.indexOf(sampler);
    this.target = sampler === "pages" ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    this.bind();
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(this.target, filter, smooth ? gl.LINEAR : gl.NEAREST);
    }
  }

  /** Gives it to its sampler, and makes it the target of the next upload. */
  bind(): void {
    this.gl.activeTexture(this.unit);
    this.gl.bindTexture(this.target, this.texture);
  }
}

/** A long array that shaders read by index, folded into rows. It grows to fit. */
export class DataTexture extends Texture {
  private rows = 0;
  private readonly maxRows: number;

  constructor(gl: Gl, sampler: Sampler) {
    super(gl, sampler);
    this.maxRows = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** Uploads the texels from `from` up to `to`: four numbers each, or one from a Uint16Array. */
  upload(data: Float32Array | Uint32Array | Uint16Array, from: number, to: number): void {
    const { gl } = this;
    const channels = data instanceof Uint16Array ? 1 : 4;
    const [storage, format, type] =
      channels === 1
        ? [gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT]
        : data instanceof Uint32Array
          ? [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT]
          : [gl.RGBA32F, gl.RGBA, gl.FLOAT];
    this.bind();
    const needed = Math.ceil(data.length / channels / ROW_TEXELS) || 1;
    if (needed > this.rows) {
      if (needed > this.maxRows && !gl.isContextLost()) {
        throw new Error(
          `This device can draw up to ${this.maxRows * ROW_TEXELS} tiles a map, and half as many objects.`,
        );
      }
      this.rows = Math.min(Math.ceil(needed * 1.25), this.maxRows);
      gl.texImage2D(gl.TEXTURE_2D, 0, storage, ROW_TEXELS, this.rows, 0, format, type, null);
    }
    const send = (row: number, width: number, height: number): void => {
      if (width * height <= 0 || from >= to) return;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, height, format, type, data, row * ROW_TEXELS * channels);
    };
    const first = Math.floor(from / ROW_TEXELS);
    const last = Math.floor(to / ROW_TEXELS);
    send(first, ROW_TEXELS, last - first);
    send(last, to % ROW_TEXELS, 1);
  }
}

/** Splits 0xRRGGBB into channels from 0 to 1. */
export function channelsOf(colour: number): [number, number, number] {
  return [((colour >> 16) & 255) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
}
