// Reads from the compiler every place where the source names a property, and which declarations it means there.

import * as ts from "typescript/ast";

const { SyntaxKind } = ts;
const SHAPES = [SyntaxKind.InterfaceDeclaration, SyntaxKind.TypeLiteral, SyntaxKind.ObjectLiteralExpression];
/** Functions that read or write an object's properties by their names at run time. */
const REFLECTING = /^(Object\.|Reflect\.|JSON\.|structuredClone$)/;

export function walk(node, visit) {
  if (visit(node) !== false) node.forEachChild((child) => walk(child, visit));
}

export const isClass = (node) => ts.isClassDeclaration(node) || ts.isClassExpression(node);
export const isParameterProperty = (node) => ts.isParameterDeclaration(node) && node.modifiers?.length > 0;
export const isPrivate = (node) => node.modifiers?.some(({ kind }) => kind === SyntaxKind.PrivateKeyword) ?? false;

/** The class that declares a member, if a class does. */
export function classOf(member) {
  const owner = isParameterProperty(member) ? member.parent.parent : member.parent;
  return owner && isClass(owner) ? owner : undefined;
}

/** Whether a node is part of a pattern that is assigned to, as in `({ x } = point)`. */
function isAssignedTo(node) {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) return parent.left === node;
  if (ts.isForOfStatement(parent)) return parent.initializer === node;
  const nests = [ts.isObjectLiteralExpression, ts.isArrayLiteralExpression, ts.isPropertyAssignment];
  return nests.some((is) => is(parent)) && isAssignedTo(parent);
}

/** `[object, key]`, if `node` looks a property up by a value. */
function lookUpIn(node) {
  if (ts.isElementAccessExpression(node)) return [node.expression, node.argumentExpression];
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.InKeyword) return [node.right, node.left];
}

/** The nodes whose values have all of their properties laid open by `node`. */
function reflectedBy(node) {
  if (ts.isSpreadAssignment(node) || ts.isForInStatement(node)) return [node.expression];
  if (ts.isCallExpression(node) && REFLECTING.test(node.expression.getText())) return [...node.arguments];
  if (ts.isObjectBindingPattern(node) && !node.elements.every(keyOf)) return [node];
  // A cast to `unknown` is the one way round `private`.
  if (ts.isAsExpression(node) && /^(unknown|any|never)$/.test(node.type.getText())) return [node.expression];
  return [];
}

function declaresProperty(node) {
  if (!node.name || !ts.isIdentifier(node.name) || ts.isTypeParameterDeclaration(node)) return false;
  return classOf(node) !== undefined || SHAPES.includes(node.parent.kind);
}

function keyOf(element) {
  const key = element.propertyName ?? element.name;
  return !element.dotDotDotToken && ts.isIdentifier(key) ? key : undefined;
}

/** A project's own source files, with the questions that the build asks of the compiler. */
export class Source {
  constructor({ program, checker }) {
    const names = program.getRootFileNames();
    this.checker = checker;
    this.files = names.map((name) => program.getSourceFile(name));
    this.libraries = program
      .getSourceFileNames()
      .filter((name) => !names.includes(name))
      .map((name) => program.getSourceFile(name));
  }

  declarationsOf(symbol) {
    return symbol?.declarations.map((handle) => handle.resolve()) ?? [];
  }

  /** The types that a value of this type may have, with no union or type parameter among them. */
  partsOf(type) {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap((part) => this.partsOf(part));
    const bound = type.isTypeParameter() && this.checker.getBaseConstraintOfType(type);
    return bound ? this.partsOf(bound) : [type];
  }

  /** For each of the nodes, the classes that its value may be an instance of. */
  classesAt(nodes) {
    const classesOf = (type) => this.declarationsOf(type.getSymbol()).filter(isClass);
    return this.checker.getTypeAtLocation(nodes).map((type) => this.partsOf(type).flatMap(classesOf));
  }

  /** Each identifier that names a property, with its `declarations`: none where the compiler cannot tell. */
  mentions() {
    const { checker } = this;
    const mentions = [];
    const accessed = [];
    const mention = (name, declarations) => mentions.push({ name, declarations });
    this.walk((node) => {
      if (ts.isPropertyAccessExpression(node)) {
        if (ts.isIdentifier(node.name)) accessed.push(node.name);
      } else if (ts.isObjectBindingPattern(node)) {
        const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
        for (const key of node.elements.map(keyOf).filter(Boolean))
          mention(key, this.declarationsOf(checker.getPropertyOfType(type, key.text)));
      } else if (declaresProperty(node)) mention(node.name, isAssignedTo(node) ? [] : [node]);
    });
    for (const [i, symbol] of checker.getSymbolAtLocation(accessed).entries())
      mention(accessed[i], this.declarationsOf(symbol));
    return mentions;
  }

  /**
   * Where names matter at run time. `keys` are those by which instances of classes are looked up. The instances of the
   * `reflected` classes are spread, listed, cast away, or looked up by a key that may be anything.
   */
  reflection() {
    const [opened, lookUps] = [[], []];
    this.walk((node) => {
      opened.push(...reflectedBy(node));
      if (lookUpIn(node)) lookUps.push(lookUpIn(node));
    });
    const [keys, reflected] = [[], this.classesAt(opened).flat()];
    for (const [i, classes] of this.classesAt(lookUps.map(([object]) => object)).entries()) {
      if (classes.length === 0) continue;
      const parts = this.partsOf(this.checker.getTypeAtLocation(lookUps[i][1]));
      if (parts.every((part) => part.isStringLiteralType())) keys.push(...parts.map(({ value }) => value));
      else reflected.push(...classes);
    }
    return { keys, reflected };
  }

  /** The text of every string, and every name that a library or the platform declares. */
  words() {
    const words = new Set();
    this.walk((node) => {
      if (ts.isStringLiteralLikeNode(node)) words.add(node.text);
    });
    for (const file of this.libraries)
      walk(file, (node) => {
        if (node.name?.text && !ts.isParameterDeclaration(node)) words.add(node.name.text);
      });
    return words;
  }

  walk(visit) {
    for (const file of this.files) walk(file, visit);
  }
}
