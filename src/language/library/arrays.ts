// The methods of CGSuite's Grid, Strip and Symmetry.

import type { Engine } from "../../short/engine.ts";
import { Position } from "../../short/position.ts";
import { type ArrayType, CellArray, checkCells, entryOf, Symmetry } from "../values/arrays.ts";
import { isCollection, listOf } from "../values/collections.ts";
import { Coordinate } from "../values/structures.ts";
import type { Value } from "../values/value.ts";
import { arrayOfPosition, arrayOfRows, arrayText, parseArray } from "./array-text.ts";
import { type Arguments, type Builtin, constant, fn, type Methods } from "./builtin.ts";

const IDENTITY = new Symmetry("Identity", false, false, false);
const INVERSION = new Symmetry("Inversion", true, true, false);
const FLIPS = [new Symmetry("HorizontalFlip", true, false, false), new Symmetry("VerticalFlip", false, true, false)];
// With row 1 at the top, each of these turns against its name, as it does in CGSuite.
const TURNS = [
  new Symmetry("ClockwiseRotation", false, true, true),
  new Symmetry("AnticlockwiseRotation", true, false, true),
];
const DIAGONALS = [new Symmetry("Transpose", false, false, true), new Symmetry("AntiTranspose", true, true, true)];

const GROUPS = {
  Flip: [IDENTITY, INVERSION, ...FLIPS],
  Rotational: [IDENTITY, INVERSION, ...TURNS],
  EightWay: [IDENTITY, INVERSION, ...FLIPS, ...TURNS, ...DIAGONALS],
};

/** The first argument. */
function arrayIn(args: Arguments, type?: ArrayType): CellArray {
  const [value] = args.values;
  const fits = value instanceof CellArray && (!type || value.type === type);
  return fits ? value : args.need(0, type ? `a ${type}` : "a Grid or a Strip");
}

function symmetryIn(args: Arguments, value: Value): Symmetry {
  return value instanceof Symmetry ? value : args.need(1, "a symmetry, such as Symmetry.Transpose,");
}

function coordinateIn(args: Arguments, i: number, value = args.values[i]): Coordinate {
  return value instanceof Coordinate ? value : args.need(i, "a coordinate, such as (2, 3),");
}

/** A Grid that is made without cells has no rows either. */
function shaped(...[type, rows, columns, entry, engine]: Parameters<typeof CellArray.of>): CellArray {
  if (rows > 0 && columns > 0) return CellArray.of(type, rows, columns, entry, engine);
  return CellArray.of(type, type === "Strip" ? 1 : 0, 0, entry, engine);
}

/** The part between the corners that the second and third arguments give. */
function slice(args: Arguments, array: CellArray, rows: number, columns: number): CellArray {
  const [corner = 0] = (rows > 0 && columns > 0 ? [1, 2] : []).map((i) =>
    args.read(i, (index, engine) => array.checkedPlace(index, engine)),
  );
  return shaped(array.type, rows, columns, (r, c) => array.entryAt(corner + r * array.columns + c), args.engine);
}

function permuted(grid: CellArray, symmetry: Symmetry, engine: Engine): CellArray {
  const { rows, columns } = grid;
  const { reversesRows, reversesColumns, transposes } = symmetry;
  const flipped = (r: number, c: number): number =>
    grid.entryAt((reversesRows ? rows - 1 - r : r) * columns + (reversesColumns ? columns - 1 - c : c));
  return transposes
    ? shaped("Grid", columns, rows, (r, c) => flipped(c, r), engine)
    : shaped("Grid", rows, columns, flipped, engine);
}

/** The least of a Grid and its images: the one with the fewest rows, and then by its entries. */
function symmetryInvariant(args: Arguments): CellArray {
  const grid = arrayIn(args, "Grid");
  const symmetries = args.list(1).map((each) => symmetryIn(args, each));
  const lesser = (a: CellArray, b: CellArray): CellArray =>
    b.rows < a.rows || (b.rows === a.rows && b.codes < a.codes) ? b : a;
  const least = symmetries.reduce((best, symmetry) => lesser(best, permuted(grid, symmetry, args.engine)), grid);
  // CGSuite applies each symmetry to the best image so far, and so misses some.
  const theirs = symmetries.reduce((best, symmetry) => lesser(best, permuted(best, symmetry, args.engine)), grid);
  if (theirs.rows !== least.rows || theirs.codes !== least.codes)
    args.context.note("SymmetryInvariant gives the least image; for this Grid, CGSuite gives another");
  return least;
}

/** The connected sets of cells that do not hold `boundary`, as lists of places. A step may be taken either way. */
function regionsOf(array: CellArray, boundary: number, steps: readonly Coordinate[], engine: Engine): number[][] {
  const { rows, columns, size } = array;
  const open = Array.from({ length: size }, (_, place) => array.entryAt(place) !== boundary);
  const regions: number[][] = [];
  engine.budget.tick(size >> 2);
  for (let start = open.indexOf(true); start >= 0; start = open.indexOf(true, start)) {
    const region = [start];
    open[start] = false;
    for (const place of region) {
      engine.budget.tick(steps.length);
      for (const { row, column } of steps) {
        for (const sign of [1, -1]) {
          const [r, c] = [Math.floor(place / columns) + sign * row, (place % columns) + sign * column];
          if (r < 0 || r >= rows || c < 0 || c >= columns || !open[r * columns + c]) continue;
          open[r * columns + c] = false;
          region.push(r * columns + c);
        }
      }
    }
    regions.push(region);
  }
  return regions;
}

