// A build replaces dist/, so tests build in a copy of the checkout. Any number of runs can then share the real one.

import { cpSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { checkout } from "./site.ts";

/** Copies the working tree, so that what is not committed yet is tested too. */
export function copyCheckout(folder: string): void {
  const filter = (path: string) => !["node_modules", "dist", ".git"].includes(basename(path));
  cpSync(checkout, folder, { recursive: true, filter });
}

/** The same, with the checkout's packages, so that its scripts run with no install. */
export function copyInstalledCheckout(folder: string): void {
  copyCheckout(folder);
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"), "junction");
}
