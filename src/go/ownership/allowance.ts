import type { Budget } from "../../base/budget.ts";
import { LimitError } from "../../base/errors.ts";

/** About what a slow machine does in a second. */
const MOVES_A_SECOND = 100_000;

/**
 * So many moves of playouts, which makes their results repeat exactly; or less, if they would take more than a share of
 * the budget's time. Running out is no error, since an estimate is wanted whatever the time.
 */
export class Allowance {
  private readonly reserved: number;

  constructor(
    private readonly budget: Budget,
    private moves: number,
    share: number,
  ) {
    this.reserved = Number.isFinite(budget.secondsLeft) ? budget.secondsLeft * (1 - share) : 0;
  }

  get spent(): boolean {
    return this.moves <= 0 || this.seconds <= 0;
  }

  /** How many of `wanted` playouts of `length` moves there is room for. */
  affords(wanted: number, length: number): number {
    return Math.min(wanted, Math.floor(Math.min(Math.max(0, this.moves), this.seconds * MOVES_A_SECOND) / length));
  }

  /** Throws only if the work has been cancelled. */
  spend(moves: number): void {
    this.moves -= moves;
    try {
      this.budget.check();
    } catch (error) {
      if (!(error instanceof LimitError) || error.limit === "cancelled") throw error;
    }
  }

  private get seconds(): number {
    return Math.max(0, this.budget.secondsLeft - this.reserved);
  }
}
