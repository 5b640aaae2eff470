// The GLSL. Its comments are out here, because what is inside the strings goes into every download.
import { Form, STYLE } from "../frame/layout.ts";
import { ROW_TEXELS } from "./gl.ts";
import { ROUNDING } from "./viewport.ts";

/** What is no more pixels across than this costs less as a point than as two triangles. */
export const SPECK_PIXELS = 4;

/** The sources of one program. */
export type Shaders = [vertex: string, fragment: string];

/**
 * What all shaders start with. `at` folds an index into a data texture. `inPage` turns a point of an
 * upright picture into a point of its page, and `boundsOf` gives the centres of the picture's corner
 * pixels: sampling stays between those, so that a neighbour never bleeds in.
 */
function header(): string {
  return `#version 300 es
precision highp float;
precision highp int;
uniform highp usampler2D records, cells;
uniform highp sampler2D arts, pictures;
uniform mediump sampler2D stamps, overlay;
uniform mediump sampler2DArray pages;
ivec2 at(int i) { return ivec2(i & ${ROW_TEXELS - 1}, i >> ${Math.log2(ROW_TEXELS)}); }
vec4 art(int i) { return texelFetch(arts, at(i), 0); }
vec4 picture(int i, int texel) { return texelFetch(pictures, at(i * 4 + texel), 0); }
vec2 inPage(vec4 rect, float rotated, vec2 p) { return rect.xy + (rotated > 0. ? vec2(rect.w - p.y, p.x) : p); }
vec4 boundsOf(vec4 rect, float rotated) { return vec4(rect.xy + .5, rect.xy + (rotated > 0. ? rect.wz : rect.zw) - .5); }
vec4 fromPages(vec2 p, vec4 bounds, float page) {
  return textureLod(pages, vec3(clamp(p, bounds.xy, bounds.zw) / vec2(textureSize(pages, 0)), page), 0.);
}
`;
}

/**
 * Draws records as plain triangles with no attributes: software GL is ten times slower with instancing.
 *
 * | Uniform | x | y | z | w |
 * |---|---|---|---|---|
 * | canvas | width | height | first layer in `arts` | grains a unit |
 * | world | origin x | origin y | pixels a unit | time scale |
 * | worldNudge | x | y | | |
 * | moment | 1 - blend | move unit | how far animation trails the step's end | pixel art |
 * | starts | first record | first sprite in `arts` | first stamp in `arts` | first look |
 *
 * A crowd's look comes in `crowd`, whose style is otherwise 0. Given a `speck` form, the shaders serve a
 * crowd of tiny things of that form, whose cost is in their number: each is one square point that covers it,
 * and `axes` leads from its `middle` to the `point` under a pixel. A point whose centre is just off the canvas
 * is moved onto it, as some devices would drop it.
 *
 * In `arts`, a kind is its first edge and edge count; an edge is its normal and distance; a sprite is
 * its first picture, picture count, duration and whether it loops; and a stamp and a layer are two texels each.
 * The first layer comes in `world` and `worldNudge` too, which spares most records the look-up.
 * The search for an animation's picture starts where it would be if all were equally long.
 *
 * `toPixels` gives how far each edge of an upright rectangle is from a pixel's, along its own axes, unless it is under
 * `least` pixels across. An edge's pixel depends on its place in the world alone, so neighbours meet with no gap and no
 * overlap. One that is off the grain is inexact, and so leans outward. Pixel art is stretched to those edges, and smooth
 * art cut to them. Outside pixel art, a box that moves has soft edges instead.
 *
 * For a shape, `point` is in pixels from the centre and `bounds` holds its size; coverage comes from
 * the distance to the edge. Colour is premultiplied, so an alpha of 0 makes it additive.
 */
