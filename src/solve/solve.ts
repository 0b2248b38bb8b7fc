// Who wins a sum, by which moves and along which line, under any theory. The driver searches nothing itself: it yields
// questions, which are answered here on this thread, or in pool.ts on many.

import { InputError, TheoremError } from "../base/errors.ts";
import { checkPlayer, opponent, PLAYERS, type Player } from "../base/player.ts";
import { LOOPY_OUTCOMES, LoopyGame, type LoopyOutcome } from "../loopy/values/game.ts";
import { CycleError } from "../rules/positions.ts";
import { defaultEngine, type Engine } from "../short/engine.ts";
import { Game } from "../short/game.ts";
import type { Part } from "../short/position.ts";
import { type ListedMove, Result, type Search, type SumMove, type Theory } from "../short/theory.ts";
import { type Problem, theoryFor } from "./theories.ts";

/** How many moves a player who is lost compares. */
const MOVES_WEIGHED = 100;
export const LONGEST_LINE = 200;

export interface SolveOptions {
  /** By default, the engine of the games among the parts, or else the default engine. */
  readonly engine?: Engine;
  /** How many winning moves to find; one by default. */
  readonly moves?: "none" | "one" | "all";
  /** Whether to play the game out. */
  readonly line?: boolean;
}

export interface Solution {
  readonly first: Player;
  readonly wins: boolean;
  /** Only in a sum with cycles: whether `first` cannot win, but need not lose. `moves` then has moves that hold the draw. */
  readonly draws?: boolean;
  /** @internal Only in a game with a score: what it is from the side of `first`. `moves` then has the best moves. */
  readonly score?: number;
  /** Winning first moves. In a part that is a value, the moves are those of its canonical form. */
  readonly moves: readonly SumMove[];
  /** A game in which each move of the winner wins. It is cut off after 200 moves, or where it repeats. */
  readonly line: readonly SumMove[];
}

/** @internal */
export interface Solved {
  readonly theory: Theory;
  readonly parts: readonly Part[];
  readonly solutions: readonly Solution[];
  /** Only if both players were tried. */
  readonly outcome?: LoopyOutcome;
}

/** @internal A follower of the sum, and the moves that lead there. */
export interface Turn {
  readonly parts: readonly Part[];
  readonly player: Player;
  readonly path: readonly ListedMove[];
}

/** @internal What is wanted beside the result: nothing, a best move unless the player is lost, or a lost player's best try. */
export type Want = "result" | "move" | "try";

/** @internal */
export interface Question {
  readonly theory: Theory;
  readonly first: Player;
  readonly search: Search;
  readonly turn: Turn;
  readonly want: Want;
}

/** @internal */
export interface Answer {
  readonly result: number;
  readonly move?: ListedMove;
}

/** @internal */
export function turnAfter(search: Search, { parts, player, path }: Turn, move: ListedMove): Turn {
  const after = search.after?.(parts, move) ?? parts.with(move.index, move.to);
  return { parts: after, player: search.movesAgain?.(move) ? player : opponent(player), path: [...path, move] };
}

/** A result at a later turn, from the side of `player`. Adding 0 turns −0 into 0. */
const seenBy = (player: Player, turn: Turn, result: number): number => (turn.player === player ? result : -result) + 0;

/** Whether no move is better than another. In a game with a score, even the loser has a best move. */
const isLost = (theory: Theory, result: number): boolean => theory.results !== "score" && result === Result.Loses;

/** @internal Answers a question on this thread. */
export function answerHere({ theory, search, turn, want }: Question): Answer {
  const { parts, player } = turn;
  if (want === "try") {
    const [move] = search.likeliest(parts, player, MOVES_WEIGHED);
    return { result: Result.Loses, move };
  }
  const result = search.result(parts, player);
  if (want === "result" || isLost(theory, result)) return { result };
  let stuck = true;
  for (const move of search.likeliest(parts, player)) {
    const next = turnAfter(search, turn, move);
    if (seenBy(player, next, search.result(next.parts, next.player)) === result) return { result, move };
    stuck = false;
  }
  if (stuck) return { result };
  throw new TheoremError(`${parts.join(" + ")} has no move that keeps the result which was found for it`);
}

const plainMove = ({ player, index, from, to }: SumMove): SumMove => ({ player, index, from, to });

