import type { Budget } from "../../src/base/budget.ts";
import type { Rational } from "../../src/base/rational.ts";
import { type Point, signOf } from "../../src/go/board/board.ts";
import { type GoPosition, playerIn } from "../../src/go/board/position.ts";
import { outlookOf } from "../../src/go/problems/attempt.ts";
import { type GoProblemMistake, mistakeOf, type Turn } from "../../src/go/problems/mistake.ts";
import { goProblem } from "../../src/go/problems/problem.ts";
import { CorridorSolver } from "../../src/go/problems/solver.ts";
import { SearchMemory } from "../../src/go/regions/memory.ts";
import { leadText } from "../../src/go/report/wording.ts";
import { judge } from "../../src/go/verdict/verdict.ts";
import { positionOf, type Question } from "../views/go/record.ts";

const memory = new SearchMemory();

/** As SGF. */
export function problem({ size, seed }: { size: number; seed: number }, budget: Budget): string {
  return goProblem({ size, seed, budget }).sgf;
}

export interface Standing {
  /** Undefined once only dame are left. */
  readonly move: Point | undefined;
  readonly blackWins: boolean;
  readonly score: string;
  readonly exact: boolean;
  /** Black's latest mistake, and the number of the move. */
  readonly slip?: { readonly number: number; readonly mistake: GoProblemMistake };
}

/** No problem's line is longer, and a record that was changed by hand may be of any length. */
const MOST_MOVES_BACK = 100;

function turnOf(position: GoPosition): Turn {
  return { ...position, player: playerIn(position) };
}

/** The search ends where stones were put down by hand, since the moves before that led to another board. */
function latestSlip(question: Question, position: GoPosition, solver: CorridorSolver): Standing["slip"] {
  for (let after = position; after.move > Math.max(0, position.move - MOST_MOVES_BACK); ) {
    const before = positionOf({ ...question, move: after.move - 1 });
    const turn = turnOf(before);
    const point = after.lastMove;
    const played = point === undefined ? { ...before, lost: [] } : before.board.play(point, signOf(turn.player));
    if (played.lost.length > 0 || `${played.board}` !== `${after.board}`) break;
    const mistake = turn.player === "black" ? mistakeOf(turn, point, solver) : undefined;
    if (mistake) return { number: after.move, mistake };
    after = before;
  }
  return undefined;
}

/** Best play from a position of a problem. */
export function standing(question: Question, budget: Budget): Standing {
  const position = positionOf(question);
  const solver = new CorridorSolver(budget);
  const slip = latestSlip(question, position, solver);
  const worded = (score: Rational): Omit<Standing, "move" | "exact"> => ({
    blackWins: score.sign > 0,
    score: leadText(score),
    slip,
  });
  const outlook = outlookOf(turnOf(position), solver, slip?.number === position.move ? slip.mistake : undefined);
  if (outlook) return { ...worded(outlook.score), move: outlook.move, exact: true };
  // An eye was filled, or the board was changed by hand.
  memory.trim();
  const judging = { rules: "japanese", declared: { alive: [], dead: [] }, memory, effort: 0.1 } as const;
  const { move, reason, score, exact } = judge(position, judging, budget).verdict;
  return { ...worded(score), move: reason === "dame" ? undefined : move, exact };
}
