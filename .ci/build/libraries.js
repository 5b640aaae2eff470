// Copies the libraries that the engine calls into dist/, as ES modules that hold only what it uses.
//
// A game's bundler drops a function that nothing calls, but not a method, an entry of a table or anything in CommonJS.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import MagicString from "magic-string";
import { build, minifySync, parseSync, Visitor } from "vite";

/** What to cut from a file: the methods, statements and entries that begin with these words. */
const UNUSED = {
  // The engine decodes whole files, one value each, with a new coder for each file and without `useBigInt64`.
  "@msgpack/msgpack/dist.esm/Decoder.mjs": [
    "appendBuffer(",
    "*decodeMulti(",
    "async decodeAsync(",
    "decodeArrayStream(",
    "decodeStream(",
    "async *decodeMultiAsync(",
    "readArraySize(",
    "clone(",
    "readU64AsBigInt(",
    "readI64AsBigInt(",
  ],
  "@msgpack/msgpack/dist.esm/Encoder.mjs": [
    "encode(",
    "clone(",
    "encodeBigInt64(",
    "writeBigUint64(",
    "writeBigInt64(",
  ],
  // It sends no proxies. Their handler ties `wrap` to `expose`, so that every thread would get both.
  "comlink/dist/esm/comlink.mjs": ['["proxy", proxyTransferHandler]'],
  "crc-32/crc32.js": ["CRC32.bstr =", "CRC32.str ="],
};

/** Packages that choose between a built-in and a polyfill, where every supported runtime has the built-in. */
const BUILT_INS = {
  "@stdlib/array-float64": "Float64Array",
  "@stdlib/array-uint8": "Uint8Array",
  "@stdlib/array-uint16": "Uint16Array",
  "@stdlib/array-uint32": "Uint32Array",
  "@stdlib/number-ctor": "Number",
  "@stdlib/utils-define-property": "Object.defineProperty",
};

const builtIns = {
  name: "built-ins",
  enforce: "pre",
  resolveId: (id) => (id in BUILT_INS ? `\0${id}` : undefined),
  load: (id) => (id.slice(1) in BUILT_INS ? `export default ${BUILT_INS[id.slice(1)]};` : undefined),
};

/** Each file of stdlib requires at its top and exports one value, which ES modules say in fewer bytes. */
const stdlibAsModules = {
  name: "stdlib-as-modules",
  transform(code, id) {
    if (!id.includes("/node_modules/@stdlib/")) return;
    return code
      .replace(/^var (\w+) = require\( ('[^']+') \);/gm, "import $1 from $2;")
      .replace(/^var (\w+) = require\( ('[^']+') \)(\.\w+);/gm, "import $1_ from $2; var $1 = $1_$3;")
      .replace(/^module\.exports = /m, "export default ");
  },
  // V8 takes a function's variables for constants where it does not take a module's, which makes `sin` much faster.
  renderChunk(code, { moduleIds }) {
    if (!moduleIds.some((id) => id.includes("/node_modules/@stdlib/"))) return;
    const { body } = parseSync("chunk.js", code).program;
    const [imports, exports] = [/^Import/, /^Export/].map((type) => body.filter((node) => type.test(node.type)));
    const rest = body.filter((node) => !imports.includes(node) && !exports.includes(node));
    const namesIn = (nodes) => nodes.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
    const textOf = (nodes) => nodes.map(({ start, end }) => code.slice(start, end)).join("\n");
    const given = namesIn(imports);
    const made = namesIn(exports).filter((name) => !given.includes(name));
    const scope = `const [${made}] = ((${given}) => {\n${textOf(rest)}\nreturn [${made}];\n})(${given});`;
    return [textOf(imports), scope, textOf(exports)].join("\n");
  },
};

const cutUnused = {
  name: "cut-unused",
  transform(code, id) {
    const starts = UNUSED[id.split("/node_modules/").at(-1)];
    if (!starts) return;
    const edits = new MagicString(code);
    const missing = new Set(starts);
    function cut({ start, end }) {
      const found = starts.find((text) => code.startsWith(text, start));
      if (missing.delete(found)) edits.remove(start, code[end] === "," ? end + 1 : end);
    }
    new Visitor({ MethodDefinition: cut, ExpressionStatement: cut, ArrayExpression: cut }).visit(
      parseSync(id, code).program,
    );
    if (missing.size > 0) throw new Error(`${id} no longer has ${[...missing].join(" or ")}. Bring UNUSED up to date.`);
    return edits.toString();
  },
};

/** MessagePack's source says which members of its two large classes are private. Those that are `readonly` are options too. */
const shortenMessagePack = {
  name: "shorten-messagepack",
  transform(code, id) {
    const source = id.replace(/(@msgpack\/msgpack)\/dist\.esm\/(Encoder|Decoder)\.mjs$/, "$1/src/$2.ts");
    if (source === id) return;
    const names = [...readFileSync(source, "utf8").matchAll(/private (\w+)(?:\(|:| =)/g)].map(([, name]) => name);
    const mangleProps = { include: new RegExp(`^(${names.join("|")})$`) };
    return minifySync(id, code, { module: true, compress: false, mangle: false, mangleProps }).code;
  },
};

/** Some packages add the terms of the C libraries that they derive from, so each distinct text is kept. */
function copyNotices(packages, folder) {
  for (const name of ["NOTICE", "LICENSE"]) {
    const files = packages.map((path) => join(path, name)).filter(existsSync);
    if (files.length === 0) continue;
    const texts = new Set(files.map((file) => readFileSync(file, "utf8")));
    writeFileSync(join(folder, name), [...texts].join(`\n${"=".repeat(80)}\n\n`));
  }
}

/** Bundles packages into a folder. `input` gives each package by the name of its new file. */
export async function bundleLibraries(input, folder) {
  const { output } = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [builtIns, stdlibAsModules, cutUnused, shortenMessagePack],
    build: {
      outDir: folder,
      minify: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "strict",
        output: {
          entryFileNames: "[name].js",
          chunkFileNames: "shared-[hash].js",
          comments: { legal: false, jsdoc: false },
          postBanner:
            "/*! Built from other packages, less what Fourstroke does not use. Their terms are in this folder. */",
        },
      },
    },
  });
  const modules = output.flatMap((chunk) => chunk.moduleIds);
  const packages = modules.flatMap((id) => id.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  copyNotices([...new Set(packages)].sort(), folder);
}
