// Builds the package into dist/: one module for each source file, so that a game's bundler can leave out whatever the
// game does not import. What that bundler cannot do to make the download small is done here, by the files in build/.

import { execSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { compile } from "./build/compile.js";
import { bundleLibraries } from "./build/libraries.js";
import { importsByFolder } from "./build/module-order.js";
import { gatherWorkerExports } from "./build/worker-exports.js";

const CONFIG = "tsconfig.build.json";
const MAIN = "src/index.js";
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** The source files behind the package's `exports`. */
const entries = Object.values(manifest.exports).flatMap(
  (entry) => entry.default?.replace(/^\.\/dist\/(.*)\.js$/, "$1.ts") ?? [],
);

/** The packages that the modules import, by the folders and names of their copies. */
const copies = { "dist/stdlib": {}, "dist/libraries": {} };

/** Points a module's imports of development dependencies at their copies, as a game does not install those. */
function redirectImports(code, file) {
  return code.replace(/ from "([^"]+)";$/gm, (whole, from) => {
    if (!(from in manifest.devDependencies)) return whole;
    const name = basename(from).replace("math-base-special-", "");
    const folder = from.startsWith("@stdlib/") ? "dist/stdlib" : "dist/libraries";
    copies[folder][name] = from;
    return ` from "${relative(dirname(file), folder).replaceAll("\\", "/")}/${name}.js";`;
  });
}

rmSync("dist", { recursive: true, force: true });
execSync(`npx tsc -p ${CONFIG}`, { stdio: "inherit" });
const modules = await compile(CONFIG, entries);
const ordering = importsByFolder(modules, MAIN);
const { main, gathered } = gatherWorkerExports(modules.get(MAIN).code, "for-workers.js");
modules.get(MAIN).code = main;
writeFileSync("dist/src/for-workers.js", gathered);
for (const [path, { code, map }] of modules) {
  const file = join("dist", path);
  const head = path === MAIN ? ordering : [];
  writeFileSync(file, `${head.join("")}${redirectImports(code, file)}//# sourceMappingURL=${basename(file)}.map\n`);
  writeFileSync(`${file}.map`, JSON.stringify({ ...map, mappings: ";".repeat(head.length) + map.mappings }));
}
for (const [folder, packages] of Object.entries(copies)) await bundleLibraries(packages, folder);
