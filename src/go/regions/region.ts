import { Rational } from "../../base/rational.ts";
import type { Point } from "../board/board.ts";
import { dameValue } from "../board/rules.ts";
import type { Flaw } from "./check.ts";
import { coresOf } from "./core.ts";
import { estimateOf, type GoEstimate } from "./estimate.ts";
import type { FrameSearch } from "./fight.ts";
import { type Frame, fits, frameOf, type Ground, grownBy, WIDE, widened } from "./frame.ts";
import { checked, isOver, type Job, jobOf, type Solved, type Workshop } from "./job.ts";
import type { Oddity } from "./oddities.ts";
import { isOpen, StandIns } from "./stand-ins.ts";
import { type GoBounds, type GoValue, type NeutralValue, Scale, sameFigures } from "./value.ts";

/** What a frame one step wider gave. It is `closed` if there is nowhere further to spill. */
export type Wider =
  | { readonly outcome: "closed" | "same" | "unfinished" }
  | { readonly outcome: "differs"; readonly count: Rational; readonly miai: Rational };

/** Why a region was not solved. */
export type Obstacle = "size" | "time" | "memory" | "depth" | "endless play";

export interface GoRegion {
  readonly points: readonly Point[];
  /** The frame that `values` belong to. @internal */
  readonly frame: Frame;
  /** Whether a frame is solved in every environment that was asked for, and its assumptions have held. */
  readonly exact: boolean;
  /** By environment. If the region is not exact they are those of a frame that is too narrow, or fewer, or none. */
  readonly values: readonly GoValue[];
  /** With equal threats for both players. Present where the komaster matters, if it was found within the limits. */
  readonly neutral?: NeutralValue;
  readonly oddities: readonly Oddity[];
  /** The assumptions of the frame that the reader has found wrong; absent if it was not asked. @internal */
  readonly flaws?: readonly Flaw[];
  /** For a region whose frame was solved. */
  readonly wider?: Wider;
  /** If the frame was widened because that changed the answer: what the one before it gave. */
  readonly narrower?: Pick<GoValue, "count" | "miai">;
  /** For a region whose frame was not solved: that frame, and what is proved in it. */
  readonly unfinished?: {
    /** @internal */
    readonly frame: Frame;
    readonly obstacle: Obstacle;
    readonly bounds: GoBounds;
  };
  /** For a region that is not exact: the best figures that there are, of a frame or else of playouts. */
  readonly estimate?: GoEstimate;
  /** For a region valued from the user's variations: how each one ends. */
  readonly leaves?: readonly { readonly moves: string; readonly score: Rational; readonly scoredBy: string }[];
}

export const MAX_SPILL = 4;
/** A lone region is chilled only up to this size, since no sum is waiting for it. */
const CHILLED_CELLS = 10;

export class RegionSearch {
  /** The frame whose value is wanted, until it is solved or given up. */
  private main: Job | undefined;
  private unsolved: Job | Frame | undefined;
  /** The last such frame that was solved. */
  private held: Solved | undefined;
  /** In ticks: what the frames after the first have taken. */
  private grownWork = 0;
  /** The try at a wider one. */
  private trial: Job | undefined;
  private wider: Wider = { outcome: "unfinished" };
  private narrower: GoRegion["narrower"];
  private standIns: StandIns | undefined;
  private estimated: GoEstimate | undefined;

  constructor(
    readonly ground: Ground,
    readonly points: readonly Point[],
    private readonly shop: Workshop,
  ) {
    const { spill } = shop.settings;
    const frame = frameOf(ground, points, spill);
    const narrower = Array.from({ length: spill }, (_, i) => frameOf(ground, points, spill - 1 - i));
    this.aim(
      frame,
      frame.cells.length > WIDE ? shop.plan.longShot : Infinity,
      isOpen(frame) ? coresOf(frame).reverse() : narrower,
    );
  }

  /** The frames that are waiting for work, the one that matters most first. None once the region is done. */
  get jobs(): Job[] {
    while (this.takeIn());
    return [this.main, this.trial, ...(this.standIns?.jobs ?? [])].filter((job) => job !== undefined);
  }

  /** The search that the figures come from, if it is of a frame that was wanted. */
  get solved(): FrameSearch | undefined {
    return this.held?.search;
  }

  /** Whether the best figures so far show nothing to play for. */
  get seemsCold(): boolean {
    const tax = dameValue(this.shop.settings.scoring);
    return (this.solved?.findings.values ?? [this.estimate(1)]).every(({ miai }) => miai.compare(tax) <= 0);
  }

  private aim(frame: Frame, limit: number, narrower: readonly Frame[] = []): void {
    const { plan, summed } = this.shop;
    const shortening = summed || frame.cells.length <= CHILLED_CELLS ? plan.shortening : undefined;
    this.main = fits(frame) ? jobOf(this.shop, frame, limit, { shortening }) : undefined;
    this.unsolved = this.main ?? frame;
    this.standIns = new StandIns(frame, narrower, Math.min(plan.longShot, limit / 2), this.shop);
  }

