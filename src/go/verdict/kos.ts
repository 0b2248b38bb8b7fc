// The kos of a whole board, and who has the threats to win them.
import type { Budget } from "../../base/budget.ts";
import type { Rational } from "../../base/rational.ts";
import { COLOURS, type Colour, other, type Point, signOf } from "../board/board.ts";
import { unlessSpent } from "../effort/effort.ts";
import type { Reader } from "../reader/reader.ts";
import type { Ground } from "../regions/frame.ts";
import type { RankedRegion } from "../regions/ranking.ts";
import { type GoThreat, threatsOn } from "./threats.ts";
import type { GoVerdict } from "./verdict.ts";

export interface GoKo {
  /** The label of its region. */
  readonly region: string;
  /** Where it can be taken. Undefined for a ko that has yet to be started. */
  readonly point: Point | undefined;
  /** The player who would take it first. */
  readonly taker: Colour;
  /** The region's miai value under territory scoring. A smaller threat can be ignored. */
  readonly miai: Rational;
  /** Each player's threats outside the region, the largest first. */
  readonly threats: Readonly<Record<Colour, readonly GoThreat[]>>;
  /** Who has the last threat that is large enough. It is an estimate. */
  readonly winner: Colour;
}

/** The kos that stand in a region with something to play for, and those that a region's count hangs on. */
export function kosOf(
  { board, proved, alive, owners, beyond }: Ground,
  { player, dead }: GoVerdict,
  { regions, banned, tax }: { regions: readonly RankedRegion[]; banned: Point | undefined; tax: Rational },
  budget: Budget,
  reader: Reader,
): GoKo[] | undefined {
  const kos = regions.flatMap((region) => {
    const { frame, values, estimate, neutral } = region;
    const miai = (neutral ?? estimate ?? values[0]).miai.subtract(tax);
    const takes = (colour: Colour): Point | undefined =>
      frame.cells.find((point) => board.at(point) === 0 && board.play(point, signOf(colour)).ko !== undefined);
    const next = [player, other(player)].find((colour) => takes(colour) !== undefined);
    const point = next && takes(next);
    const hyperactive = values.some(({ count }) => !count.equals(values[0].count));
    if (miai.sign <= 0 || (!next && !hyperactive)) return [];
    // A player who may not retake has just had the ko taken from him.
    const taker = point !== undefined && point === banned ? other(player) : (next ?? player);
    return [{ region, point, taker, miai }];
  });
  if (kos.length === 0) return [];
  const ground = { board, proved, alive, owners, beyond, dead: new Set(dead), taken: new Set<Point>() };
  return unlessSpent(() => {
    const places = ([0, 1] as const).map((side) => threatsOn(ground, side, budget, reader));
    return kos.map(({ region, point, taker, miai }) => {
      const isApart = (threat: GoThreat): boolean => !region.frame.cells.includes(threat.point);
      const [black, white] = places.map((own) =>
        own
          .flatMap((place) => (isApart(place.threats[0]) ? place.threats.filter(isApart) : []))
          .sort((a, b) => b.size.compare(a.size)),
      );
      const large = [black, white].map((own) => own.filter(({ size }) => size.compare(miai) >= 0).length);
      const winner = large[0] === large[1] ? taker : COLOURS[large[0] > large[1] ? 0 : 1];
      return { region: region.label, point, taker, miai, threats: { black, white }, winner };
    });
  });
}
