import { expect, test } from "vitest";
import { openFixture } from "./harness.ts";
import { BLACK, BLUE, GREEN, RED } from "./stage.ts";

test("a feature that is added to the list is drawn at its z among the objects, and follows a rewind", async () => {
  const tab = await openFixture("tide.ts", { viewport: [200, 200] });
  /** Across a post behind the water, the open water, and a post in front. */
  const across = async (y) => {
    const picture = await tab.screenshot();
    return [50, 100, 150].map((x) => picture.at(x, y));
  };
  await tab.call("open");
  await tab.call("invoke", "step", 100);
  await expect.poll(() => across(101)).toEqual([BLUE, BLUE, GREEN]);
  expect(await across(98)).toEqual([RED, BLACK, GREEN]);
  await tab.call("invoke", "seek", 50);
  await expect.poll(() => across(148)).toEqual([RED, BLACK, GREEN]);
  expect(await across(151)).toEqual([BLUE, BLUE, GREEN]);
});
