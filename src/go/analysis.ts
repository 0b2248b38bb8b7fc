import { Budget } from "../base/budget.ts";
import { InputError, LimitError } from "../base/errors.ts";
import { Rational } from "../base/rational.ts";
import { oneOf } from "../base/text.ts";
import type { Game } from "../engine/game.ts";
import { KOMASTERS, type Komaster } from "../ko/search/search.ts";
import type { Colour, GoBoard, Point } from "./board/board.ts";
import type { GoPosition } from "./board/position.ts";
import { SCORINGS, type Scoring } from "./board/rules.ts";
import { Endgame, type NotShort, type Outcome } from "./regions/endgame.ts";
import { fixedSign, frameOf, type Ground } from "./regions/frame.ts";
import { FIRST_WORK, type GoRegion, RegionSearch, type RegionSettings } from "./regions/region.ts";
import { type Survey, surveyBoard, surveyMarked } from "./regions/survey.ts";
import { pointsIn, readTree, valueTree } from "./regions/variations.ts";

export const MAX_SPILL = 4;
/** A lone region is chilled only up to this size, since no sum is waiting for it. */
const CHILLED_CELLS = 10;

/** Points are written as players write them, with rectangles: `"A19:C17, D19"`. */
export interface GoOptions {
  /** `territory` by default. */
  readonly scoring?: Scoring;
  /** All three environments by default. */
  readonly komaster?: Komaster;
  /** One list of points for each region, or `auto` to find them. By default the marks are the region, if there are any. */
  readonly regions?: readonly string[] | "auto";
  /** Stones whose chains are never captured. */
  readonly alive?: string;
  /** Stones whose chains are not to be taken for walls. */
  readonly dead?: string;
  /** How many steps play may go past a region; 1 by default. */
  readonly spill?: number;
  /** `variations` values the record's own tree in place of searching. */
  readonly moves?: "search" | "variations";
  readonly budget?: Budget;
}

export interface RankedRegion extends GoRegion {
  /** `A` for the hottest, and so on. */
  readonly label: string;
  /** The value chilled by one point of territory, with the region's count in it. */
  readonly chilled?: Game;
  /** @internal */
  readonly notShort?: NotShort;
}

/** The sum of the regions. If they were found and no ground is open, it is the whole board's, with komi and prisoners. */
export interface GoTotal {
  readonly wholeBoard: boolean;
  /** Equal unless a region is not exact. They are the first environment's. */
  readonly countAtLeast: Rational;
  readonly countAtMost: Rational;
  /** With best play, if every region is exact and free of kos. */
  readonly outcomes?: Readonly<Record<Colour, Outcome>>;
}

export interface GoAnalysis {
  readonly position: GoPosition;
  readonly scoring: Scoring;
  /** @internal */
  readonly ground: Ground;
  /** Hottest first. Found regions with nothing to play for are left out. */
  readonly regions: readonly RankedRegion[];
  /** The points of the found regions that are only dame. */
  readonly dame: readonly Point[];
  /** Stones that count as captured without a search. */
  readonly dead: readonly Point[];
  /** Whether regions were looked for, and part of the board was too open to be one. */
  readonly open: boolean;
  /** Absent for a single given region. */
  readonly total?: GoTotal;
  /** The limit that cut the work short, if one did. */
  readonly stopped?: "time" | "memory";
}

function settingsOf({ scoring = "territory", komaster, spill = 1, moves = "search" }: GoOptions): RegionSettings {
  oneOf("scoring", scoring, SCORINGS);
  oneOf("komaster", komaster ?? "none", KOMASTERS);
  oneOf("moves", moves, ["search", "variations"]);
  if (!(Number.isInteger(spill) && spill >= 0 && spill <= MAX_SPILL)) {
    throw new InputError(`the spill must be from 0 to ${MAX_SPILL}, not ${spill}`);
  }
  return { scoring, spill, komasters: komaster ? [komaster] : ["none", "black", "white"] };
}

function givenRegions({ board, marks }: GoPosition, { regions = [] }: GoOptions): (readonly Point[])[] {
  if (regions === "auto") return [];
  if (regions.length === 0) return marks.length > 0 ? [marks] : [];
  const lists = regions.map((text) => board.pointList(text));
  if (lists.some((points) => points.length === 0)) throw new InputError("a region needs points, such as A19:E17");
  return lists;
}

function labelOf(rank: number): string {
  return (rank < 26 ? "" : labelOf(Math.floor(rank / 26) - 1)) + String.fromCharCode(65 + (rank % 26));
}

/** Unsolved regions rank by what is proved of them. */
function heat({ values, unfinished }: GoRegion): Rational {
  return values[0]?.miai ?? unfinished?.bounds.miaiAtLeast ?? Rational.ZERO;
}

/** The score of everything outside the regions. */
function restOf(position: GoPosition, ground: Ground, regions: readonly GoRegion[], scoring: Scoring): Rational {
  const { board, prisoners, komi } = position;
  const counted = new Set(regions.flatMap((region) => region.frame.locale));
  const worth = (point: Point): number => fixedSign(ground, point) - (scoring === "area" ? 0 : board.at(point));
  const points = board.points.reduce((sum, point) => sum + (counted.has(point) ? 0 : worth(point)), 0);
  return Rational.of(points + (scoring === "area" ? 0 : prisoners.black - prisoners.white)).subtract(komi);
}

