import type * as Messages from "../protocol/messages.ts";
import type { TaskName } from "../protocol/task-error.ts";

/** A call through comlink, as a trace shows it. */
export interface CallMessage {
  /** Tells it from the plain messages. */
  type: "call";
  /** The method called. */
  name: string;
  /** Its arguments. */
  args: unknown[];
}

/** The answer to a call, as a trace shows it. */
export interface AnswerMessage {
  /** Tells it from the plain messages. */
  type: "answer";
  /** The method that was called. */
  name: string;
  /** What it returned, or an account of what it threw. */
  value: unknown;
}

type Readable<Message> = Message extends Messages.Call
  ? CallMessage
  : Message extends Messages.Reply
    ? AnswerMessage
    : Message;

/** The messages that can cross each port, in each direction. */
export interface RouteMessages {
  mainToTick: Readable<Messages.MainToTick>;
  mainToMovement: Readable<Messages.MainToMovement>;
  mainToRender: Readable<Messages.MainToRender>;
  tickToMain: Readable<Messages.WorkerToMain>;
  movementToMain: Readable<Messages.MovementToMain>;
  renderToMain: Readable<Messages.RenderToMain>;
  tickToMovement: Messages.TickToMovement;
  movementToTick: Messages.MovementToTick;
  movementToRender: Messages.MovementToRender;
  renderToMovement: Messages.RenderToMovement;
}

/** One message that was sent: where, when in real milliseconds, and what. Narrow it by `route`. */
export type TraceEntry = {
  [R in keyof RouteMessages]: { route: R; atMs: number; message: RouteMessages[R] };
}[keyof RouteMessages];

interface ComlinkMessage {
  id: string;
  path?: string[];
  argumentList?: { value: unknown }[];
  value?: unknown;
}

/** Every message of a game, in the order sent, with comlink's wire format turned into calls and answers. */
export class Trace {
  readonly entries: TraceEntry[] = [];
  private readonly calls = new Map<string, string>();

  record(from: TaskName, to: TaskName, atMs: number, data: unknown): void {
    const route = `${from}To${to[0].toUpperCase()}${to.slice(1)}`;
    this.entries.push({ route, atMs, message: this.readable(data as { type: string; data?: unknown }) } as TraceEntry);
  }

  private readable(message: { type: string; data?: unknown }): unknown {
    if (message.type !== "call" && message.type !== "answer") return message;
    const { id, path, argumentList = [], value } = message.data as ComlinkMessage;
    if (path) {
      this.calls.set(id, path[0]);
      return { type: "call", name: path[0], args: argumentList.map((argument) => argument.value) };
    }
    const name = this.calls.get(id);
    this.calls.delete(id);
    return { type: "answer", name, value };
  }
}
