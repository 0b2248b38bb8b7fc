// The theories of play, and the one place where a sum's theory is chosen.

import { InputError } from "../base/errors.ts";
import { quote } from "../base/text.ts";
import { loopyPlay } from "../loopy/values/theory.ts";
import { miserePlay } from "../misere/theory.ts";
import type { Engine } from "../short/engine.ts";
import { normalPlay } from "../short/sums/solve/theory.ts";
import type { Summand, Theory } from "../short/theory.ts";

/** Of those with the convention that is asked for, the first that takes a sum solves it. */
export const THEORIES: readonly Theory[] = [normalPlay, loopyPlay, miserePlay];

/** A sum to solve. */
export interface Problem {
  readonly engine: Engine;
  readonly convention: string;
  /** Its terms: each as the tree that it was made as, or with values in the place of forms. */
  terms(asTrees: boolean): readonly Summand[];
}

/** The theory for a sum. With `cyclic`, play in it has proved to have a cycle, and there may be none. */
export function theoryFor(problem: Problem, cyclic = false): Theory | undefined {
  return THEORIES.find(
    (theory) =>
      theory.convention === problem.convention &&
      (theory.hasCycles || !cyclic) &&
      theory.takes(problem.terms(theory.readsTrees)),
  );
}

export function theoryNamed(name: string): Theory {
  const theory = THEORIES.find((each) => each.name === name);
  if (theory) return theory;
  throw new InputError(`there is no theory ${quote(name)}`);
}
