// Proves a whole board's score from both sides. Each player gives up the ground that the playouts see no hope in, and
// is proved to get the score all the same, against every move that his opponent has in the rest: invasions and ko
// threats too. What is given up can only harm him, so if both proofs hold the score is exact, however they were chosen.

import type { Budget } from "../../base/budget.ts";
import { Rational } from "../../base/rational.ts";
import { other, type Side, signOf as signOfSide } from "../../ko/search/board.ts";
import { KoSearch } from "../../ko/search/search.ts";
import { COLOURS, type GoBoard, type Point, type Sign } from "../board/board.ts";
import type { Divided } from "../board/situation.ts";
import { Effort } from "../effort/effort.ts";
import { FIRST_WORK } from "../effort/plan.ts";
import { ownershipIn } from "../ownership/source.ts";
import { type Claim, claimOf } from "../reader/claim.ts";
import { chainsAt } from "../regions/frame.ts";
import { LocalBoard } from "../search/local-board.ts";
import { type Cell, MAX_CELLS, Prover } from "../search/prover.ts";
import type { Forecast } from "./forecast.ts";

/** A score, in the terms of a playout's, with best play to the point where both players pass. Undefined is a pass. */
export interface ProvedPlay {
  readonly score: number;
  readonly line: readonly (Point | undefined)[];
}

/** Who is komaster in a player's proof: his rival, or nobody, so that the threats on the board decide. */
type Threats = "rival" | "none";

/** In ticks. */
const WORK = 3 * FIRST_WORK;
/** With more than this many empty points to read, no proof is tried. */
const MOST = 22;
const MOST_MOVES = 60;
const HAIR = Rational.of(1, 1024);
/** A dame is worth nothing under territory scoring, but it decides which player would have the last point by area. */
const DAME: Cell = { next: [], stone: 0, bases: [true, true] };

/** A claimant's board. Under territory scoring a point counts for him only once it is safe for good, and so in no seki. */
class ClaimBoard extends LocalBoard {
  worst: Side | undefined;

  override rest(): number {
    return this.worst === undefined ? super.rest() : this.worst === 0 ? this.least() : this.most();
  }
}

/** One player's proofs, which follow the game as it is played on. */
class Proof {
  private readonly board: ClaimBoard;
  private readonly search: KoSearch;
  private readonly cells: ReadonlyMap<Point, number>;
  /** Black's score outside the cells, less what he has paid for moves. */
  private rest: number;

  /** `outside` is Black's area beyond the cells. `dame` adds one, which makes the proofs of every other score shorter. */
  constructor(
    private readonly claim: Claim,
    outside: number,
    private readonly tax: number,
    { ko, dame, komaster }: { ko?: Point; dame: boolean; komaster: Threats },
    effort: Effort,
  ) {
    const layout = dame && claim.layout.length < MAX_CELLS ? [...claim.layout, DAME] : claim.layout;
    this.board = new ClaimBoard(layout, effort, new Prover(), { noSeki: tax > 0 });
    this.board.worst = tax > 0 ? claim.side : undefined;
    this.search = new KoSearch(this.board, komaster === "rival" ? COLOURS[other(claim.side)] : komaster, effort);
    this.cells = new Map(claim.groups.map(([point], cell) => [point, cell]));
    this.board.ban = 1 + (this.cells.get(ko as Point) ?? -1);
    this.rest = outside;
  }

  /** Whether the claimant gets Black's `score`, or better, with `mover` to play. */
  gets(score: number, mover: Side): boolean {
    const { side } = this.claim;
    const worse = Rational.of(score - this.rest).subtract(HAIR.multiply(Rational.of(signOfSide(side))));
    return this.search.fallsShort(other(side), mover, Rational.of(this.tax), worse);
  }

  /** The points on which `side` may play. */
  moves(side: Side): Point[] {
    const into = new Int32Array(MAX_CELLS);
    const cells = [...into.subarray(0, this.board.moves(side, into))];
    return cells.flatMap((cell) => this.claim.groups[cell]?.[0] ?? []);
  }

  /** Returns what takes the move back. */
  play(side: Side, point: Point | undefined): () => void {
    const paid = point === undefined ? 0 : signOfSide(side) * this.tax;
    if (point !== undefined && this.moves(side).includes(point)) this.board.play(side, this.cells.get(point) as number);
    else this.board.pass();
    this.rest -= paid;
    return () => {
      this.board.undo();
      this.rest += paid;
    };
  }

  /** The first of `wanted`, or else any move of the claimant's, after which he still gets the score. */
  keeping(
    score: number,
    wanted: readonly (Point | undefined)[],
    mayPass: boolean,
  ): { move: Point | undefined } | undefined {
    const { side } = this.claim;
    const legal = [...(mayPass ? [undefined] : []), ...this.moves(side)];
    for (const move of new Set([...wanted.filter((each) => legal.includes(each)), ...legal])) {
      const undo = this.play(side, move);
      const keeps = this.gets(score, other(side));
      undo();
      if (keeps) return { move };
    }
    return undefined;
  }
}