function* solutionOf(
  context: Pick<Question, "theory" | "first" | "search">,
  { moves: wanted = "one", line: playsOut }: SolveOptions,
): Generator<Question, Solution, Answer> {
  const { theory, first, search } = context;
  const root: Turn = { parts: search.parts, player: first, path: [] };
  const opening = yield { ...context, turn: root, want: wanted === "none" ? "result" : "move" };
  const { result } = opening;
  const moves: SumMove[] = wanted === "one" && opening.move ? [opening.move] : [];
  for (const move of wanted === "all" && !isLost(theory, result) ? search.moves(root.parts, first) : []) {
    const next = turnAfter(search, root, move);
    const reply = yield { ...context, turn: next, want: "result" };
    if (seenBy(first, next, reply.result) !== result) continue;
    // With cycles, not every move that keeps a win comes nearer to it, so the one that does stands first.
    const leads = theory.hasCycles && move.index === opening.move?.index && move.ordinal === opening.move.ordinal;
    moves.splice(leads ? 0 : moves.length, 0, move);
  }
  let turn = root;
  const seen = new Set<string>();
  while (playsOut && search.hasLines !== false && turn.path.length < LONGEST_LINE) {
    if (theory.hasCycles && seen.size === seen.add(turn.player + search.key(turn.parts)).size) break;
    const want = isLost(theory, seenBy(first, turn, result)) ? "try" : "move";
    const chosen = turn === root && (moves[0] ?? opening.move);
    const move = chosen || (yield { ...context, turn, want }).move;
    if (!move) break;
    turn = turnAfter(search, turn, move);
  }
  return {
    first,
    wins: result > 0,
    ...(theory.results === "win or loss" ? {} : { draws: result === 0 }),
    ...(theory.results === "score" ? { score: result } : {}),
    moves: moves.map(plainMove),
    line: turn.path.map(plainMove),
  };
}

function* solvedUnder(
  theory: Theory,
  problem: Problem,
  players: readonly Player[],
  options: SolveOptions,
): Generator<Question, Solved, Answer> {
  const solutions: Solution[] = [];
  const withMoves = options.moves !== "none" || options.line === true;
  let parts: readonly Part[] | undefined;
  for (const first of players) {
    const search = theory.search(problem.terms(theory.readsTrees), checkPlayer(first), problem.engine, withMoves);
    parts ??= search.parts;
    solutions.push(yield* solutionOf({ theory, first, search }, options));
  }
  const [left, right] = solutions.map(({ first, wins, draws }) => (wins ? first : draws ? "draw" : opponent(first)));
  return { theory, parts: parts ?? [], solutions, outcome: right && LOOPY_OUTCOMES[left][right] };
}

/** @internal The driver. Whoever runs it throws an error back in, so that a cycle which was met can change the theory. */
export function* solving(
  problem: Problem,
  players: readonly Player[],
  options: SolveOptions,
): Generator<Question, Solved, Answer> {
  const theory = theoryFor(problem);
  if (!theory) throw new InputError(`this sum cannot be played under the ${problem.convention} convention`);
  try {
    return yield* solvedUnder(theory, problem, players, options);
  } catch (error) {
    const next = error instanceof CycleError && !theory.hasCycles ? theoryFor(problem, true) : undefined;
    if (!next) throw error;
    return yield* solvedUnder(next, problem, players, options);
  }
}

/** @internal Solves on this thread, under the engine's budget. */
export function solveProblem(problem: Problem, players: readonly Player[], options: SolveOptions): Solved {
  return problem.engine.run(() => {
    const driver = solving(problem, players, options);
    for (let step = driver.next(); ; ) {
      if (step.done) return step.value;
      let answer: Answer;
      try {
        answer = answerHere(step.value);
      } catch (error) {
        step = driver.throw(error);
        continue;
      }
      step = driver.next(answer);
    }
  });
}

/** @internal */
export function outcomeOfProblem(problem: Problem): LoopyOutcome {
  return solveProblem(problem, PLAYERS, { moves: "none" }).outcome as LoopyOutcome;
}

function problemOf(parts: readonly (Part | LoopyGame)[], convention: string, engine?: Engine): Problem {
  const own = parts.find((part) => part instanceof Game || part instanceof LoopyGame)?.engine;
  return { engine: engine ?? own ?? defaultEngine(), convention, terms: () => parts };
}

/** Who wins the sum of `parts` when `first` starts, and how. It runs under the engine's budget. */
export function solve(parts: readonly (Part | LoopyGame)[], first: Player, options: SolveOptions = {}): Solution {
  return solveProblem(problemOf(parts, "normal", options.engine), [first], options).solutions[0];
}

/** The same under misère play. A player who has no move wins without one. */
export function solveMisere(parts: readonly Part[], first: Player, options: SolveOptions = {}): Solution {
  return solveProblem(problemOf(parts, "misere", options.engine), [first], options).solutions[0];
}

/** Whether `player` wins the sum of `parts` moving first. */
export function winsMovingFirst(parts: readonly (Part | LoopyGame)[], player: Player, engine?: Engine): boolean {
  return solve(parts, player, { engine, moves: "none" }).wins;
}

/** The outcome class of a sum, without its canonical form. */
export function outcomeOf(parts: readonly (Part | LoopyGame)[], engine?: Engine): LoopyOutcome {
  return outcomeOfProblem(problemOf(parts, "normal", engine));
}
