// Compiles each source file to a module with short names and compact shaders, and a source map that undoes both.

import { basename, dirname, relative, resolve } from "node:path";
import MagicString from "magic-string";
import * as ts from "typescript/ast";
import { API } from "typescript/sync";
import { transformWithOxc } from "vite";
import { classOf, isParameterProperty, Source, walk } from "./mentions.js";
import { compactShaders } from "./shaders.js";
import { shortNames } from "./short-names.js";

/** A parameter property becomes a plain parameter and an assignment, so that only the property changes its name. */
function assignParameter(edits, parameter, short) {
  const { body } = parameter.parent;
  const callsSuper = ({ expression }) => expression?.expression?.kind === ts.SyntaxKind.SuperKeyword;
  edits.remove(parameter.getStart(), parameter.name.getStart());
  edits.appendLeft(
    body.statements.find(callsSuper)?.end ?? body.statements.pos,
    ` this.${short} = ${parameter.name.text};`,
  );
}

function rename(edits, name, short) {
  const { parent } = name;
  if (isParameterProperty(parent)) assignParameter(edits, parent, short);
  else if (ts.isBindingElement(parent) && !parent.propertyName) edits.appendLeft(name.getStart(), `${short}: `);
  else edits.update(name.getStart(), name.end, short, { storeName: true });
}

/** Drops the declaration of each field that the constructor assigns at its top level, and so defines anyway. */
function dropAssignedFields(edits, node) {
  const statements = node.members.find(ts.isConstructorDeclaration)?.body.statements ?? [];
  const assigned = [...statements].map((statement) => /^this\.(\w+) = /.exec(statement.getText())?.[1]);
  for (const member of node.members)
    if (ts.isPropertyDeclaration(member) && !member.initializer && assigned.includes(member.name.text))
      edits.remove(member.getStart(), member.end);
}

/** Inside a function `let` means the same to an engine, and webpack's minifier does not make the change itself. */
function constToLet(edits, file) {
  walk(file, (node) => {
    const isLocal = ts.isVariableDeclarationList(node) && node.parent.parent !== file;
    if (isLocal && node.flags & ts.NodeFlags.Const)
      edits.update(node.getStart(), node.getStart() + "const".length, "let");
  });
}

function editProject(config, entries) {
  const api = new API({ cwd: dirname(config) });
  try {
    const source = new Source(api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config));
    const edits = new Map(source.files.map((file) => [file, new MagicString(file.text)]));
    const names = shortNames(source, entries);
    for (const [name, short] of names) rename(edits.get(name.getSourceFile()), name, short);
    // Nothing lists the fields of a class that has a short name, so their order is free too.
    const renamed = [...names.keys()].filter((name) => name.parent.name === name).map((name) => classOf(name.parent));
    for (const node of new Set(renamed)) if (node) dropAssignedFields(edits.get(node.getSourceFile()), node);
    for (const [file, edited] of edits) {
      compactShaders(edited, file);
      constToLet(edited, file);
    }
    return [...edits].map(([{ fileName }, edited]) => [fileName, edited]);
  } finally {
    api.close();
  }
}

/**
 * Gives the `code` and `map` of each module of a project, by its path from the project's folder.
 * `entries` are the source files whose exports are public.
 */
export async function compile(config, entries) {
  const folder = resolve(dirname(config));
  const options = { sourcemap: true, typescript: { rewriteImportExtensions: true } };
  const modules = new Map();
  const paths = entries.map((entry) => resolve(folder, entry));
  for (const [file, edits] of editProject(resolve(config), paths)) {
    const edited = edits.generateMap({ source: file, hires: "boundary" });
    const { code, map } = await transformWithOxc(edits.toString(), file, options, edited);
    const path = relative(folder, file).replaceAll("\\", "/").replace(/\.ts$/, ".js");
    modules.set(path, { code, map: { ...map, sources: [basename(file)], sourcesContent: [edits.original] } });
  }
  return modules;
}
