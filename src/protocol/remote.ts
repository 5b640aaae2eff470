// Calls over a link. comlink's messages travel inside "call" and "answer", so they keep their place among the rest.
import { type Endpoint, expose, type Remote, wrap } from "comlink";
import type { Link } from "./link.ts";
import type { Call, Reply } from "./messages.ts";

/** comlink reads only the `data` of an event, so a message can stand in for one. */
type Hear = (message: Call | Reply) => void;

function endpoint(postMessage: Endpoint["postMessage"], listen: (hear: Hear) => void): Endpoint {
  return { postMessage, addEventListener: (_, hear) => listen(hear as unknown as Hear), removeEventListener() {} };
}

/** Main's end: an object whose methods are those that the worker answers. */
export function caller<Calls>(link: Pick<Link<Reply, Call>, "on" | "post">): Remote<Calls> {
  return wrap(
    endpoint(
      (data, transfer) => link.post({ type: "call", data }, transfer),
      (answer) => link.on({ answer }),
    ),
  );
}

/** A worker's end: a handler for "call". Given one call at a time, it resolves when that call's answer has left. */
export function answerer(link: Pick<Link<Call, Reply>, "post">, calls: object): (call: Call) => Promise<void> {
  let hear: Hear;
  let answered: () => void;
  const send: Endpoint["postMessage"] = (data, transfer) => {
    link.post({ type: "answer", data }, transfer);
    answered();
  };
  expose(
    calls,
    endpoint(send, (listener) => (hear = listener)),
  );
  return (call) =>
    new Promise((resolve) => {
      answered = resolve;
      hear(call);
    });
}
