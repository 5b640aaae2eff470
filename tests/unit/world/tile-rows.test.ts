import { expect, test } from "vitest";
import { make } from "../make.ts";

/** The map's numbers, which must be the same whether it is declared or loaded. */
function read(rows, legend = undefined) {
  const tilemaps = { declared: { tileSize: 1, rows, legend }, loaded: { tileSize: 1, legend } };
  const { tiles } = make({ kinds: {}, tilemaps }).world;
  tiles.loaded.load(rows);
  const [declared, loaded] = [tiles.declared, tiles.loaded].map((map) =>
    Array.from({ length: map.rows }, (_, r) => Array.from({ length: map.columns }, (_, c) => map.get(c, r)).join(" ")),
  );
  expect(loaded).toEqual(declared);
  return declared;
}

test.each([
  ["1,0,1\n0,12,0"],
  ["\n1,0,1,\n0,12,0\n"],
  ["\uFEFF1,0,1\r\n0,12,0\r\n\r\n"],
  ["1;0;1\r0;12;0"],
  ["1\t\t1\n\t12\t"],
  ['"1","0","1"\n"0","12.0","0"'],
  ["\n    1,  0, 1,\n    0, 12, 0,\n  "],
  [["1,0,1", "0,12,0", ""]],
])("%j is a table of numbers", (rows) => {
  expect(read(rows)).toEqual(["1 0 1", "0 12 0"]);
  expect(read(rows, { "#": 3 })).toEqual(["1 0 1", "0 12 0"]);
});

test.each([
  "#.#\n.2.\n\n\n",
  "#.#\r\n.2.\r\n \r\n\t\r\n",
  "\n      #.#\n      .2.\n    ",
  "\n  #.#\n  .2.\n",
  "\n  #.#\n  .2.",
  "\r\n\t\t#.#\r\n\t\t.2.\r\n\r\n\t",
  "\n    # #\n     2\n    ",
])("%j is two rows of three, without indentation or blank lines at the end", (rows) => {
  expect(read(rows)).toEqual(["1 0 1", "0 2 0"]);
});

test.each([
  [["  #", "", " ##", ""], undefined, ["0 0 1", "0 0 0", "0 1 1", "0 0 0"]],
  ["  #\n ##", undefined, ["0 0 1", "0 1 1"]],
  ["\n\n  #\n###\n", undefined, ["0 0 0", "0 0 1", "1 1 1"]],
  ["##\n  \n  \n", undefined, ["1 1", "0 0", "0 0"]],
  ["1 2\n 12", undefined, ["1 0 2", "0 1 2"]],
  ["##\n  ", { " ": 4 }, ["0 0", "4 4"]],
  ["1,1\n1,1", { "1": 5, ",": 2 }, ["5 2 5", "5 2 5"]],
  ["#,#\n🌲,P", { "#": 1, "🌲": 2 }, ["1 0 1", "2 0 0"]],
])("in %j with the legend %j, each character is a tile", (rows, legend, expected) => {
  expect(read(rows, legend)).toEqual(expected);
});

test.each([
  ["\n      #  #\n      ####\n    ", "Put the closing backtick under the map's first column"],
  ["\n  ##\n ####\n", "may be indentation or empty tiles"],
  ["#..#\n      #..#\n      ####", "Begin the text with a line break"],
  ["-1,0,3\n-1,-1,2", 'rows[0][0] must be a tile\'s number, or 0 for none, not "-1"'],
  ["Level one\n1,0\n0,1", 'not "Level one"'],
  ["[[1,0],[0,1]]", 'not "[[1"'],
  ["1,0\n\n0,1", "rows[1] must be a row of numbers"],
  ["1,2147483649", "rows[0][1] must be a whole number from 0 to 65535"],
  ["#\t.\t#", 'rows[0] holds "\\t"'],
  ["#\0.\0#\0", "Save the file as UTF-8"],
  [["#.#\n###"], "Give each row a line of its own"],
])("%j is refused with the cause", (rows, message) => {
  expect(() => read(rows)).toThrow(message);
});

test("separated numbers are refused where a legend gives digits another meaning", () => {
  expect(() => read("1,1", { "1": 5 })).toThrow("the legend's digits do not apply");
});
