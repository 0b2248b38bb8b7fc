// How the endgame is likely to go. Several series of playouts are played apart, each learning the position for itself.
// A series can settle on a wrong idea, but they seldom settle on the same one, so they vote. Where few moves are left,
// a search over the playouts then has the last word.
import type { Budget } from "../../base/budget.ts";
import { other, type Point, signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import { Allowance } from "../ownership/allowance.ts";
import { type Knowledge, knowledgeOf } from "../ownership/groups.ts";
import { type Ownership, type Playout, Playouts } from "../ownership/playouts.ts";
import { meanOf, type OwnershipSource, ownershipIn } from "../ownership/source.ts";
import type { Reader } from "../reader/reader.ts";
import { lookAhead } from "./lookahead.ts";
import { standingOf } from "./standing.ts";

export interface Forecast {
  /** Whether so much of the board is open that this is no endgame yet. */
  readonly early: boolean;
  /** In the terms of a playout's score. */
  readonly score: number;
  /** The least and the most that a series gave. */
  readonly range: readonly [number, number];
  /** Undefined for a pass. */
  readonly move: Point | undefined;
  /** Over all that was played out, mishaps too. */
  readonly ownership: Ownership;
  /** What the playouts took for granted, and where they were not to play. */
  readonly map: Ownership;
  readonly misread: readonly Point[];
  /** Playouts that ended near the usual score: with the player to move starting, and with the other. */
  readonly inTurn: readonly Playout[];
  readonly outOfTurn: readonly Playout[];
  /** Games that end at the score, or as near it as any did. They follow the search's best line, if there was one. */
  readonly best: readonly Playout[];
}

interface Series {
  readonly score: number;
  readonly chances: Map<Point | undefined, number>;
  readonly inTurn: readonly Playout[];
  readonly outOfTurn: readonly Playout[];
}

/** In moves of playouts, for all the series together. */
const WORK = 500_000;
/** In one series. */
const PLAYOUTS = 1000;
/** The vote ends early when one score leads all others by this many series, and most playouts stay within CALM points. */
const AGREEING = 2;
const CALM = 2;
const MOST_SERIES = 9;
/** The playouts that redraw a series' map, and those kept from its end. */
const REDRAWING = 100;
const KEPT = 24;
/** In points: how near the voted score a playout must end to show how the game goes. */
const USUAL = 4;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Whether the board is so bare that no playouts are needed to tell that it is early. */
export function isBare({ board }: Situation): boolean {
  const stones = board.points.filter((point) => board.at(point) !== 0);
  const near = board.within(3, stones);
  const areas = board.components((point) => board.at(point) === 0);
  const isEnclosed = (area: readonly Point[]): boolean =>
    near.size > 0 &&
    new Set(board.border(area).map((point) => board.at(point))).size === 1 &&
    2 * area.length < board.points.length;
  const open = areas.flatMap((area) => (isEnclosed(area) ? [] : area.filter((point) => !near.has(point))));
  return open.length > Math.max(20, 0.25 * board.points.length);
}

export function isEarly({ board }: Situation, ownership: Ownership): boolean {
  const open = board.points.filter((point) => board.at(point) === 0 && Math.abs(ownership[point]) < 0.6);
  return open.length > Math.max(20, 0.25 * ownership.length);
}

function playSeries(
  situation: Situation,
  map: Ownership,
  { correct, misread }: Knowledge,
  seed: number,
  allowance: Allowance,
): Series {
  const playouts = new Playouts(situation, seed);
  playouts.rely(map, misread);
  const scores = [playouts.score()];
  const length = playouts.work;
  const count = allowance.affords(PLAYOUTS, length);
  if (count > 2 * REDRAWING) playouts.rely(correct(meanOf([map, playouts.survey(REDRAWING)])), misread);
  while (scores.length < count && (scores.length % 64 > 0 || !allowance.spent)) scores.push(playouts.score());
  const chances = playouts.chances();
  const [inTurn, outOfTurn] = [situation.player, other(situation.player)].map((first) =>
    Array.from({ length: Math.min(KEPT, 1 + (scores.length >> 2)) }, () => playouts.play(first)),
  );
  allowance.spend(playouts.work);
  return { score: median(scores.slice(Math.floor(scores.length * 0.7))), chances, inTurn, outOfTurn };
}

function likeliestMove({ board, player }: Situation, all: readonly Series[]): Point | undefined {
  const votes = new Map<Point | undefined, number>([[undefined, 0]]);
  for (const [move, chance] of all.flatMap((series) => [...series.chances]))
    votes.set(move, (votes.get(move) ?? 0) + chance);
  // The playouts had no stones on the board that are declared dead.
  const isLegal = (move: Point | undefined): boolean => move === undefined || board.canPlay(move, signOf(player));
  return [...votes].sort((a, b) => b[1] - a[1]).find(([move]) => isLegal(move))?.[0];
}

/** The playouts that ended within so many points of `score`, or else the nearest. */
function usual(playouts: readonly Playout[], score: number, points: number): Playout[] {
  const distance = Math.max(points, Math.min(...playouts.map((each) => Math.abs(each.score - score))));
  return playouts.filter((each) => Math.abs(each.score - score) <= distance);
}

export interface Forecasting {
  readonly budget: Budget;
  /** A share of the usual work. */
  readonly effort: number;
  readonly reader: Reader;
  /** Whether both players have passed. */
  readonly passed: boolean;
}

export function forecast(
  situation: Situation,
  source: OwnershipSource,
  { budget, effort, reader, passed }: Forecasting,
): Forecast {
  const bare = isBare(situation);
  const opinion = bare ? new Float32Array(situation.board.points.length) : source.ownership(situation, budget, effort);
  const knowledge = knowledgeOf(situation, opinion, reader);
  const map = knowledge.correct(opinion);
  const early = bare || isEarly(situation, map);
  const allowance = new Allowance(budget, early ? WORK / 20 : effort * WORK, 0.8);
  const all: Series[] = [];
  const scores = (): number[] => all.map((series) => series.score);
  const isSettled = (): boolean =>
    2 * scores().filter((score) => score === median(scores())).length - all.length >= AGREEING &&
    all.every(({ inTurn, score }) => 5 * inTurn.filter((each) => Math.abs(each.score - score) > CALM).length <= KEPT);
  do all.push(playSeries(situation, map, knowledge, all.length, allowance));
  while (
    allowance.affords(PLAYOUTS, all[0].inTurn[0].moves.length + 16) > PLAYOUTS / 2 &&
    all.length < MOST_SERIES &&
    !isSettled()
  );
  const inTurn = all.flatMap((series) => series.inTurn);
  const outOfTurn = all.flatMap((series) => series.outOfTurn);
  const voted = median(scores());
  const [usualInTurn, usualOutOfTurn] = [
    usual(inTurn, voted, USUAL),
    usual(outOfTurn, median(outOfTurn.map(({ score }) => score)), USUAL),
  ];
  // The players' own passes are evidence too. Their count stands, unless every try finds more to play for.
  const theirs = passed && !early ? standingOf(situation, usualInTurn, usualOutOfTurn, reader).score : Number.NaN;
  const bearsOut = (tries: readonly number[]): boolean => Math.min(...tries) <= theirs && theirs <= Math.max(...tries);
  const searched = early || voted === theirs ? undefined : lookAhead(situation, map, inTurn, voted, budget, effort);
  const tries = [...scores(), ...(searched ? [searched[0].score] : [])];
  const isOver = bearsOut(tries) && Math.abs(voted - theirs) <= CALM;
  const score = isOver ? theirs : (searched?.[0].score ?? voted);
  const best = searched?.[0].score === score ? searched : usual(inTurn, score, 0);
  return {
    early,
    score,
    range: [Math.min(...tries), Math.max(...tries)],
    move:
      isOver && situation.scoring === "territory"
        ? undefined
        : best === searched
          ? best[0].moves[0]
          : likeliestMove(situation, all),
    best,
    ownership: ownershipIn(inTurn),
    map,
    misread: knowledge.misread,
    inTurn: usualInTurn,
    outOfTurn: usualOutOfTurn,
  };
}
