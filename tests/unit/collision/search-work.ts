import { LooseLevel } from "../../../src/collision/index/loose-level.ts";
import { Box } from "../../../src/collision/shapes/box.ts";

/** How many boxes are compared, cells tried and boxes linked while `action` runs. */
export function workOf(action: () => void) {
  const work = { boxes: 0, cells: 0, links: 0 };
  const { meets } = Box.prototype;
  const { listChains, admit } = LooseLevel.prototype;
  Box.prototype.meets = function (boxes, item) {
    work.boxes++;
    return meets.call(this, boxes, item);
  };
  LooseLevel.prototype.listChains = function (box, chains) {
    const listed = listChains.call(this, box, chains);
    work.cells += this.tried;
    return listed;
  };
  LooseLevel.prototype.admit = function (boxes, item) {
    work.links++;
    return admit.call(this, boxes, item);
  };
  try {
    action();
  } finally {
    Box.prototype.meets = meets;
    Object.assign(LooseLevel.prototype, { listChains, admit });
  }
  return work;
}
