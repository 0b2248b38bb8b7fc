// The sums of a batch, each with the lines that it may depend on.

import { atPlace, InputError } from "../base/errors.ts";
import type { Problem } from "../solve/theories.ts";
import type { Session } from "./session.ts";
import { problemOf } from "./values/problem.ts";

/** What makes a sum: the earlier lines that defined or changed something, and last the sum's own. */
export interface SumOrigin {
  readonly lines: readonly string[];
  readonly convention: string;
}

export class SumReader {
  private readonly earlier: string[] = [];
  /** Whether a limit stopped a line that had changed something, at a point that no worker could find again. */
  private broken = false;

  constructor(
    readonly session: Session,
    private readonly convention: string,
  ) {}

  /** `origin` is undefined if the sum cannot be made again. */
  read(source: string): { readonly problem: Problem; readonly origin?: SumOrigin } {
    const { session, convention } = this;
    const origin = this.broken ? undefined : { lines: [...this.earlier, source], convention };
    const before = session.context.effects;
    try {
      const { terms, ...rest } = problemOf(session.execute(source).value, convention, session.engine);
      return { problem: { ...rest, terms: (asTrees) => atPlace({ column: 1 }, () => terms(asTrees)) }, origin };
    } catch (error) {
      this.broken ||= session.context.effects > before && !(error instanceof InputError);
      throw error;
    } finally {
      if (session.context.effects > before) this.earlier.push(source);
    }
  }

  /** Whether a printed sum names a function or a ruleset of the user's, which only its origin then defines. */
  hasOwnCode(sum: string): boolean {
    const names = sum.replace(/"[^"]*"/g, "").match(/[\p{L}_][\p{L}\p{N}_]*|->/gu) ?? [];
    return names.some((name) => name === "->" || this.session.context.ownNames.has(name));
  }
}
