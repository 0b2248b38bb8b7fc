// When the players disagree about the dead stones, KGS has them play on, and then counts all that is left as alive.
import type { Budget } from "../../base/budget.ts";
import { type Point, signOf } from "../board/board.ts";
import type { Thought } from "./player.ts";
import { middleMean, trial } from "./trial.ts";

const CANDIDATES = 24;
const ROUNDS = 24;
/** In points: moves that end this near each other are taken to be as good. */
const NOISE = 1;
/** In points: if every attack loses this much, the stones cannot be taken after all. */
const RUIN = 4;

/** A move towards capturing the opponent's dead stones, or undefined if none can be captured. */
export function cleanupMove({ verdict, play, isPlayable }: Thought, budget: Budget): Point | undefined {
  const { board, player } = play.situation;
  const sign = signOf(player);
  const dead = board
    .chains()
    .filter(({ stones: [stone] }) => board.at(stone) === -sign && verdict.dead.includes(stone));
  const liberties = dead
    .toSorted((a, b) => a.liberties.length - b.liberties.length)
    .flatMap((chain) => chain.liberties);
  const freedom = (point: Point): readonly Point[] => board.play(point, sign).board.chain(point).liberties;
  const attacks = [...new Set(liberties)].filter(isPlayable);
  const ataris = attacks.filter((point) => freedom(point).length === 1);
  // A liberty that can be filled only in atari may need a connection first. Otherwise it is a sacrifice inside an eye.
  const approaches = ataris.flatMap(freedom).filter(isPlayable);
  const plain = attacks.filter((point) => !ataris.includes(point));
  const moves = [...new Set([...plain, ...ataris, ...approaches])].slice(0, CANDIDATES);
  if (moves.length === 0) return undefined;
  // By area, a stone inside one's own ground costs nothing.
  const byArea = { ...play, situation: { ...play.situation, scoring: "area" as const } };
  const [passing, ...leads] = trial(byArea, [undefined, ...moves], { seed: 0, rounds: ROUNDS }, budget).map(
    (scores) => sign * middleMean(scores),
  );
  const best = Math.max(...leads);
  return best <= passing - RUIN ? undefined : moves.find((_, i) => leads[i] >= best - NOISE);
}
