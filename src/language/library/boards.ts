// Text, coordinates, and looking into a board. A board is text, "row|row", or a position that has one.

import { LimitError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { AS_GRID, crop, type Grid, strideOf, transposed } from "../../rules/grid.ts";
import { boardOf, cellIndex, itemAt } from "../values/collections.ts";
import { checkedText, LONGEST_TEXT } from "../values/limits.ts";
import { Coordinate, Sheet } from "../values/structures.ts";
import { type Arguments, type Builtin, constant, fn } from "./builtin.ts";
import { transposedSheet } from "./tables.ts";

const steps = (...pairs: (readonly [number, number])[]): Coordinate[] =>
  pairs.map(([row, column]) => new Coordinate(row, column));
const orthogonalSteps = (): Coordinate[] => steps([-1, 0], [0, 1], [1, 0], [0, -1]);

function coordinateIn(args: Arguments, i: number): Coordinate {
  const value = args.values[i];
  return value instanceof Coordinate ? value : args.need(i, "a coordinate, such as (2, 3),");
}

function cellsHolding(board: Grid, characters: string): Coordinate[] {
  const stride = strideOf(board);
  const found: Coordinate[] = [];
  for (let at = 0; at < board.length; at++) {
    if (characters.includes(board[at])) found.push(new Coordinate(Math.floor(at / stride) + 1, (at % stride) + 1));
  }
  return found;
}

function connected(args: Arguments): string[] {
  const board = args.read(0, boardOf);
  const moves = args.has(3) ? args.list(3) : orthogonalSteps();
  const stride = strideOf(board);
  const cells = cellsHolding(board, args.text(1));
  const open = new Set(cells.map((cell) => cellIndex(board, cell)));
  return [...open].flatMap((start) => {
    if (!open.delete(start)) return [];
    const region = [start];
    for (const at of region) {
      for (const move of moves) {
        const { row, column } = move instanceof Coordinate ? move : args.need(3, "a list of coordinates");
        for (const sign of [1, -1]) {
          const next = cellIndex(
            board,
            new Coordinate(Math.floor(at / stride) + 1 + sign * row, (at % stride) + 1 + sign * column),
          );
          if (open.delete(next)) region.push(next);
        }
      }
    }
    return [crop(board, region, args.text(2))];
  });
}

const rowsOf = (args: Arguments): string[] => AS_GRID.toRows(args.read(0, boardOf));

export const BOARDS: readonly Builtin[] = [
  fn("board(G)", "the rows of a position, as text", "(domineering(2, 3))", (args) => args.read(0, boardOf)),
  fn("rowCount(G)", "how many rows a board has", '("...|...")', (args) => rowsOf(args).length),
  fn("columnCount(G)", "how many columns", '("...|...")', (args) => rowsOf(args)[0]?.length ?? 0),
  fn(
    "cell(G, row, column?)",
    'what a cell holds, or "" off the board; with one number, along the first row',
    '(clobber("xo|.x"), 2, 1)',
    (args) => {
      const [a, b] = [args.count(1, -Infinity), args.has(2) ? args.count(2, -Infinity) : undefined];
      return itemAt(args.read(0, boardOf), b === undefined ? new Coordinate(1, a) : new Coordinate(a, b), args.engine);
    },
  ),
  fn("cells(G, characters)", "the coordinates of the cells that hold one of these", '("xo|.x", "x")', (args) =>
    cellsHolding(args.read(0, boardOf), args.text(1)),
  ),
  fn("findAll(text, part)", "each place at which a part begins", '("xoxo", "xo")', (args) => {
    const [text, part] = [args.read(0, boardOf), args.text(1)];
    const places: number[] = [];
    for (let at = text.indexOf(part); at >= 0 && at < text.length; at = text.indexOf(part, at + 1)) places.push(at + 1);
    return places;
  }),
  fn(
    "regions(G, characters, blank, steps?)",
    "each connected set of such cells, as a board",
    '("x.o|x.o", "xo", ".")',
    connected,
  ),
  fn("transposed(G)", "a board or a table, with rows and columns swapped", '("xo.|...")', (args) => {
    const [value] = args.values;
    return value instanceof Sheet ? transposedSheet(value) : transposed(args.read(0, boardOf));
  }),
  fn(
    "coordinate(row, column)",
    "the pair (row, column)",
    "(2, 3)",
    (args) => new Coordinate(args.count(0, -Infinity), args.count(1, -Infinity)),
  ),
  fn("row(c)", "the first of a pair", "((2, 3))", (args) => coordinateIn(args, 0).row),
  fn("column(c)", "the second of a pair", "((2, 3))", (args) => coordinateIn(args, 0).column),
  fn(
    "swap(c)",
    "the pair the other way round",
    "((2, 3))",
    (args) => new Coordinate(coordinateIn(args, 0).column, coordinateIn(args, 0).row),
  ),
  constant("orthogonal", "the four steps of a rook", orthogonalSteps),
  constant("diagonal", "the four steps of a bishop", () => steps([-1, 1], [1, 1], [1, -1], [-1, -1])),
  constant("compass", "the eight steps of a king", () =>
    steps([-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]),
  ),
  constant("hexagonal", "the six steps on a board of hexagons", () =>
    steps([-1, 0], [-1, 1], [0, 1], [1, 0], [1, -1], [0, -1]),
  ),
  constant("knightsMove", "the eight steps of a knight", () =>
    steps([1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]),
  ),
];

export const TEXT: readonly Builtin[] = [
  fn("text(x)", "a value as text", '"g is " + text({1|0})', ({ context, values }) => context.format(values[0])),
  fn("joined(list, separator?)", "the items as one text", '(1..3, "-")', (args) =>
    checkedText(
      args
        .list(0)
        .map((item) => args.context.format(item))
        .join(args.has(1) ? args.text(1) : ""),
    ),
  ),
  fn("split(text, separator)", "the pieces between separators", '("xx.o", ".")', (args) =>
    args.text(0).split(args.text(1)),
  ),
  fn("replace(text, old, new)", "with each old part changed", '("xox", "x", "..")', (args) => {
    const pieces = args.text(0).split(args.text(1));
    if (pieces.length * args.text(2).length > LONGEST_TEXT) throw new LimitError("size", "this text would be too long");
    return pieces.join(args.text(2));
  }),
  fn("toLowerCase(text)", "in small letters", '("Toads")', (args) => args.text(0).toLowerCase()),
  fn("toUpperCase(text)", "in capitals", '("Toads")', (args) => args.text(0).toUpperCase()),
  fn("parseNumber(text)", "the number that a text spells", '("3/4")', (args) => Rational.parse(args.text(0))),
];
