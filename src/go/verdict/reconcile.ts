// Makes one answer of the verdict and the regions. The verdict has searched the whole board, but by playouts; the regions
// are solved, but apart, and the ground between them is only assumed. So the score is the verdict's, and the count takes
// in whatever the regions leave unexplained; the move and its name are the regions', wherever they bear that score out.
import { Rational } from "../../base/rational.ts";
import type { GoAnalysis } from "../analysis.ts";
import { type Colour, other, type Point, signOf } from "../board/board.ts";
import { dameValue, marginOverArea, RULE_BOOKS } from "../board/rules.ts";
import type { Ending } from "../regions/endgame.ts";
import { type GoTotal, heat, type RankedRegion, regionOf } from "../regions/ranking.ts";
import type { Reason } from "./reason.ts";
import type { GoVerdict } from "./verdict.ts";

type Interval = readonly [least: Rational, most: Rational];

/** What the verdict's score comes to under the regions' scoring, as a lead of the player to move. */
function leadOf({ position, scoring }: GoAnalysis, { score, rules, player }: GoVerdict): Interval {
  // The regions' total has no compensation for a handicap, and nor have New Zealand rules.
  const counted = marginOverArea(position, scoring === "area" ? "nz" : "japanese");
  const lead = score
    .subtract(marginOverArea(position, rules))
    .add(counted)
    .multiply(Rational.of(signOf(player)));
  // By area the player to move has a point more, if he also has the last move.
  if (RULE_BOOKS[rules].scoring === scoring) return [lead, lead];
  return scoring === "area" ? [lead, lead.add(Rational.ONE)] : [lead.subtract(Rational.ONE), lead];
}

/** The least that must be added to something in `from` to bring it into `to`. */
function gap(from: Interval, to: Interval): Rational {
  return Rational.max(to[0].subtract(from[1]), Rational.min(to[1].subtract(from[0]), Rational.ZERO));
}

/** The moves that a region's figures show for a player. */
export function movesIn({ values, estimate }: RankedRegion, player: Colour): Point[] {
  const openings = values.flatMap(({ lines }) =>
    lines.flatMap(({ first, moves }) => (first === player ? (moves[0].point ?? []) : [])),
  );
  return [...values.flatMap(({ best }) => best[player]), ...openings, ...[estimate?.best[player] ?? []].flat()];
}

function chosenMove(
  { regions, position, dame }: GoAnalysis,
  verdict: GoVerdict,
  outcome: Ending | undefined,
): Point | undefined {
  const { move, player, exact, reason, searched, katago } = verdict;
  // The regions know nothing of a ko ban, nor of the threats that it calls for.
  if (exact || searched || katago?.chose || position.ko !== undefined) return move;
  const isLegal = (point: Point): boolean => position.board.canPlay(point, signOf(player));
  const best = outcome?.best.filter(isLegal) ?? [];
  if (best.length > 0 && reason !== "answer" && reason !== "protect") {
    const shown = regions.flatMap((region) => movesIn(region, player)).find((point) => best.includes(point));
    return best.includes(move as Point) ? move : (shown ?? best[0]);
  }
  // A forcing move is not the move where the regions bear the score out with nothing to play for.
  const isIdle =
    outcome?.best.length === 0 && regions.length === 0 && RULE_BOOKS[verdict.rules].scoring === "territory";
  if (isIdle && (reason === "sente" || reason === "gote")) return dame.find(isLegal);
  // A dame is not the move while the table has a play.
  const region = regionOf(regions, move) ?? (reason === "dame" ? regions[0] : undefined);
  const shown = region?.exact ? movesIn(region, player).filter(isLegal) : [];
  return shown.length === 0 || shown.includes(move as Point) ? move : shown[0];
}

/** A play that the table has is called what the table calls it. */
function reasonIn(region: RankedRegion | undefined, move: Point | undefined, verdict: GoVerdict): Reason {
  const { player, reason } = verdict;
  if (move === undefined) return "finished";
  if (!region) return move === verdict.move ? reason : "dame";
  const { initiative = heat(region).sign > 0 ? "gote" : "settled" } = region.values[0] ?? {};
  const isThreat = reason === "ko threat" && !movesIn(region, player).includes(move);
  const isNamed = (isThreat || ["answer", "take the ko", "finish the ko"].includes(reason)) && move === verdict.move;
  if (isNamed || initiative === "settled" || (region.values.length === 0 && reason === "sente")) return reason;
  if (initiative === `${other(player)} sente`) return "reverse sente";
  return initiative === "gote" ? "gote" : "sente";
}

export function reconciled(
  analysis: GoAnalysis,
  verdict: GoVerdict,
): { verdict: GoVerdict; total: GoTotal | undefined } {
  const { total, regions } = analysis;
  if (!total?.wholeBoard || verdict.reason === "too early") return { verdict, total };
  const sign = Rational.of(signOf(verdict.player));
  const outcome = total.outcomes?.[verdict.player];
  // The player to move ends no worse than the count, and ahead of it by no more than the hottest play gains.
  const hottest = regions.map(heat).reduce(Rational.max, dameValue(analysis.scoring));
  const least = (outcome?.score ?? total.count).multiply(sign);
  const most = outcome ? least : least.add(hottest.sign > 0 ? Rational.max(hottest, Rational.ONE) : hottest);
  const missed = gap([least, most], leadOf(analysis, verdict));
  // Whole points, so that the fractions stay the regions' own.
  const elsewhere = Rational.of(missed.sign * Math.ceil(missed.abs().toNumber())).multiply(sign);
  const agrees = elsewhere.sign === 0;
  const move = chosenMove(analysis, verdict, agrees ? outcome : undefined);
  const moved = (count: Rational): Rational => count.add(elsewhere);
  return {
    verdict: { ...verdict, move, reason: reasonIn(regionOf(regions, move), move, verdict) },
    total: agrees
      ? total
      : {
          ...{ wholeBoard: true, elsewhere, count: moved(total.count) },
          ...{ countAtLeast: moved(total.countAtLeast), countAtMost: moved(total.countAtMost) },
        },
  };
}
