// Ranks the regions that were searched, and adds them up.
import type { Budget } from "../../base/budget.ts";
import { spentLimit } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import type { Engine } from "../../short/engine.ts";
import type { Game } from "../../short/game.ts";
import type { GoAnalysis } from "../analysis.ts";
import type { Colour, GoBoard, Point } from "../board/board.ts";
import type { GoPosition } from "../board/position.ts";
import { dameValue, type Scoring } from "../board/rules.ts";
import type { Schedule } from "../effort/schedule.ts";
import type { LargePlay } from "../verdict/large.ts";
import { chilledOf, type Ending, outcomesOf } from "./endgame.ts";
import { fixedSign, type Ground } from "./frame.ts";
import type { GoRegion } from "./region.ts";
import type { NotShort } from "./short-game.ts";
import type { Survey } from "./survey.ts";

export interface RankedRegion extends GoRegion {
  /** `A` for the hottest, and so on; or the letter that a diagram gives it. */
  readonly label: string;
  /** The value chilled by one point of territory, with the region's count in it. */
  readonly chilled?: Game;
  /** @internal */
  readonly notShort?: NotShort;
}

/** The sum of the regions. If they were found and no ground is open, it is the whole board's, with komi and prisoners. */
export interface GoTotal {
  readonly wholeBoard: boolean;
  /** With the estimates of the regions that are not exact. It is the first environment's. */
  readonly count: Rational;
  /** Equal unless a region's frame is not solved. */
  readonly countAtLeast: Rational;
  readonly countAtMost: Rational;
  /** With best play, if every region is exact and free of kos, and the verdict agrees. */
  readonly outcomes?: Readonly<Record<Colour, Ending>>;
  /** What the verdict finds for Black that the regions do not account for. The counts have it in them. */
  readonly elsewhere?: Rational;
}

export interface Ranked {
  readonly analysis: GoAnalysis;
  /** Every region, those with nothing to play for too. */
  readonly searched: readonly GoRegion[];
}

function labelOf(rank: number): string {
  return (rank < 26 ? "" : labelOf(Math.floor(rank / 26) - 1)) + String.fromCharCode(65 + (rank % 26));
}

/** A region keeps the diagram's own letter, if it has one. The others take the first labels that are free. */
function labelled<T extends GoRegion>(regions: readonly T[], { letters }: GoPosition): (T & { label: string })[] {
  const written = [...(letters ?? [])].map(([point, letter]) => ({ point, label: letter.toUpperCase() }));
  const used = new Set<string>();
  let rank = 0;
  return regions.map((region) => {
    const own = written.filter(({ point, label }) => region.points.includes(point) && !used.has(label));
    let [label] = own.map((each) => each.label).sort();
    for (; label === undefined; rank++)
      if (written.every((each) => each.label !== labelOf(rank))) label = labelOf(rank);
    used.add(label);
    return { ...region, label };
  });
}

/** A region ranks by its best figure. */
export function heat({ values, estimate }: GoRegion): Rational {
  return (estimate ?? values[0]).miai;
}

/** The region that a move is in, or else spills into. */
export function regionOf(regions: readonly RankedRegion[], move: Point | undefined): RankedRegion | undefined {
  const holding = (part: (region: RankedRegion) => readonly Point[]): RankedRegion | undefined =>
    regions.find((region) => part(region).includes(move as Point));
  return holding(({ points }) => points) ?? holding(({ frame }) => frame.cells);
}

/** The score of everything outside the regions. */
function restOf(position: GoPosition, ground: Ground, regions: readonly GoRegion[], scoring: Scoring): Rational {
  const { board, prisoners, komi } = position;
  const counted = new Set(regions.flatMap((region) => region.frame.locale));
  const worth = (point: Point): number => fixedSign(ground, point) - (scoring === "area" ? 0 : board.at(point));
  const points = board.points.reduce((sum, point) => sum + (counted.has(point) ? 0 : worth(point)), 0);
  return Rational.of(points + (scoring === "area" ? 0 : prisoners.black - prisoners.white)).subtract(komi);
}

/** In an area of empty points alone, those that touch both colours. */
function dameIn(board: GoBoard, points: readonly Point[]): Point[] {
  const touches = (point: Point, sign: number): boolean => board.neighbours(point).some((p) => board.at(p) === sign);
  return points.every((p) => board.at(p) === 0) ? points.filter((p) => touches(p, 1) && touches(p, -1)) : [];
}

