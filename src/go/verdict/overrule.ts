// Sets the searches of the regions against the playouts, which can agree with each other and still misread a fight.
import { Rational } from "../../base/rational.ts";
import { colourOf } from "../board/board.ts";
import type { Scoring } from "../board/rules.ts";
import type { Ownership } from "../ownership/playouts.ts";
import { chainsAt } from "../regions/frame.ts";
import type { GoRegion } from "../regions/region.ts";
import { Scale } from "../regions/value.ts";
import type { Doubt } from "./doubt.ts";
import type { GoVerdict } from "./verdict.ts";

/** In points. A smaller difference can come from who plays first, or from the frame. */
const MARGIN = 8;

/** By how much Black's count in a region must be raised, from what `ownership` expects, to agree with the search. */
function shortfall({ frame, values }: GoRegion, ownership: Ownership, scoring: Scoring): number {
  const area = Math.round(frame.cells.reduce((sum, point) => sum + ownership[point], 0));
  const expected = new Scale(frame, scoring).count(Rational.of(area)).toNumber();
  const counts = values.map(({ count }) => count);
  const [least, most] = [Math.min, Math.max].map((extreme) => extreme(...counts.map((count) => count.toNumber())));
  const gap = Math.max(least, Math.min(most, expected)) - expected;
  const heat = Math.max(0, ...values.map(({ miai }) => miai.toNumber()));
  // A hot region ends far from its count, and its frame leaves out too much for the search to be believed.
  return Math.abs(gap) > MARGIN && heat <= (scoring === "area" ? 2 : 1) ? Math.round(gap) : 0;
}

/** The verdict, with the score mended and the stones flagged wherever an exact region contradicts `ownership`. */
export function overruled(
  verdict: GoVerdict,
  regions: readonly GoRegion[],
  ownership: Ownership,
  scoring: Scoring,
): GoVerdict {
  // A score that the network has corrected no longer rests on `ownership`.
  if (verdict.exact || verdict.basis === "network" || verdict.reason === "too early") return verdict;
  let mended = verdict;
  for (const region of regions.filter(({ exact }) => exact)) {
    const gap = shortfall(region, ownership, scoring);
    if (gap === 0) continue;
    const { ground, cells } = region.frame;
    const sign = Math.sign(gap);
    const inside = chainsAt(ground.board, cells).filter(
      (chain) => chain.stones.length > 1 && cells.includes(chain.stones[0]),
    );
    const stones = inside.flatMap((chain) => chain.stones).filter((point) => sign * ownership[point] < 0.7);
    const doubts = [sign, -sign].flatMap((own): Doubt[] => {
      const group = stones.filter((point) => ground.board.at(point) === own);
      return group.length > 0 ? [{ colour: colourOf(own), stones: group, stake: Math.abs(gap), why: "search" }] : [];
    });
    const score = mended.score.add(Rational.of(gap));
    const outside = (points: readonly number[]): number[] => points.filter((point) => !cells.includes(point));
    mended = {
      ...mended,
      score,
      range: [Rational.min(score, mended.range[0]), Rational.max(score, mended.range[1])],
      dead: mended.dead.filter((point) => !stones.includes(point)),
      territory: { black: outside(mended.territory.black), white: outside(mended.territory.white) },
      doubtful: [
        ...doubts,
        ...mended.doubtful.filter((doubt) => !doubt.stones.some((point) => stones.includes(point))),
      ],
    };
  }
  return mended;
}
