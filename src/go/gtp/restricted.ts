// Playouts know nothing of `avoid` and `allow`, so those that break them are thrown away. While that is most of them,
// the line is led on by its likeliest permitted move, and they start again from there.
import type { Budget } from "../../base/budget.ts";
import { other, type Point, signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import { type Playout, Playouts } from "../ownership/playouts.ts";
import { permits, type Restriction } from "./request.ts";
import type { Play } from "./trial.ts";

/** The playouts from each position after the first. */
const LATER_ROUNDS = 48;

function after(situation: Situation, move: Point | undefined): Situation {
  const { player, lastMove } = situation;
  const { board, ko } =
    move === undefined ? { ...situation, ko: undefined } : situation.board.play(move, signOf(player));
  return { ...situation, board, ko, player: other(player), lastMove: move, previousMove: lastMove };
}

export function playoutsOf({ situation, forecast }: Play, seed: number): Playouts {
  const playouts = new Playouts(situation, seed);
  playouts.rely(forecast.map, forecast.misread);
  return playouts;
}

/** The chance of each move, the likeliest first. Undefined is a pass. */
export function likeliestIn(playouts: Playouts): Map<Point | undefined, number> {
  return new Map([...playouts.chances()].sort((a, b) => b[1] - a[1]));
}

/** The scores of games that start with `first` and keep to the restrictions, and the moves of one of them. */
export function restrictedTrial(
  play: Play,
  first: Point | undefined,
  restrictions: readonly Restriction[],
  { seed, rounds }: { seed: number; rounds: number },
  budget: Budget,
): { line: (Point | undefined)[]; scores: number[] } {
  const line = [first];
  // Under territory scoring a playout takes off only the stones that it has played itself.
  let played = 0;
  for (let { situation } = play, count = rounds; ; count = LATER_ROUNDS) {
    budget.tick(200 * count);
    if (line.at(-1) !== undefined && situation.scoring === "territory") played += signOf(situation.player);
    situation = after(situation, line.at(-1));
    const { board, player, ko } = situation;
    const playouts = playoutsOf({ ...play, situation }, seed);
    // The first half is for learning.
    const games = Array.from({ length: count }, () => playouts.play()).slice(count >> 1);
    const keepsTo = ({ moves }: Playout): boolean =>
      [...moves, undefined].every((move, i) =>
        permits(restrictions, i % 2 ? other(player) : player, move, line.length + i),
      );
    const kept = games.filter(keepsTo);
    const scoresOf = (some: Playout[]): number[] => some.map(({ score }) => score - played);
    if (2 * kept.length >= games.length) return { line: [...line, ...kept[0].moves], scores: scoresOf(kept) };
    // Once both have passed, the playouts only count the board. A ko may go round for ever.
    const isOver = line.length > 1 && line.slice(-2).every((move) => move === undefined);
    if (isOver || line.length > 3 * board.points.length) return { line, scores: scoresOf(games) };
    const permitted = (move: Point | undefined): boolean =>
      permits(restrictions, player, move, line.length) &&
      (move === undefined || (move !== ko && board.canPlay(move, signOf(player))));
    line.push([...likeliestIn(playouts).keys(), undefined, ...board.points].find(permitted));
  }
}
