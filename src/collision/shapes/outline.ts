/** A convex polygon whose farthest corner is 1 from its centre. An object's `radius` scales it. */
export interface Outline {
  /** x and y of each corner, clockwise on the screen. */
  readonly corners: Float64Array;
  /** x and y of the outward unit normal of the side that starts at each corner. */
  readonly normals: Float64Array;
  /** Half its width where it is thinnest. */
  readonly thinnest: number;
  /** The radius at which it has the size that was declared. */
  readonly radius: number;
}

export const MAX_CORNERS = 32;

/** Returns undefined unless the points, in either direction, go once around a convex polygon. */
export function outlineOf(points: readonly (readonly number[])[]): Outline | undefined {
  // Drawing tools often close a path by repeating its first point.
  const distinct = points.filter(([x, y], i) => points.findIndex((other) => other[0] === x && other[1] === y) === i);
  const count = distinct.length;
  const area = distinct.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = distinct[(i + 1) % count];
    return sum + x * nextY - nextX * y;
  }, 0);
  if (area === 0 || count > MAX_CORNERS) return undefined;
  if (area < 0) distinct.reverse();

  const radius = Math.max(...distinct.map(([x, y]) => Math.sqrt(x * x + y * y)));
  const corners = new Float64Array(distinct.flat()).map((value) => value / radius);
  const normals = new Float64Array(2 * count);
  let thinnest = 1;
  for (let i = 0; i < 2 * count; i += 2) {
    const next = (i + 2) % (2 * count);
    const sideX = corners[next] - corners[i];
    const sideY = corners[next + 1] - corners[i + 1];
    const length = Math.sqrt(sideX * sideX + sideY * sideY);
    normals[i] = sideY / length;
    normals[i + 1] = -sideX / length;
    let width = 0;
    for (let j = 0; j < 2 * count; j += 2) {
      const behind = (corners[i] - corners[j]) * normals[i] + (corners[i + 1] - corners[j + 1]) * normals[i + 1];
      if (behind < -1e-9) return undefined;
      width = Math.max(width, behind);
    }
    thinnest = Math.min(thinnest, width / 2);
  }
  return { corners, normals, thinnest, radius };
}
