// Rows of tiles as people type them and as editors export them. Where the text can mean two maps, it is refused.

import { refuse } from "../../../world/define/checks.ts";
import type { TilemapDefinition } from "../types.ts";

type Legend = TilemapDefinition["legend"];

/** Two numbers with separators between them, or a lone one with a separator after it. */
const NUMBERS = /\d"? *[,;\t][\s,;"]*-?\d|^[\s,;]*\d+[,;][\s,;]*$/;
/** A tab, which has no width of its own, and what is left of a file that was decoded wrongly. */
const STRAY = /[\t\n\r\0\uFFFD]/;

function isBlank(line: string): boolean {
  return line.trim() === "";
}

function tileOf(character: string, legend: Legend): number {
  if (legend) return legend[character] ?? 0;
  if (character === "." || isBlank(character)) return 0;
  return character >= "0" && character <= "9" ? Number(character) : 1;
}

/** A legend that names a separator says that it is a tile. */
function isTable(lines: string[], legend: Legend): boolean {
  const filled = lines.filter((line) => !isBlank(line));
  const numeric = filled.filter((line) => NUMBERS.test(line));
  const named = [...",;\t"].some((mark) => legend?.[mark] !== undefined && numeric.some((line) => line.includes(mark)));
  return !named && numeric.length > 0 && 2 * numeric.length >= filled.length;
}

function readTable(where: string, lines: string[], legend: Legend): number[][] {
  if (Object.keys(legend ?? {}).some((key) => /\d/.test(key))) {
    throw new TypeError(
      `${where} is separated numbers, to which the legend's digits do not apply. Remove one or the other.`,
    );
  }
  const separator = [",", ";"].find((mark) => lines.some((line) => line.includes(mark))) ?? "\t";
  const filled = lines.map((line) => !isBlank(line));
  return lines.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1).map((line, row) => {
    if (isBlank(line) && !line.includes(separator))
      refuse(`${where}[${row}]`, "a row of numbers, with 0 for no tile", line);
    const cells = line.split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
    // Tiled ends each row but the last with a comma.
    if (cells.at(-1) === "") cells.pop();
    return cells.map((cell, column) =>
      /^(\d+(\.0+)?)?$/.test(cell)
        ? Number(cell)
        : refuse(`${where}[${row}][${column}]`, "a tile's number, or 0 for none", cell),
    );
  });
}

function indentOf(line: string): string {
  return (/^[ \t]*/.exec(line) as string[])[0];
}

function sharedIndent(lines: string[]): string {
  const [first = "", ...others] = lines.filter((line) => !isBlank(line)).map(indentOf);
  let shared = first;
  for (const indent of others) while (!indent.startsWith(shared)) shared = shared.slice(0, -1);
  return shared;
}

function refuseIndent(where: string, advice: string): never {
  throw new TypeError(`${where} has lines that begin with spaces, which may be indentation or empty tiles. ${advice}.`);
}

/** Takes a template literal's indentation off. `closing` is what stands before its closing backtick, on a line of its own. */
function unindent(where: string, lines: string[], closing: string, legend: Legend): string[] {
  const indent = sharedIndent(lines);
  if (indent === "") return lines;
  const rows = lines.map((line) => line.slice(indent.length));
  const spacesAreTiles = legend?.[" "] !== undefined || rows.some((row) => row.trimEnd().includes(" "));
  const marksEmpty = rows.some((row) => [...row.trim()].some((character) => tileOf(character, legend) === 0));
  if (closing === indent || !indent.includes(" ") || (!spacesAreTiles && (closing !== "" || marksEmpty))) return rows;
  refuseIndent(where, "Put the closing backtick under the map's first column, or give an array of strings");
}

/** The rows in one string. */
function rowsOf(where: string, lines: string[], legend: Legend): string[] {
  const isTemplate = lines[0] === "";
  const last = lines.at(-1) as string;
  const closes = isBlank(last) && (isTemplate || !legend?.[" "]);
  let rows = lines.slice(isTemplate ? 1 : 0, closes ? -1 : undefined);
  if (isTemplate) rows = unindent(where, rows, closes ? last : "", legend);
  else {
    const [first = "", ...others] = rows.filter((row) => !isBlank(row));
    const indent = sharedIndent(others).length;
    const hangs = indent > 1 && indentOf(first).length < indent;
    if (hangs && others.every((row) => row.length === indent + first.trimStart().length))
      refuseIndent(where, "Begin the text with a line break, or give an array of strings");
  }
  // A line of spaces as wide as the map is a row.
  const width = rows.reduce((most, row) => Math.max(most, row.trimEnd().length), 1);
  const isRow = (line: string): boolean => !isBlank(line) || line.length >= width || Boolean(line && legend?.[" "]);
  while (rows.length > 0 && !isRow(rows.at(-1) as string)) rows.pop();
  return rows;
}

/** The tiles in a line of characters: by code point, so that an emoji is one tile. */
export function readCharacters(where: string, line: string, legend: Legend): number[] {
  const stray = STRAY.exec(line.trimEnd())?.[0];
  if (stray && legend?.[stray] === undefined) {
    const advice = stray.trim()
      ? "Save the file as UTF-8"
      : "Give each row a line of its own, with one character for a tile";
    throw new TypeError(`${where} holds ${JSON.stringify(stray)}, which is no tile. ${advice}.`);
  }
  return Array.from(line, (character) => tileOf(character, legend));
}

/** Rows of numbers if the text is a table, and otherwise its lines of characters. */
export function readText(where: string, text: string | string[], legend: Legend): (string | number[])[] {
  const isWhole = typeof text === "string";
  const lines = (isWhole ? text.split(/\r\n|\r|\n/) : text).map((line) => line.replace(/^\uFEFF|\r$/g, ""));
  if (isTable(lines, legend)) return readTable(where, lines, legend);
  return isWhole ? rowsOf(where, lines, legend) : lines;
}
