// Compares moves by playouts. Within a series all the moves share what is learnt, so a misread part of the board
// mostly cancels out.
import type { Budget } from "../../base/budget.ts";
import { other, type Point } from "../board/board.ts";
import { Playouts } from "../ownership/playouts.ts";
import type { Judgement } from "../verdict/verdict.ts";

export type Play = NonNullable<Judgement["play"]>;

/** The mean of the middle half, which one mishap does not move. */
export function middleMean(values: readonly number[]): number {
  const quarter = values.length >> 2;
  const middle = values.toSorted((a, b) => a - b).slice(quarter, values.length - quarter);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

/** For each move, the scores of the later half of one series, in the terms of a playout's score. Undefined is a pass. */
export function trial(
  { situation, forecast }: Play,
  moves: readonly (Point | undefined)[],
  { seed, rounds }: { seed: number; rounds: number },
  budget: Budget,
): number[][] {
  const playouts = new Playouts(situation, seed);
  playouts.rely(forecast.map, forecast.misread);
  const scores = moves.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    budget.tick(200 * moves.length);
    for (const [i, move] of moves.entries()) scores[i].push(playouts.score(other(situation.player), move));
  }
  return scores.map((own) => own.slice(rounds >> 1));
}
