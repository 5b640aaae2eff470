// Runs before each test file. The harness cannot hold these hooks, since a worker imports it only once.

import { afterAll, beforeEach } from "vitest";
import { openTabs } from "./harness.ts";

async function closeAllBut(oldest: number) {
  await Promise.all(openTabs.splice(oldest).map((tab) => tab.close()));
}

beforeEach(() => {
  const ofFile = openTabs.length;
  return () => closeAllBut(ofFile);
});

afterAll(() => closeAllBut(0));
