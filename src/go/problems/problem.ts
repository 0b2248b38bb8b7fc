// Whole-board problems that Black wins by half a point, and only by getting the last play at each size.

import { Budget } from "../../base/budget.ts";
import { InputError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { Rational } from "../../base/rational.ts";
import { type Colour, colourLetter, type GoBoard, moveName, other, type Point, signOf } from "../board/board.ts";
import { type Divided, divided } from "../board/situation.ts";
import { setupOf } from "../read/record.ts";
import { makeSgf, sgfNode } from "../read/sgf.ts";
import type { Ending } from "../regions/endgame.ts";
import { SearchMemory } from "../regions/memory.ts";
import { areaQuestion, areasOf, provedOutcome } from "../verdict/proof.ts";
import { corridorBoard } from "./board.ts";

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
/** The first move has at least this many rivals of the same miai value, and this many of Black's moves are the only ones. */
const RIVALS = 2;
const ONLY_MOVES = 2;
const MOST_KOMI = 8;

class Solver {
  private readonly memory = new SearchMemory();

  constructor(private readonly budget: Budget) {}

  /** The score is the territory, and the prisoners that are taken from here on. */
  ending(board: GoBoard, player: Colour): Ending | undefined {
    this.budget.check();
    const proved = provedOutcome(this.situation(board, player), this.budget, this.memory);
    const stones = board.points.reduce((sum, point) => sum + board.at(point), 0);
    return proved && { ...proved, score: proved.score.subtract(Rational.of(stones)) };
  }

  /** The areas with something to play for: their miai values and their empty points. */
  plays(board: GoBoard): { miai: Rational; points: Point[] }[] {
    return areasOf(this.situation(board, "black")).flatMap((frame) => {
      const fight = this.memory.searchOf(areaQuestion(frame, "territory"), this.budget);
      fight.advance(Infinity);
      const { miai } = fight.findings.values[0];
      return miai.sign < 0 ? [] : [{ miai, points: frame.cells.filter((point) => board.at(point) === 0) }];
    });
  }

  /** Whether every other move of Black's, and a pass, falls short. A move in settled ground is worse than a pass. */
  isOnly(board: GoBoard, move: Point, score: Rational): boolean {
    const others = [undefined, ...this.plays(board).flatMap(({ points }) => points)].filter((point) => point !== move);
    return others.every((point) => {
      const played = point === undefined ? undefined : board.play(point, 1);
      if (played?.lost.length) return true;
      const after = this.ending(played?.board ?? board, "white")?.score.add(Rational.of(played?.captured.length ?? 0));
      return after !== undefined && after.compare(score) < 0;
    });
  }

  private situation(board: GoBoard, player: Colour): Divided {
    return divided({ board, player, scoring: "territory", declared: { alive: [], dead: [] } });
  }
}

/** White resists by leaving Black as few winning moves as he can. */
function lineFrom(start: GoBoard, solver: Solver): GoProblem["line"] {
  const line: GoProblem["line"][number][] = [];
  for (let board = start, player: Colour = "black"; ; player = other(player)) {
    const { score, best } = solver.ending(board, player) as Ending;
    if (best.length === 0) return line;
    const choices = (point: Point): number =>
      solver.ending(board.play(point, -1).board, "black")?.best.length || Infinity;
    const [move] =
      player === "black" ? best : best.map((point) => [point, choices(point)]).sort((a, b) => a[1] - b[1])[0];
    line.push({
      player,
      move: moveName(board, move),
      only: player === "black" && best.length === 1 && solver.isOnly(board, move, score),
    });
    board = board.play(move, signOf(player)).board;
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
  for (let attempt = 0; ; attempt++) {
    const solver = new Solver(budget);
    const board = corridorBoard(size, new Random(seed, attempt), (cut) =>
      solver.ending(cut, "black")?.score.toNumber(),
    );
    const ending = board && solver.ending(board, "black");
    if (!board || ending?.best.length !== 1 || ending.score.abs().toNumber() > MOST_KOMI) continue;
    const plays = solver.plays(board);
    const own = plays.find(({ points }) => points.includes(ending.best[0]));
    if (plays.filter(({ miai }) => own && miai.compare(own.miai) >= 0).length <= RIVALS) continue;
    const line = lineFrom(board, solver);
    if (!line[0].only || line.filter(({ only }) => only).length < ONLY_MOVES) continue;
    const komi = ending.score.subtract(Rational.of(1, 2));
    const sgf = sgfOf(board, komi, "Black to play and win by half a point. Only one first move does.");
    return { size, seed, rows: board.rows, komi: `${komi}`, line, sgf };
  }
}
