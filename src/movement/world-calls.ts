import { transfer } from "comlink";
import type { Data } from "../data/plain.ts";
import type { Session } from "../history/session.ts";
import type { Answer, Description, Question, WorldCalls } from "../protocol/calls.ts";
import { toFault } from "../protocol/task-error.ts";
import type { WorldDefinition } from "../world/api/types/definition.ts";
import type { Desk } from "./desk.ts";

/** The movement task's answers to main. They run between steps. */
export function worldCalls(session: Session, perform: Desk["perform"]): WorldCalls {
  const moved = (bytes: Uint8Array<ArrayBuffer>): typeof bytes => transfer(bytes, [bytes.buffer]);

  /** A query cannot change the world, so one that throws fails alone. */
  function answer([name, payload]: Question): Answer {
    try {
      return { value: session.ask(name, payload) };
    } catch (error) {
      return { fault: toFault(error) };
    }
  }

  return {
    ask: (questions) => perform("read", () => questions.map(answer)),
    get: (id, kind) => perform("read", () => session.get(id, kind)),
    pick: (x, y, kind, pose) => perform("read", () => session.pick(x, y, kind, pose)),
    hash: () => perform("read", () => session.hash()),
    save: () => perform("read", () => moved(session.save())),
    exportReplay: () => perform("export", () => moved(session.exportReplay())),
    spawn: (kind, values) => perform("change", () => session.apply({ type: "spawn", kind, values }) as number),
    set: (id, values) => perform("change", () => session.apply({ type: "set", id, values }) as boolean),
    destroy: (id) => perform("change", () => session.apply({ type: "destroy", id }) as boolean),
    load: (bytes) => perform("travel", () => session.load(bytes)),
    playReplay: (bytes) => perform("travel", () => session.playReplay(bytes)),
    rewind: (seconds) => perform("travel", () => session.rewind(seconds)),
    seek: (step) => perform("travel", () => session.seek(step)),
  };
}

export function describeWorld({ definition }: WorldDefinition, session: Session, state: Data): Description {
  const { input, commands, queries, events = {} } = definition;
  const { stepRate, timeline, world } = session;
  const { view, pose } = world;
  const [width, height] = view.map((side) => side / pose.zoom);
  const shown = { left: pose.x - width / 2, top: pose.y - height / 2, width, height };
  return { input, commands, queries, events: Object.keys(events), stepRate, view, shown, state, timeline };
}
