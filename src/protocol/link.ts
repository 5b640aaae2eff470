/** What a worker, a worker's own scope and a MessagePort have in common. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  addEventListener(type: string, listener: (event: Event) => void): void;
  removeEventListener(type: string, listener: (event: Event) => void): void;
  start?(): void;
  close?(): void;
}

type Handlers<In extends { type: string }> = {
  [Type in In["type"]]?: (message: Extract<In, { type: Type }>) => void;
};

/** One task's end of a port. It counts the messages, and gives each that arrives to the handler for its `type`. */
export class Link<In extends { type: string }, Out> {
  sent = 0;
  received = 0;
  private handlers: Handlers<In> = {};
  private port: Port | undefined;

  constructor(port: Port) {
    this.port = port;
    port.addEventListener("message", this.receive);
    port.start?.();
  }

  /** Sets the handlers for some types of message, and leaves the others. */
  on(handlers: Handlers<In>): void {
    Object.assign(this.handlers, handlers);
  }

  post(message: Out, transfer: Transferable[] = []): void {
    this.sent++;
    this.port?.postMessage(message, transfer);
  }

  /** Closes the port and drops every handler. comlink keeps a link alive, and through those the whole game. */
  close(): void {
    this.port?.removeEventListener("message", this.receive);
    this.port?.close?.();
    this.port = undefined;
    this.handlers = {};
  }

  private readonly receive = (event: Event): void => {
    const { data } = event as MessageEvent;
    this.received++;
    this.handlers[data?.type as In["type"]]?.(data);
  };
}
