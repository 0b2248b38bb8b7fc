// Why a move loses. Each reason is a statement about the exact gains and the two lines, and is given only if it holds.
import { Rational } from "../../base/rational.ts";
import { points } from "../../ko/wording.ts";
import { colourName, colourOf, type GoBoard, moveName, type Point } from "../board/board.ts";
import { isHot, played, type Region, regionAt } from "./corridors.ts";
import { isSente, type Line, type Step, stepOf } from "./lines.ts";
import { type CorridorSolver, opposite } from "./solver.ts";

export type GoProblemReason =
  | "unsafe wall"
  | "wrong point"
  | "ignored threat"
  | "no gain"
  | "missed sente"
  | "missed reverse sente"
  | "smaller play"
  | "lost tedomari"
  | "fewer plays";

export interface Explained {
  readonly reason: GoProblemReason;
  readonly why: string;
}

/** A position, with the lines after a best move and after a worse one. */
export interface Comparison {
  readonly board: GoBoard;
  readonly regions: readonly Region[];
  /** Where the opponent's last move threatens to go on. */
  readonly threat: Point | undefined;
  readonly right: Line;
  readonly wrong: Line;
}

class Reasons {
  private readonly good: Step;
  private readonly bad: Step;
  private readonly player: string;
  private readonly opponent: string;

  constructor(
    private readonly compared: Comparison,
    private readonly solver: CorridorSolver,
  ) {
    [this.good] = compared.right.steps;
    [this.bad] = compared.wrong.steps;
    [this.player, this.opponent] = [this.good.mover, -this.good.mover].map((sign) => colourName(colourOf(sign)));
  }

  get first(): Explained {
    return (
      this.wrongPoint() ??
      this.ignoredThreat() ??
      this.noGain() ??
      this.missedSente() ??
      this.smallerPlay() ??
      this.missedReverseSente() ??
      this.lastPlay()
    );
  }

  private name({ point }: Pick<Step, "point">): string {
    return point === undefined ? "a pass" : moveName(this.compared.board, point);
  }

  /** `D4 gains 3/4`, or `D4 costs 1`. */
  private gains(step: Step): string {
    const { gain } = step;
    return `${this.name(step)} ${gain.sign < 0 ? "costs" : "gains"} ${gain.sign === 0 ? "nothing" : points(gain.abs())}`;
  }

  /** What a push threatens: the same player's next move there. */
  private threatOf(push: Step): Step {
    return stepOf(played(this.compared.regions, push.point, push.mover), push.next, push.mover, this.solver);
  }

  /** Where the opponent takes the better point in the refutation; −1 if he does not. */
  private get taken(): number {
    return this.compared.wrong.steps.findIndex(
      ({ point, mover }) => point === this.good.point && mover !== this.good.mover,
    );
  }

  private get urgency(): string {
    return this.solver.best(this.compared.regions, this.good.mover).length === 1 ? ", and must come first" : "";
  }

  private wrongPoint(): Explained | undefined {
    const { bad } = this;
    const { regions } = this.compared;
    const region = regions.find(({ open }) => open.indexOf(bad.point as Point) > 0);
    if (!region) return undefined;
    const mouth = stepOf(regions, region.open[0], bad.mover, this.solver);
    const why = `The place to play in that corridor is its mouth: ${this.gains(mouth)}, and ${this.gains(bad)}.`;
    const elsewhere = mouth.point === this.good.point ? "" : ` The best move is elsewhere, at ${this.name(this.good)}.`;
    return { reason: "wrong point", why: why + elsewhere };
  }

  private ignoredThreat(): Explained | undefined {
    const { good, bad, opponent } = this;
    const reply = this.compared.wrong.steps[1];
    if (good.point !== this.compared.threat || this.taken !== 1 || reply.gain.compare(bad.gain) <= 0) return undefined;
    const why = `${opponent}'s last move threatened ${this.name(good)}, and ${opponent} now plays there: ${this.gains(reply)}, and ${this.gains(bad)}.`;
    return { reason: "ignored threat", why };
  }

  private noGain(): Explained | undefined {
    const { good, bad, player, opponent } = this;
    if (bad.gain.sign > 0) return undefined;
    if (bad.point === undefined) return { reason: "no gain", why: `A pass gains nothing, and ${this.gains(good)}.` };
    const inside =
      regionAt(this.compared.regions, bad.point).owner === bad.mover
        ? `it fills ${player}'s own territory`
        : `it is a dead stone in ${opponent}'s territory`;
    const instead = good.point === undefined ? "Only dame were left" : this.gains(good);
    return {
      reason: "no gain",
      why: `${this.gains(bad)}: ${bad.gain.sign === 0 ? "it is a dame" : inside}. ${instead}.`,
    };
  }

  private missedSente(): Explained | undefined {
    const { good, bad, player, opponent } = this;
    if (!this.isAnswered || this.taken < 0) return undefined;
    const why =
      `${this.name(good)} is sente${this.urgency}. It threatens ${this.name({ point: good.next })}, which gains ` +
      `${points(this.threatOf(good).gain)}, so ${opponent} answers and ${player} keeps the move. After ${this.name(bad)}, ` +
      `${opponent} blocks at ${this.name(good)}, which gains ${points(this.compared.wrong.steps[this.taken].gain)}.`;
    return { reason: "missed sente", why: why + this.canWait() };
  }

