// A player's moves in a problem, judged one by one.
import { Budget } from "../../base/budget.ts";
import { InputError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { quote } from "../../base/text.ts";
import { type Colour, colourLetter, colourName, GoBoard, moveName, other, type Point, signOf } from "../board/board.ts";
import { isHot, type Region, regionsOf } from "./corridors.ts";
import { type GoProblemMistake, mistakeOf, type Turn } from "./mistake.ts";
import { type GoProblem, nextMove } from "./problem.ts";
import { CorridorSolver } from "./solver.ts";

/** How a position ends with best play. */
export interface Outlook {
  /** Black's margin, with komi. */
  readonly score: Rational;
  /** Undefined once only dame are left. */
  readonly move: Point | undefined;
}

export interface GoProblemAttempt {
  /** Each move, with what is wrong with it if it loses anything. */
  readonly moves: readonly { readonly player: Colour; readonly move: string; readonly mistake?: GoProblemMistake }[];
  /** Black's margin with best play from there. It is absent after an `unsafe wall`. */
  readonly score?: string;
  /** A best next move, unless only dame are left. */
  readonly next?: string;
}

/** Undefined if the board is not one of corridors. If the last move was a `mistake`, the next is its refutation. */
export function outlookOf(turn: Turn, solver: CorridorSolver, mistake?: GoProblemMistake): Outlook | undefined {
  const { board, player, prisoners, komi } = turn;
  const regions = mistake?.reason === "unsafe wall" ? undefined : regionsOf(board);
  if (!regions) return undefined;
  const lead = solver.score(regions, signOf(player)) + prisoners.black - prisoners.white;
  const refutation = mistake?.wrong?.moves.at(1);
  const move = refutation ? board.point(refutation.move) : nextMove(regions, signOf(player), solver);
  return { score: Rational.of(lead).subtract(komi), move };
}

function startOf({ rows, komi }: GoProblem): Turn & { regions: Region[] } {
  const board = GoBoard.ofRows(rows);
  const regions = regionsOf(board);
  if (!regions) throw new InputError("this is not a board of corridors; pass a problem that goProblem made");
  const prisoners = { black: 0, white: 0 };
  return { board, player: "black", lastMove: undefined, komi: Rational.parse(komi), prisoners, regions };
}

/** Reads `E6` or `pass`, and also `B:E6!` as an answer prints it. */
function legalMove({ board, player }: Turn, text: string): Point | undefined {
  const [, letter, name] = /^(?:([BW]):)?(.*?)!?$/is.exec(text.trim()) as RegExpExecArray;
  if (letter && letter.toUpperCase() !== colourLetter(player)) {
    throw new InputError(`it is ${colourName(player)}'s turn; give the moves of both players, Black's first`);
  }
  if (name.toLowerCase() === "pass") return undefined;
  const point = board.point(name);
  if (board.at(point) !== 0) throw new InputError("the point is occupied");
  if (!board.canPlay(point, signOf(player))) throw new InputError("it is suicide");
  return point;
}

function after(turn: Turn, point: Point | undefined): Turn {
  const { player, prisoners } = turn;
  const { board, captured } = point === undefined ? { ...turn, captured: [] } : turn.board.play(point, signOf(player));
  const taken = { ...prisoners, [player]: prisoners[player] + captured.length };
  return { board, player: other(player), lastMove: point, komi: turn.komi, prisoners: taken };
}

/** Plays the moves of both players in turn, Black's first, and explains each that loses points. */
export function tryGoProblem(
  problem: GoProblem,
  moves: readonly string[],
  { budget = new Budget() }: { readonly budget?: Budget } = {},
): GoProblemAttempt {
  const solver = new CorridorSolver(budget);
  const judged: GoProblemAttempt["moves"][number][] = [];
  let turn: Turn = startOf(problem);
  for (const [i, text] of moves.entries()) {
    let point: Point | undefined;
    try {
      const last = judged.at(-1);
      if (last?.mistake?.reason === "unsafe wall") {
        throw new InputError(`${last.move} has left a wall unsafe, so no later move can be judged`);
      }
      point = legalMove(turn, text);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`move ${i + 1}, ${quote(text)}: ${error.message}`) : error;
    }
    judged.push({ player: turn.player, move: moveName(turn.board, point), mistake: mistakeOf(turn, point, solver) });
    turn = after(turn, point);
  }
  const outlook = outlookOf(turn, solver, judged.at(-1)?.mistake);
  const next = outlook?.move === undefined ? undefined : turn.board.name(outlook.move);
  return { moves: judged, score: outlook && `${outlook.score}`, next };
}

/** Why each first move at another corridor's mouth fails, the least loss first. */
export function temptingMoves(problem: GoProblem, budget: Budget): GoProblemMistake[] {
  const solver = new CorridorSolver(budget);
  const start = startOf(problem);
  return start.regions
    .filter(isHot)
    .flatMap(({ open }) => mistakeOf(start, open[0], solver) ?? [])
    .sort((a, b) => a.loss - b.loss);
}
