// Chooses short names for the members of the engine's classes, which a game's minifier has to leave as they are.
//
// Only what a class declares or implements is renamed, so no message, save, option or file is. Of that, it renames:
//
// - a private member, as the compiler knows every use of it;
// - another member, if its object can be mistaken for nothing that keeps that name: for no interface, object literal,
//   library type or other class. One shape can stand in for another only if it has all the names that the other needs.
//
// A class keeps all its names if they can be seen at run time: if it is part of a public type, if the source reflects
// on it, or if it inherits from anything but the source's own classes, as the view that holds a game's fields does.

import * as ts from "typescript/ast";
import { SymbolFlags } from "typescript/sync";
import { classOf, isClass, isOptional, isPrivate, walk } from "./mentions.js";

/** In the order in which minifiers name variables, which suits gzip. */
const LETTERS = "etnriaosclufdphmgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ";

function shortName(index) {
  const rest = Math.floor(index / LETTERS.length);
  return LETTERS[index % LETTERS.length] + (rest > 0 ? shortName(rest - 1) : "");
}

/** The language calls these on any object. */
const IMPLICIT = ["toJSON", "toString", "valueOf", "then"];

/** An instance of another class may stand in for one that need not have a member, and use its short name for more. */
const mayBeAbsent = (member) => !isPrivate(member) && isOptional(member);

const fits = (one, other) => other.needs.every((name) => one.has.has(name));
const areAlike = (some, others) => some.some((a) => others.some((b) => fits(a, b) || fits(b, a)));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

/**
 * Of the mentions of one name, those that can change. A family that keeps the name makes others keep it, if they share
 * a mention with it or look like it. `foreign` are the shapes in which a library or a string reaches the name.
 */
function changeable(mentions, exposed, foreign) {
  const keeping = new Set(exposed);
  for (let before = 0; before < keeping.size; ) {
    before = keeping.size;
    const stays = ({ families }) => families.length === 0 || families.some((family) => keeping.has(family));
    const kept = [...new Set([...mentions.filter(stays).flatMap(({ shapes }) => shapes), ...foreign])];
    for (const mention of mentions)
      if (stays(mention) || areAlike(mention.shapes, kept)) for (const family of mention.families) keeping.add(family);
  }
  return mentions.filter(({ families }) => families.length > 0 && !families.some((family) => keeping.has(family)));
}

/** The class at the root of a class's ancestry, or `undefined` if that is not one of the source's. */
function familyOf(source, node) {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  if (!clause) return source.files.includes(node.getSourceFile()) ? node : undefined;
  const [[base]] = source.classesAt([clause.types[0]]);
  return base && familyOf(source, base);
}

/** The source's own interfaces that a class says it implements. */
function interfacesOf(source, node) {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ImplementsKeyword);
  return [...(clause?.types ?? [])]
    .flatMap((name) => source.declarationsOf(source.checker.getTypeAtLocation(name).getSymbol()))
    .filter((found) => ts.isInterfaceDeclaration(found) && source.files.includes(found.getSourceFile()));
}

/** The declarations that the entries export, or that the types of their exports lead to. */
function publicDeclarations(source, entries) {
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
  return [...seen];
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
  const open = [...publicDeclarations(source, entries), ...reflected];
  const exposed = new Set([undefined, ...open.map((node) => (isClass(node) ? family(node) : node))]);

  // A member is also on the instances of every heir.
  const classes = [];
  source.walk((node) => void (isClass(node) && classes.push(node)));
  const shapesOfClass = (node) => source.shapesOf(source.checker.getTypeAtLocation(node));
  const relatives = new Map([...groupBy(classes, family)].map(([root, all]) => [root, all.flatMap(shapesOfClass)]));

  // An interface that a class implements is a family of its own. Any other describes plain data.
  const contracts = new Set(classes.flatMap((node) => interfacesOf(source, node)));
  const ownerOf = (member) =>
    classOf(member) ? family(classOf(member)) : contracts.has(member.parent) ? member.parent : undefined;

  const fixed = new Set(IMPLICIT);
  const mentions = source.mentions().map(({ name, declarations, shapes }) => {
    if (declarations.length + shapes.length === 0) fixed.add(name.text);
    const families = declarations.map((member) => (mayBeAbsent(member) ? undefined : ownerOf(member)));
    const heirs = (name.parent === declarations[0] && relatives.get(families[0])) || [];
    // A private member stands alone. The others of one name get the same short name.
    const member = declarations.length > 0 && declarations.every(isPrivate) ? declarations[0] : name.text;
    return { name, member, families, shapes: [...shapes, ...heirs.filter(({ has }) => has.has(name.text))] };
  });

  const libraryShapes = source.libraryShapes();
  const members = [];
  for (const [member, all] of groupBy(mentions, ({ member }) => member)) {
    const { text } = all[0].name;
    const isShared = member === text;
    const lookUps = keys.filter(({ key }) => key === text).flatMap(({ shapes }) => shapes);
    if (fixed.has(text)) continue;
    const uses = changeable(all, exposed, [
      ...lookUps,
      ...(isShared ? libraryShapes.filter(({ has }) => has.has(text)) : []),
    ]);
    members.push({ uses: uses.map(({ name }) => name), families: new Set(uses.flatMap(({ families }) => families)) });
  }
  const changing = new Set(members.flatMap(({ uses }) => uses));
  const kept = mentions.filter(({ name }) => !changing.has(name)).map(({ name }) => name.text);
  return assignNames(members, new Set([...kept, ...keys.map(({ key }) => key)].filter((text) => text.length <= 2)));
}