  private missedReverseSente(): Explained | undefined {
    const { good, bad, player, opponent, taken } = this;
    if (taken < 0) return undefined;
    const [push, answer] = this.compared.wrong.steps.slice(taken);
    if (!isSente(this.compared.regions, push, this.solver) || answer.point !== push.next) return undefined;
    const why =
      `${this.name(good)} is reverse sente${this.urgency}: it gains ${points(good.gain)} by stopping ${opponent}'s ` +
      `sente. After ${this.name(bad)}, ${opponent} pushes there and threatens ${this.name(answer)}, which gains ` +
      `${points(this.threatOf(push).gain)}, so ${player} answers and ${opponent} keeps the move.`;
    return { reason: "missed reverse sente", why: why + this.canWait() };
  }

  /** An answer takes back what a sente gains, so that figure is no size to compare. */
  private smallerPlay(): Explained | undefined {
    const { good, bad } = this;
    if (this.isAnswered || bad.gain.compare(good.gain) >= 0) return undefined;
    return {
      reason: "smaller play",
      why: `${this.name(bad)} is smaller: ${this.gains(good)}, and ${this.gains(bad)}.`,
    };
  }

  private get isAnswered(): boolean {
    const { regions, right } = this.compared;
    return isSente(regions, this.good, this.solver) && right.steps[1].point === this.good.next;
  }

  /**
   * A line's score is the count, plus the player's gains, less the opponent's. So there is always a size at which the
   * player gets more of the plays in the right line than in the wrong one.
   */
  private lastPlay(): Explained {
    const { good, bad, player, opponent } = this;
    const { right, wrong } = this.compared;
    const from = ({ steps }: Line, size: Rational): Step[] => steps.filter(({ gain }) => gain.compare(size) >= 0);
    const own = (steps: readonly Step[]): number => steps.filter(({ mover }) => mover === good.mover).length;
    const lead = (steps: readonly Step[]): number => 2 * own(steps) - steps.length;
    const sizes = [...right.steps, ...wrong.steps]
      .map(({ gain }) => gain)
      .filter((size) => lead(from(right, size)) > lead(from(wrong, size)))
      .sort((a, b) => b.compare(a));
    // A size accounts for as much of the loss as it is above the next, so the widest gap comes first.
    const drop = (size: Rational): Rational =>
      [...right.steps, ...wrong.steps]
        .filter(({ gain }) => gain.compare(size) < 0)
        .reduce((least, { gain }) => Rational.min(least, size.subtract(gain)), size);
    sizes.sort((a, b) => drop(b).compare(drop(a)));
    const lastOf = (line: Line, size: Rational): Step | undefined => from(line, size).at(-1);
    const size = sizes.find(
      (each) => lastOf(right, each)?.mover === good.mover && lastOf(wrong, each)?.mover === opposite(good.mover),
    );
    const figures = `${this.gains(good)} and ${this.gains(bad)}.`;
    if (size) {
      const [kept, lost] = [right, wrong].map((line) => this.name(lastOf(line, size) as Step));
      const why =
        `${figures} The order decides who gets the last play that gains ${points(size)} or more. After ${this.name(good)} ` +
        `${player} gets it, at ${kept}; after ${this.name(bad)} ${opponent} does, at ${lost}.`;
      return { reason: "lost tedomari", why: why + this.canWait() };
    }
    const [kept, lost] = [right, wrong]
      .map((line) => from(line, sizes[0]))
      .map((steps) => `${player} gets ${own(steps)} and ${opponent} ${steps.length - own(steps)}`);
    const why =
      `${figures} The order decides who gets the plays that gain ${points(sizes[0])} or more. ` +
      `After ${this.name(good)} ${kept}; after ${this.name(bad)} ${lost}.`;
    return { reason: "fewer plays", why: why + this.canWait() };
  }

  /** A further sentence, if the move is one of two equal gote plays that the right line shares out. */
  private canWait(): string {
    const { bad, player } = this;
    const { regions, right } = this.compared;
    const isPlain = (region: Region): boolean =>
      isHot(region) && !isHot(played([region], region.open[0], opposite(region.owner))[0]);
    const mouths = regions
      .filter((region) => isPlain(region) && this.solver.miai(region).equals(bad.gain))
      .map(({ open }) => open[0]);
    const moverAt = (mouth: Point | undefined): number | undefined =>
      right.steps.find(({ point }) => point === mouth)?.mover;
    const twin = mouths.find((mouth) => moverAt(mouth) !== moverAt(bad.point) && mouth !== this.good.point);
    if (!mouths.includes(bad.point as Point) || twin === undefined) return "";
    return ` ${this.name(bad)} can wait: it and ${this.name({ point: twin })} are miai, each gaining ${points(bad.gain)}, and ${player} still gets one.`;
  }
}

export function reasonFor(compared: Comparison, solver: CorridorSolver): Explained {
  return new Reasons(compared, solver).first;
}
