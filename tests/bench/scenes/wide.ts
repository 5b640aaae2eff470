// The scenes of `npm run bench -- --wide`. Each runs at its size and at ten times that.

import type { WorldName } from "./catalogue.ts";

export interface WideScene {
  world: WorldName;
  size: number;
  /** What is timed. A frame needs the workers. */
  timed: "step" | "frame" | "start" | "save" | "load" | "hash" | "seek";
  /** The seconds of history that it keeps. */
  history?: number;
}

const scene = (world: WorldName, size: number, timed: WideScene["timed"] = "step") => ({ world, size, timed });

export const wideScenes: Record<string, WideScene> = {
  swarm: scene("swarm", 10_000),
  bounce: scene("bounce", 10_000),
  "contact-history": scene("contactHistory", 10_000),
  clumps: scene("clumps", 2000),
  giants: scene("giants", 10_000),
  "mixed-sizes": scene("mixedSizes", 5000),
  sparse: scene("sparse", 10_000),
  row: scene("row", 10_000),
  diagonal: scene("diagonal", 10_000),
  "50-kinds": scene("manyKinds", 5000),
  polygons: scene("polygons", 5000),
  statics: scene("statics", 5000),
  lifts: scene("lifts", 5000),
  platform: scene("platform", 5000),
  "platform-still": scene("stillPlatform", 5000),
  coins: scene("coins", 5000),
  throng: scene("throng", 2000),
  bullets: scene("bullets", 2000),
  tiles: scene("tileWalkers", 800),
  nearest: scene("nearest", 2000),
  within: scene("within", 2000),
  "within-raw": scene("withinRaw", 2000),
  scattering: scene("scattering", 2000),
  raycast: scene("raycast", 2000),
  updates: scene("updates", 10_000),
  churn: scene("churn", 1000),
  chain: scene("chain", 2000),
  reattaching: scene("reattaching", 2000),
  timers: scene("timers", 10_000),
  events: scene("events", 1000),
  "large-state": scene("largeState", 5000),
  "plain-data": scene("plainData", 5000),
  "start-up": scene("swarm", 10_000, "start"),
  save: scene("swarm", 10_000, "save"),
  "save-plain-data": scene("plainData", 5000, "save"),
  load: scene("swarm", 10_000, "load"),
  "load-chain": scene("mixedChain", 4000, "load"),
  hash: scene("swarm", 10_000, "hash"),
  seek: { ...scene("swarm", 1000, "seek"), history: 60 },
  "draw-sprites": scene("sprites", 10_000, "frame"),
  "draw-z-values": scene("depths", 10_000, "frame"),
  "draw-textures": scene("textures", 10_000, "frame"),
  "draw-large-map": scene("tileWalkers", 800, "frame"),
};
