import { Budget } from "../base/budget.ts";
import { InputError } from "../base/errors.ts";
import { Rational } from "../base/rational.ts";
import { oneOf } from "../base/text.ts";
import { KOMASTERS, type Komaster } from "../ko/search/search.ts";
import type { Point } from "./board/board.ts";
import type { Declared, GoPosition } from "./board/position.ts";
import { compensationIn, GO_RULES, type GoRules, RULE_BOOKS, SCORINGS, type Scoring } from "./board/rules.ts";
import { BY_PLAYOUTS } from "./ownership/source.ts";
import { findRegions } from "./regions/find.ts";
import { frameOf, type Ground } from "./regions/frame.ts";
import { type GoTotal, type RankedRegion, searchRegions } from "./regions/ranking.ts";
import { MAX_SPILL, type RegionSettings } from "./regions/region.ts";
import { declaredChains, groundOf, surveyMarked } from "./regions/survey.ts";
import { pointsIn, readTree, valueTree } from "./regions/variations.ts";
import { markedFates } from "./verdict/agreed.ts";
import { overruled, refined } from "./verdict/overrule.ts";
import { type GoVerdict, judge } from "./verdict/verdict.ts";

/** Points are written as players write them, with rectangles: `"A19:C17, D19"`. */
export interface GoOptions {
  /** `territory` by default. */
  readonly scoring?: Scoring;
  /** For the verdict. By default the record's; else Chinese if the scoring is by area, and otherwise Japanese. */
  readonly rules?: GoRules;
  /** All three environments by default. */
  readonly komaster?: Komaster;
  /** One list of points for each region, or `auto` to find them. By default the marks are the region, if there are any. */
  readonly regions?: readonly string[] | "auto";
  /** Stones whose chains are never captured. */
  readonly alive?: string;
  /** Stones whose chains are not to be taken for walls. */
  readonly dead?: string;
  /** How many steps play may go past a region. By default 1, and more in a region that was found, if that changes its value. */
  readonly spill?: number;
  /** `variations` values the record's own tree in place of searching. */
  readonly moves?: "search" | "variations";
  /** Whether to search the regions that were found for as long as the budget lasts, and not just for some seconds. */
  readonly thorough?: boolean;
  readonly budget?: Budget;
}

export interface GoAnalysis {
  readonly position: GoPosition;
  readonly scoring: Scoring;
  /** Present if the whole board was valued. */
  readonly verdict?: GoVerdict;
  /** @internal */
  readonly declared?: Declared;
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

function settingsOf(options: GoOptions): RegionSettings {
  const { scoring = "territory", rules = "japanese", komaster, spill = 1, moves = "search" } = options;
  oneOf("rules", rules, GO_RULES);
  oneOf("scoring", scoring, SCORINGS);
  oneOf("komaster", komaster ?? "none", KOMASTERS);
  oneOf("moves", moves, ["search", "variations"]);
  if (!(Number.isInteger(spill) && spill >= 0 && spill <= MAX_SPILL)) {
    throw new InputError(`the spill must be from 0 to ${MAX_SPILL}, not ${spill}`);
  }
  return {
    scoring,
    spill,
    komasters: komaster ? [komaster] : ["none", "black", "white"],
  };
}

function givenRegions({ board, marks }: GoPosition, { regions = [] }: GoOptions): (readonly Point[])[] {
  if (regions === "auto") return [];
  if (regions.length === 0) return marks.length > 0 ? [marks] : [];
  const lists = regions.map((text) => board.pointList(text));
  if (lists.some((points) => points.length === 0)) throw new InputError("a region needs points, such as A19:E17");
  return lists;
}

/** The options overrule what an earlier analysis saved in the file, and both overrule its territory marks. */
function declaredIn(position: GoPosition, options: GoOptions): Declared {
  const { board } = position;
  const given = { alive: board.pointList(options.alive ?? ""), dead: board.pointList(options.dead ?? "") };
  const fates = new Map<Point, keyof Declared>();
  for (const declared of [markedFates(position), position.declared ?? { alive: [], dead: [] }, given]) {
    const chains = declaredChains(board, declared);
    for (const fate of ["alive", "dead"] as const) for (const point of chains[fate]) fates.set(point, fate);
  }
  const all = (fate: keyof Declared): Point[] => board.points.filter((point) => fates.get(point) === fate);
  return { alive: all("alive"), dead: all("dead") };
}

/** The verdict comes first, since it must be there whatever the time, and its playouts show where the regions are. */
function analyseBoard(
  position: GoPosition,
  declared: Declared,
  settings: RegionSettings,
  options: GoOptions & { budget: Budget },
): GoAnalysis {
  const { budget, thorough = false } = options;
  const { scoring } = settings;
  const ground = groundOf(position.board, declared);
  const rules = options.rules ?? position.rules ?? (scoring === "area" ? "chinese" : "japanese");
  const { verdict: first, ownership, outlook } = judge(position, { rules, declared, source: BY_PLAYOUTS }, budget);
  const widening = { ...settings, widens: options.spill === undefined };
  const { searched, ...analysis } = searchRegions(position, findRegions(ground, outlook), widening, {
    budget,
    thorough,
  });
  const verdict = overruled(first, searched, ownership, scoring);
  // The regions know nothing of a ko ban, and cannot give a score under another kind of scoring.
  const comparable = position.ko === undefined && RULE_BOOKS[rules].scoring === scoring;
  const offset = Rational.of(-compensationIn(position, rules));
  return {
    ...analysis,
    declared,
    verdict: comparable ? refined(verdict, analysis.regions, analysis.total, offset) : verdict,
  };
}

/**
 * Values the endgame on a board. If the budget's time or memory runs out, the regions that are not solved come back
 * with `exact: false` and proven bounds.
 */
export function analyseGo(position: GoPosition, options: GoOptions = {}): GoAnalysis {
  const { board } = position;
  const { budget = new Budget() } = options;
  const settings = settingsOf(options);
  const declared = declaredIn(position, options);
  const given = givenRegions(position, options);
  if (options.moves !== "variations" && given.length > 0) {
    const { searched, ...analysis } = searchRegions(position, surveyMarked(board, given, declared), settings, {
      budget,
      thorough: true,
    });
    return { ...analysis, declared };
  }
  if (options.moves !== "variations") {
    return analyseBoard(position, declared, settings, { ...options, budget });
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
