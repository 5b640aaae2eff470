import type { Frame } from "../frame/layout.ts";
import type { Scene } from "./scene.ts";

/** Outlines what collides, marks the step's contacts with their normals, and lists what each task costs. */
export function paintDebug(
  context: OffscreenCanvasRenderingContext2D,
  scene: Scene,
  { contacts, step }: Frame,
  costs: Record<string, number>,
): void {
  const { view, pixel } = scene;
  let count = 0;
  context.lineWidth = pixel;
  context.strokeStyle = "#0f0";
  for (const { x, y, angle, radius, width, height, points } of scene.objects()) {
    count++;
    const reach = width > 0 ? width + height : radius;
    if (Math.abs(x - view.left - view.width / 2) > view.width / 2 + reach) continue;
    if (Math.abs(y - view.top - view.height / 2) > view.height / 2 + reach) continue;
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.beginPath();
    if (points) for (let i = 0; i < points.length; i += 2) context.lineTo(points[i] * radius, points[i + 1] * radius);
    else if (width > 0) context.rect(-width / 2, -height / 2, width, height);
    else context.arc(0, 0, Math.abs(radius), 0, 2 * Math.PI);
    context.closePath();
    context.stroke();
    context.restore();
  }

  context.strokeStyle = context.fillStyle = "#f0f";
  for (let i = 0; i < contacts.length; i += 4) {
    const [x, y, normalX, normalY] = contacts.slice(i, i + 4);
    context.fillRect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + normalX * 12 * pixel, y + normalY * 12 * pixel);
    context.stroke();
  }

  const lines = [`step ${step}`, `${count} objects`, `${contacts.length / 4} contacts`];
  for (const task in costs) lines.push(`${task} ${costs[task].toFixed(2)} ms`);
  context.transform(pixel, 0, 0, pixel, view.left, view.top);
  context.fillStyle = "#000b";
  context.fillRect(0, 0, 160, lines.length * 15 + 10);
  context.fillStyle = "#fff";
  context.font = "12px monospace";
  for (const [i, line] of lines.entries()) context.fillText(line, 8, 17 + i * 15);
}
