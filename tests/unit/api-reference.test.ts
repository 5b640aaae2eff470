import { expect, test } from "vitest";
import { filesIn, parse, read, resolveImport } from "../setup/source.ts";

const ENTRIES = ["src/index.ts", "src/testing/index.ts", "src/vite/index.ts"];
const WRAPPERS = ["Omit", "Partial", "Readonly"];

const namesIn = (declaration) => (declaration.declarations ?? [declaration]).map(({ id }) => id?.name);

function exportsOf(file) {
  return parse(file).body.flatMap((statement) => {
    if (statement.type === "ExportAllDeclaration") {
      return statement.exported?.name ?? exportsOf(resolveImport(file, statement.source.value));
    }
    if (statement.type !== "ExportNamedDeclaration") return [];
    return statement.declaration ? namesIn(statement.declaration) : statement.specifiers.map((s) => s.exported.name);
  });
}

/** The interfaces that features extend, each with the file that declares it. */
const ADDITIONS = filesIn("src/features", "types.ts").flatMap((from) =>
  parse(from)
    .body.filter(({ type }) => type === "TSModuleDeclaration")
    .flatMap(({ id, body }) => body.body.map((node) => ({ file: resolveImport(from, id.value), node }))),
);

/** The public members of what `name` means in `file`: a type, a class, a namespace or a function's options. */
function membersOf(file, name) {
  if (!file.endsWith(".ts")) return [];
  return parse(file).body.flatMap((statement) => {
    const declaration = statement.declaration ?? statement;
    if (declaration.id?.name === name) {
      const added = ADDITIONS.filter((each) => each.file === file && each.node.id.name === name);
      return [declaration, ...added.map(({ node }) => node)].flatMap((node) => membersOfType(file, node));
    }
    if (!statement.source) return [];
    const source = resolveImport(file, statement.source.value);
    if (statement.type === "ExportAllDeclaration") {
      if (statement.exported) return statement.exported.name === name ? exportsOf(source) : [];
      return exportsOf(source).includes(name) ? membersOf(source, name) : [];
    }
    const link = statement.specifiers.find(({ exported, local }) => (exported ?? local).name === name);
    if (link?.type === "ImportNamespaceSpecifier") return exportsOf(source);
    return link ? membersOf(source, (link.imported ?? link.local).name) : [];
  });
}

function membersOfType(file, node) {
  const own = (members) =>
    members
      .filter(({ key, computed, kind }) => key?.type === "Identifier" && !computed && kind !== "constructor")
      .filter(({ accessibility = null }) => accessibility === null || accessibility === "public")
      .map(({ key }) => key.name);
  switch (node.type) {
    case "TSInterfaceDeclaration":
      return [...own(node.body.body), ...node.extends.flatMap(({ expression }) => membersOf(file, expression.name))];
    case "ClassDeclaration":
      return own(node.body.body);
    case "TSTypeLiteral":
      return own(node.members);
    case "TSTypeAliasDeclaration":
      return membersOfType(file, node.typeAnnotation);
    case "TSIntersectionType":
      return node.types.flatMap((part) => membersOfType(file, part));
    case "TSConditionalType":
      return membersOfType(file, node.trueType);
    case "FunctionDeclaration":
      return node.params.flatMap((parameter) => membersOfType(file, parameter.typeAnnotation?.typeAnnotation ?? {}));
    case "TSTypeReference":
      if (WRAPPERS.includes(node.typeName.name)) return membersOfType(file, node.typeArguments.params[0]);
      return node.typeName.name ? membersOf(file, node.typeName.name) : [];
    default:
      return [];
  }
}

function publicNames(entry) {
  return exportsOf(entry).flatMap((name) => [name, ...membersOf(entry, name).map((member) => `${name}.${member}`)]);
}

test("the public names are found, members included", () => {
  expect(publicNames("src/index.ts")).toEqual(
    expect.arrayContaining([
      "defineWorld",
      "math.sin",
      "WorldOf.raycast",
      "WorldOf.camera",
      "ObjectOf.teleport",
      "defineWorld.stepRate",
      "Game.rampSpeed",
    ]),
  );
});

test.each(ENTRIES)("the reference has every public name of %s", (entry) => {
  const code = read("docs/api.md").match(/```.*?```|`[^`\n]+`/gs);
  const documented = new Set(code.join(" ").match(/\w+/g));
  expect(publicNames(entry).filter((name) => !documented.has(name.split(".").at(-1)))).toEqual([]);
});
