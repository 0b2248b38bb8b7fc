// The rulesets that are written in TypeScript, as functions of the language.

import { RULESETS } from "../../rulesets/catalogue.ts";
import { octal } from "../../rulesets/heaps/rulesets.ts";
import { Position } from "../../short/position.ts";
import { arrayFrom } from "./arrays.ts";
import { type Builtin, fn } from "./builtin.ts";
import { plainArguments, rulesetFunction } from "./positions.ts";

function namedOctal(name: string, code: string, summary: string): Builtin {
  return fn(`${name}(heap…)`, summary, "(10)", (args) => Position.of(octal, code, ...plainArguments(args, name)));
}

export const POSITIONS: readonly Builtin[] = [
  ...RULESETS.map(rulesetFunction),
  namedOctal("kayles", "0.77", "Kayles: take one or two neighbouring pins from a row"),
  namedOctal("dawsonsKayles", "0.07", "Dawson's Kayles: take two neighbouring pins from a row"),
  fn("grid(rows)", "the rows of a board, as CGSuite wraps them", 'Domineering(Grid("..|.#"))', (args) =>
    arrayFrom("Grid", args),
  ),
  fn(
    "gridEmpty(rows, columns)",
    "the size of an empty board, as CGSuite writes it",
    "Domineering(gridEmpty(2, 3))",
    (args) => [args.count(0), args.count(1)],
  ),
];
