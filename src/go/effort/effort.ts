import { Budget } from "../../base/budget.ts";
import { asLimit, LimitError } from "../../base/errors.ts";

class Exhausted extends LimitError {}

/** A budget's time and memory, handed out in portions of work. Work is counted in ticks, so results repeat exactly. */
export class Effort extends Budget {
  spent = 0;
  /** Whether the last portion met a line too long to follow. More work would meet it again. */
  tooDeep = false;
  private limit = Infinity;
  private free = false;

  /** `whole` is replaced when the work is taken up again under another budget. */
  constructor(public whole: Budget) {
    super({ megabytes: whole.megabytes });
  }

  override tick(steps = 1): void {
    if (this.free) return;
    this.whole.tick(steps);
    this.spent += steps;
    if (this.spent > this.limit) throw new Exhausted("size", "this step took more than its share of the work");
  }

  override check(): void {
    this.whole.check();
  }

  override report(unit: string, done: number, total?: number): void {
    this.whole.report(unit, done, total);
  }

  override allows(bytes: number, held = 0): boolean {
    return this.free || this.whole.allows(bytes, held);
  }

  /** Runs a few steps that must finish even though the budget is spent. */
  freely<T>(work: () => T): T {
    this.free = true;
    try {
      return work();
    } finally {
      this.free = false;
    }
  }

  /** What `work` returns, or undefined if it needs more than `ticks` or goes too deep. Other limits pass through. */
  within<T>(ticks: number, work: () => T): T | undefined {
    this.limit = this.spent + ticks;
    this.tooDeep = false;
    try {
      return work();
    } catch (thrown) {
      const error = asLimit(thrown);
      this.tooDeep = error instanceof LimitError && error.limit === "depth";
      if (this.tooDeep || error instanceof Exhausted) return undefined;
      throw error;
    } finally {
      this.limit = Infinity;
    }
  }
}

/** What `work` returns, or undefined if it meets a limit. Being cancelled is no such limit. */
export function unlessSpent<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof LimitError && error.limit !== "cancelled") return undefined;
    throw error;
  }
}
