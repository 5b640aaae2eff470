// From the source, as the feature is: the built package has other names for the engine's insides.
import { serve } from "../../../workers/serve.ts";
import { defineWithTide } from "../../unit/tide.ts";

const world = defineWithTide({ size: [200, 200], tideZ: 1, kinds: { post: { width: 20, height: 200, y: 100 } } }).rules(
  {
    start(world) {
      world.spawn("post", { x: 50, z: 0, tint: 0xff0000 });
      world.spawn("post", { x: 150, z: 2, tint: 0x00ff00 });
      world.tide.rise(60);
    },
  },
);

serve(self, world);
