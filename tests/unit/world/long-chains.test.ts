import { expect, test } from "vitest";
import { Attachments } from "../../../src/world/storage/attachments.ts";

/** Links a chain in the given order of its joints, and counts how often the checks for a cycle ask for a parent. */
function linkChain(joints: number[]) {
  const attachments = new Attachments([]);
  let asked = 0;
  const links = Array.from({ length: joints.length + 1 }, (_, id) => {
    let parent: unknown;
    return {
      id,
      $table: { kind: { name: "link" } },
      get $parent() {
        asked++;
        return parent;
      },
      set $parent(value) {
        parent = value;
      },
    } as never;
  });
  for (const joint of joints) {
    attachments.refuseCycle(links[joint + 1], links[joint]);
    attachments.link(links[joint + 1], links[joint]);
  }
  return { asked, close: () => attachments.refuseCycle(links[0], links[joints.length]) };
}

const joints = Array.from({ length: 4000 }, (_, joint) => joint);
const alternate = joints.toSorted((a, b) => (b % 2) - (a % 2));

test.each([
  ["from the top", joints],
  ["from the bottom", joints.toReversed()],
  ["every other joint first", alternate],
  ["every other joint first, from the bottom", alternate.toReversed()],
])("a long chain that is linked %s takes few steps for each link, and cannot be closed", (_order, order) => {
  const { asked, close } = linkChain(order);
  expect(asked).toBeLessThan(2 * joints.length);
  expect(close).toThrow("Attaching link 0 to link 4000 would make a cycle");
});
