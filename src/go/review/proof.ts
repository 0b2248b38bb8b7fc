// The scores and the lines of a review that can be proved.
import type { Budget } from "../../base/budget.ts";
import type { Rational } from "../../base/rational.ts";
import { COLOURS, type Point, signOf } from "../board/board.ts";
import { marginOverArea } from "../board/rules.ts";
import { divided } from "../board/situation.ts";
import type { Line } from "../network/line.ts";
import { glanceAt } from "../network/network.ts";
import { isAt } from "../network/places.ts";
import { mistakeOf } from "../problems/mistake.ts";
import type { GoProblemReason } from "../problems/reason.ts";
import { CorridorSolver } from "../problems/solver.ts";
import type { SearchMemory } from "../regions/memory.ts";
import { provedOutcome } from "../verdict/proof.ts";
import { type GoVerdict, judge } from "../verdict/verdict.ts";
import { type Contrast, contrastOf, pointsOf } from "./contrast.ts";
import type { Mistake } from "./mistake.ts";
import { type Moment, momentAfter } from "./moment.ts";

export interface Proved {
  /** Black's final margin. */
  readonly score: Rational;
  /** Moves that keep it. There are none if the play is over. */
  readonly best: readonly Point[];
}

/** On a larger board a proof is only tried where living stones cut it into small areas. */
const SMALL_BOARD = 169;
/** A share of the playouts of one verdict. They show a proof where to look. */
const EFFORT = 0.2;
/** A line that goes on for longer is going round a ko. */
const LONGEST = 120;

const REASONS: Readonly<Partial<Record<GoProblemReason, Mistake>>> = {
  "smaller play": "smaller gote",
  "fewer plays": "wrong order",
};

export class Proofs {
  constructor(
    private readonly memory: SearchMemory,
    private readonly budget: Budget,
  ) {}

  verdictAt({ position, rules, situation }: Moment, effort = EFFORT): GoVerdict {
    const { memory, budget } = this;
    const { verdict } = judge(
      position,
      { rules, declared: situation.declared, memory, effort, searches: false },
      budget,
    );
    // A verdict is given whatever the time, but one that was cut short is too rough to blame a move on.
    budget.check();
    return verdict;
  }

  /** By the sum of the areas, which is quick. */
  summedAt({ position, situation, rules }: Moment): Proved | undefined {
    const ending = provedOutcome(divided(situation), this.budget, this.memory);
    const isLegal = (point: Point): boolean => position.board.canPlay(point, signOf(situation.player));
    return ending && { score: marginOverArea(position, rules).add(ending.score), best: ending.best.filter(isLegal) };
  }

  at(moment: Moment): Proved | undefined {
    const summed = this.summedAt(moment);
    if (summed || moment.position.board.points.length > SMALL_BOARD) return summed;
    const { exact, score, move } = this.verdictAt(moment);
    return exact ? { score, best: move === undefined ? [] : [move] } : undefined;
  }

  /**
   * Best play after `first`, for as far as it is proved. Of equal moves it takes an answer, or else one at `focus`, so
   * that the line shows a reader what it can.
   */
  private lineFrom(start: Moment, first: Point | undefined, focus: Point | undefined): Line {
    const line = [first];
    let moment = momentAfter(start, first);
    for (; line.length < LONGEST; moment = momentAfter(moment, line.at(-1))) {
      const best = this.at(moment)?.best ?? [];
      if (best.length === 0) break;
      const { board, lastMove } = moment.situation;
      const { priors } = glanceAt(moment.situation);
      const isNear = (move: Point, to: Point | undefined): number => Number(isAt(board, [to], move));
      const appeal = (move: Point): number =>
        4 * isNear(move, lastMove) +
        2 * isNear(move, focus) +
        (priors.find(({ point }) => point === move)?.chance ?? 0);
      line.push(best.toSorted((a, b) => appeal(b) - appeal(a))[0]);
    }
    return this.counted(start, line);
  }

  /** Of a proved mistake. `better` is a best move. */
  contrast(moment: Moment, played: Point | undefined, better: Point | undefined): Contrast {
    const { position, situation } = moment;
    const { player, scoring, declared } = situation;
    const isPlain = scoring === "territory" && declared.alive.length + declared.dead.length === 0;
    const known = isPlain ? mistakeOf({ ...position, player }, played, new CorridorSolver(this.budget)) : undefined;
    if (!known?.wrong)
      return contrastOf(moment, this.lineFrom(moment, played, better), this.lineFrom(moment, better, played));
    const [wrong, right] = [known.wrong, known.right].map(({ moves }) =>
      this.counted(
        moment,
        pointsOf(
          position.board,
          moves.map(({ move }) => move),
        ),
      ),
    );
    const explained = { reason: REASONS[known.reason] ?? (known.reason as Mistake), why: known.why.replace(/\.$/, "") };
    return { ...contrastOf(moment, wrong, right), explained };
  }

  /** A line that is played to the end, with who has each point there. */
  private counted(start: Moment, line: Line["moves"]): Line {
    const moment = line.reduce(momentAfter, start);
    const { board } = moment.position;
    const { territory, dead } = this.verdictAt(moment);
    const ownership = Int8Array.from(board.points, (point) => (dead.includes(point) ? -1 : 1) * board.at(point));
    for (const colour of COLOURS) for (const point of territory[colour]) ownership[point] = signOf(colour);
    return { moves: line, ownership };
  }
}
