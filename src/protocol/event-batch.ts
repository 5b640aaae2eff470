// How events cross to main. A flat list of values is cloned about five times as fast as the objects would be.
import type { Data } from "../data/plain.ts";
import type { GameEvent } from "../world/api/types/outside.ts";

/** Events in order. Each is its place in `shapes`, its step, and a value for each of that shape's keys. */
export interface EventBatch {
  /** Payloads are filled from their defaults, so all events of one name have the same keys. */
  shapes: { name: string; keys: string[] }[];
  values: unknown[];
  count: number;
}

export function emptyBatch(): EventBatch {
  return { shapes: [], values: [], count: 0 };
}

export function addEvents(batch: EventBatch, events: readonly GameEvent[]): void {
  const { shapes, values } = batch;
  for (const { name, payload, step } of events) {
    let shape = 0;
    while (shape < shapes.length && shapes[shape].name !== name) shape++;
    shapes[shape] ??= { name, keys: Object.keys(payload) };
    values.push(shape, step);
    for (const key of shapes[shape].keys) values.push((payload as Data)[key]);
  }
  batch.count += events.length;
}

export function eventsOf({ shapes, values }: EventBatch): GameEvent[] {
  const events: GameEvent[] = [];
  for (let at = 0; at < values.length; ) {
    const { name, keys } = shapes[values[at++] as number];
    const step = values[at++] as number;
    const payload: Data = {};
    for (const key of keys) payload[key] = values[at++];
    events.push({ name, payload, step });
  }
  return events;
}
