import {
  countOf,
  crop,
  type Grid,
  leastImage,
  packedCells,
  packedWidth,
  put,
  regions,
  STONES,
  strideOf,
  swapped,
} from "../../rules/grid.ts";
import { proved, type Ruleset } from "../../short/ruleset.ts";
import { forWidth } from "../packed-values.ts";
import { AmazonsValues } from "./values.ts";

function directions(grid: Grid): number[] {
  const stride = strideOf(grid);
  return [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
}

/** The empty cells that a queen's move reaches. */
function reach(grid: Grid, from: number, steps: readonly number[]): number[] {
  const cells: number[] = [];
  for (const step of steps) for (let to = from + step; grid[to] === "."; to += step) cells.push(to);
  return cells;
}

export const amazons: Ruleset<Grid> = proved({
  name: "amazons",
  summary: "an amazon moves like a queen, then shoots an arrow that blocks a cell; x is Left, o is Right",
  board: { ...STONES, shape: "queen" },

  *moves(grid, player) {
    const own = player === "left" ? "x" : "o";
    const steps = directions(grid);
    for (let from = grid.indexOf(own); from >= 0; from = grid.indexOf(own, from + 1)) {
      const lifted = put(grid, from, ".");
      for (const to of reach(grid, from, steps)) {
        const moved = put(lifted, to, own);
        for (const target of reach(moved, to, steps)) yield put(moved, target, "#");
      }
    }
  },

  // Only arrows are walls: an amazon may step aside. A room needs an amazon and an empty cell.
  split: (grid) =>
    regions(grid, ".xo", directions(grid))
      .map((room) => crop(grid, room, "#"))
      .filter((room) => room.includes(".") && /[xo]/.test(room)),

  keepsTree: ["key", "split"],
  key: leastImage,
  small: (grid) => countOf(grid, ".") <= 4,
  negate: (grid) => swapped(grid, "xo"),

  value(grid, engine) {
    const width = packedWidth(grid);
    if (width === 0) return undefined;
    return engine.wrap(
      forWidth(AmazonsValues, engine.kernel, width).valueOfWords(packedCells(grid, ".x"), packedCells(grid, ".o")),
    );
  },

  searches: {
    winsBeside(grid, player, beside, engine) {
      const width = packedWidth(grid);
      if (width === 0) return undefined;
      return forWidth(AmazonsValues, engine.kernel, width).winsBeside(
        packedCells(grid, ".x"),
        packedCells(grid, ".o"),
        player,
        beside,
      );
    },
  },
});