  /** Acts on one job that is over, if there is one. */
  private takeIn(): boolean {
    const { main, trial } = this;
    if (main && isOver(main)) this.takeInMain(main);
    else if (trial && isOver(trial)) this.takeInTrial(trial);
    else return false;
    return true;
  }

  private takeInMain(main: Job): void {
    const { settings, plan } = this.shop;
    this.main = undefined;
    if (!main.search.solved) return;
    if (this.held) this.grownWork += main.search.effort.spent;
    const before = this.held?.search.findings.values[0];
    if (before && this.wider.outcome === "differs") this.narrower = { count: before.count, miai: before.miai };
    this.held = checked(main, this.shop);
    this.wider = { outcome: "unfinished" };
    this.unsolved = this.standIns = undefined;
    const { frame } = main;
    const grown = grownBy(frame, this.held.flaws?.flatMap(({ lacks }) => lacks) ?? []);
    const wider = widened(frame, this.points);
    if (grown !== frame && settings.widens) this.aim(grown, plan.growing - this.grownWork);
    else if (wider.cells.length === frame.cells.length) this.wider = { outcome: "closed" };
    // A wider frame is never less work.
    else if (fits(wider) && main.search.effort.spent < plan.widening && !(plan.brisk && this.seemsCold))
      this.trial = jobOf(this.shop, wider, plan.widening, { komasters: settings.komasters.slice(0, 1), bare: true });
  }

  private takeInTrial({ frame, search, limit }: Job): void {
    this.trial = undefined;
    const [value] = search.findings.values;
    if (!value) return;
    const same = sameFigures(value, (this.held as Solved).search.findings.values[0]);
    this.wider = same ? { outcome: "same" } : { outcome: "differs", count: value.count, miai: value.miai };
    if (!same && this.shop.settings.widens && frame.spill <= MAX_SPILL)
      this.aim(frame, Math.max(limit, this.shop.plan.growing - this.grownWork));
  }

  /** The frame that is wanted and not solved. */
  private get aimed(): Frame {
    const unsolved = this.unsolved as Job | Frame;
    return "search" in unsolved ? unsolved.frame : unsolved;
  }

  /** By playouts, which are not held to the budget. `effort` is a share of the usual number. */
  private estimate(effort: number): GoEstimate {
    this.estimated ??= estimateOf(this.aimed, this.shop.settings.scoring, effort);
    return this.estimated;
  }

  /** What is known. `stopped` is the limit that ended the search, if one did. */
  result(stopped: "time" | "memory" | undefined): GoRegion {
    const { points, held, wider, narrower } = this;
    const fallback = this.standIns?.best;
    const figuresOf = ({ frame, search, flaws }: Solved): Omit<GoRegion, "exact"> => {
      const { values, neutral, oddities = [] } = search.findings;
      return { points, frame, values, neutral, oddities, flaws };
    };
    if (held) {
      const exact = held.flaws?.length === 0 && wider.outcome !== "differs";
      // A stand-in for the grown frame has mended what was wrong with this one.
      const known = fallback && !exact ? figuresOf(fallback) : { ...figuresOf(held), wider, narrower };
      return { ...known, exact, estimate: exact ? undefined : this.guess(known.values[0]) };
    }
    const frame = this.aimed;
    const { search, limit = 0 } = this.unsolved as Partial<Job>;
    const bounds = search?.bounds() ?? this.widestBounds();
    const obstacle = search?.findings.stuck ?? (search && search.effort.spent < limit ? (stopped ?? "time") : "size");
    const agrees = ({ count, miai, initiative }: GoValue): boolean =>
      (initiative !== "settled" || this.seemsCold) &&
      count.compare(bounds.countAtLeast) >= 0 &&
      count.compare(bounds.countAtMost) <= 0 &&
      miai.compare(bounds.miaiAtLeast) >= 0;
    // A narrower frame's value is withheld once the search, or the playouts, have shown that it does not carry over.
    const known =
      fallback && !search?.findings.values.length && agrees(fallback.search.findings.values[0])
        ? { ...figuresOf(fallback), neutral: undefined, flaws: undefined }
        : { points, frame, values: search?.findings.values ?? [], oddities: [] };
    const guess = known.values[0] ? this.guess(known.values[0]) : this.estimate(stopped === "time" ? 0.1 : 1);
    const count = Rational.max(bounds.countAtLeast, Rational.min(bounds.countAtMost, guess.count));
    const estimate = { ...guess, count, miai: Rational.max(bounds.miaiAtLeast, guess.miai) };
    return { ...known, exact: false, estimate, unfinished: { frame, obstacle, bounds } };
  }

  private guess({ count, miai, best }: GoValue): GoEstimate {
    const figures = this.wider.outcome === "differs" && !this.standIns?.best ? this.wider : { count, miai };
    return { count: figures.count, miai: figures.miai, best: { black: best.black[0], white: best.white[0] } };
  }

  /** At worst every cell goes to one player. */
  private widestBounds(): GoBounds {
    const scale = new Scale(this.aimed, this.shop.settings.scoring);
    const all = Rational.of(this.aimed.cells.length);
    return { countAtLeast: scale.count(all.negate()), countAtMost: scale.count(all), miaiAtLeast: scale.tax.negate() };
  }
}
