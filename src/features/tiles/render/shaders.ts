import { type Shaders, wholeCanvas } from "../../../render/shaders.ts";

/**
 * Looks up the tile under each pixel, so a map costs what the screen does and has no seams.
 *
 * | Uniform | x | y | z | w |
 * |---|---|---|---|---|
 * | origin | column at the canvas's bottom left | its row | how far into that column | and row |
 * | grid | columns | rows | tiles a pixel | first picture, or -1 for plain squares |
 */
export function tileShaders(): Shaders {
  return wholeCanvas(`
uniform vec4 origin, grid, colour;
void main() {
  vec2 place = origin.zw + gl_FragCoord.xy * vec2(grid.z, -grid.z);
  ivec2 cell = ivec2(origin.xy + floor(place));
  if (min(cell.x, cell.y) < 0 || cell.x >= int(grid.x) || cell.y >= int(grid.y)) discard;
  int tile = int(texelFetch(cells, at(cell.y * int(grid.x) + cell.x), 0).x);
  if (tile == 0) discard;
  result = colour;
  if (grid.w < 0.) return;
  int i = int(grid.w) + tile - 1;
  vec4 rect = picture(i, 0), more = picture(i, 2), full = picture(i, 3);
  vec2 point = fract(place) * full.zw - full.xy;
  if (min(point.x, point.y) < 0. || point.x > rect.z || point.y > rect.w) discard;
  result *= fromPages(inPage(rect, more.y, point), boundsOf(rect, more.y), more.x);
}`);
}
