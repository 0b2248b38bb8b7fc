// Sets the network's search against the playouts. They count a quiet board better, and it reads a fight better.
import { Rational } from "../../base/rational.ts";
import type { Search } from "./large.ts";
import { reasonFor } from "./reason.ts";
import type { GoVerdict, Judgement } from "./verdict.ts";

/** In points: the playouts' move stands unless the search has it lose more than this. */
const MOVE_MARGIN = 1.5;
/** In points: their score is drawn this near to the search's, and no nearer. */
const SCORE_MARGIN = 3;

/** `margin` turns a playout's score into Black's final margin. */
export function heeded(
  verdict: GoVerdict,
  search: Search,
  margin: Rational,
  play: NonNullable<Judgement["play"]>,
): GoVerdict {
  const { move, loss } = search;
  const gap = margin.toNumber() + search.score - verdict.score.toNumber();
  const shift = Math.sign(gap) * Math.max(0, Math.round(Math.abs(gap) - SCORE_MARGIN));
  const score = verdict.score.add(Rational.of(shift));
  const range = [Rational.min(score, verdict.range[0]), Rational.max(score, verdict.range[1])] as const;
  // On an open board the playouts' move is no more than a guess.
  const overrules = loss > MOVE_MARGIN || verdict.reason === "too early";
  return {
    ...verdict,
    ...(overrules && { move, reason: reasonFor(move, play.situation, play.forecast), searched: true }),
    ...(shift !== 0 && { score, range, basis: "network" }),
  };
}
