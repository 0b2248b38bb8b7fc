// Functions that search a sum, and so never need its canonical form.

import { PLAYERS, playerName } from "../../base/player.ts";
import { Rational } from "../../base/rational.ts";
import { Game } from "../../short/game.ts";
import { coupons } from "../../short/sums/coupons.ts";
import { meanOfSum, perfectScore } from "../../short/sums/exact/solver.ts";
import { outcomeOfProblem } from "../../solve/solve.ts";
import { gameOf } from "../values/games.ts";
import { outcomeClass } from "../values/outcomes.ts";
import { problemOf } from "../values/problem.ts";
import type { Value } from "../values/value.ts";
import { type Arguments, type Builtin, fn, treeFn } from "./builtin.ts";

/** The values of the first argument's independent parts. */
function terms(args: Arguments): Game[] {
  return args
    .parts(0)
    .flatMap((part) => (part instanceof Game ? part : part.parts().map((each) => gameOf(each, args.engine))));
}

/** Who wins the first argument under a convention. */
export function outcomeIn(args: Arguments, convention: string): Value {
  return args.read(0, (value, engine) => outcomeClass(outcomeOfProblem(problemOf(value, convention, engine))));
}

export const SUMS: readonly Builtin[] = [
  treeFn("outcome(G)", "who wins: L or R whoever starts, N the next player, P the previous one", "(^*)", (args) => {
    const [game] = args.values;
    return game instanceof Rational ? outcomeClass(game.sign > 0 ? "L" : "R") : outcomeIn(args, "normal");
  }),
  ...PLAYERS.map((player) =>
    fn(`${player}Stop(G)`, `the number reached when ${playerName(player)} starts`, "({4||0|-12})", (args) =>
      perfectScore(terms(args), player),
    ),
  ),
  fn("stop(G, player)", "the number reached when that player starts", "({4||0|-12}, Right)", (args) =>
    perfectScore(terms(args), args.player(1)),
  ),
  fn("mean(G)", "what a copy of G is worth among many", "({4||0|-12})", (args) => meanOfSum(terms(args))),
  fn(
    "coupons(top, step?)",
    "a stack of coupons worth top, top - step, … (step 1 unless given); a move takes the top one",
    "leftStop({8||2|-20} + coupons(10, 1/2))",
    (args) => coupons(args.number(0), args.has(1) ? args.number(1) : 1),
  ),
];
