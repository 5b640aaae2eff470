// Slow, plain geometry for the property tests. It shares no method with the engine: it measures between segments.
import fc from "fast-check";

export const TRIANGLE = [
  [1, 0],
  [-0.6, 0.7],
  [-0.4, -0.5],
];
export const KINDS = { circle: {}, box: {}, polygon: { points: TRIANGLE } };

/** Numbers on a fine lattice: fast-check's own doubles crowd around zero. */
export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1_000_003 })).map((n) => min + ((max - min) * n) / 1_000_003);

export const body = (reach, maxSize) =>
  fc
    .record({
      kind: fc.constantFrom("circle", "box", "polygon"),
      x: between(-reach, reach),
      y: between(-reach, reach),
      angle: fc.oneof(fc.constant(0), between(-4, 4)),
      a: between(0.5, maxSize),
      b: between(0.5, maxSize),
    })
    .map(({ kind, a, b, ...values }) => ({
      kind,
      values: { ...values, ...(kind === "box" ? { width: 2 * a, height: 2 * b } : { radius: a }) },
    }));

/** A shape as corners, thickened by a radius. */
export function outline({ kind, x, y, angle, radius, width, height }) {
  if (kind === "circle") return { corners: [[x, y]], radius };
  const local =
    kind === "box"
      ? [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ].map(([u, v]) => [(u * width) / 2, (v * height) / 2])
      : TRIANGLE.map(([u, v]) => [u * radius, v * radius]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { corners: local.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]), radius: 0 };
}

const sides = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
const turn = ([ax, ay], [bx, by], [px, py]) => (bx - ax) * (py - ay) - (by - ay) * (px - ax);
const holds = (corners, point) => corners.length > 2 && sides(corners).every(([a, b]) => turn(a, b, point) > 0);

function toSegment([px, py], [[ax, ay], [bx, by]]) {
  const share = Math.max(
    0,
    Math.min(1, ((px - ax) * (bx - ax) + (py - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0),
  );
  return Math.hypot(px - ax - share * (bx - ax), py - ay - share * (by - ay));
}

/** The distance between two outlines, and below 0 where they overlap. */
export function distance(a, b) {
  if (holds(a.corners, b.corners[0]) || holds(b.corners, a.corners[0])) return -1;
  let least = Infinity;
  for (const [p, q] of sides(a.corners)) {
    for (const [r, s] of sides(b.corners)) {
      if (turn(p, q, r) * turn(p, q, s) < 0 && turn(r, s, p) * turn(r, s, q) < 0) return -1;
      least = Math.min(least, toSegment(p, [r, s]), toSegment(r, [p, q]));
    }
  }
  return least - a.radius - b.radius;
}

/** An outline made smaller, about the mean of its corners. */
export function shrunk({ corners, radius }, share) {
  const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  return {
    corners: corners.map((corner) => corner.map((at, axis) => centre[axis] + (at - centre[axis]) * share)),
    radius: radius * share,
  };
}
