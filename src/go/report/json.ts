import type { Komaster } from "../../ko/search/search.ts";
import type { Activity, Initiative } from "../../ko/value.ts";
import type { Trajectory } from "../../short/thermography/trajectory.ts";
import type { GoAnalysis } from "../analysis.ts";
import { type Colour, type GoBoard, moveName, type Point } from "../board/board.ts";
import type { GoPosition } from "../board/position.ts";
import type { Scoring } from "../board/rules.ts";
import { assumedAlive } from "../regions/frame.ts";
import type { Oddity } from "../regions/oddities.ts";
import type { RankedRegion } from "../regions/ranking.ts";
import type { Obstacle, Wider } from "../regions/region.ts";
import type { GoValue } from "../regions/value.ts";
import type { Doubt } from "../verdict/doubt.ts";
import type { GoKo } from "../verdict/kos.ts";
import type { GoVerdict } from "../verdict/verdict.ts";
import { koText, verdictText } from "./verdict.ts";
import { roleIn } from "./view.ts";
import {
  activityIn,
  assumptionsOf,
  caveatsOf,
  chilledText,
  frameText,
  isUnsteady,
  lineTitle,
  totalText,
  valueText,
} from "./wording.ts";

// Exact numbers are strings such as "-34/9", and points are names such as "D4".

export interface GoPositionJson {
  readonly width: number;
  readonly height: number;
  /** From the top, of `X`, `O` and `.`. */
  readonly rows: readonly string[];
  readonly marks: readonly string[];
  readonly move: number;
  readonly moves: number;
  readonly games: number;
  readonly toPlay: Colour | null;
  readonly lastMove: string | null;
  readonly komi: string;
  /** Black's margin, if the record says that the game was counted. */
  readonly result?: string;
  readonly prisoners: Readonly<Record<Colour, number>>;
  readonly comment: string;
  /** What was odd in the file, and how it was taken. */
  readonly warnings: readonly string[];
}

export interface GoLineJson {
  readonly first: Colour;
  readonly kind: "main" | "finish";
  readonly title: string;
  /** A null point is a play elsewhere. */
  readonly moves: readonly { colour: Colour; point: string | null; retake: boolean; captured: readonly string[] }[];
  readonly count: string;
  readonly repeats: boolean;
}

type WallJson = readonly { readonly t: string; readonly x: string; readonly slope: string }[];

export interface GoValueJson {
  readonly komaster: Komaster;
  readonly count: string;
  readonly miai: string;
  readonly swing: string | null;
  readonly tally: number;
  readonly initiative: Initiative;
  readonly best: Readonly<Record<Colour, readonly string[]>>;
  readonly lines: readonly GoLineJson[];
  readonly leftWall: WallJson;
  readonly rightWall: WallJson;
  readonly summary: string;
}

export interface GoFrameJson {
  readonly spill: number;
  /** Present if play was kept to within so many steps of both colours. */
  readonly reach?: number;
  /** The points that can change, and those of them that lie outside the region. */
  readonly cells: readonly string[];
  readonly spilt: readonly string[];
  /** Those that were added because the reader found the frame wrong without them. */
  readonly grown: readonly string[];
  /** The assumptions that have not held. If there are any, the region is not exact. */
  readonly doubts: readonly string[];
  readonly assumedAlive: readonly string[];
  /** The empty points next to the cells that act as safe stones. */
  readonly outside: Readonly<Record<Colour, readonly string[]>>;
  readonly wider?: { readonly outcome: Wider["outcome"]; readonly count?: string; readonly miai?: string };
  /** Present if the frame was widened because that changed the answer. */
  readonly narrower?: { readonly count: string; readonly miai: string };
  /** Whether the last widening that was finished changed the answer. */
  readonly unsteady: boolean;
  readonly summary: string;
}

/** The fields of a value are those of the first environment, and are absent if no frame was finished. */
export interface GoRegionJson extends Partial<GoValueJson> {
  readonly label: string;
  readonly exact: boolean;
  readonly points: readonly string[];
  readonly frame: GoFrameJson;
  /** Present if more than one environment was solved. */
  readonly environments?: readonly GoValueJson[];
  readonly activity?: Activity;
  /** With equal threats for both players, where the komaster matters. */
  readonly neutralThreats?: Pick<GoValueJson, "count" | "miai" | "leftWall" | "rightWall"> & { approximate: true };
  readonly chilled?: string;
  readonly oddities: readonly Oddity[];
  readonly caveats: readonly string[];
  /** Present if the region's frame is not solved. */
  readonly bounds?: {
    readonly spill: number;
    readonly obstacle: Obstacle;
    readonly countAtLeast: string;
    readonly countAtMost: string;
    readonly miaiAtLeast: string;
  };
  /** Present if the region is not exact. A null move is none. */
  readonly estimate?: {
    readonly count: string;
    readonly miai: string;
    readonly best: Readonly<Record<Colour, string | null>>;
    readonly movesBy?: "katago";
  };
  readonly leaves?: readonly { readonly moves: string; readonly score: string; readonly scoredBy: string }[];
}

