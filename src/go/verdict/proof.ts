// Best play with nothing assumed. A board that living stones cut into small areas is solved area by area, however large
// it is. Failing that, a small board is left to bounds.ts.

import { Budget } from "../../base/budget.ts";
import { Rational } from "../../base/rational.ts";
import { KOMASTERS } from "../../ko/search/search.ts";
import { other, type Point, signOf } from "../board/board.ts";
import type { Scoring } from "../board/rules.ts";
import { nearestColours } from "../board/safety.ts";
import { type Divided, divided, type Situation } from "../board/situation.ts";
import { unlessSpent } from "../effort/effort.ts";
import { FIRST_WORK } from "../effort/plan.ts";
import { knowledgeOf } from "../ownership/groups.ts";
import { BY_PLAYOUTS, ownershipIn } from "../ownership/source.ts";
import { Reader } from "../reader/reader.ts";
import { type Ending, outcomesOf } from "../regions/endgame.ts";
import type { FrameQuestion, FrameSearch } from "../regions/fight.ts";
import { type Frame, frameOf, WIDE } from "../regions/frame.ts";
import type { SearchMemory } from "../regions/memory.ts";
import { type ProvedPlay, provedPlay } from "./bounds.ts";
import type { Forecast } from "./forecast.ts";
import { standingOf } from "./standing.ts";
import { withTerritories } from "./territories.ts";

/** In ticks, for the searches of all the areas together. */
const WORK = 3 * FIRST_WORK;

/** The areas between the stones that can never be captured, the largest first. */
export function areasOf({ board, safe }: Divided): Frame[] {
  const none = new Set<Point>();
  const ground = {
    board,
    proved: safe,
    alive: safe,
    dead: none,
    owners: nearestColours(board, none),
    taken: none,
    beyond: none,
  };
  const areas = board.components((point) => !ground.alive.has(point));
  return areas.sort((a, b) => b.length - a.length).map((area) => frameOf(ground, area, 0));
}

export function areaQuestion(frame: Frame, scoring: Scoring): FrameQuestion {
  return { frame, scoring, komasters: KOMASTERS, shortening: FIRST_WORK, area: true };
}

function solve(situation: Divided, budget: Budget, memory: SearchMemory): Ending | undefined {
  const { board, player, scoring } = situation;
  const frames = areasOf(situation);
  if (frames[0]?.cells.length > WIDE) return undefined;
  const fights: FrameSearch[] = [];
  let work = WORK;
  for (const frame of frames) {
    const fight = memory.searchOf(areaQuestion(frame, scoring), budget);
    const before = fight.effort.spent;
    if (!fight.advance(work) || !fight.solved) return undefined;
    work -= fight.effort.spent - before;
    // The search counts a seki and a bent four by area, as territory rules do not.
    if (scoring === "territory" && fight.findings.oddities?.length !== 0) return undefined;
    fights.push(fight);
  }
  // A territory count of an area leaves out its stones, which a playout's score has in it.
  const inside = new Set(frames.flatMap(({ cells }) => cells));
  const counted = board.points.filter((point) => scoring === "territory" || !inside.has(point));
  const rest = Rational.of(counted.reduce((sum, point) => sum + board.at(point), 0));
  return outcomesOf(fights, rest, memory.engine, budget)?.[player];
}

/**
 * The outcome in the terms of a playout's score, if stones that can never be captured cut the board into areas that are
 * each solved, and in which no ko matters.
 */
export function provedOutcome(situation: Divided, budget: Budget, memory: SearchMemory): Ending | undefined {
  return situation.ko === undefined ? unlessSpent(() => solve(situation, budget, memory)) : undefined;
}

/** Who has each point once a line has been played, as playouts from there see it. */
function ownersAfter(situation: Situation, line: ProvedPlay["line"]): Int8Array {
  let board = situation.board.with(situation.declared.dead, 0);
  let { player } = situation;
  for (const move of line) {
    if (move !== undefined) board = board.play(move, signOf(player)).board;
    player = other(player);
  }
  const end = { board, player, scoring: situation.scoring, declared: { alive: situation.declared.alive, dead: [] } };
  const budget = new Budget();
  const map = BY_PLAYOUTS.ownership(end, budget, 1);
  return Int8Array.from(knowledgeOf(end, map, new Reader(budget)).correct(map), Math.round);
}

/** The forecast with a proved score and move in place of its own, if there is a proof. */
export function provedForecast(
  situation: Situation,
  forecast: Forecast,
  { budget, effort, memory, reader }: { budget: Budget; effort: number; memory: SearchMemory; reader: Reader },
): Forecast | undefined {
  const isEmpty = (move: Point | undefined): boolean => move === undefined || situation.board.at(move) === 0;
  const plain = divided(situation);
  // By area a pass lets the opponent end the game, so it is the move only if the board counts as the score already.
  const mayPass = (score: number): boolean =>
    situation.scoring === "territory" || standingOf(situation, forecast.best, forecast.best, reader).score === score;
  const summed = (areas: Divided | undefined): ProvedPlay | undefined => {
    const ending = areas && provedOutcome(areas, budget, memory);
    if (!ending) return undefined;
    const [score, best] = [ending.score.toNumber(), ending.best.filter(isEmpty)];
    if (best.length > 0) return { score, line: [best.includes(forecast.move as Point) ? forecast.move : best[0]] };
    if (mayPass(score)) return { score, line: [undefined] };
    const keeps = (move: Point): boolean => {
      const { board, lost, ko } = areas.board.play(move, signOf(areas.player));
      const after = { ...areas, board, ko, player: other(areas.player) };
      return lost.length === 0 && provedOutcome(after, budget, memory)?.score.toNumber() === score;
    };
    const likely = [...forecast.best, ...forecast.inTurn].flatMap(({ moves }) => moves);
    const move = [...new Set(likely)].find((point) => isEmpty(point) && areas.board.at(point) === 0 && keeps(point));
    return move === undefined ? undefined : { score, line: [move] };
  };
  const bounded = (areas: Divided | undefined, komaster: "rival" | "none"): ProvedPlay | undefined =>
    areas && provedPlay(areas, forecast, budget, { share: effort, komaster, mayPass });
  const searched = (): ProvedPlay | undefined => {
    const filled = withTerritories(plain, ownershipIn(forecast.best), reader);
    // The territories' ko threats are gone, so each player must do without winning a ko; or else they stay as they are.
    return summed(filled) ?? bounded(filled, "rival") ?? bounded(plain, "none");
  };
  const proved = summed(plain) ?? (forecast.early ? undefined : unlessSpent(searched));
  if (!proved || !isEmpty(proved.line[0])) return undefined;
  const { score, line } = proved;
  const moves = line.slice(0, [...line, undefined].indexOf(undefined)) as Point[];
  const agrees = forecast.best[0].score === score;
  // A point or two is no difference in the fate of a group.
  const owned = Math.abs(forecast.best[0].score - score) <= 2 ? forecast.best[0].owned : ownersAfter(situation, line);
  const games = agrees && line[0] === forecast.move ? forecast.best : [{ score, moves, owned }];
  return { ...forecast, early: false, score, range: [score, score], move: line[0], best: games };
}
