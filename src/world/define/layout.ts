import { MAX_CORNERS, type Outline, outlineOf } from "../../collision/shapes/outline.ts";
import { Checker } from "../../data/check.ts";
import { copyData, spellOut } from "../../data/copy.ts";
import type { Data } from "../../data/plain.ts";
import type { KindDefinition } from "../api/types/definition.ts";
import { type ViewClass, viewClass } from "../api/view.ts";
import type { DefinitionPart } from "../feature.ts";
import { checkNumber, checkNumbers, checkObject, refuse, unknownName } from "./checks.ts";
import { builtInFields, type Field, type FieldDefaults, isRef, toStored } from "./fields.ts";

/** How one kind is stored. It is made once for a definition, and all worlds made from that share it. */
export interface Layout {
  readonly name: string;
  readonly options: KindDefinition;
  readonly outline: Outline | undefined;
  readonly fields: readonly Field[];
  readonly settable: ReadonlyMap<string, Field>;
  readonly View: ViewClass;
}

/** What all kinds of a definition share. */
export interface Common {
  readonly kinds: readonly string[];
  /** The kinds, then the terrains. */
  readonly groupNames: readonly string[];
  readonly parts: readonly DefinitionPart[];
  readonly settable: FieldDefaults;
  /** The built-in fields, with the engine's defaults. */
  readonly builtIn: readonly Field[];
  /** The class that has accessors for those. */
  readonly View: ViewClass;
}

const SWITCHES = ["static", "oneWay", "carries"];
const OPTIONS = ["fields", "points", "edges", "solid", "restitution", "report"];
const EDGES = ["bounce", "wrap", "stop", "destroy"];

/**
 * What a game's own field cannot be called. This list never grows: a game's field wins over any other built-in name, so
 * that adding one breaks no game.
 */
const RESERVED =
  /* @__PURE__ */ `id kind alive age x y vx vy angle spin radius width height mass gravityScale timeScale dt
  ground previous updatedAt sprite tint alpha scale flipX z destroy teleport attach toJSON constructor`.split(/\s+/);

/** Checks and copies the defaults of a payload, or of fields or `state`, where a ref may stand at the top level. */
export function checkDefaults(where: string, defaults: unknown, kinds?: readonly string[]): Data {
  const checked = spellOut(copyData(checkObject(where, defaults), where), where);
  const refuseRef = (value: unknown): void => {
    if (isRef(value))
      throw new TypeError(`${where} cannot hold a ref there: only a kind's field or a key of state can be one.`);
    if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value))
      Object.values(value).forEach(refuseRef);
  };
  for (const [name, value] of Object.entries(checked)) {
    new Checker("given").check(value, `${where}.${name}`);
    if (Number.isNaN(value)) refuse(`${where}.${name}`, "a number", value);
    if (!kinds || !isRef(value)) refuseRef(value);
    else if (!kinds.includes(value.$ref)) unknownName(`kind in ${where}.${name}:`, value.$ref, kinds);
  }
  return checked;
}

export function checkSwitch(where: string, value: unknown): void {
  if (value !== undefined && typeof value !== "boolean") refuse(where, "a boolean", value);
}

function checkNames(where: string, names: unknown, known: readonly string[]): void {
  if (names === undefined) return;
  if (!Array.isArray(names)) refuse(where, "an array of names", names);
  for (const name of names) if (!known.includes(name)) unknownName(`name in ${where}:`, name, known);
}

function checkOutline(where: string, points: unknown): Outline {
  if (!Array.isArray(points)) refuse(where, "an array of [x, y] corners", points);
  const outline = outlineOf(points.map((point, i) => checkNumbers(`${where}[${i}]`, point, 2)));
  if (outline) return outline;
  throw new TypeError(`${where} must go once around a convex polygon of 3 to ${MAX_CORNERS} corners.`);
}

/** Checks a kind's definition, and lays out its fields. */
export function layOut(name: string, given: unknown, common: Common): Layout {
  const { kinds, parts } = common;
  const where = `kinds.${name}`;
  const added = parts.flatMap((part) => part.kindKeys ?? []);
  const values = checkObject(where, given, [...OPTIONS, ...added, ...SWITCHES, ...Object.keys(common.settable)]);
  const options = values as KindDefinition;
  for (const option of SWITCHES) checkSwitch(`${where}.${option}`, values[option]);
  checkNames(`${where}.solid`, options.solid, common.groupNames);
  checkNames(`${where}.report`, options.report, kinds);
  if (options.edges !== undefined) checkNames(`${where}.edges`, [options.edges], EDGES);
  if (options.restitution !== undefined) checkNumber(`${where}.restitution`, options.restitution, 0);
  for (const part of parts) part.checkKind?.(where, options);
  for (const field of common.builtIn) if (values[field.name] !== undefined) toStored(where, field, values[field.name]);

  const outline = options.points && checkOutline(`${where}.points`, options.points);
  const isBox = options.width !== undefined || options.height !== undefined;
  const isRound = options.radius !== undefined || outline !== undefined;
  if (isBox && isRound)
    throw new TypeError(`${where} must have one shape: a radius, or a width and a height, or points.`);
  if (isBox && (options.width === undefined || options.height === undefined)) {
    throw new TypeError(`${where} is a box, so it needs both a width and a height. Each spawn may still give its own.`);
  }

  const list = builtInFields(common.settable, { ...values, radius: options.radius ?? outline?.radius });
  const foreign = isBox ? ["radius"] : isRound ? ["width", "height"] : [];
  const builtIn = list.fields.filter((field) => field.name in common.settable && !foreign.includes(field.name));
  const own = Object.entries(checkDefaults(`${where}.fields`, options.fields, kinds)).map(([field, initial]) => {
    if (RESERVED.includes(field) || field.startsWith("$")) {
      throw new TypeError(`${where}.fields.${field} has a built-in name. Rename it, or set it beside \`fields\`.`);
    }
    return list.add(field, initial, true);
  });
  const settable = new Map([...builtIn, ...own].map((field) => [field.name, field]));
  return { name, options, outline, fields: list.fields, settable, View: viewClass(common.View, own) };
}