/** A region that no search has solved takes its size and its moves from a large play in it, if playouts saw less there. */
function withLargePlay(region: GoRegion, plays: readonly LargePlay[], tax: Rational): GoRegion {
  const { estimate, points } = region;
  const play = plays.find(({ moves }) => points.includes(moves.black) || points.includes(moves.white));
  const miai = play && Rational.of(play.swing, 2).add(tax);
  if (!play || !miai || !estimate || miai.compare(estimate.miai) <= 0) return region;
  return { ...region, estimate: { count: estimate.count, miai, best: play.moves } };
}

export function rankRegions(
  position: GoPosition,
  { ground, found, open, asked = [] }: Survey,
  schedule: Schedule,
  {
    scoring,
    engine,
    budget,
    large = [],
  }: { scoring: Scoring; engine: Engine; budget: Budget; large?: readonly LargePlay[] },
): Ranked {
  let { stopped } = schedule;
  const all = schedule.regions.map((search) => {
    const region = withLargePlay(search.result(stopped), large, dameValue(scoring));
    const fight = region.exact ? search.solved : undefined;
    const short = fight?.findings.short;
    return {
      ...region,
      chilled: fight && chilledOf(fight, engine),
      notShort: typeof short === "string" ? short : undefined,
    };
  });
  const tax = dameValue(scoring);
  const isIdle = ({ points, exact, values, oddities, unfinished, estimate }: GoRegion): boolean =>
    found &&
    !points.some((point) => asked.includes(point)) &&
    (exact || (!unfinished && estimate?.miai.compare(tax) !== 1)) &&
    oddities.length === 0 &&
    values.every(({ miai, count }) => miai.compare(tax) <= 0 && count.equals(values[0].count));
  const idle = all.filter(isIdle);
  const shown = all.filter((region) => !isIdle(region)).sort((a, b) => heat(b).compare(heat(a)));
  const wholeBoard = found && !open && ground.beyond.size === 0;
  // Short of a whole board, the total is that of the regions shown.
  const rest = wholeBoard
    ? restOf(position, ground, all, scoring)
    : idle.reduce((sum, { values }) => sum.subtract(values[0].count), Rational.ZERO);
  const several = ground.beyond.size > 0 && found ? shown.length !== 1 : found || all.length > 1;
  let outcomes: GoTotal["outcomes"];
  try {
    // A region with nothing to play for is a number, unless its dame are worth a point.
    const isNumber = (region: GoRegion): boolean =>
      isIdle(region) && (scoring === "territory" || region.values[0].miai.sign <= 0);
    const fights = schedule.regions.flatMap((search, i) => (isNumber(all[i]) ? [] : (search.solved ?? [])));
    const numbers = all.filter(isNumber).reduce((sum, { values }) => sum.add(values[0].count), rest);
    if (several && all.every((region) => region.exact || isNumber(region)))
      outcomes = outcomesOf(fights, numbers, engine, budget);
  } catch (error) {
    stopped = spentLimit(error);
  }
  const bound = ({ frame, values, unfinished }: GoRegion, end: "countAtLeast" | "countAtMost"): Rational =>
    unfinished && (unfinished.frame !== frame || values.length === 0) ? unfinished.bounds[end] : values[0].count;
  const sum = (countOf: (region: GoRegion) => Rational): Rational =>
    all.reduce((total, region) => total.add(countOf(region)), rest);
  const guess = ({ estimate, values }: GoRegion): Rational => (estimate ?? values[0]).count;
  const total = {
    ...{ wholeBoard, outcomes },
    count: sum(guess),
    countAtLeast: sum((region) => (region.unfinished ? bound(region, "countAtLeast") : guess(region))),
    countAtMost: sum((region) => (region.unfinished ? bound(region, "countAtMost") : guess(region))),
  };
  const searched = new Set(all.flatMap((region) => region.frame.cells));
  const analysis = {
    ...{ position, scoring, ground, open, stopped },
    regions: labelled(shown, position),
    dame: idle.flatMap(({ points }) => dameIn(ground.board, points)),
    dead: open ? [] : [...ground.dead].filter((point) => !searched.has(point)).sort((a, b) => a - b),
    total: several ? total : undefined,
  };
  return { analysis, searched: all };
}
