// Holds one scene in a process of its own. Each message is a number of times to repeat its action, and the answer is the
// CPU time that they took, to which other programs on the machine add little.

import { prepare } from "./time-wide.ts";

const { action } = await prepare(JSON.parse(process.argv[2]));
let done = 0;

process.on("message", async (times: number) => {
  const began = process.cpuUsage();
  for (const end = done + times; done < end; done++) {
    const result = action(done);
    if (result instanceof Promise) await result;
  }
  const { user, system } = process.cpuUsage(began);
  process.send((user + system) / 1000);
});
process.send("ready");