export interface GoVerdictJson extends Pick<GoVerdict, "player" | "reason" | "rules" | "exact" | "basis"> {
  /** A point, or `pass`. */
  readonly move: string;
  readonly score: string;
  readonly range: readonly string[];
  readonly dead: readonly string[];
  readonly territory: Readonly<Record<Colour, readonly string[]>>;
  readonly doubtful: readonly {
    colour: Colour;
    stones: readonly string[];
    stake: number;
    why: Doubt["why"];
    lives?: number;
  }[];
  readonly large: readonly { black: string; white: string; swing: number; stones: readonly string[] }[];
  /** If both players have passed: the count with no more play, where it differs from the score. */
  readonly standing?: { readonly score: string; readonly dead: readonly string[] };
  readonly katago?: { readonly move: string; readonly score: string; readonly chose: boolean };
  readonly summary: readonly string[];
}

export interface GoKoJson extends Pick<GoKo, "region" | "taker" | "winner"> {
  readonly point: string | null;
  readonly miai: string;
  readonly threats: Readonly<Record<Colour, readonly { readonly point: string; readonly size: string }[]>>;
  readonly summary: string;
}

export interface GoJson {
  /** Present if the whole board was valued. */
  readonly verdict?: GoVerdictJson;
  readonly kos?: readonly GoKoJson[];
  readonly scoring: Scoring;
  readonly position: GoPositionJson;
  readonly regions: readonly GoRegionJson[];
  /** Whether regions were looked for, and part of the board was too open to be one. */
  readonly open: boolean;
  readonly dame: readonly string[];
  readonly assumedDead: readonly string[];
  readonly total?: {
    readonly wholeBoard: boolean;
    /** The first environment's. Absent unless the two bounds agree; `estimate` is then given. */
    readonly count?: string;
    readonly estimate?: string;
    /** What the verdict finds for Black that the regions do not account for. The counts have it in them. */
    readonly elsewhere?: string;
    readonly countAtLeast: string;
    readonly countAtMost: string;
    readonly blackFirst?: { readonly score: string; readonly best: readonly string[] };
    readonly whiteFirst?: { readonly score: string; readonly best: readonly string[] };
    readonly summary: readonly string[];
  };
}

function names(board: GoBoard, points: readonly Point[]): string[] {
  return points.map((point) => board.name(point));
}

function goPositionJson(position: GoPosition): GoPositionJson {
  const { board, move, moves, games, lastMove, prisoners, comment } = position;
  return {
    width: board.width,
    height: board.height,
    rows: board.rows,
    marks: names(board, position.marks),
    move,
    moves,
    games,
    toPlay: position.toPlay ?? null,
    lastMove: lastMove === undefined ? null : board.name(lastMove),
    komi: `${position.komi}`,
    result: position.result && `${position.result}`,
    prisoners,
    comment,
    warnings: position.warnings ?? [],
  };
}

function wallJson({ pieces }: Trajectory): WallJson {
  return pieces.map(({ t, x, slope }) => ({ t: `${t}`, x: `${x}`, slope: `${slope}` }));
}

function valueJson(board: GoBoard, value: GoValue): GoValueJson {
  const { komaster, count, miai, swing, tally, initiative, best, thermograph } = value;
  const lines = value.lines.map((line) => ({
    ...line,
    title: lineTitle(line),
    moves: line.moves.map(({ colour, point, retake, captured }) => ({
      colour,
      point: point === undefined ? null : board.name(point),
      retake,
      captured: names(board, captured),
    })),
    count: `${line.count}`,
  }));
  return {
    count: `${count}`,
    miai: `${miai}`,
    swing: swing ? `${swing}` : null,
    tally,
    initiative,
    komaster,
    best: { black: names(board, best.black), white: names(board, best.white) },
    lines,
    leftWall: wallJson(thermograph.leftWall),
    rightWall: wallJson(thermograph.rightWall),
    summary: valueText(board, value),
  };
}

function frameJson(board: GoBoard, region: RankedRegion): GoFrameJson {
  const { frame, wider, narrower } = region;
  const role = roleIn(frame);
  const withRole = (wanted: string): string[] =>
    names(
      board,
      board.points.filter((point) => role(point) === wanted),
    );
  const stones = assumedAlive(frame).flatMap((chain) => chain.stones.filter((point) => board.at(point) !== 0));
  return {
    spill: frame.spill,
    reach: frame.reach,
    cells: names(board, frame.cells),
    spilt: withRole("spill"),
    grown: names(board, frame.grown ?? []),
    doubts: assumptionsOf(board, region),
    assumedAlive: names(
      board,
      stones.sort((a, b) => a - b),
    ),
    outside: { black: withRole("black"), white: withRole("white") },
    wider: wider?.outcome === "differs" ? { ...wider, count: `${wider.count}`, miai: `${wider.miai}` } : wider,
    narrower: narrower && { count: `${narrower.count}`, miai: `${narrower.miai}` },
    unsteady: isUnsteady(region),
    summary: frameText(frame),
  };
}

