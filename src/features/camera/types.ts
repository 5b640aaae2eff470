import type { Schema } from "../../world/api/types/schema.ts";
import type { Point } from "../../world/api/types/world.ts";

/** What the picture shows. It is part of the world, so it is saved and rewound. */
export interface Camera {
  /** The point at the centre of the picture. */
  x: number;
  /** The point at the centre of the picture. */
  y: number;
  /** 2 shows everything twice as large. */
  zoom: number;
  /** The picture stays inside `[left, top, right, bottom]`. */
  bounds: readonly [number, number, number, number] | undefined;
  /** Keeps an object, or the point at `offset` from it, at the centre, `lag` seconds behind. With no object, stops. */
  follow(
    object?: Point & { readonly id: number },
    options?: { lag?: number; offset?: readonly [number, number] },
  ): void;
  /** Cuts to a point, with no glide. */
  teleport(x: number, y: number): void;
  /** Shakes the picture by up to `strength` units, fading over `seconds` (0.3). It never changes the hash. */
  shake(strength: number, seconds?: number): void;
}

declare module "../../world/api/types/world.ts" {
  interface WorldReader<S extends Schema> {
    /** What the picture shows. */
    readonly camera: Readonly<Pick<Camera, "x" | "y" | "zoom" | "bounds">>;
  }
  interface World<S extends Schema> {
    readonly camera: Camera;
  }
}
