// Outcome classes in the language. They are ordered as Left likes them: L above N and P, which are above R.

import { InputError } from "../../base/errors.ts";
import { quote } from "../../base/text.ts";
import { LOOPY_OUTCOMES, type LoopyOutcome } from "../../loopy/values/game.ts";
import { comparisonOf } from "./basic-kinds.ts";
import type { Kind } from "./kinds.ts";
import { OutcomeClass } from "./value.ts";

const WINNERS = ["right", "draw", "left"] as const;

/** For each outcome, how Left fares when she starts and when Right does, from 0 for a loss to 2 for a win. */
const FORTUNES = new Map<string, { readonly outcome: OutcomeClass; readonly fortunes: readonly number[] }>(
  WINNERS.flatMap((first, i) =>
    WINNERS.map((second, k) => {
      const name = LOOPY_OUTCOMES[first][second];
      return [name, { outcome: new OutcomeClass(name), fortunes: [i, k] }] as const;
    }),
  ),
);

/** A misspelt outcome is refused, since it would be unequal to every outcome and so refute any claim. */
function entryFor(name: string): { readonly outcome: OutcomeClass; readonly fortunes: readonly number[] } {
  const entry = FORTUNES.get(name);
  if (entry) return entry;
  throw new InputError(`an outcome is "L", "R", "N" or "P", never ${quote(name)}`);
}

export function outcomeClass(name: LoopyOutcome): OutcomeClass {
  return entryFor(name).outcome;
}

export const OUTCOME_KIND: Kind<OutcomeClass> = {
  noun: "an outcome",
  is: (value) => value instanceof OutcomeClass,
  format: ({ name }, printer) => printer.text(printer.nested ? `"${name}"` : name),
  items: ({ name }) => [...name],
  lift: (value) => (typeof value === "string" ? entryFor(value).outcome : undefined),
  compare(a, b) {
    const [own, other] = [a, b].map(({ name }) => entryFor(name).fortunes);
    return comparisonOf(own[0] - other[0], own[1] - other[1]);
  },
};
