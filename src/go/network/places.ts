// Where two outcomes of one position differ, and by how much.
import type { GoBoard, Point } from "../board/board.ts";

/** How a position turns out. Both lists are by point. */
export interface Outcome {
  /** From −1 for White to 1 for Black. */
  readonly ownership: ArrayLike<number>;
  /** What the point adds to Black's margin under territory scoring, with the stones that are captured on it. */
  readonly worth: ArrayLike<number>;
}

export interface Place {
  readonly points: readonly Point[];
  /** How many points more Black has there in the first outcome than in the second. */
  readonly swing: number;
  /** The stones of the position that live in one outcome and die in the other. */
  readonly stones: readonly Point[];
}

/** A smaller difference at a point is only counted beside a larger one. */
const NOTICED = 0.35;
const STEPS = 2;

/** The places do not overlap, and the largest comes first. */
export function placesOf(board: GoBoard, first: Outcome, second: Outcome): Place[] {
  const gap = (point: Point): number => first.worth[point] - second.worth[point];
  const shift = (point: Point): number => first.ownership[point] - second.ownership[point];
  const changed = board.points.filter((point) => Math.max(Math.abs(gap(point)), Math.abs(shift(point))) > NOTICED);
  const near = new Set([...changed, ...board.border(changed).filter((point) => board.at(point) === 0)]);
  const isFlipped = (point: Point): boolean =>
    board.at(point) !== 0 && first.ownership[point] * second.ownership[point] < 0 && Math.abs(shift(point)) > 1;
  return board
    .components((point) => near.has(point))
    .map((area) => ({
      points: area.filter((point) => changed.includes(point)),
      swing: area.reduce((sum, point) => sum + gap(point), 0),
      stones: area.filter(isFlipped),
    }))
    .sort((a, b) => Math.abs(b.swing) - Math.abs(a.swing));
}

/** Whether a move is among the `points`, or so near one that no wall lies between, or a last liberty of one's chain. */
export function isAt(board: GoBoard, points: readonly (Point | undefined)[], move: Point | undefined): boolean {
  if (move === undefined) return false;
  const reached = [move];
  for (let step = 0; step < STEPS; step++)
    reached.push(...board.border(reached).filter((next) => board.at(next) === 0));
  const stones = board.neighbours(move).filter((next) => board.at(next) !== 0);
  const short = stones.map((stone) => board.chain(stone)).filter(({ liberties }) => liberties.length <= 3);
  const near = new Set([...reached, ...stones, ...short.flatMap((chain) => [...chain.stones, ...chain.liberties])]);
  const isDiagonal = (point: Point): boolean =>
    Math.abs(board.x(point) - board.x(move)) === 1 && Math.abs(board.y(point) - board.y(move)) === 1;
  return points.some((point) => point !== undefined && (near.has(point) || isDiagonal(point)));
}
