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

const layerOf = (file) => /^src\/(\w+)\//.exec(file)?.[1];

function mayImport(file, target) {
  if (file.startsWith("demo/")) return !/^(src|workers|tests)\//.test(target);
  if (target.startsWith("workers/")) return /^(workers\/|src\/testing\/|src\/index\.ts$)/.test(file);
  if (/^(demo\/|tests\/|fourstroke\b)/.test(target) || target === "src/index.ts") return false;
  const [from, to] = [layerOf(file), layerOf(target)];
  if (!to) return true;
  if (!from) return to !== "testing" && to !== "vite";
  return LAYERS.indexOf(to) <= LAYERS.indexOf(from) && !(from !== to && TASKS.includes(from) && TASKS.includes(to));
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
  ])("whether %s may import %s is %s", (file, target, allowed) => {
    expect(mayImport(file, target)).toBe(allowed);
  });

  test("every folder of src/ has its place among the layers", () => {
    expect(filesIn("src", ".ts").filter((file) => !LAYERS.includes(layerOf(file)))).toEqual(["src/index.ts"]);
  });

  test("every file imports only what its layer may", () => {
    const files = ["src", "workers", "demo"].flatMap((folder) => filesIn(folder, ".ts"));
    const broken = files.flatMap((file) =>
      importsOf(file).flatMap((target) => (mayImport(file, target) ? [] : `${file} imports ${target}`)),
    );
    expect(broken).toEqual([]);
  });
});

describe.each(PURE)("src/%s", (layer) => {
  const files = filesIn(`src/${layer}`, ".ts");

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
