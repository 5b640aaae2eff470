// A sample feature, with one of everything that the seam offers: water that rises, and lifts what floats.
// The engine has no line about it. In src/features its parts would each have a file.

import type { Feature } from "../../src/features/feature.ts";
import { FEATURES } from "../../src/features/list.ts";
import { Program } from "../../src/render/gl.ts";
import { wholeCanvas } from "../../src/render/shaders.ts";
import { expect } from "../../src/saves/check-snapshot.ts";
import { checkNumber } from "../../src/world/define/checks.ts";
import { declareWorld } from "../../src/world/define/define.ts";
import type { Runtime } from "../../src/world/runtime.ts";
import { Stage } from "../../src/world/step/stage-parts.ts";

export class Tide {
  /** How deep the water is, and how much deeper each step makes it. */
  depth = 0;
  rise = 0;
  /** How often its part in a stage has been called. */
  calls = 0;
  readonly setAwake: (awake: boolean) => void;

  constructor(readonly world: Runtime) {
    this.setAwake = world.stages.join([Stage.update, () => this.flow()]);
  }

  get surface(): number {
    return this.world.size[1] - this.depth;
  }

  set({ depth = this.depth, rise = this.rise }): void {
    Object.assign(this, { depth, rise });
    this.setAwake(depth !== 0 || rise !== 0);
  }

  private flow(): void {
    this.calls++;
    this.depth += this.rise;
    for (const { table } of this.world.kinds) {
      for (const [row, object] of table.objects.entries())
        if (table.y.get(row) > this.surface) object.vy = 0 - table.column("buoyancy").get(row);
    }
  }
}

const WATER = `
uniform vec4 surface;
void main() {
  if (gl_FragCoord.y > surface.x) discard;
  result = vec4(0, 0, 1, 1);
}`;

const tide: Feature<Tide> = {
  name: "tide",
  definition: {
    keys: ["tideZ"],
    fields: { buoyancy: [0, 0] },
    check: ({ tideZ = 0 }) => checkNumber("tideZ", tideZ),
  },
  create: (world) => new Tide(world),
  members: (live) => ({
    tide: {
      depth: () => live.depth,
      rise(unitsPerSecond) {
        live.world.access.write();
        live.set({ rise: unitsPerSecond / live.world.clock.rate });
      },
    },
  }),
  saved: {
    capture: ({ depth, rise }) => (depth !== 0 || rise !== 0 ? { depth, rise } : undefined),
    restore: (live, saved = { depth: 0, rise: 0 }) => live.set(saved),
    check: (saved) => expect(saved === undefined || [saved?.depth, saved?.rise].every(Number.isFinite), "tide"),
    migrate: (saved, _, pace) => saved && { ...saved, rise: saved.rise / pace },
  },
  frame: (live, { definition }) => ({
    inserts: () => (live.depth > 0 ? [{ z: definition.tideZ ?? 0, parallax: 1, surface: live.surface }] : []),
  }),
  render: () => ({
    painter({ gl }) {
      const program = new Program(gl, ...wholeCanvas(WATER));
      return {
        draw({ surface }, viewport) {
          program.use().set("surface", viewport.height - viewport.pixelOf(surface, 1, 1));
          gl.drawArrays(gl.TRIANGLES, 0, 3);
        },
      };
    },
  }),
};

/** `defineWorld`, had the list one more entry. */
export const defineWithTide = (definition) => declareWorld(definition, [...FEATURES, tide]);