/** Each region in the smallest array that shows it. As in CGSuite, a Grid that is in one piece is not cropped. */
export function decomposition(args: Arguments): CellArray[] {
  const { engine } = args;
  const array = arrayIn(args, args.has(2) ? "Grid" : undefined);
  const { type, columns } = array;
  const boundary = args.has(1) ? args.read(1, entryOf) : args.refuse(0, `say which entry divides this ${type}`);
  const steps = args.has(2)
    ? args.list(2).map((step) => coordinateIn(args, 2, step))
    : [new Coordinate(0, 1), new Coordinate(1, 0)];
  const regions = regionsOf(array, boundary, steps, engine);
  if (type === "Grid" && regions.length === 1) return [array];
  return regions.map((region) => {
    const members = new Set(region);
    const [rs, cs] = [region.map((place) => Math.floor(place / columns)), region.map((place) => place % columns)];
    const [top, left] = [Math.min(...rs), Math.min(...cs)];
    const entry = (r: number, c: number): number => {
      const place = (top + r) * columns + left + c;
      return members.has(place) ? array.entryAt(place) : boundary;
    };
    return shaped(type, Math.max(...rs) - top + 1, Math.max(...cs) - left + 1, entry, engine);
  });
}

/** `array.ToString(charMap)`. */
export function textOfArray(args: Arguments): string {
  return arrayText(arrayIn(args), args.text(1), args.engine);
}

/** `Grid(x)` and `Strip(x)`: an array as it is printed, or that of a position. Text has no character map, and stays text. */
export function arrayFrom(type: ArrayType, args: Arguments): Value {
  return args.read(0, (value, engine) => {
    if (value instanceof Position) return arrayOfPosition(type, value, engine);
    if (!isCollection(value)) return args.text(0);
    const rows = (type === "Grid" ? listOf(value, engine) : [value]).map((row, _, all) => {
      const cells = listOf(row, engine);
      checkCells(type, all.length, cells.length);
      return cells;
    });
    return arrayOfRows(type, rows, (cell) => entryOf(cell, engine), engine);
  });
}

export const ARRAY_METHODS: Methods = {
  rowcount: (args) => arrayIn(args, "Grid").rows,
  columncount: (args) => arrayIn(args, "Grid").columns,
  size: (args) => arrayIn(args, "Strip").columns,
  findall(args) {
    const [array, entry] = [arrayIn(args), args.read(1, entryOf)];
    const found: Value[] = [];
    args.engine.budget.tick(array.size >> 2);
    for (let place = 0; place < array.size; place++)
      if (array.entryAt(place) === entry) found.push(array.indexAt(place));
    return found;
  },
};

/** What arrays have that no other value does, with CGSuite's names for the parameters. */
export const ARRAYS: readonly Builtin[] = [
  fn("Grid.Empty(rowCount, colCount)", "a Grid of zeros", "(2, 3)", (args) =>
    shaped("Grid", args.count(0), args.count(1), () => 0, args.engine),
  ),
  fn("Strip.Empty(length)", "a Strip of zeros", "(4)", (args) =>
    shaped("Strip", 1, args.count(0), () => 0, args.engine),
  ),
  ...(["Grid", "Strip"] as const).map((type) =>
    fn(`${type}.Parse(str, charMap)`, `the ${type} that a text spells`, '("x.o", ".xo")', (args) => {
      const characters = args.text(1);
      return args.read(0, (_, engine) => parseArray(type, args.text(0), characters, engine));
    }),
  ),
  fn("Strip(entries)", "a Strip of these entries, or of a position", "([1, 0, 2])", (args) => arrayFrom("Strip", args)),
  fn(
    "IsInBounds(grid, coord)",
    "whether a Grid has this cell",
    "(Grid.Empty(2, 3), (3, 1))",
    (args) => arrayIn(args, "Grid").placeOf(coordinateIn(args, 1), args.engine) >= 0,
  ),
  fn(
    "Subgrid(grid, northwest, southeast)",
    "the rectangle between two corners",
    "(Grid.Empty(2, 3), (1, 2), (2, 3))",
    (args) => {
      const [grid, first, last] = [arrayIn(args, "Grid"), coordinateIn(args, 1), coordinateIn(args, 2)];
      return slice(args, grid, last.row - first.row + 1, last.column - first.column + 1);
    },
  ),
  fn("Substrip(strip, first, last)", "the entries from first to last", "(Strip([1, 0, 2]), 2, 3)", (args) =>
    slice(args, arrayIn(args, "Strip"), 1, args.count(2, -Infinity) - args.count(1, -Infinity) + 1),
  ),
  fn(
    "UpdatedRange(strip, first, last, newValue)",
    "with each entry from first to last changed",
    "(Strip.Empty(4), 2, 3, 1)",
    (args) => {
      const strip = arrayIn(args, "Strip");
      const [first, last, entry] = [args.count(1, -Infinity), args.count(2, -Infinity), args.read(3, entryOf)];
      const changed = (_: number, c: number): number => (c + 1 >= first && c + 1 <= last ? entry : strip.entryAt(c));
      return shaped("Strip", 1, strip.columns, changed, args.engine);
    },
  ),
  fn("Permuted(grid, symmetry)", "a Grid, turned or reflected", "(Grid([[1, 2]]), Symmetry.Transpose)", (args) =>
    permuted(arrayIn(args, "Grid"), symmetryIn(args, args.values[1]), args.engine),
  ),
  fn(
    "SymmetryInvariant(grid, symmetries)",
    "the least of a Grid's images",
    "(Grid([[2, 1]]), Symmetry.Flip)",
    symmetryInvariant,
  ),
  ...GROUPS.EightWay.map((symmetry) => constant(`Symmetry.${symmetry.name}`, "a symmetry of a Grid", () => symmetry)),
  ...Object.entries(GROUPS).map(([name, group]) => constant(`Symmetry.${name}`, "a group of symmetries", () => group)),
];
