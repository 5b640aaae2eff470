import { channelsOf, DataTexture, Program } from "../../../render/gl.ts";
import type { Gpu, Painter } from "../../../render/part.ts";
import { ROUNDING, type Viewport } from "../../../render/viewport.ts";
import type { FrameTilemap } from "../frame.ts";
import type { TileCopies, TileCopy } from "./copies.ts";
import { tileShaders } from "./shaders.ts";

/** Draws tilemaps, one call each. */
export class TilePainter implements Painter {
  private program: Program | undefined;
  /** The maps that have been reported for a tile with no picture. */
  private readonly faulty = new Set<string>();
  private readonly textures = new Map<string, DataTexture>();

  constructor(
    private readonly gpu: Gpu,
    private readonly copies: TileCopies,
  ) {}

  draw(map: FrameTilemap, port: Viewport): void {
    const { gl, pixelArt } = this.gpu;
    const grid = this.copies.grids.get(map.name);
    if (!grid || !(map.alpha > 0 && map.columns * map.rows)) return;
    const art = map.sprite ? this.gpu.sprite(map.sprite) : undefined;
    this.program ??= new Program(gl, ...tileShaders());
    this.upload(map, grid, art?.sprite.cuts.length ?? Infinity);
    const { parallax, tileSize, alpha } = map;
    const scale = port.scaleAt(parallax);
    // The shader takes the tile under each pixel's centre, and must round as sprites do.
    const [left, top] = [map.x, map.y].map(
      (place, axis) =>
        port.pixelOf(place, axis, parallax) + (pixelArt ? port.nudgeOf(axis, parallax) : 0) + ROUNDING - 0.5,
    );
    // Whole tiles and the fraction go apart, so that 32 bits are enough at the far end of a large map.
    const tilesPerPixel = 1 / (tileSize * scale);
    const x = -left * tilesPerPixel;
    const y = (port.height - top) * tilesPerPixel;
    const [red, green, blue] = channelsOf(map.tint);
    this.program
      .use()
      .set("origin", Math.floor(x), Math.floor(y), x - Math.floor(x), y - Math.floor(y))
      .set("grid", grid.columns, grid.rows, tilesPerPixel, art?.first ?? -1)
      .set("colour", red * alpha, green * alpha, blue * alpha, alpha);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private upload(map: FrameTilemap, grid: TileCopy, pictures: number): void {
    const { cells } = grid;
    let texture = this.textures.get(map.name);
    if (!texture) {
      texture = new DataTexture(this.gpu.gl, "cells");
      this.textures.set(map.name, texture);
      [grid.dirtyFrom, grid.dirtyTo] = [0, cells.length];
    }
    texture.bind();
    if (grid.dirtyFrom >= grid.dirtyTo) return;
    const stray = this.faulty.has(map.name)
      ? undefined
      : cells.subarray(grid.dirtyFrom, grid.dirtyTo).find((tile) => tile > pictures);
    if (stray) {
      this.faulty.add(map.name);
      this.gpu.warn(
        new Error(`Tilemap "${map.name}" has tile ${stray}, but sprite "${map.sprite}" ends at ${pictures}.`),
      );
    }
    texture.upload(cells, grid.dirtyFrom, grid.dirtyTo);
    [grid.dirtyFrom, grid.dirtyTo] = [cells.length, 0];
  }
}
