// Easier games that are solved beside a frame that resists, so that there is a figure if it is never finished. One is the
// same frame with invasions taken to fail. The others are narrower, and are climbed from the narrowest.
import { type Frame, fits, grownBy } from "./frame.ts";
import { checked, isOver, type Job, jobOf, type Solved, type Workshop } from "./job.ts";

/** A frame with more empty points than this may be too open to finish. */
const OPEN = 16;

export function isOpen({ ground, cells }: Frame): boolean {
  return ground.board.emptiesIn(cells) > OPEN;
}

export class StandIns {
  /** The widest that has been solved. */
  best: Solved | undefined;
  private whole: Job | undefined;
  private rung: Job | undefined;
  private readonly ladder: Frame[];

  /** `narrower` are widest first, and each gets at most `limit` ticks. */
  constructor(
    private readonly aimed: Frame,
    narrower: readonly Frame[],
    private readonly limit: number,
    private readonly shop: Workshop,
  ) {
    this.ladder = narrower.filter(({ cells }) => cells.length < aimed.cells.length);
    this.whole = isOpen(aimed) ? this.jobOf({ ...aimed, trusting: true }) : undefined;
    this.rung = this.jobOf(this.ladder.pop());
  }

  get jobs(): Job[] {
    const { whole } = this;
    if (whole && isOver(whole)) {
      this.whole = undefined;
      if (whole.search.solved) [this.best, this.rung] = [checked(whole, this.shop), undefined];
    }
    while (this.rung && isOver(this.rung)) this.rung = this.after(this.rung);
    return [this.whole, this.rung].filter((job) => job !== undefined);
  }

  private jobOf(frame: Frame | undefined): Job | undefined {
    return frame && fits(frame) ? jobOf(this.shop, frame, this.limit) : undefined;
  }

  /** A narrower frame grows where it is wrong too, and the next one keeps what it has gained. */
  private after(rung: Job): Job | undefined {
    if (!rung.search.solved) return undefined;
    this.best = checked(rung, this.shop);
    const { cells, grown = [] } = rung.frame;
    const lacks = (this.best.flaws ?? []).flatMap((flaw) => flaw.lacks);
    let next: Frame | undefined = grownBy(
      rung.frame,
      lacks.filter((point) => this.aimed.cells.includes(point)),
    );
    while (next && next.cells.length <= cells.length) {
      const above = this.ladder.pop();
      next = above && grownBy(above, grown);
    }
    return this.jobOf(next);
  }
}
