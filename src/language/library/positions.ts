// The functions that make positions of the rulesets that are written in JavaScript.

import { InputError } from "../../base/errors.ts";
import type { Argument } from "../../rules/rules.ts";
import { RULESETS } from "../../rulesets/catalogue.ts";
import { Graph } from "../../rulesets/graphs/graph.ts";
import { graphFor } from "../../rulesets/graphs/graph-text.ts";
import { octal } from "../../rulesets/heaps/rulesets.ts";
import type { Engine } from "../../short/engine.ts";
import { Position } from "../../short/position.ts";
import type { Ruleset } from "../../short/ruleset.ts";
import { isCollection, listOf } from "../values/collections.ts";
import { gameOf } from "../values/games.ts";
import { Coordinate } from "../values/structures.ts";
import { fromGame, settled, type Value } from "../values/value.ts";
import { type Arguments, type Builtin, fn } from "./builtin.ts";

/** A value as such a ruleset takes it. */
export function plainArgument(given: Value, engine: Engine): Argument {
  const value = settled(given, engine);
  if (typeof value === "string" || typeof value === "number") return value;
  if (isCollection(value) || value instanceof Coordinate)
    return listOf(value, engine).map((item) => plainArgument(item, engine));
  const game = fromGame(gameOf(value, engine));
  if (typeof game === "number") return game;
  throw new InputError(`an integer below 2^53 is needed here, not ${game}`);
}

function plainArguments(args: Arguments, ruleset: string): Argument[] {
  return args.values.map((_, i) =>
    args.read(i, (value, engine) => (value instanceof Graph ? graphFor(ruleset, value) : plainArgument(value, engine))),
  );
}

export function positionOf(ruleset: Ruleset, args: Arguments): Position {
  // A ruleset that is written in the language takes values as they are.
  const given = ruleset.compound ? (args.values as Argument[]) : plainArguments(args, ruleset.name);
  // Grid.Empty(4, 5) arrives as one list.
  return Position.of(ruleset, ...(ruleset.board && given.length === 1 ? given.flat() : given));
}

export function rulesetFunction(ruleset: Ruleset): Builtin {
  const summary = ruleset.summary ?? `a position of ${ruleset.name}`;
  const takesTrees = ruleset.compound ? true : undefined;
  return {
    name: ruleset.name,
    parameters: ["position…"],
    summary,
    takesTrees,
    call: (args) => positionOf(ruleset, args),
  };
}

function namedOctal(name: string, code: string, summary: string): Builtin {
  return fn(`${name}(heap…)`, summary, "(10)", (args) => Position.of(octal, code, ...plainArguments(args, name)));
}

export const POSITIONS: readonly Builtin[] = [
  ...RULESETS.map(rulesetFunction),
  namedOctal("kayles", "0.77", "Kayles: take one or two neighbouring pins from a row"),
  namedOctal("dawsonsKayles", "0.07", "Dawson's Kayles: take two neighbouring pins from a row"),
  fn("grid(rows)", "the rows of a board, as CGSuite wraps them", 'Domineering(Grid("..|.#"))', (args) => args.text(0)),
  fn(
    "gridEmpty(rows, columns)",
    "the size of an empty board, as CGSuite writes it",
    "Domineering(Grid.Empty(2, 3))",
    (args) => [args.count(0), args.count(1)],
  ),
];
