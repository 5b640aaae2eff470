import type { Art, Sprite } from "./art.ts";
import { DataTexture, type Gl, Texture } from "./gl.ts";
import { Shelves } from "./shelves.ts";

/**
 * Puts all of a game's images into one array texture, so that any mix of sprites is one draw call,
 * and lists each sprite's pictures for the shaders. A picture is four texels:
 *
 * 0. x, y, width and height in its page
 * 1. left, top, width and height in world units from the pivot
 * 2. its page, whether it is rotated, and the time at which it ends
 * 3. left and top within the untrimmed picture, and that picture's size
 *
 * Gives the index of each sprite's first picture.
 */
export function uploadArt(gl: Gl, art: Art, maxSize: number, pixelArt: boolean): Map<Sprite, number> {
  const places = uploadImages(gl, new Set([...art.values()].map((sprite) => sprite.image)), maxSize, pixelArt);
  const firsts = new Map<Sprite, number>();
  const texels: number[] = [];
  for (const sprite of art.values()) {
    firsts.set(sprite, texels.length / 16);
    const { scale } = sprite;
    for (const [i, cut] of sprite.cuts.entries()) {
      const [x, y, page] = places.get(sprite.images[cut.image]) as number[];
      const { width, height, left, top, fullWidth, fullHeight, pivot } = cut;
      texels.push(x + cut.x, y + cut.y, width, height);
      texels.push((left - pivot[0] * fullWidth) * scale, (top - pivot[1] * fullHeight) * scale);
      texels.push(width * scale, height * scale);
      texels.push(page, Number(cut.rotated), sprite.ends[i] ?? 0, 0);
      texels.push(left, top, fullWidth, fullHeight);
    }
  }
  new DataTexture(gl, "pictures").upload(new Float32Array(texels), 0, texels.length / 4);
  return firsts;
}

/** Images need no gaps between them: the shaders never sample outside a picture's own pixels. */
function uploadImages(
  gl: Gl,
  images: Set<ImageBitmap>,
  maxSize: number,
  pixelArt: boolean,
): Map<ImageBitmap, number[]> {
  const tallestFirst = [...images].sort((a, b) => b.height - a.height);
  const area = tallestFirst.reduce((sum, image) => sum + image.width * image.height, 1);
  const square = Math.min(Math.ceil(Math.sqrt(area)), maxSize);
  const width = tallestFirst.reduce((widest, image) => Math.max(widest, image.width), square);
  const pages = [new Shelves(width, maxSize)];
  const places = new Map<ImageBitmap, number[]>();
  for (const image of tallestFirst) {
    let corner = pages[pages.length - 1].place(image.width, image.height);
    if (!corner) corner = pages[pages.push(new Shelves(width, maxSize)) - 1].place(image.width, image.height);
    places.set(image, [...(corner as number[]), pages.length - 1]);
  }

  new Texture(gl, "pages", !pixelArt);
  const height = Math.max(1, ...pages.map((page) => page.bottom));
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, width, height, pages.length);
  if (gl.getError() && !gl.isContextLost()) {
    throw new Error(`The sprites add up to ${Math.round(area / 1e6)} million pixels, more than this device can hold.`);
  }
  for (const [image, [x, y, page]] of places) {
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      x,
      y,
      page,
      image.width,
      image.height,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      image,
    );
  }
  return places;
}
