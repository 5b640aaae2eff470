// Runs the seeded tests on a new seed, or on the one in SEED. Usage: npm run test:fresh -- [files and flags for vitest]

import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

const SEED = process.env.SEED ?? String(randomInt(1, 2 ** 30));
if (!/^\d+$/.test(SEED)) {
  console.error(`SEED must be a whole number, not "${SEED}".`);
  process.exit(1);
}

const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project=unit", "--project=messages"];
console.log(`Seed ${SEED}`);
const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, SEED },
});
console.log(`To run these cases again: SEED=${SEED} npm run test:fresh`);
process.exit(status ?? 1);
