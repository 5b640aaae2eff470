// Chooses short names for the members of the engine's classes, which a game's minifier has to leave as they are.
//
// Only what a class declares is renamed, so plain data never is: no message, save, option or file. And only:
//
// - a private member, as the compiler knows every use of it;
// - another member whose name nothing but classes declare. No interface, object literal, string or library has that
//   name, so the member cannot be reached in any way but through one of those classes.
//
// A class keeps all its names if they can be seen at run time: if it is part of a public type, if the source reflects
// on it, or if it inherits from anything but the source's own classes, as the view that holds a game's fields does.

import * as ts from "typescript/ast";
import { SymbolFlags } from "typescript/sync";
import { classOf, isClass, isPrivate, walk } from "./mentions.js";

/** In the order in which minifiers name variables, which suits gzip. */
const LETTERS = "etnriaosclufdphmgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ";

function shortName(index) {
  const rest = Math.floor(index / LETTERS.length);
  return LETTERS[index % LETTERS.length] + (rest > 0 ? shortName(rest - 1) : "");
}

/** An instance of another class may stand in for one that need not have a member, and use its short name for more. */
const mayBeAbsent = (member) =>
  classOf(member) && !isPrivate(member) && (member.postfixToken ?? member.questionToken)?.getText() === "?";

/** The class at the root of a class's ancestry, or `undefined` if that is not one of the source's. */
function familyOf(source, node) {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  if (!clause) return source.files.includes(node.getSourceFile()) ? node : undefined;
  const [[base]] = source.classesAt([clause.types[0]]);
  return base && familyOf(source, base);
}

/** The classes that the entries export, or that the types of their exports lead to. */
function publicClasses(source, entries) {
  const { checker } = source;
  const seen = new Set();
  function reach(symbol) {
    const target = symbol?.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of source.declarationsOf(target)) {
      if (seen.has(declaration) || !source.files.includes(declaration.getSourceFile())) continue;
      seen.add(declaration);
      if (ts.isSourceFile(declaration)) checker.getExportsOfModule(target).forEach(reach);
      else walk(declaration, visit);
    }
  }
  function visit(node) {
    const { parent } = node;
    // A value matters only where a type is inferred from it.
    const isValue = node === parent.body || node === parent.initializer;
    const hasType = parent.type || ts.isConstructorDeclaration(parent) || ts.isSetAccessorDeclaration(parent);
    if (isPrivate(node) || (isValue && hasType)) return false;
    if (ts.isIdentifier(node)) reach(checker.getSymbolAtLocation(node));
  }
  checker.getSymbolOfSourceFile(entries).forEach(reach);
  return [...seen].filter(isClass);
}

/** Gives each member the shortest name that is free in all of its families. The most used choose first. */
function assignNames(members, reserved) {
  const taken = new Map();
  const names = new Map();
  for (const { uses, families } of members.sort((a, b) => b.uses.length - a.uses.length)) {
    const others = [...families].map((family) => taken.get(family) ?? taken.set(family, new Set(reserved)).get(family));
    let index = 0;
    while (others.some((set) => set.has(shortName(index)))) index++;
    for (const set of others) set.add(shortName(index));
    for (const use of uses) names.set(use, shortName(index));
  }
  return names;
}

/** A map from each identifier that is to change to its new name. `entries` are the paths of the public modules. */
export function shortNames(source, entries) {
  const { keys, reflected } = source.reflection();
  const known = new Map();
  const family = (node) => (known.has(node) ? known : known.set(node, familyOf(source, node))).get(node);
  const exposed = new Set([undefined, ...[...publicClasses(source, entries), ...reflected].map(family)]);

  // A private member stands alone. All others of one name change together or not at all.
  const members = new Map();
  const fixed = new Set(keys);
  for (const { name, declarations } of source.mentions()) {
    if (declarations.length === 0 || declarations.some(mayBeAbsent)) fixed.add(name.text);
    const alone = declarations.length > 0 && declarations.every(isPrivate);
    const key = alone ? declarations[0] : name.text;
    if (!members.has(key)) members.set(key, { text: name.text, alone, uses: [], families: new Set() });
    members.get(key).uses.push(name);
    for (const owner of declarations.map(classOf)) members.get(key).families.add(owner && family(owner));
  }

  const spoken = source.words();
  const canChange = ({ text, alone, families }) =>
    !fixed.has(text) && (alone || !spoken.has(text)) && ![...families].some((one) => exposed.has(one));
  const kept = [...members.values()].filter((member) => !canChange(member)).map(({ text }) => text);
  const reserved = [...kept, ...keys].filter((text) => text.length <= 2);
  return assignNames([...members.values()].filter(canChange), reserved);
}
