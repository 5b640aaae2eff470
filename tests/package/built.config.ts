// Runs tests of the other folders against the package installed in the working folder, in place of the source.

import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const dist = resolve("node_modules/fourstroke/dist");

export default defineConfig({
  resolve: {
    alias: [
      { find: /^fourstroke(\/testing)?$/, replacement: `${dist}/src$1/index.js` },
      { find: /^(?:\.\.\/)+(src\/.*)\.ts$/, replacement: `${dist}/$1.js` },
    ],
  },
  test: { isolate: false, maxWorkers: 1, testTimeout: 60_000, expect: { poll: { timeout: 30_000 } } },
});
