// How much work each part of an analysis gets. Work is counted in ticks, of about two microseconds, so that results
// repeat exactly. Only the budget's time and memory can make two runs differ.
import type { Survey } from "../regions/survey.ts";

/** A `glance` is for a move in a game. `thorough` goes on for as long as the budget lasts. */
export type Care = "glance" | "usual" | "thorough";

/** The unit of the amounts below, and the longest that a search runs without a look at the others. */
export const FIRST_WORK = 200_000;
/** For best play in the sum of the regions. */
export const SUM_WORK = 500 * FIRST_WORK;

export interface Plan {
  /** For all the regions that a first try does not finish. */
  readonly total: number;
  /** That first try, which is all that a region gets if the plan is `brisk` and playouts see no play in it. */
  readonly first: number;
  readonly brisk: boolean;
  /** What a region's own frame has to itself before narrower ones are tried. */
  readonly patience: number;
  /** For a frame that may be too large ever to finish. */
  readonly longShot: number;
  /** For all the frames that a region grows into, and for a try at one that is a step wider. */
  readonly growing: number;
  readonly widening: number;
  /** For writing a frame as a short game. */
  readonly shortening: number;
  /** Whether ko threats are counted. */
  readonly threats: boolean;
}

/** A large board has dozens of places where only dame are left, which are not worth a long look. */
const FEW_REGIONS = 3;

/** `seconds` is the time that is left. With `widen`, wider frames may have all of it. */
export function planOf({ found, open, regions }: Survey, care: Care, widen: boolean, seconds: number): Plan {
  const isEndless = care === "thorough" || (care === "usual" && (!found || regions.length === 1));
  const share = care === "glance" ? 1 / 16 : open && !isEndless ? 1 / 4 : 1;
  const units = (count: number): number => count * share * FIRST_WORK;
  return {
    total: isEndless ? Infinity : units(16),
    first: found ? FIRST_WORK / 20 : FIRST_WORK,
    brisk: found && regions.length > FEW_REGIONS,
    patience: found ? 1 : FIRST_WORK * Math.min(5, seconds / 4),
    longShot: seconds === Infinity ? 5 * FIRST_WORK : Infinity,
    growing: care === "thorough" || widen ? Infinity : units(7),
    widening: widen ? Infinity : units(found ? 1 : 2),
    shortening: units(2),
    threats: care !== "glance" && !open,
  };
}
