import type { FrameFeature } from "../frame/part.ts";
import type { RenderFeature } from "../render/part.ts";
import type { WorldFeature } from "../world/feature.ts";
import type { Runtime } from "../world/runtime.ts";

/** All of a feature but main's part. Only the name is needed. `Live` is what it keeps in one world. */
export type Feature<Live = unknown> = WorldFeature<Runtime, Live> & FrameFeature<Live> & RenderFeature;