export function objectShaders(speck = 0): Shaders {
  const ifSpeck = (code: string): string => (speck ? code : "");
  const varyings = (way: string): string =>
    `${ifSpeck(`flat ${way} mat2 axes; flat ${way} vec2 middle; flat`)} ${way} vec2 point;
flat ${way} vec4 colour, bounds; flat ${way} vec2 style;`;
  const vertex = `
uniform vec4 canvas, world, worldNudge, moment, starts;
uniform uvec4 crowd;
${varyings("out")}
vec2 place, back, origin;
float scale;
mat2 rotation;
vec4 toPixels(vec2 from, vec2 to, float least) {
  vec4 edges = place.xyxy + vec4(rotation * from, rotation * to), pixels = (edges - back.xyxy) * scale + origin.xyxy;
  vec2 span = pixels.zw - pixels.xy;
  vec4 lean = sign(vec4(-span, span) * fract(edges * canvas.w)) * .002;
  vec4 shift = (floor(pixels + ${ROUNDING} + lean) - pixels) * step(least, abs(span)).xyxy;
  return vec4(shift.xy * rotation, shift.zw * rotation);
}
void main() {
  int index = int(starts.x) + (gl_VertexID >> ${speck ? 0 : 2});
  vec2 corner = vec2(${speck ? ".5" : "gl_VertexID & 1, gl_VertexID >> 1 & 1"});
  uvec4 motion = texelFetch(records, at(index), 0), record = crowd;
  if (${!speck} && crowd.y == 0u) record = texelFetch(records, at(int(starts.w) + index), 0);
  int look = int(record.y), form = ${speck || "look & 7"}, id = int(record.y >> ${STYLE.art});
  vec2 size = uintBitsToFloat(record.zw);
  vec4 layer = world, nudge = worldNudge;
  int layerAt = (look >> ${STYLE.layer} & 4095) * 2;
  if (layerAt > 0) {
    layer = art(int(canvas.z) + layerAt);
    nudge = art(int(canvas.z) + layerAt + 1);
  }
  vec2 moved = (vec2(motion.z & 65535u, motion.z >> 16) - 32768.) * moment.y;
  place = uintBitsToFloat(motion.xy);
  back = moved * moment.x;
  origin = layer.xy + nudge.xy * vec2(equal(moved, vec2(0)));
  scale = layer.z;
  vec2 centre = (place - back) * scale + origin;
  vec2 turn = vec2(1, 0), local, extent;
  mat2 toPoint;
  bool upright = true, sharp = moment.w > 0.;
  if (motion.w != 0u) {
    int now = int(motion.w << 16), turned = now - int(motion.w & 0xffff0000u);
    float angle = (float(now) - float(turned) * moment.x) * 1.46291808e-9;
    turn = normalize(vec2(cos(angle), sin(angle)));
    upright = (motion.w & 0x3fffu) == 0u && turned == 0;
    if (upright) turn = round(turn);
  }
  rotation = mat2(turn, -turn.y, turn.x);
  colour = vec4(uvec4(record.x >> 16, record.x >> 8, record.x, record.x >> 24) & 255u) / 255.;
  colour = vec4(colour.rgb, 1 - (look >> ${STYLE.additive} & 1)) * colour.a;
  style = vec2(form, 0);
  if (form >= ${Form.sprite}) {
    vec4 rect, quad, more = vec4(0);
    if (form == ${Form.sprite}) {
      vec4 clip = art(int(starts.y) + id);
      int first = int(clip.x), i = first;
      if (clip.z > 0.) {
        int last = first + int(clip.y) - 1;
        float time = max(size.y - moment.z * layer.w, 0.) + 2e-4;
        time = clip.w > 0. ? mod(time, clip.z) : min(time, clip.z);
        i = min(first + int(time / clip.z * clip.y), last);
        while (i > first && time < picture(i - 1, 2).z) i--;
        while (i < last && time >= picture(i, 2).z) i++;
      }
      rect = picture(i, 0);
      quad = picture(i, 1);
      more = picture(i, 2);
    } else {
      int i = int(starts.z) + int(size.y) * 2;
      rect = art(i);
      quad = art(i + 1);
    }
    vec2 stretch = vec2(size.x, abs(size.x)), from = quad.xy * stretch, to = (quad.xy + quad.zw) * stretch;
    vec4 box = vec4(from, to) * scale, cut = box;
    if (form == ${Form.stamp}) centre = floor(centre + box.xy + ${ROUNDING}) - box.xy;
    else if (upright && (sharp || ${!speck})) cut += toPixels(from, to, 1.);
    if (sharp) box = cut;
    local = mix(cut.xy, cut.zw, corner);
    extent = box.zw - box.xy;
    vec2 density = rect.zw / extent;
    point = inPage(rect, more.y, (local - box.xy) * density);
    bounds = boundsOf(rect, more.y);
    style.y = more.x;
    toPoint = more.y > 0. ? mat2(0, density.x, -density.y, 0) : mat2(density.x, 0, 0, density.y);
  } else {
    bounds.xy = abs(size) * scale;
    if (${!speck} && form == ${Form.box} && upright && (sharp || moved == vec2(0))) {
      vec4 shift = toPixels(-abs(size), abs(size), ${SPECK_PIXELS}.01) / 2.;
      centre += rotation * (shift.xy + shift.zw);
      bounds.xy += shift.zw - shift.xy;
    }
    bounds.zw = form == ${Form.polygon} ? art(id).xy : vec2(0);
    extent = (bounds.xy * 2. + 1.) * float(form != ${Form.none});
    point = (corner - .5) * extent;
    toPoint = mat2(size.x < 0. ? -1 : 1, 0, 0, 1);
    local = toPoint * point;
  }
  vec2 pixel = centre + rotation * local;
  ${ifSpeck(`middle = vec2(pixel.x, canvas.y - pixel.y);
  axes = toPoint * mat2(turn.x, -turn.y, -turn.y, -turn.x);
  float side = ceil(max(dot(abs(extent), abs(turn)), dot(abs(extent), abs(turn.yx))) - .01);
  gl_PointSize = side;
  vec2 inside = clamp(pixel, vec2(.01), canvas.xy - .01);
  if (distance(inside, pixel) < side) pixel = inside;`)}
  gl_Position = vec4((pixel / canvas.xy * 2. - 1.) * vec2(1, -1), 0, 1);
}`;
  const fragment = `
${varyings("in")}
out vec4 result;
void main() {
  vec2 here = point${ifSpeck(" + axes * (gl_FragCoord.xy - middle)")};
  int form = ${speck || "int(style.x)"};
  if (form == ${Form.sprite}) result = colour * fromPages(here, bounds, style.y);
  else if (form == ${Form.stamp}) result = colour * textureLod(stamps, here / vec2(textureSize(stamps, 0)), 0.);
  else {
    vec2 cover = clamp(bounds.xy - abs(here) + .5, vec2(0), min(bounds.xy * 2., 1.));
    if (form != ${Form.box}) {
      float depth = bounds.x - (form == ${Form.circle} ? length(here) : 0.);
      for (int i = 0; i < int(bounds.w); i++) {
        vec4 edge = art(int(bounds.z) + i);
        depth = min(depth, edge.z * bounds.x - dot(edge.xy, here));
      }
      cover = vec2(clamp(depth + .5, 0., 1.), min(bounds.x * 2., 1.));
    }
    result = colour * cover.x * cover.y;
  }
  if (${speck === Form.sprite}) result *= float(all(greaterThan(vec4(here + .501, bounds.zw), vec4(bounds.xy, here - .499))));
}`;
  return [header() + vertex, header() + fragment];
}

/** Pairs a fragment shader with one triangle that covers the canvas. */
export function wholeCanvas(fragment: string): Shaders {
  const vertex = "void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }";
  return [header() + vertex, `${header()}out vec4 result;${fragment}`];
}

/** Lays a 2D canvas of the same size over the picture. */
export function overlayShaders(): Shaders {
  return wholeCanvas(`
void main() { result = texelFetch(overlay, ivec2(gl_FragCoord.x, float(textureSize(overlay, 0).y) - gl_FragCoord.y), 0); }`);
}
