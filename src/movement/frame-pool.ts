import { HELD_FRAMES } from "../frame/layout.ts";
import type { FrameWriter } from "../frame/writer.ts";
import type { Link } from "../protocol/link.ts";
import type { Go, MovementToRender, RenderToMovement } from "../protocol/messages.ts";
import type { Reading } from "../time/tick-counter.ts";

/** A shared buffer changes hands by agreement, and any other by transfer. */
export function handOver(buffer: ArrayBufferLike): Transferable[] {
  return buffer instanceof ArrayBuffer ? [buffer] : [];
}

/**
 * The movement task's end of the go/done flip. A buffer is written only between the "done" that returned it and
 * the "go" that hands it over, so it has one owner at a time and needs no lock.
 */
export class FramePool {
  /** Whether the world has changed since the last frame. It stays set until a buffer is free. */
  stale = true;
  /** Whether the next frame begins a new timeline. */
  cut = true;
  private readonly render: Link<RenderToMovement, MovementToRender>;
  private readonly free: ArrayBufferLike[] = Array(HELD_FRAMES + 1).fill(new ArrayBuffer(0));
  private readonly shared: boolean;
  private rate = 0;

  constructor(render: Link<RenderToMovement, MovementToRender>, shared: boolean) {
    this.render = render;
    this.shared = shared;
  }

  takeBack(buffer: ArrayBufferLike): void {
    this.free.push(buffer);
  }

  /** Tells render to go, if there is something new and a buffer to put it in. It never waits. */
  offer(writer: FrameWriter, slot: number, reading: Reading, still: boolean, costs: Go["costs"]): void {
    const buffer = this.stale ? this.free.pop() : undefined;
    if (buffer) {
      const frame = writer.write(this.fit(buffer, writer.bytesNeeded()));
      this.render.post({ type: "go", frame, slot, cut: this.cut || still, reading, costs }, handOver(frame.buffer));
      this.stale = this.cut = false;
    } else if (reading.rate !== this.rate) this.render.post({ type: "clock", reading });
    this.rate = reading.rate;
  }

  /**
   * Firefox copies a transferred buffer whole, so those stay close to the size in use. A shared one is freed only when
   * both tasks have collected it, so those only grow, and by half at least.
   */
  private fit(buffer: ArrayBufferLike, bytes: number): ArrayBufferLike {
    const size = buffer.byteLength;
    const roomy = Math.ceil((bytes * 1.0625 + 1) / 4096) * 4096;
    if (size > 0 && size >= bytes && (this.shared || size <= roomy * 1.25)) return buffer;
    return this.shared ? new SharedArrayBuffer(Math.max(roomy, size * 1.5) & ~7) : new ArrayBuffer(roomy);
  }
}
