// The build's compiler, on a small project that holds each case in which a name may change, or must not.
import { mkdtempSync, rmSync } from "node:fs";
import { SourceMap } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile } from "../../../.ci/build/compile.js";
import { writeFiles } from "../../setup/write-files.ts";

const PARTS = `
  export class Counter {
    runningTotal = 0;
    constructor(private readonly length: number) {}
    addStride(): number {
      const { length } = this;
      return (this.runningTotal += length);
    }
  }
  export class Doubler extends Counter {
    constructor(private readonly multiple: number) {
      super(3);
    }
    addMultiple(): number {
      return this.addStride() * this.multiple;
    }
  }
  export interface Message { inInterface: number }
  export class Named {
    inInterface = 1;
    inLiteral = 1;
    lookedUpElsewhere = 1;
    readUntyped = 1;
    maybeAbsent?: number;
    private assignedFrom = 1;
    private lookedUpX = 1;
    handleEvent(axis: "X"): number {
      let assignedFrom: number;
      ({ assignedFrom } = this);
      return assignedFrom + this[\`lookedUp\${axis}\`];
    }
  }
  export const others = [{ inLiteral: 1 }, JSON.parse("{}").readUntyped];
  export const lookUp = (object: Record<"lookedUpElsewhere", number>) => object["lookedUpElsewhere"];
  export class Partly { inPartial = 1; }
  export interface Wider { inPartial: number; more: number }
  export const readPartly = (object: Partial<Wider>) => object.inPartial;
  export class Mimicked { inMimic = 1; }
  export const mimic = { inMimic: 1, extra: 1 };
  export class Picked { byHelper = 1; }
  const pick = <T>(object: T, keys: (keyof T)[]) => keys.map((key) => object[key]);
  export const picked = pick(new Picked(), ["byHelper"]);
  export class Listening { once = true; }
  export const listen = () => addEventListener("click", () => {}, new Listening());
  export interface Sized { area: number; describe(): string }
  export class Square implements Sized { area = 4; describe(): string { return "square"; } }
  export const data = { area: 9, name: "field" };
  export const compare = (sized: Sized) => [sized.describe(), sized.area, data.area];
  export class Spread { private inSpread = 1; saved(): object { return { ...this }; } }
  export class Listed { private inList = 1; }
  export const listed = Object.keys(new Listed());
  export class Cast { private castAway = 1; }
  export const cast = new Cast() as unknown;
  export class Foreign extends Error { private onForeignBase = 1; }
  export class Returned { reachedByType = 1; }`;

const INDEX = `
  import { Doubler, Returned } from "./parts.ts";
  export class Exported { onExport = 1; }
  export function make(): Returned { return new Returned(); }
  export function total(): number { const doubler = new Doubler(2); doubler.addStride(); return doubler.addMultiple(); }`;

const SHADERS = `export const shader = (form: number): string => \`#version 300 es
  void main() {
    int form = \${form} - -1;
    flat \${"out"} vec2 point;
  }\`;`;

const folder = mkdtempSync(join(tmpdir(), "fourstroke-compile-"));
const load = (path) => import(pathToFileURL(join(folder, path)).href);
let modules: Awaited<ReturnType<typeof compile>>;

beforeAll(async () => {
  const compilerOptions = { target: "es2022", strict: true, allowImportingTsExtensions: true, noEmit: true, types: [] };
  writeFiles(folder, {
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "parts.ts": PARTS,
    "index.ts": INDEX,
    "shaders.ts": SHADERS,
  });
  modules = await compile(join(folder, "tsconfig.json"), ["index.ts"]);
  for (const [path, { code }] of modules) writeFiles(folder, { [path]: code });
});

afterAll(() => rmSync(folder, { recursive: true }));

test("what only internal classes declare gets a short name, apart from its relatives', and works across modules", async () => {
  const { Doubler, Counter } = await load("parts.js");
  const methods = [Doubler, Counter].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
  const names = [...Object.keys(new Doubler(2)), ...methods].filter((name) => name !== "constructor");
  expect(names.join("")).toHaveLength(5);
  expect(new Set(names).size).toBe(5);
  expect((await load("index.js")).total()).toBe(12);
});

test("a member keeps a name by which anything else could reach it", async () => {
  const named = new (await load("parts.js")).Named();
  expect(Object.keys(named).join(" ")).toBe(
    "inInterface inLiteral lookedUpElsewhere readUntyped maybeAbsent assignedFrom lookedUpX",
  );
  expect(named.handleEvent("X")).toBe(2);
});

test("an interface changes with the class that implements it, and unlike data of the same name stays", async () => {
  const { Square, compare, data } = await load("parts.js");
  expect(Object.keys(new Square())).toEqual([expect.stringMatching(/^\w$/)]);
  expect(compare(new Square())).toEqual(["square", 4, 9]);
  expect(data).toEqual({ area: 9, name: "field" });
});

test.each([
  ["is exported", "Exported", "onExport"],
  ["a public type leads to", "Returned", "reachedByType"],
  ["could be read as part of a wider type", "Partly", "inPartial"],
  ["an object literal could stand in for", "Mimicked", "inMimic"],
  ["is given to the platform as options", "Listening", "once"],
  ["a generic function looks into", "Picked", "byHelper"],
  ["is spread", "Spread", "inSpread"],
  ["has its keys listed", "Listed", "inList"],
  ["is cast away", "Cast", "castAway"],
  ["extends what is not a class of the source", "Foreign", "onForeignBase"],
])("a class that %s keeps its names", async (_, name, member) => {
  const classes = { ...(await load("parts.js")), ...(await load("index.js")) };
  expect(Object.keys(new classes[name]())).toEqual([member]);
});

test("GLSL loses only the spaces that mean nothing", async () => {
  expect((await load("shaders.js")).shader(2)).toBe(
    "#version 300 es\nvoid main(){int form= 2 - -1;flat out vec2 point;}",
  );
});

test("a source map leads from a short name to the line that had the long one", () => {
  const { code, map } = modules.get("parts.js");
  const lines = code.split("\n");
  const line = lines.findIndex((text) => text.includes(") * this."));
  const { originalLine } = new SourceMap(map).findEntry(line, lines[line].indexOf("this."));
  expect(map.sourcesContent[0].split("\n")[originalLine]).toContain("this.addStride() * this.multiple");
});
