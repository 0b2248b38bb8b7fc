// A move on a board of corridors, judged exactly: what it loses, why, and where the points go.
import { Rational } from "../../base/rational.ts";
import { type Colour, colourName, colourOf, type GoBoard, moveName, type Point, signOf } from "../board/board.ts";
import { unconditionallyAlive } from "../board/safety.ts";
import { type Region, regionAt, regionsOf } from "./corridors.ts";
import { bestStep, type Line, lineAfter, stepOf } from "./lines.ts";
import { type GoProblemReason, reasonFor } from "./reason.ts";
import { type CorridorSolver, opposite } from "./solver.ts";

/** A line until only dame are left, counted under Japanese rules. Fractions are text, such as `3/4`. */
export interface GoProblemLine {
  /** `gain` is how far the move shifts the count in its player's favour. */
  readonly moves: readonly { readonly player: Colour; readonly move: string; readonly gain: string }[];
  /** Each player's territory and prisoners at the end, without komi. */
  readonly black: number;
  readonly white: number;
  /** Black's margin, with komi. */
  readonly score: string;
}

export interface GoProblemMistake {
  /** The board before the move. */
  readonly rows: readonly string[];
  readonly player: Colour;
  readonly move: string;
  /** A best move; `pass` if only dame were left. */
  readonly better: string;
  /** Exact, except for an `unsafe wall`, where it is the least that is lost. */
  readonly loss: number;
  readonly reason: GoProblemReason;
  readonly why: string;
  /** Best play after `better`. */
  readonly right: GoProblemLine;
  /** Best play after `move`. An `unsafe wall` has none. */
  readonly wrong?: GoProblemLine;
  /** The regions that the lines end differently, each named by its mouth, with its owner's points in each line. */
  readonly changes: readonly {
    readonly at: string;
    readonly owner: Colour;
    readonly right: number;
    readonly wrong: number;
  }[];
}

/** All that a move's worth and its count depend on. */
export interface Turn {
  readonly board: GoBoard;
  readonly player: Colour;
  readonly lastMove: Point | undefined;
  readonly komi: Rational;
  readonly prisoners: Readonly<Record<Colour, number>>;
}

function counted({ steps, end }: Line, { board, komi, prisoners }: Turn): GoProblemLine {
  const [black, white] = (["black", "white"] as const).map((colour) =>
    end.reduce((sum, { owner, secured }) => sum + (owner === signOf(colour) ? secured : 0), prisoners[colour]),
  );
  const moves = steps.map(({ mover, point, gain }) => ({
    player: colourOf(mover),
    move: moveName(board, point),
    gain: `${gain}`,
  }));
  return { moves, black, white, score: `${Rational.of(black - white).subtract(komi)}` };
}

/** The mouth that the opponent's last move opened by pushing into a corridor. */
function threatOf({ board, player, lastMove }: Turn, regions: readonly Region[]): Point | undefined {
  const around = lastMove === undefined ? [] : board.neighbours(lastMove);
  return regions.find(({ owner, open }) => owner === signOf(player) && around.includes(open[0]))?.open[0];
}

/** Whether a legal move leaves every stone safe that was. Only filling one's own eye does not. */
function keepsWalls({ board, player }: Turn, point: Point): boolean {
  const safe = unconditionallyAlive(board.play(point, signOf(player)).board);
  return [...unconditionallyAlive(board)].every((stone) => safe.has(stone));
}

/**
 * What is wrong with a legal move, or with a pass if `point` is undefined. There is no answer if it loses nothing, or if
 * the board is not one of corridors.
 */
export function mistakeOf(turn: Turn, point: Point | undefined, solver: CorridorSolver): GoProblemMistake | undefined {
  const { board, player } = turn;
  const regions = regionsOf(board);
  if (!regions) return undefined;
  const mover = signOf(player);
  const loss = mover * (solver.score(regions, mover) - solver.scoreAfter(regions, point, mover));
  if (loss === 0) return undefined;
  const threat = threatOf(turn, regions);
  const own = point === undefined ? undefined : regionAt(regions, point).open[0];
  const good = bestStep(regions, mover, [own, threat], solver) ?? stepOf(regions, undefined, mover, solver);
  const move = moveName(board, point);
  const judged = { rows: board.rows, player, move, better: moveName(board, good.point), loss };
  if (point !== undefined && !keepsWalls(turn, point)) {
    const why = `${move} fills an eye, and ${colourName(player)}'s wall is no longer sure to live.`;
    const right = counted(lineAfter(regions, good, [], solver), turn);
    return { ...judged, reason: "unsafe wall", why, right, changes: [] };
  }
  const punishment = { mover: opposite(mover), point: good.point };
  const wrong = lineAfter(regions, stepOf(regions, point, mover, solver), [punishment], solver);
  const right = lineAfter(regions, good, wrong.steps, solver);
  const changes = regions
    .map(({ owner, open, area }, i) => ({
      at: board.name(open[0] ?? (area.includes(point as Point) ? point : area[0])),
      owner: colourOf(owner),
      right: right.end[i].secured,
      wrong: wrong.end[i].secured,
    }))
    .filter((change) => change.right !== change.wrong);
  const explained = reasonFor({ board, regions, threat, right, wrong }, solver);
  return { ...judged, ...explained, right: counted(right, turn), wrong: counted(wrong, turn), changes };
}
