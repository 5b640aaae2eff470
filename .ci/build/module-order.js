// Bundlers put modules in the order in which they are first imported, which scatters each folder over the script.
// gzip looks only 32 kB back for repeats, so it does better when like code lies together.

import { posix } from "node:path";

const folderOf = (path) => path.split("/", 2).join("/");

/**
 * Imports for the top of `entry` that name all that it reaches, folder by folder, the most basic first. They add
 * nothing to a bundle, as the package has no side effects. `modules` is what `compile` gives.
 */
export function importsByFolder(modules, entry) {
  const reached = new Set([entry]);
  const needs = new Map();
  for (const path of reached) {
    const folders = needs.get(folderOf(path)) ?? new Set();
    needs.set(folderOf(path), folders);
    for (const [, from] of modules.get(path).code.matchAll(/ from "(\.[^"]+)";$/gm)) {
      const imported = posix.join(posix.dirname(path), from);
      reached.add(imported);
      folders.add(folderOf(imported));
    }
  }
  for (const folders of needs.values())
    for (const folder of folders) for (const next of needs.get(folder)) folders.add(next);
  const height = (path) => needs.get(folderOf(path)).size;
  reached.delete(entry);
  return [...reached]
    .sort()
    .sort((a, b) => height(a) - height(b))
    .map((path) => `import "./${posix.relative(posix.dirname(entry), path)}";\n`);
}
