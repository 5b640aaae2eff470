// Runs shell commands as a user would.

import { exec, execSync, spawn } from "node:child_process";
import { promisify } from "node:util";

/** This process's environment, less what vitest added: under NODE_ENV=test, Vite makes a development build. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV$|FORCE_COLOR$)/.test(name))),
  NO_COLOR: "1",
  // These reach the installs that npm starts by itself, too.
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** Gives a command's output, or throws with it. */
export async function run(command: string, cwd: string): Promise<string> {
  try {
    return (await promisify(exec)(command, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Starts a command that ends up serving a page, and resolves when it prints the address. */
export function startServer(command: string, cwd: string): Promise<{ url: string; stop(): void }> {
  const isWindows = process.platform === "win32";
  // In a process group of its own, so that stopping it reaches the server under the shell and npm.
  const child = spawn(command, { cwd, env, shell: true, detached: !isWindows, stdio: ["ignore", "pipe", "pipe"] });
  const stop = () => (isWindows ? execSync(`taskkill /pid ${child.pid} /t /f`) : process.kill(-child.pid));
  let output = "";
  return new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      output += text;
    });
    child.stdout.on("data", (text) => {
      output += text;
      const url = /Local:\s+(http\S+)\s/.exec(output)?.[1];
      if (url) resolve({ url, stop });
    });
    child.on("close", () => reject(new Error(`\`${command}\` ended:\n${output}`)));
  });
}

/** Flags that put Vite on any free port of this machine alone. */
export const FREE_PORT = "--host 127.0.0.1 --port 0";
