// Packs the package once, before the package tests.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { copyInstalledCheckout } from "../setup/checkout-copy.ts";
import { run } from "./commands.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder outside the checkout, removed after the tests. */
    scratch: string;
    tarball: string;
  }
}

export default async function pack(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), "fourstroke-package-"));
  const copy = join(scratch, "checkout");
  copyInstalledCheckout(copy);
  await run(`npm pack --pack-destination "${scratch}"`, copy);
  const [tarball] = readdirSync(scratch).filter((name) => name.endsWith(".tgz"));
  project.provide("scratch", scratch);
  project.provide("tarball", join(scratch, tarball));
  return () => rmSync(scratch, { recursive: true, force: true });
}
