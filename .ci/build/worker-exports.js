// webpack joins modules into one scope only if a single module leads to them all, and wraps each of the others. A game
// imports several names for its worker, from modules that share much, so those names are given one module in common.

const NAMES = ["serve", "defineWorld", "ref", "defineDisplay"];

/** Gives the code of the main entry with these exports taken from `file` beside it, and the code of that file. */
export function gatherWorkerExports(entry, file) {
  const reExport = new RegExp(`^export \\{ (${NAMES.join("|")}) \\} from ("[^"]+");$`, "gm");
  const lines = [];
  const main = entry.replace(reExport, (_, name, from) => {
    // webpack would see through a plain re-export.
    lines.push(`import { ${name} as ${name}_ } from ${from};\nexport const ${name} = ${name}_;\n`);
    return `export { ${name} } from "./${file}";`;
  });
  return { main, gathered: lines.join("") };
}
