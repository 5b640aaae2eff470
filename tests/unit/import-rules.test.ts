// The layering of the source. Import cycles are Biome's to find, with its noImportCycles rule.

import { describe, expect, test } from "vitest";
import { filesIn, nodesOf, parse, read, resolveImport } from "../setup/source.ts";

/** The folders of src/, lowest first. Each imports only from those before it. */
const LAYERS = [
  "data",
  "math",
  "time",
  "collision",
  "world",
  "saves",
  "history",
  "frame",
  "protocol",
  "movement",
  "render",
  "features",
  "game",
  "testing",
  "vite",
];
/** The folders that each run on a thread of their own, and so know nothing of each other. */
const TASKS = ["movement", "render", "game"];
/** The folders that give the same result everywhere. */
const PURE = LAYERS.slice(0, 7);
const IMPURE_NAMES =
  /^((window|document|self|navigator|performance|Date|process)\.\w+|setTimeout|setInterval|requestAnimationFrame|fetch|Date|Math\.(random|a?(sin|cos|tan)h?|atan2|exp|expm1|log|log1p|log2|log10|pow|hypot|cbrt))$/;

/** The parts of a feature, each a file or a folder, with the parts of its own and the folders of the core that it may use. */
const PARTS = {
  types: { own: [], core: [...PURE, "frame", "render"] },
  world: { own: ["types"], core: PURE },
  frame: { own: ["types", "world"], core: [...PURE, "frame"] },
  render: { own: ["types", "world", "frame"], core: [...PURE, "frame", "protocol", "render"] },
  main: { own: ["types"], core: ["data", "math", "frame", "protocol"] },
  index: { own: ["types", "world", "frame", "render"], core: [] },
};
/** The files beside the features' folders: the part that each takes from them, and who may import it. */
const LISTS = {
  "src/features/list.ts": { part: "index", importer: /^src\/define-world\.ts$/ },
  "src/features/main.ts": { part: "main", importer: /^src\/game\// },
  "src/features/types.ts": { part: "types", importer: /^src\/index\.ts$/ },
  "src/features/feature.ts": { importer: /^src\/features\/(list|\w+\/index)\.ts$/ },
};
/** Each feature, with the words that belong to it. "text" alone is too common to be one. */
const WORDS = {
  camera: /^(cameras?|shake)$/,
  text: /^(texts|text size|fonts?)$/,
  tiles: /^(tiles?|tilemaps?)$/,
};

const layerOf = (file) => /^src\/(\w+)\//.exec(file)?.[1];
const featureOf = (file) => /^src\/features\/(?<name>[\w-]+)\/(?<part>[\w-]+)/.exec(file)?.groups;

function mayImport(file, target) {
  if (file.startsWith("demo/")) return !/^(src|workers|tests)\//.test(target);
  if (target.startsWith("workers/")) return /^(workers\/|src\/testing\/|src\/index\.ts$)/.test(file);
  if (/^(demo\/|tests\/|fourstroke\b)/.test(target) || target === "src/index.ts") return false;
  if (target === "src/define-world.ts") return file === "src/index.ts";
  if (target in LISTS) return LISTS[target].importer.test(file);
  const [importer, imported] = [featureOf(file), featureOf(target)];
  if (imported && !importer) return LISTS[file]?.part === imported.part;
  if (imported)
    return importer.name === imported.name && [importer.part, ...PARTS[importer.part].own].includes(imported.part);
  const [from, to] = [layerOf(file), layerOf(target)];
  if (!to) return true;
  if (importer) return PARTS[importer.part].core.includes(to);
  if (!from) return to !== "testing" && to !== "vite";
  return LAYERS.indexOf(to) <= LAYERS.indexOf(from) && !(from !== to && TASKS.includes(from) && TASKS.includes(to));
}

/** The features that a name in the code belongs to: `fromCameraX` to the camera. */
function featuresNamedBy(name) {
  const words = name.split(/(?<=[a-z])(?=[A-Z])|[_\-./]/).map((word) => word.toLowerCase());
  return Object.keys(WORDS).filter((feature) => [...words, words.join(" ")].some((word) => WORDS[feature].test(word)));
}

function importsOf(file) {
  return [...nodesOf(parse(file))]
    .filter((node) => typeof node.source?.value === "string")
    .map((node) => resolveImport(file, node.source.value));
}

describe("imports", () => {
  test.each([
    ["src/world/a.ts", "src/math/b.ts", true],
    ["src/math/a.ts", "src/world/b.ts", false],
    ["src/game/a.ts", "src/render/b.ts", false],
    ["src/game/a.ts", "src/movement/b.ts", false],
    ["src/render/a.ts", "src/movement/b.ts", false],
    ["src/game/a.ts", "workers/tick.ts", false],
    ["src/testing/a.ts", "workers/tick.ts", true],
    ["workers/tick.ts", "src/index.ts", false],
    ["demo/a/main.ts", "src/world/b.ts", false],
    ["demo/a/main.ts", "fourstroke", true],
    ["src/world/a.ts", "src/features/list.ts", false],
    ["src/render/a.ts", "src/features/b/render.ts", false],
    ["workers/render.ts", "src/features/b/types.ts", false],
    ["src/game/a.ts", "src/features/list.ts", false],
    ["src/game/a.ts", "src/features/main.ts", true],
    ["src/features/main.ts", "src/features/b/index.ts", false],
    ["src/features/a/world.ts", "src/features/b/world.ts", false],
    ["src/features/a/world/c.ts", "src/features/a/render/d.ts", false],
    ["src/features/a/world/c.ts", "src/frame/b.ts", false],
    ["src/features/a/main.ts", "src/features/a/world.ts", false],
    ["src/features/a/main.ts", "src/render/b.ts", false],
    ["src/features/a/render.ts", "src/features/a/frame.ts", true],
  ])("whether %s may import %s is %s", (file, target, allowed) => {
    expect(mayImport(file, target)).toBe(allowed);
  });

  test("every folder of src/ has its place among the layers", () => {
    expect(filesIn("src", ".ts").filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([
      "src/define-world.ts",
      "src/index.ts",
    ]);
  });

  test("every file imports only what its layer may", () => {
    const files = ["src", "workers", "demo"].flatMap((folder) => filesIn(folder, ".ts"));
    const broken = files.flatMap((file) =>
      importsOf(file).flatMap((target) => (mayImport(file, target) ? [] : `${file} imports ${target}`)),
    );
    expect(broken).toEqual([]);
  });
});

describe("features", () => {
  const files = filesIn("src/features", ".ts").filter((file) => !(file in LISTS));

  test("keep each file in a part, so that its path tells its thread", () => {
    expect(files.filter((file) => !(featureOf(file)?.part in PARTS))).toEqual([]);
  });

  test("all have their words listed here", () => {
    expect([...new Set(files.map((file) => featureOf(file).name))]).toEqual(Object.keys(WORDS));
  });

  test.each([
    ["fromCameraX", ["camera"]],
    ["MAX_TILE", ["tiles"]],
    ["textSize", ["text"]],
    ["src/render/tile-layers.ts", ["tiles"]],
    ["volatile", []],
    ["context", []],
  ])("%s belongs to %j", (name, features) => {
    expect(featuresNamedBy(name)).toEqual(features);
  });

  // A sentence for users may well say "tilemap", so only strings of one word count.
  test("are named in no path, identifier or key of the core", () => {
    const core = [...filesIn("src", ".ts"), ...filesIn("workers", ".ts")].filter(
      (file) => layerOf(file) !== "features",
    );
    const named = core.flatMap((file) => {
      const nodes = [...nodesOf(parse(file))];
      // A 2D context has a `font` of its own.
      const ofCanvas = nodes.filter((node) => node.object?.name === "context").map((node) => node.property);
      const names = nodes.filter((node) => !ofCanvas.includes(node)).map((node) => node.name ?? node.value);
      return [file, ...names]
        .filter((name) => typeof name === "string" && !/\s/.test(name) && featuresNamedBy(name).length > 0)
        .map((name) => `${file} names ${name}`);
    });
    expect(named).toEqual([]);
  });
});

describe.each([...PURE, "features/*/world"])("src/%s", (layer) => {
  const files = PURE.includes(layer)
    ? filesIn(`src/${layer}`, ".ts")
    : filesIn("src/features", ".ts").filter((file) => featureOf(file)?.part === "world");

  test("uses no browser API, no clock and no maths that varies between browsers", () => {
    const uses = files.flatMap((file) => {
      const text = read(file);
      return [...nodesOf(parse(file))]
        .flatMap((node) => (node.type === "MemberExpression" ? node : (node.callee ?? [])))
        .map((node) => text.slice(node.start, node.end))
        .flatMap((name) => (IMPURE_NAMES.test(name) ? `${file} uses ${name}` : []));
    });
    expect(uses).toEqual([]);
  });

  test("has no module-level variables", () => {
    const isVariable = (statement) => ["let", "var"].includes((statement.declaration ?? statement).kind);
    expect(files.filter((file) => parse(file).body.some(isVariable))).toEqual([]);
  });
});
