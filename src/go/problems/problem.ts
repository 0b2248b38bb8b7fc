// Whole-board problems that Black wins by half a point, and only by getting the last play at each size.

import { Budget } from "../../base/budget.ts";
import { InputError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { Rational } from "../../base/rational.ts";
import { type Colour, colourLetter, colourOf, type GoBoard, type Point, type Sign } from "../board/board.ts";
import { setupOf } from "../read/record.ts";
import { makeSgf, sgfNode } from "../read/sgf.ts";
import { gridOf, Quarry } from "./board.ts";
import { played, type Region, regionAt } from "./corridors.ts";
import { CorridorSolver, opposite } from "./solver.ts";

export interface GoProblemOptions {
  /** From 9 to 19; 13 by default. */
  readonly size?: number;
  readonly seed?: number;
  readonly budget?: Budget;
}

/** Black is to play, under Japanese rules. */
export interface GoProblem {
  readonly size: number;
  readonly seed: number;
  readonly rows: readonly string[];
  readonly komi: string;
  /** Best play until only dame are left. `only` marks a move of Black's where every other move loses. */
  readonly line: readonly { readonly player: Colour; readonly move: string; readonly only: boolean }[];
  /** The problem without its answer. */
  readonly sgf: string;
}

export const PROBLEM_SIZES = { least: 9, most: 19 };
/** The first move has at least this many rivals of its miai value or more, and this many of Black's moves are the only ones. */
const RIVALS = 2;
const ONLY_MOVES = 2;
const MOST_KOMI = 8;

/** Black's one move that keeps the score, if every other and a pass fall short. A dame is as good as a pass. */
function onlyMove(regions: readonly Region[], solver: CorridorSolver): Point | undefined {
  const best = solver.best(regions, 1);
  return best.length === 1 && solver.scoreAfter(regions, undefined, 1) < solver.score(regions, 1) ? best[0] : undefined;
}

/** A best move, or none if only dame are left. White resists by leaving Black as few winning moves as he can. */
export function nextMove(regions: readonly Region[], mover: Sign, solver: CorridorSolver): Point | undefined {
  const best = solver.best(regions, mover);
  if (mover === 1 || best.length < 2) return best.at(0);
  const choices = best.map((point) => solver.best(played(regions, point, -1), 1).length || Infinity);
  return best[choices.indexOf(Math.min(...choices))];
}

function lineFrom({ board, corridors }: Quarry, solver: CorridorSolver): GoProblem["line"] {
  const line: GoProblem["line"][number][] = [];
  for (let regions: readonly Region[] = corridors, mover: Sign = 1; ; mover = opposite(mover)) {
    const move = nextMove(regions, mover, solver);
    if (move === undefined) return line;
    const only = mover === 1 && onlyMove(regions, solver) === move;
    line.push({ player: colourOf(mover), move: board.name(move), only });
    regions = played(regions, move, mover);
  }
}

function sgfOf(board: GoBoard, komi: Rational, comment: string): string {
  const { SZ, AB, AW } = setupOf(board);
  const setup = { SZ, KM: [`${komi.toNumber()}`], RU: ["Japanese"], AB, AW };
  return makeSgf(sgfNode({ GM: ["1"], FF: ["4"], ...setup, PL: [colourLetter("black")], C: [comment] }));
}

/** The same size and seed give the same problem. */
export function goProblem({ size = 13, seed = 1, budget = new Budget() }: GoProblemOptions = {}): GoProblem {
  const { least, most } = PROBLEM_SIZES;
  if (!Number.isInteger(size) || size < least || size > most) {
    throw new InputError(`a problem's size is from ${least} to ${most}, not ${size}`);
  }
  const solver = new CorridorSolver(budget);
  const grid = gridOf(size);
  // Most boards are dropped, so the cheap tests come first. Territories change nothing but the score.
  for (let attempt = 0; ; attempt++) {
    const quarry = new Quarry(grid, new Random(seed, attempt));
    const { corridors } = quarry;
    const first = onlyMove(corridors, solver);
    if (first === undefined) continue;
    const miai = solver.miai(regionAt(corridors, first));
    if (corridors.filter((each) => solver.miai(each).compare(miai) >= 0).length <= RIVALS) continue;
    const lead = quarry.balance(solver.score(corridors, 1));
    if (Math.abs(lead) > MOST_KOMI) continue;
    const line = lineFrom(quarry, solver);
    if (line.filter(({ only }) => only).length < ONLY_MOVES) continue;
    const komi = Rational.of(2 * lead - 1, 2);
    const sgf = sgfOf(quarry.board, komi, "Black to play and win by half a point. Only one first move does.");
    return { size, seed, rows: quarry.board.rows, komi: `${komi}`, line, sgf };
  }
}