function regionJson(analysis: GoAnalysis, region: RankedRegion): GoRegionJson {
  const { board } = analysis.position;
  const { label, exact, oddities, unfinished, estimate, neutral } = region;
  const nameOf = (point: Point | undefined): string | null => (point === undefined ? null : board.name(point));
  const values = region.values.map((value) => valueJson(board, value));
  return {
    label,
    exact,
    ...values[0],
    points: names(board, region.points),
    frame: frameJson(board, region),
    environments: values.length > 1 ? values : undefined,
    activity: activityIn(region),
    neutralThreats: neutral && {
      approximate: true,
      count: `${neutral.count}`,
      miai: `${neutral.miai}`,
      leftWall: wallJson(neutral.thermograph.leftWall),
      rightWall: wallJson(neutral.thermograph.rightWall),
    },
    chilled: chilledText(region, 100_000),
    oddities,
    caveats: caveatsOf(analysis, region),
    bounds: unfinished && {
      spill: unfinished.frame.spill,
      obstacle: unfinished.obstacle,
      countAtLeast: `${unfinished.bounds.countAtLeast}`,
      countAtMost: `${unfinished.bounds.countAtMost}`,
      miaiAtLeast: `${unfinished.bounds.miaiAtLeast}`,
    },
    estimate: estimate && {
      count: `${estimate.count}`,
      miai: `${estimate.miai}`,
      best: { black: nameOf(estimate.best.black), white: nameOf(estimate.best.white) },
      movesBy: estimate.movesBy,
    },
    leaves: region.leaves?.map((leaf) => ({ ...leaf, score: `${leaf.score}` })),
  };
}

function verdictJson(analysis: GoAnalysis, verdict: GoVerdict): GoVerdictJson {
  const { board } = analysis.position;
  const { player, move, reason, score, rules, exact, basis, range, dead, territory, doubtful, standing, katago } =
    verdict;
  return {
    player,
    move: moveName(board, move),
    score: `${score}`,
    ...{ rules, exact, reason, basis },
    range: range.map(String),
    dead: names(board, dead),
    territory: { black: names(board, territory.black), white: names(board, territory.white) },
    doubtful: doubtful.map((doubt) => ({ ...doubt, stones: names(board, doubt.stones) })),
    large: verdict.large.map(({ moves, swing, stones }) => ({
      black: board.name(moves.black),
      white: board.name(moves.white),
      swing,
      stones: names(board, stones),
    })),
    standing: standing && { score: `${standing.score}`, dead: names(board, standing.dead) },
    katago: katago && { ...katago, move: moveName(board, katago.move), score: `${katago.score}` },
    summary: verdictText(analysis),
  };
}

function kosJson(analysis: GoAnalysis): GoKoJson[] | undefined {
  const { board } = analysis.position;
  const summaries = koText(analysis);
  return analysis.kos?.map((ko, i) => {
    const [black, white] = [ko.threats.black, ko.threats.white].map((threats) =>
      threats.map(({ point, size }) => ({ point: board.name(point), size: `${size}` })),
    );
    const point = ko.point === undefined ? null : board.name(ko.point);
    return { ...ko, point, miai: `${ko.miai}`, threats: { black, white }, summary: summaries[i] };
  });
}

/** The analysis as plain data, which can be printed or posted from a worker. */
export function goJson(analysis: GoAnalysis): GoJson {
  const { position, scoring, regions, total } = analysis;
  const { board } = position;
  const outcome = (colour: Colour): { score: string; best: string[] } | undefined =>
    total?.outcomes && { score: `${total.outcomes[colour].score}`, best: names(board, total.outcomes[colour].best) };
  return {
    verdict: analysis.verdict && verdictJson(analysis, analysis.verdict),
    kos: kosJson(analysis),
    scoring,
    regions: regions.map((region) => regionJson(analysis, region)),
    total: total && {
      wholeBoard: total.wholeBoard,
      [total.countAtLeast.equals(total.countAtMost) ? "count" : "estimate"]: `${total.count}`,
      elsewhere: total.elsewhere && `${total.elsewhere}`,
      countAtLeast: `${total.countAtLeast}`,
      countAtMost: `${total.countAtMost}`,
      blackFirst: outcome("black"),
      whiteFirst: outcome("white"),
      summary: totalText(analysis),
    },
    open: analysis.open,
    dame: names(board, analysis.dame),
    assumedDead: names(board, analysis.dead),
    position: goPositionJson(position),
  };
}
