import { Budget } from "../../base/budget.ts";
import { type GoBoard, type Point, signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import type { Ownership, Playout } from "../ownership/playouts.ts";
import { ownershipIn } from "../ownership/source.ts";
import { Reader } from "../reader/reader.ts";
import { chainsAt } from "../regions/frame.ts";
import type { Forecast } from "./forecast.ts";

/** Why a move is the one to play. */
export type Reason =
  | "too early"
  | "finished"
  | "answer"
  | "take the ko"
  | "finish the ko"
  | "ko threat"
  | "sente"
  | "reverse sente"
  | "gote"
  | "protect"
  | "dame";

/** Whether two moves are part of one exchange: they are close, or they touch the same chain with few liberties. */
function areLinked(board: GoBoard, a: Point, b: Point): boolean {
  if (Math.abs(board.x(a) - board.x(b)) + Math.abs(board.y(a) - board.y(b)) <= 2) return true;
  return [a, ...board.neighbours(a)].some((point) => {
    const liberties = board.at(point) === 0 ? [] : board.chain(point).liberties;
    return liberties.length <= 3 && liberties.includes(b);
  });
}

/** How many of the first moves are one exchange. If the number is even, the player who began it has kept the turn. */
function exchangeLength(board: GoBoard, moves: readonly Point[]): number {
  const end = moves.findIndex(
    (move, i) => i > 0 && !moves.slice(0, i).some((earlier) => areLinked(board, earlier, move)),
  );
  return end < 0 ? moves.length : end;
}

function share(playouts: readonly Playout[], holds: (playout: Playout) => boolean): number {
  return playouts.filter(holds).length / Math.max(1, playouts.length);
}

/** Whether the opponent could take a ko at `point`. */
export function isKoMouth(board: GoBoard, point: Point, sign: 1 | -1): boolean {
  return board.play(point, sign === 1 ? -1 : 1).ko !== undefined;
}

/** Whether a move lies between living chains, and wins no point but its own. */
function isDame(board: GoBoard, move: Point, ownership: Ownership): boolean {
  const around = board.neighbours(move);
  const living = (sign: number): boolean =>
    around.some((point) => board.at(point) === sign && sign * ownership[point] > 0.8);
  const isNeutral = (point: Point): boolean =>
    board.at(point) === 0
      ? [1, -1].every((sign) => board.neighbours(point).some((p) => board.at(p) === sign))
      : board.at(point) * ownership[point] > 0.8;
  return living(1) && living(-1) && around.every(isNeutral);
}

/** Whether a chain near the move could be captured without it, once the opponent has filled that chain's dame. */
function protects(board: GoBoard, move: Point, sign: 1 | -1): boolean {
  const reader = new Reader(new Budget());
  return chainsAt(board, board.neighbours(move)).some(({ sign: own, stones, liberties }) => {
    const dame = liberties.filter((p) => p !== move && board.neighbours(p).some((next) => board.at(next) === -sign));
    const filled = board.with(dame, -sign);
    const isLegal = chainsAt(filled, [...dame, ...stones]).every((chain) => chain.liberties.length > 0);
    return own === sign && isLegal && reader.capture(filled, stones[0], "attacker") !== undefined;
  });
}

/** Names the move by what the playouts did around it. */
export function reasonFor(move: Point | undefined, situation: Situation, forecast: Forecast): Reason {
  const { board, player, ko, lastMove } = situation;
  const { early, inTurn, outOfTurn, best } = forecast;
  if (early) return "too early";
  if (move === undefined) return "finished";
  const sign = signOf(player);
  const after = board.play(move, sign);
  if (after.ko !== undefined) return "take the ko";
  const lines = [...inTurn, ...best].filter(({ moves }) => moves[0] === move);
  const answered = share(lines, ({ moves }) => exchangeLength(after.board, moves) % 2 === 0) > 0.7;
  if (ko !== undefined && share(lines, ({ moves }) => moves[2] === ko) > 0.5) return "ko threat";
  if (isKoMouth(board, move, sign)) return "finish the ko";
  if (after.captured.length === 0 && isDame(board, move, ownershipIn(outOfTurn))) return "dame";
  if (lastMove !== undefined && board.at(lastMove) === -sign && areLinked(board, lastMove, move)) {
    // The last move was a threat if the opponent, given another, would play it here.
    const followed = share(outOfTurn, ({ moves }) => moves.length > 0 && areLinked(board, move, moves[0]));
    if (followed > 0.4) return "answer";
  }
  if (answered) return "sente";
  const isOwn = (point: Point): boolean => outOfTurn.every(({ owned }) => owned[point] === sign);
  const isInside = board.neighbours(move).every((point) => board.at(point) !== -sign) && isOwn(move);
  return [move, ...board.neighbours(move)].every(isOwn) || (isInside && protects(board, move, sign))
    ? "protect"
    : "gote";
}
