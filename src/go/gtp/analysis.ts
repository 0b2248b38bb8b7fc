// Rates the moves of a position for the analysis commands. A visit is a playout, and a move's win rate is the share of
// its playouts that were won.
import type { Budget } from "../../base/budget.ts";
import { InputError } from "../../base/errors.ts";
import { type Point, signOf } from "../board/board.ts";
import type { Thought } from "./player.ts";
import { type AnalysisRequest, permits } from "./request.ts";
import { likeliestIn, playoutsOf, restrictedTrial } from "./restricted.ts";
import { middleMean, trial } from "./trial.ts";

/** From the side of the player to move. */
export interface Rating {
  /** The move, and how play may go on. Undefined is a pass. */
  readonly line: readonly (Point | undefined)[];
  readonly visits: number;
  readonly winrate: number;
  readonly prior: number;
  readonly lead: number;
  /** The standard deviation of the playouts' scores. */
  readonly deviation: number;
}

const CANDIDATES = 6;
const LINE = 8;
/** In moves of playouts: one step takes about a fifth of a second. */
const STEP = 30_000;

/** The playouts of one move so far. */
class Tally {
  private visits = 0;
  private wins = 0;
  private sum = 0;
  private squares = 0;
  /** One for each series. */
  private readonly means: number[] = [];

  constructor(
    public line: readonly (Point | undefined)[],
    private readonly prior: number,
  ) {}

  add(leads: readonly number[]): void {
    this.means.push(middleMean(leads));
    for (const lead of leads) {
      this.visits++;
      this.wins += (1 + Math.sign(lead)) / 2;
      this.sum += lead;
      this.squares += lead * lead;
    }
  }

  get rating(): Rating {
    const { line, visits, prior } = this;
    const deviation = Math.sqrt(Math.max(0, this.squares / visits - (this.sum / visits) ** 2));
    return { line, visits, prior, deviation, winrate: this.wins / visits, lead: middleMean(this.means) };
  }
}

/** The likely moves that the request permits; and unlikely ones too if it names them, or asks for more. */
function candidates(
  thought: Thought,
  likely: Iterable<Point | undefined>,
  request: AnalysisRequest,
): (Point | undefined)[] {
  const { situation, forecast } = thought.play;
  const { board, player } = situation;
  const { restrictions, minmoves } = request;
  const usual = new Set([thought.move, ...forecast.inTurn.map(({ moves }) => moves.at(0)), ...likely]);
  const named = restrictions.some((each) => each.only && each.player === player);
  const chosen: (Point | undefined)[] = [];
  for (const move of new Set([...usual, undefined, ...board.points])) {
    const wanted = named ? Infinity : Math.max(minmoves, usual.has(move) ? CANDIDATES : 1);
    if (chosen.length >= wanted) break;
    if (permits(restrictions, player, move, 0) && thought.isPlayable(move)) chosen.push(move);
  }
  if (chosen.length === 0) throw new InputError("no legal move is allowed");
  return chosen;
}

/**
 * Endless ratings, the best move first, each with more playouts behind it. It also yields undefined during a long
 * step, so that it can be interrupted. `effort` is a share of the usual step.
 */
export function ratings(
  thought: Thought,
  request: AnalysisRequest,
  budget: Budget,
  effort = 1,
): Generator<readonly Rating[] | undefined, never> {
  const { play, verdict } = thought;
  const { inTurn } = play.forecast;
  const { restrictions } = request;
  const sign = signOf(play.situation.player);
  const priors = likeliestIn(playoutsOf(play, 0));
  const moves = candidates(thought, priors.keys(), request);
  const tallies = moves.map((move) => {
    const line = inTurn.find(({ moves: [first] }) => first === move)?.moves.slice(0, LINE) ?? [];
    return new Tally([move, ...line.slice(1)], priors.get(move) ?? 0);
  });
  const tried = [...new Set([thought.move, ...moves])];
  const rounds = Math.max(2, Math.round((effort * STEP) / tried.length / (inTurn[0].moves.length + 16)));
  const isDeep = restrictions.some(({ depth }) => depth > 1);
  const best = sign * verdict.score.toNumber();

  /** The verdict's move stays first, with the verdict's score: those rest on more than these playouts. */
  function ranked(): Rating[] {
    const rated = tallies.map(({ rating }) => rating);
    if (isDeep) return rated.sort((a, b) => b.lead - a.lead);
    const first = moves[0] === thought.move ? [{ ...(rated.shift() as Rating), lead: best }] : [];
    const rest = rated.sort((a, b) => b.lead - a.lead);
    return [...first, ...rest.map((each) => (verdict.exact ? { ...each, lead: Math.min(each.lead, best) } : each))];
  }

  return (function* () {
    for (let seed = 0; ; seed++) {
      const series = trial(play, isDeep ? [thought.move] : tried, { seed, rounds }, budget);
      // A series says how the moves differ, and the verdict where the best of them stands.
      const usual = series[0].toSorted((a, b) => a - b)[series[0].length >> 1];
      const leadOf = (score: number): number => best + sign * (score - usual);
      for (const [i, move] of moves.entries()) {
        if (isDeep) {
          yield undefined;
          const { line, scores } = restrictedTrial(play, move, restrictions, { seed, rounds }, budget);
          tallies[i].line = line.slice(0, LINE);
          tallies[i].add(scores.map(leadOf));
        } else tallies[i].add(series[tried.indexOf(move)].map(leadOf));
      }
      yield ranked().slice(0, request.maxmoves);
    }
  })();
}
