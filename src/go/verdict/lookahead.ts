// Runs the search of ownership/assembly/tree.ts until its score holds still.
import type { Budget } from "../../base/budget.ts";
import { signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import { Allowance } from "../ownership/allowance.ts";
import { type Ownership, type Playout, Playouts } from "../ownership/playouts.ts";

/** In moves of playouts; it takes some seconds. */
const WORK = 2_500_000;
/** On a larger board, or with more moves left, the search gets too little way into the game to improve on the playouts. */
const MOST_POINTS = 169;
const MOST_MOVES = 24;
/** In games: those that teach the playouts before the search, and its first round. Each round is half as long again. */
const WARM_UP = 400;
const FIRST_ROUND = 1000;
/** With room for fewer games than this, the playouts alone do better. */
const LEAST_GAMES = 4500;
/** It ends when its value has stayed this near one score for a round, and for one more with every two moves left. */
const STEADY = 0.2;
/** In points: the search starts again around its own score, once that is further than this from where it looked. */
const DRIFT = 2;
const SAMPLES = 15;

/**
 * Games along the best line, which all start alike and end at its score; undefined if the position is too long, or the
 * time too short. `usual` are playouts of the situation, and `guess` is their score.
 */
export function lookAhead(
  situation: Situation,
  map: Ownership,
  usual: readonly Playout[],
  guess: number,
  budget: Budget,
  effort: number,
): Playout[] | undefined {
  const { board, player } = situation;
  const left = usual.reduce((sum, { moves }) => sum + moves.length, 0) / usual.length;
  const allowance = new Allowance(budget, effort ** 2 * WORK * Math.min(1, (1 + left) / 8), 0.7);
  if (board.points.length > MOST_POINTS || left > MOST_MOVES || allowance.affords(LEAST_GAMES, left + 20) < LEAST_GAMES)
    return undefined;
  const playouts = new Playouts(situation, 0);
  playouts.rely(map);
  for (let i = 0; i < WARM_UP; i++) playouts.score();
  playouts.plant(guess);
  let best: Playout[] | undefined;
  for (let games = FIRST_ROUND, centre = guess, steady = 0, paid = 0; ; games *= 1.5) {
    for (let i = 0; i < games && (i % 64 > 0 || !allowance.spent); i++) {
      playouts.explore();
      if (i % 64 < 63) continue;
      allowance.spend(playouts.work - paid);
      paid = playouts.work;
    }
    const { worth } = playouts;
    const samples = Array.from({ length: SAMPLES }, () => playouts.bestPlay());
    const [nearest] = samples.toSorted((a, b) => Math.abs(a.score - worth) - Math.abs(b.score - worth));
    steady = Math.abs(nearest.score - worth) < STEADY && nearest.score === best?.[0].score ? steady + 1 : 0;
    best = samples.filter(({ score, moves }) => score === nearest.score && moves[0] === nearest.moves[0]);
    if (allowance.spent || steady > Math.min(4, left / 2)) break;
    if (Math.abs(worth - centre) <= DRIFT || allowance.affords(2 * games, left + 20) < 2 * games) continue;
    centre = Math.round(worth);
    playouts.plant(centre);
  }
  // The playouts had no stones on the board that are declared dead.
  const [move] = best[0].moves;
  return move === undefined || board.canPlay(move, signOf(player)) ? best : undefined;
}
