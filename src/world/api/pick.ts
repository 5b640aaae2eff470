import { Meeting } from "../../collision/shapes/meeting.ts";
import { layerCentre, layerZoom, type Pose } from "../pose.ts";
import type { Runtime } from "../runtime.ts";
import type { Handle } from "../storage/table.ts";

/**
 * The frontmost object whose shape, as it is drawn, holds a point: enlarged by `scale`, and shifted by `parallax`. The
 * index knows neither, so this looks at every row, which is quick enough for a click. `pose` is that of the picture
 * in which the point was chosen, where there is one.
 */
export function pick(
  world: Runtime,
  x: number,
  y: number,
  kinds?: string | readonly string[],
  pose: Pose = world.pose,
): Handle | undefined {
  const { view } = world;
  const meeting = new Meeting();
  const { a: point, b: shape } = meeting;
  const tables = world.lookups.tablesOf(kinds ?? world.kinds.map(({ name }) => name));
  let front: Handle | undefined;
  let frontZ = -Infinity;
  for (const table of tables.sort((a, b) => a.kind.number - b.kind.number)) {
    for (let row = 0; row < table.count; row++) {
      const scale = Math.abs(table.scale.get(row));
      const shown = table.visible.get(row) !== 0 && table.alpha.get(row) > 0 && scale > 0;
      if (!shown || table.z.get(row) < frontZ || !shape.load(table, row)) continue;
      const parallax = table.parallax.get(row);
      const zoom = pose.zoom / layerZoom(pose.zoom, parallax);
      const awayX = (layerCentre(pose.x, view[0], parallax) + (x - pose.x) * zoom - shape.x) / scale;
      const awayY = (layerCentre(pose.y, view[1], parallax) + (y - pose.y) * zoom - shape.y) / scale;
      point.setCircle(shape.x + awayX, shape.y + awayY, 0);
      meeting.measureNow();
      if (meeting.gap > 0) continue;
      front = table.objects[row];
      frontZ = table.z.get(row);
    }
  }
  return front;
}
