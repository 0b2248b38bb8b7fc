// A play that is left on the board makes a mistake of every move until it is taken. Those moves are one finding.
import { Rational } from "../../base/rational.ts";
import type { Colour } from "../board/board.ts";
import type { Difference } from "./mistake.ts";
import type { ReviewedMove } from "./move.ts";

export interface Finding {
  /** The numbers of its first mistake and its last, and of them all. */
  readonly from: number;
  readonly to: number;
  readonly moves: readonly number[];
  /** For each player who has a part in it, the number of his worst move. The larger loss comes first. */
  readonly worst: readonly number[];
  /** The point that it is about. */
  readonly at: string;
}

export function lossOf({ loss }: ReviewedMove): Rational {
  return Rational.parse(loss ?? "0");
}

/** The place that a mistake leaves to be played for. A bad move at the very place leaves none: it has spent it. */
function leftBy({ reason, move, better, account = [] }: ReviewedMove): Difference | undefined {
  const gains = reason === "wrong point" ? [] : account.filter(({ at, swing }) => swing > 0 && at !== move);
  return gains.find(({ at, swing }) => at === better && 2 * swing >= gains[0].swing) ?? gains.at(0);
}

/** Whether two mistakes leave the same play, which nobody has touched between them. */
function areAlike(earlier: ReviewedMove, later: ReviewedMove, moves: readonly ReviewedMove[]): boolean {
  const [a, b] = [earlier, later].map(leftBy);
  if (!a || !b) return false;
  const shared = a.points.filter((point) => b.points.includes(point));
  const between = moves.filter(({ number }) => number > earlier.number && number < later.number);
  return (
    (a.at === b.at || 2 * shared.length >= Math.min(a.points.length, b.points.length)) &&
    !between.some(({ move }) => move === a.at || shared.includes(move))
  );
}

export function findingsIn(moves: readonly ReviewedMove[]): Finding[] {
  const groups: ReviewedMove[][] = [];
  for (const move of moves.filter(({ reason }) => reason)) {
    const group = groups.findLast((each) => each.some((earlier) => areAlike(earlier, move, moves)));
    if (group) group.push(move);
    else groups.push([move]);
  }
  return groups.map((group) => {
    const sorted = group.toSorted((a, b) => lossOf(b).compare(lossOf(a)));
    const isWorstOf = (player: Colour, move: ReviewedMove): boolean =>
      sorted.find((each) => each.player === player) === move;
    const numbers = group.map(({ number }) => number);
    return {
      from: numbers[0],
      to: numbers[numbers.length - 1],
      moves: numbers,
      worst: sorted.filter((move) => isWorstOf(move.player, move)).map(({ number }) => number),
      at: leftBy(sorted[0])?.at ?? (sorted[0].better as string),
    };
  });
}
