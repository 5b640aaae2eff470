// Node's module hooks for the project's TypeScript. load-typescript.js registers them.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transformWithOxc } from "vite";

const checkout = new URL("../../", import.meta.url);
const { paths } = JSON.parse(readFileSync(new URL("tsconfig.json", checkout), "utf8")).compilerOptions;

/** Gives "fourstroke" as the source. Without this, it would be whatever was last built, if anything was. */
export function resolve(specifier, context, next) {
  return next(Object.hasOwn(paths, specifier) ? new URL(paths[specifier][0], checkout).href : specifier, context);
}

export async function load(url, context, next) {
  if (!url.startsWith("file:") || !new URL(url).pathname.endsWith(".ts")) return next(url, context);
  const file = fileURLToPath(url);
  const { code, map } = await transformWithOxc(readFileSync(file, "utf8"), file, { sourcemap: true });
  const mapUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return { format: "module", source: `${code}\n//# sourceMappingURL=${mapUrl}`, shortCircuit: true };
}
