import { camera } from "./camera/index.ts";
import type { Feature } from "./feature.ts";
import { text } from "./text/index.ts";
import { tiles } from "./tiles/index.ts";

/** The features that every world has. Their order is that of their parts in a stage, and of their state in a save. */
export const FEATURES: readonly Feature[] = [camera, tiles, text];
