import type { FrameTilemap } from "../frame/layout.ts";
import { channelsOf, DataTexture, type Gl, Program } from "./gl.ts";
import { tileShaders } from "./shaders.ts";
import type { TileGrid } from "./tiles.ts";
import { ROUNDING, type Viewport } from "./viewport.ts";

/** Draws tilemaps, one call each. */
export class TileLayers {
  private readonly program: Program;
  /** The maps that have been reported for a tile with no picture. */
  private readonly faulty = new Set<string>();
  private readonly textures = new Map<string, DataTexture>();

  constructor(
    private readonly gl: Gl,
    private readonly pixelArt: boolean,
    private readonly warn: (error: unknown) => void,
  ) {
    this.program = new Program(gl, ...tileShaders());
  }

  /** `first` and `pictures` place the map's sprite among the pictures; `first` is -1 if it has none. */
  draw(map: FrameTilemap, grid: TileGrid, first: number, pictures: number, port: Viewport): void {
    this.upload(map, grid, pictures);
    const { parallax, tileSize, alpha } = map;
    const scale = port.scaleAt(parallax);
    // The shader takes the tile under each pixel's centre, and must round as sprites do.
    const [left, top] = [map.x, map.y].map(
      (place, axis) =>
        port.pixelOf(place, axis, parallax) + (this.pixelArt ? port.nudgeOf(axis, parallax) : 0) + ROUNDING - 0.5,
    );
    // Whole tiles and the fraction go apart, so that 32 bits are enough at the far end of a large map.
    const tilesPerPixel = 1 / (tileSize * scale);
    const x = -left * tilesPerPixel;
    const y = (port.height - top) * tilesPerPixel;
    const [red, green, blue] = channelsOf(map.tint);
    this.program
      .use()
      .set("origin", Math.floor(x), Math.floor(y), x - Math.floor(x), y - Math.floor(y))
      .set("grid", grid.columns, grid.rows, tilesPerPixel, first)
      .set("colour", red * alpha, green * alpha, blue * alpha, alpha);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  private upload(map: FrameTilemap, grid: TileGrid, pictures: number): void {
    const { cells } = grid;
    let texture = this.textures.get(map.name);
    if (!texture) {
      texture = new DataTexture(this.gl, "cells");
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
      this.warn(new Error(`Tilemap "${map.name}" has tile ${stray}, but sprite "${map.sprite}" ends at ${pictures}.`));
    }
    texture.upload(cells, grid.dirtyFrom, grid.dirtyTo);
    [grid.dirtyFrom, grid.dirtyTo] = [cells.length, 0];
  }
}
