import type { Ruleset } from "../../ruleset.ts";
import type { Id } from "../../values/store.ts";

/** A sum in normal form: a number, and terms in order of serial, of which no two cancel. */
export interface Node {
  readonly terms: readonly Term[];
  readonly number: Id;
}

/** What is known of a question of who wins. */
export const enum Answer {
  Open,
  Wins,
  Loses,
}

/** One part of a sum under search: a position that does not split, or a value that is no number. */
export class Term {
  negative: Term = this;
  /** The negative of what each Left move leaves, since the search turns the board round after every move. */
  options: Node[] | undefined = undefined;
  /** How Left fares, moving first in this term alone. */
  alone: Answer = Answer.Open;
  /** Whether play is known to end. Until it is, the term does not cancel its negative, and has no bounds. */
  ends = true;
  /** How many positions the searches of this term alone have visited. */
  work = 0;
  /** An upper bound on the temperature, and lower bounds on the rest; the negative has their upper bounds. */
  leftStop = Number.NEGATIVE_INFINITY;
  rightStop = Number.NEGATIVE_INFINITY;
  leastMean = Number.NEGATIVE_INFINITY;
  temperature = Number.POSITIVE_INFINITY;
  leastWeight = Number.NEGATIVE_INFINITY;
  /** Guesses that only order the moves: how good the term is for Left, and how much play it has. */
  promise = 0;
  size = 0;

  constructor(
    /** Never used for another term. */
    readonly serial: number,
    /** The canonical form, or −1 for a position. */
    readonly value: Id,
    readonly ruleset: Ruleset | undefined,
    readonly state: unknown,
    /** True if Left plays Right's moves of `state`. */
    readonly swapped: boolean,
  ) {}
}
