// Random sums for `solve`, with negated, compound, loopy and inline parts.

import fc from "fast-check";
import { madeGames } from "../support/forms.ts";

/** Rulesets and functions that the line itself defines. One has the name of a built-in ruleset. */
export const INLINE = [
  "step := 2",
  "ruleset cutcake2(n) left := [cutcake2(a) + cutcake2(n - a) for a in 1..n - 1]; right := [{-1|1}].take(n % 2) end",
  "ruleset kayles(n) moves := [kayles(n - k) for k in 1..step where k <= n] end",
  "ruleset ring(n) moves := [ring((n + 1) % 9)]; end",
].join("; ");

const SHORT = [
  "cutcake(2, 3)",
  "cutcake(1, 3)",
  "cutcake2(3)",
  "kayles(5)",
  "domineering(2, 3)",
  "twisted(cutcake(2, 2))",
  "genMem((j, k) -> k != j)(4, step)",
  "coupons(1)",
];
const LOOPY = ["over", "upon", "dud", "(1 & 0)", "ring(2)", 'backslidingToadsAndFrogs("t.f")', "a{0|{a|-1}}"];

export function sums(misere) {
  const terms = fc.oneof(
    madeGames(1).map(({ text }) => text),
    fc.constantFrom(...SHORT),
    fc.constantFrom(...(misere ? SHORT : LOOPY)),
  );
  const signed = fc.tuple(fc.constantFrom("", "-"), terms).map(([sign, text]) => `(${sign}${text})`);
  return fc.array(signed, { minLength: 1, maxLength: 3 }).map((each) => each.join(" + "));
}

/** A batch for the command, whose first line defines what the others use. */
export function batchOf(misere, count) {
  const { seed } = fc.readConfigureGlobal();
  return [`${INLINE}; 0`, ...fc.sample(sums(misere), { numRuns: count, seed })].join("\n");
}

/** What must be the same wherever a batch is solved. */
export function verdictsIn(stdout) {
  const sorted = (moves) => moves.map((move) => JSON.stringify(move)).sort();
  return stdout
    .trim()
    .split("\n")
    .map((line) => {
      const { outcome, left, right, error } = JSON.parse(line);
      return error ?? [outcome, sorted(left.moves), sorted(right.moves)];
    });
}
