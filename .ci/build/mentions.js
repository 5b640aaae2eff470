// Reads from the compiler every place where the source names a property, and which declarations it means there.

import * as ts from "typescript/ast";
import { SymbolFlags } from "typescript/sync";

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
export const isOptional = (node) => (node.postfixToken ?? node.questionToken)?.kind === SyntaxKind.QuestionToken;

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
    this.shapes = new Map();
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

  /** For each of the nodes, the classes and interfaces that declare its value. */
  classesAt(nodes) {
    const classesOf = (type) =>
      this.declarationsOf(type.getSymbol()).filter((node) => isClass(node) || ts.isInterfaceDeclaration(node));
    return this.checker.getTypeAtLocation(nodes).map((type) => this.partsOf(type).flatMap(classesOf));
  }

  /** For each kind of object that a value of this type may be: the names that it has, and those that it `needs`. */
  shapesOf(type) {
    if (!this.shapes.has(type)) {
      const parts = type.isUnionType() ? type.getTypes() : [type];
      const shapeOf = (part) => {
        const all = this.checker.getPropertiesOfType(this.checker.getApparentType(part));
        const needs = all.filter(({ flags }) => !(flags & SymbolFlags.Optional));
        return { has: new Set(all.map(({ name }) => name)), needs: needs.map(({ name }) => name) };
      };
      this.shapes.set(type, parts.map(shapeOf));
    }
    return this.shapes.get(type);
  }

  /**
   * Each identifier that names a property, with its `declarations` and the `shapes` of the object that has it. Both are
   * empty where the compiler cannot tell.
   */
  mentions() {
    const { checker } = this;
    const found = [];
    this.walk((node) => {
      if (ts.isPropertyAccessExpression(node)) {
        if (ts.isIdentifier(node.name)) found.push([node.name, node.expression]);
      } else if (ts.isObjectBindingPattern(node)) {
        for (const key of node.elements.map(keyOf).filter(Boolean)) found.push([key, node]);
      } else if (declaresProperty(node)) found.push([node.name, classOf(node) ?? node.parent, node]);
    });
    const types = checker.getTypeAtLocation(found.map(([, object]) => object));
    const symbols = checker.getSymbolAtLocation(found.map(([name]) => name));
    return found.map(([name, object, declaration], i) => {
      if (declaration && isAssignedTo(declaration)) return { name, declarations: [], shapes: [] };
      const shapes = this.shapesOf(types[i]).filter(({ has }) => has.has(name.text));
      if (declaration) return { name, declarations: [declaration], shapes };
      const isPattern = ts.isObjectBindingPattern(object);
      const symbol = isPattern
        ? checker.getPropertyOfType(checker.getNonNullableType(types[i]), name.text)
        : symbols[i];
      return { name, declarations: this.declarationsOf(symbol), shapes };
    });
  }

  /**
   * Where names matter at run time. Each of the `keys` is looked up in an object of some `shapes`. The instances of the
   * `reflected` classes are spread, listed, cast away, or looked up by a key that may be anything.
   */
  reflection() {
    const [opened, lookUps] = [[], []];
    this.walk((node) => {
      opened.push(...reflectedBy(node));
      if (lookUpIn(node)) lookUps.push(lookUpIn(node));
    });
    const [keys, reflected] = [[], this.classesAt(opened).flat()];
    const [objects, keyTypes] = [0, 1].map((side) => this.checker.getTypeAtLocation(lookUps.map((pair) => pair[side])));
    const classes = this.classesAt(lookUps.map(([object]) => object));
    for (const [i, type] of keyTypes.entries()) {
      const parts = this.partsOf(type);
      if (!parts.every((part) => part.isStringLiteralType())) reflected.push(...classes[i]);
      else for (const { value } of parts) keys.push({ key: value, shapes: this.shapesOf(objects[i]) });
    }
    return { keys: [...keys, ...this.keysInCalls()], reflected };
  }

  /** A generic function may look a string up in an object that it is given with it, as `pick(point, ["x"])` would. */
  keysInCalls() {
    const calls = [];
    this.walk((node) => {
      if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && node.arguments?.length > 1) calls.push(node);
    });
    return calls.flatMap((call) => {
      const values = [...call.arguments].flatMap((node) =>
        ts.isArrayLiteralExpression(node) ? [...node.elements] : node,
      );
      const types = this.checker.getTypeAtLocation(values);
      const strings = types.flatMap((type) => this.partsOf(type)).filter((part) => part.isStringLiteralType());
      if (strings.length === 0) return [];
      const shapes = types.flatMap((type) => this.shapesOf(type));
      return strings.map(({ value }) => ({ key: value, shapes: shapes.filter(({ has }) => has.has(value)) }));
    });
  }

  /** The shapes that the platform and the libraries declare, less what they inherit. */
  libraryShapes() {
    const shapes = [];
    for (const file of this.libraries)
      walk(file, (node) => {
        if (!isClass(node) && !SHAPES.includes(node.kind)) return;
        const named = (node.members ?? []).filter(({ name }) => name?.text);
        const needs = named.filter((member) => !isOptional(member)).map(({ name }) => name.text);
        if (needs.length > 0) shapes.push({ has: new Set(named.map(({ name }) => name.text)), needs });
      });
    // Anything fits a set of options, so one counts only where the source really gives an instance for it.
    const given = [];
    this.walk((node) => {
      if (ts.isCallExpression(node) || ts.isNewExpression(node)) given.push(...(node.arguments ?? []));
      else if (ts.isPropertyAssignment(node)) given.push(node.initializer);
    });
    const isLibrary = (node) => !this.files.includes(node.getSourceFile());
    for (const [i, found] of this.classesAt(given).entries()) {
      const wanted = found.every(isLibrary) ? undefined : this.checker.getContextualType(given[i]);
      for (const part of wanted ? this.partsOf(wanted) : [])
        if (this.declarationsOf(part.getSymbol()).some(isLibrary)) shapes.push(...this.shapesOf(part));
    }
    return shapes;
  }

  walk(visit) {
    for (const file of this.files) walk(file, visit);
  }
}