/** What a player does not give up: all that he may get, what is played on, and the weak chains beside that. */
function contestedBy(sign: Sign, board: GoBoard, { inTurn, outOfTurn, best }: Forecast): Set<Point> {
  const maps = [inTurn, outOfTurn, best].map(ownershipIn);
  const hoped = board.points.filter((point) => maps.some((map) => sign * map[point] > -0.8));
  const played = [...best, ...inTurn.slice(0, 3), ...outOfTurn.slice(0, 3)].flatMap(({ moves }) => moves);
  const points = new Set([...hoped, ...played]);
  for (const point of board.border([...points])) if (board.at(point) === 0) points.add(point);
  for (const { stones, liberties } of chainsAt(board, [...points])) {
    const isWeak = liberties.length <= 3 && liberties.filter((point) => !points.has(point)).length <= 1;
    if (isWeak || stones.some((point) => points.has(point))) for (const p of [...stones, ...liberties]) points.add(p);
  }
  return points;
}

function proofsOf(
  situation: Divided,
  forecast: Forecast,
  effort: Effort,
  komaster: Threats,
  concedes: boolean,
): Proof[] | undefined {
  const { board, safe, scoring, ko, player } = situation;
  const areas = board.components((point) => !safe.has(point));
  // The eyes of living groups take no reading.
  const doubtful = new Set(areas.filter((area) => area.length > 6).flat());
  const tax = scoring === "territory" ? 1 : 0;
  const proofs = ([1, -1] as const).flatMap((sign) => {
    const contested = concedes ? contestedBy(sign, board, forecast) : undefined;
    const points = areas.flat().filter((point) => contested?.has(point) ?? true);
    if (board.emptiesIn(points.filter((point) => doubtful.has(point))) > MOST) return [];
    const isSafe = (point: Point): boolean => safe.has(point) && board.at(point) === sign;
    const isWhole = (stones: readonly Point[]): boolean =>
      board.at(stones[0]) === sign && stones.length > 3 && forecast.best[0].owned[stones[0]] === sign;
    const claim = claimOf(board, sign, { points, isSafe, isWhole });
    if (!claim) return [];
    const outside = sign * (2 * board.points.filter(isSafe).length + points.length - board.points.length);
    const starts = COLOURS[claim.side] === player;
    const dame = tax > 0 && (forecast.score + Number(starts) + board.points.length) % 2 !== 0;
    return [new Proof(claim, outside, tax, { ko, dame, komaster }, effort)];
  });
  return proofs.length === 2 ? proofs : undefined;
}

/**
 * Moves from the playouts' score for as long as one player is proved to get more. A proof is much shorter than the search
 * that fails to find one, so each question is raced against its opposite, in portions that double.
 */
function scoreBy(
  [black, white]: readonly Proof[],
  guess: number,
  mover: Side,
  effort: Effort,
  ticks: number,
): number | undefined {
  const end = effort.spent + ticks;
  /** Whether Black gets `score`, if either proof tells. */
  const reaches = (score: number): boolean | undefined => {
    const rivals = new Map([
      [true, () => black.gets(score, mover)],
      [false, () => white.gets(score - 1, mover)],
    ]);
    for (let portion = FIRST_WORK / 20; rivals.size > 0 && effort.spent < end; portion *= 2) {
      // The answer that the playouts expect goes first, and gets more.
      for (const answer of [score <= guess, score > guess]) {
        const ask = rivals.get(answer);
        const share = answer === score <= guess ? portion : portion / 2;
        const proved = ask && effort.within(Math.min(share, end - effort.spent), ask);
        if (proved) return answer;
        if (proved === false) rivals.delete(answer);
      }
    }
    return undefined;
  };
  const rising = reaches(guess);
  for (let score = guess; rising !== undefined; score += rising ? 1 : -1) {
    const next = reaches(rising ? score + 1 : score - 1);
    if (next === undefined) break;
    if (next !== rising) return rising ? score : score - 1;
  }
  return undefined;
}

/** Undefined if the board is too large for the proofs, or if they do not meet. `share` is of the usual work. */
export function provedPlay(
  situation: Divided,
  forecast: Forecast,
  budget: Budget,
  { share, komaster, mayPass }: { share: number; komaster: Threats; mayPass(score: number): boolean },
): ProvedPlay | undefined {
  const effort = new Effort(budget);
  let mover = COLOURS.indexOf(situation.player) as Side;
  const ticks = share * WORK * (forecast.best[0].moves.length > 0 ? 1 : 1 / 4);
  const attempt = (concedes: boolean): [Proof[], number] | undefined => {
    const proofs = proofsOf(situation, forecast, effort, komaster, concedes);
    const score = proofs && scoreBy(proofs, forecast.score, mover, effort, ticks - effort.spent);
    return proofs && score !== undefined ? [proofs, score] : undefined;
  };
  // If the playouts have missed a play, a player has given up too much, and both proofs soon fail.
  const [proofs, score] = attempt(true) ?? attempt(false) ?? [];
  if (!proofs || score === undefined) return undefined;
  // Under territory scoring a pass is as good as a dame, and says more.
  const wanted = situation.scoring === "territory" ? [undefined, forecast.move] : [forecast.move];
  const line: (Point | undefined)[] = [];
  effort.within(ticks, () => {
    while (line.length < MOST_MOVES && (line.length < 2 || line.slice(-2).some((move) => move !== undefined))) {
      const kept = proofs[mover].keeping(score, line.length === 0 ? wanted : [], line.length > 0 || mayPass(score));
      if (!kept) return;
      for (const proof of proofs) proof.play(mover, kept.move);
      line.push(kept.move);
      mover = other(mover);
    }
  });
  return line.length > 0 ? { score, line } : undefined;
}
