// Sets the network's search against the playouts. They count a quiet board better, and it reads a fight better.
import { Rational } from "../../base/rational.ts";
import type { Search } from "./large.ts";
import { reasonFor } from "./reason.ts";
import type { GoVerdict, Judgement } from "./verdict.ts";

/** With more moves than this left, the search is the better judge of a small difference too. */
const MANY_MOVES = 45;
/** In points: the playouts' move stands unless the search has it lose more than this. */
const MOVE_MARGIN = { late: 1, earlier: 0.5 };
/**
 * In points. The playouts' score is drawn to within `margin` of the search's, if that has less than this `doubt`, and if
 * it chose the move, or the two or the playouts' own tries are a `group` apart, or many moves are left.
 */
const SCORE = { margin: 1, doubt: 3.5, group: 12 };

/** `margin` turns a playout's score into Black's final margin. */
export function heeded(
  verdict: GoVerdict,
  search: Search,
  margin: Rational,
  play: NonNullable<Judgement["play"]>,
): GoVerdict {
  const { move, loss, doubt } = search;
  const gap = margin.toNumber() + search.score - verdict.score.toNumber();
  const isLong = play.forecast.best[0].moves.length > MANY_MOVES;
  // On an open board the playouts' move is no more than a guess.
  const overrules = loss > MOVE_MARGIN[isLong ? "earlier" : "late"] || verdict.reason === "too early";
  const spread = verdict.range[1].subtract(verdict.range[0]).toNumber();
  const counts = doubt < SCORE.doubt && (overrules || isLong || Math.max(Math.abs(gap), spread) > SCORE.group);
  const shift = counts ? Math.sign(gap) * Math.max(0, Math.round(Math.abs(gap) - SCORE.margin)) : 0;
  const score = verdict.score.add(Rational.of(shift));
  const range = [Rational.min(score, verdict.range[0]), Rational.max(score, verdict.range[1])] as const;
  return {
    ...verdict,
    ...(overrules && { move, reason: reasonFor(move, play.situation, play.forecast), searched: true }),
    ...(shift !== 0 && { score, range, basis: "network" }),
  };
}