function searchRegions(
  position: GoPosition,
  { ground, regions: lists, found, open }: Survey,
  settings: RegionSettings,
  budget: Budget,
): GoAnalysis {
  const { scoring } = settings;
  const searches = lists.map((points) => new RegionSearch(ground, points, settings, budget));
  const endgame = new Endgame(scoring, budget);
  const wholeBoard = found && !open;
  const several = found || lists.length > 1;
  const tax = scoring === "area" ? Rational.ONE : Rational.ZERO;
  const isIdle = ({ exact, values, oddities, wider }: GoRegion): boolean =>
    found &&
    exact &&
    oddities.length === 0 &&
    wider?.outcome !== "differs" &&
    values.every(({ miai, count }) => miai.compare(tax) <= 0 && count.equals(values[0].count));
  // On an open board the total is that of the regions shown.
  const rest = (): Rational =>
    wholeBoard
      ? restOf(position, ground, results(), scoring)
      : results()
          .filter(isIdle)
          .reduce((sum, { values }) => sum.subtract(values[0].count), Rational.ZERO);
  let stopped: GoAnalysis["stopped"];
  const results = (): GoRegion[] => searches.map((search) => search.result(stopped));
  let outcomes: GoTotal["outcomes"];
  try {
    // Easy regions are finished, lines and all, before a hard one can use up the time.
    for (let waiting = searches, ticks = FIRST_WORK; waiting.length > 0; ticks *= 2) {
      const done = waiting.filter((search) => search.advance(ticks));
      waiting = waiting.filter((search) => !done.includes(search));
      for (const search of done) search.explain();
      for (const search of done) search.widen();
      for (const { solved } of done) {
        if (solved && (several || solved.frame.cells.length <= CHILLED_CELLS))
          endgame.add(solved, (several ? 10 : 2) * FIRST_WORK);
      }
    }
    if (several && searches.every((search) => search.solved)) outcomes = endgame.outcomes(rest());
  } catch (error) {
    if (!(error instanceof LimitError) || (error.limit !== "time" && error.limit !== "memory")) throw error;
    stopped = error.limit;
  }

  const all = results().map((region, i) => {
    const fight = searches[i].solved;
    return { ...region, chilled: fight && endgame.chilled.get(fight), notShort: fight && endgame.notShort.get(fight) };
  });
  const shown = all.filter((region) => !isIdle(region)).sort((a, b) => heat(b).compare(heat(a)));
  const dame = all.filter(isIdle).flatMap(({ points }) => dameIn(ground.board, points));
  const countOf = ({ frame, values, unfinished }: GoRegion, end: "countAtLeast" | "countAtMost"): Rational =>
    unfinished && (unfinished.frame !== frame || values.length === 0) ? unfinished.bounds[end] : values[0].count;
  const sum = (end: "countAtLeast" | "countAtMost"): Rational =>
    all.reduce((total, region) => total.add(countOf(region, end)), rest());
  const total = { wholeBoard, countAtLeast: sum("countAtLeast"), countAtMost: sum("countAtMost"), outcomes };
  const regions = shown.map((region, rank) => ({ ...region, label: labelOf(rank) }));
  const searched = new Set(all.flatMap((region) => region.frame.cells));
  const dead = [...ground.dead].filter((point) => !searched.has(point)).sort((a, b) => a - b);
  return {
    position,
    scoring,
    ground,
    regions,
    dame,
    dead: open ? [] : dead,
    open,
    total: several ? total : undefined,
    stopped,
  };
}

/** In an area of empty points alone, those that touch both colours. */
function dameIn(board: GoBoard, points: readonly Point[]): Point[] {
  const touches = (point: Point, sign: number): boolean => board.neighbours(point).some((p) => board.at(p) === sign);
  return points.every((p) => board.at(p) === 0) ? points.filter((p) => touches(p, 1) && touches(p, -1)) : [];
}

/**
 * Values the endgame on a board. If the budget's time or memory runs out, the regions that are not solved come back
 * with `exact: false` and proven bounds.
 */
export function analyseGo(position: GoPosition, options: GoOptions = {}): GoAnalysis {
  const { board } = position;
  const { budget = new Budget() } = options;
  const settings = settingsOf(options);
  const declared = { alive: board.pointList(options.alive ?? ""), dead: board.pointList(options.dead ?? "") };
  const given = givenRegions(position, options);
  if (options.moves !== "variations") {
    const survey = given.length > 0 ? surveyMarked(board, given, declared) : surveyBoard(board, declared);
    return searchRegions(position, survey, settings, budget);
  }
  if (given.length > 1) throw new InputError("variations are valued in one region, but several were given");
  const stops = readTree(board, position.node);
  const points = [...new Set([...(given[0] ?? []), ...pointsIn(stops)])].sort((a, b) => a - b);
  const { ground } = surveyMarked(board, [points], declared);
  const drawn = frameOf(ground, points, settings.spill);
  // Stones that a variation captures are in play, whatever liberties they have now.
  const captured = board.chains().filter(({ stones }) => stops.some((stop) => stop.board.at(stones[0]) === 0));
  const cells = [...new Set([...drawn.cells, ...captured.flatMap((chain) => chain.stones)])].sort((a, b) => a - b);
  const region = { ...valueTree(stops, points, { ...drawn, cells }, settings, budget), label: "A" };
  return { position, scoring: settings.scoring, ground, regions: [region], dame: [], dead: [], open: false };
}
